"""Brings data that any earlier release stored into the shape that the records' classes describe.

Every step runs in memory as a file is read, and its result reaches the disk only with a later
change. So reading or checking never rewrites a file, and a crash cannot leave one half migrated.
A step works on plain JSON, because the records' classes describe only the newest shape.

There are two kinds of step.

- `migrate` takes a whole file from one numbered format to the next. A new number is costly: an
  earlier release refuses such a file, so a host cannot reload across it and must be restarted.
- `update_house` and `updated_record` recognise older shapes of format 2 by what they hold.
  Workers of two releases share a folder during a reload, so these steps run on every file, must
  be cheap, and must leave the newest shape as it is.

Some old data cannot be brought up to date from its own file. It is handled where it is used:

- A hidden speaker stored without an account's id needs that player's file: `pin_hidden` in
  `house/tables/shared/chat.py`.
- A try at the Daily Deal with no mark of its decks needs the day's file: `dealt_from` in
  `house/lists/days.py`.
- A scored try with no grid needs the solver: `_score` in `house/lists/scoring.py`.
- A day's ranking with no grids, which may also list banned accounts, needs the players' files:
  `_bring_up_to_date` in `house/lists/rankings.py`.
- A wager with no balance or highest bet needs the solver, and those two figures are lost:
  `grade_bet` in `house/coach/bets.py`.
- A folder with no marks in known_keys/ needs every player's file: `_mark_every_key` in
  `store/key_pointers.py`.
- An account that a door made from a misread drop file needs the caller's next drop file:
  `door/accounts.py`.

Two old values need no step. `Progress.thin_decks` is a score that nothing adds to, but Stats
shows it. The time zone "localtime" cannot be chosen, but works where it is stored.
"""

from collections.abc import Callable
from contextlib import suppress
from datetime import date, datetime
from itertools import pairwise
from typing import Any

import msgspec

from app.game.grades import CLOSE_CALL
from app.store.setting_values import ADDRESS, host_in, why_undiallable, zone_named

Json = dict[str, Any]
"""One record, as plain JSON."""
Records = dict[str, Any]
"""The records of one TinyDB table, by their numbers."""
Tables = dict[str, Records]

_RETIRED_SETTINGS = ("env_requests",)


def _to_format_2(tables: Tables) -> None:
    """Sets a waiting score apart from its game, and counts moves made with live advice apart."""
    for account in tables.get("account", {}).values():
        advised = account.get("options", {}).get("coach") == "live"
        for record in tables.get("tables", {}).values():
            totals = record.setdefault("totals", {})
            if advised:
                _count_skill_as_advised(totals)
            if journal := record.get("journal"):
                journal["complete"] = False  # Format 1 graded a game only while the coach was on.
                if advised:
                    _count_skill_as_advised(journal)
            if closed_at := record.pop("closing_at", None):
                _set_score_apart(record, closed_at)


def _count_skill_as_advised(tally: Json) -> None:
    if tally and "skill" in tally:
        tally["advised"] = tally.pop("skill")


def _set_score_apart(record: Json, closed_at: str) -> None:
    """Ends a game that was being closed, and keeps its score as not yet listed."""
    game = record["game"]
    balance = game["balance"]
    record["game"] = None
    record["overdue"] = False
    record["carried_cents"] = balance
    totals = record["totals"]
    totals["games"] = totals.get("games", 0) + 1
    totals["best_cents"] = max(balance, totals.get("best_cents") or 0)
    record["unlisted"] = [
        {"balance_cents": balance, "at": closed_at, "hands": game["hands_played"]}
    ]


_STEPS: tuple[Callable[[Tables], None], ...] = (_to_format_2,)
"""The steps between formats, in order. The first takes format 1 to format 2."""
FORMAT = len(_STEPS) + 1


def migrate(tables: Tables, version: int) -> None:
    """Takes a whole file from the format `version` to the newest format."""
    for step in _STEPS[version - 1 :]:
        step(tables)
    tables["meta"]["1"]["format"] = FORMAT


def update_house(settings: Records, seasons: Records) -> None:
    """Brings the house's settings and seasons up to date, in place.

    Call this as the file is opened: a season must be dated before its time zone can be changed.
    """
    _drop_retired_settings(settings)
    _clear_undiallable_address(settings)
    _date_seasons(seasons, settings)


def _drop_retired_settings(settings: Records) -> None:
    for number, setting in list(settings.items()):
        if setting.get("key") in _RETIRED_SETTINGS:
            del settings[number]


def _clear_undiallable_address(settings: Records) -> None:
    """Clears an address such as 0.0.0.0:2222, which release 1.2.0 accepted."""
    for setting in settings.values():
        if setting.get("key") != "address" or not isinstance(setting.get("value"), str | int):
            continue
        parts = ADDRESS.fullmatch(str(setting["value"]))
        if parts and why_undiallable(host_in(parts)):
            setting["value"] = ""


def _date_seasons(seasons: Records, settings: Records) -> None:
    """Replaces the moment at which a season began with the house's date at that moment."""
    for season in seasons.values():
        began_at = season.pop("began_at", None)
        if began_at is None or season.get("began_on") is not None:
            continue
        # An edit by hand may leave the moment or the zone unreadable. A season with no date is
        # taken to begin today, so it cannot end early.
        with suppress(KeyError, ValueError, OSError, OverflowError, msgspec.ValidationError):
            season["began_on"] = _house_date(began_at, settings).isoformat()


def _house_date(moment: str, settings: Records) -> date:
    zone_name = "UTC"
    for setting in settings.values():
        if setting.get("key") == "timezone":
            zone_name = str(setting.get("value"))
    return _moment(moment).astimezone(zone_named(zone_name)).date()


def updated_record(table: str, record: Json) -> Json:
    """Returns a record of the named TinyDB table in its newest shape, and leaves `record` as it is.

    So the stored record changes only when that same record is saved. A worker of an earlier
    release may still be playing from it, while this worker saves another part of the file.
    """
    step = _RECORD_STEPS.get(table)
    if step is None:
        return record
    try:
        return step(record)
    except (KeyError, TypeError, AttributeError, msgspec.ValidationError):
        return record  # The record is damaged, and reading it as its class will say where.


def _with_origins_of_keys(account: Json) -> Json:
    """Returns the account with `by_password` filled in for each key that lacks it."""
    if all(key.get("by_password") is not None for key in account["keys"]):
        return account
    keys = [key | {"by_password": _was_added_by_password(key, account)} for key in account["keys"]]
    return account | {"keys": keys}


def _was_added_by_password(key: Json, account: Json) -> Any:
    """Says whether a password added a key.

    Where that is not stored, it is assumed of every key that did not come from a board or from the
    sign-up.
    """
    if key.get("by_password") is not None:
        return key["by_password"]
    if key["identity"].startswith("door:"):
        return False
    return _moment(key["added_at"]) > _moment(account["created_at"])


def _without_copy_of_daily_game(record: Json) -> Json:
    """Drops the Daily Deal's stored game, which is worked out from the try's moves instead."""
    if record["table"] == "daily" and record.get("game") is not None:
        return record | {"game": None}
    return record


def _without_close_calls(progress: Json) -> Json:
    """Drops the lessons that are close calls, which used to be kept as mistakes.

    A lesson without its move was stored without its cost too, and stays.
    """
    lessons = [
        lesson
        for lesson in progress["lessons"]
        if not lesson.get("move")
        or lesson["cost_cents"] >= round(CLOSE_CALL * lesson["decision"]["bet"])
    ]
    return progress | {"lessons": lessons}


def _with_best_set(rating: Json) -> Json:
    """Returns the rating with its best ten answers in a row, as far back as its curve goes."""
    if "best_set" in rating:
        return rating
    rises = [later > earlier for earlier, later in pairwise(rating["curve"])]
    runs = (rises[first : first + 10] for first in range(len(rises) - 9))
    return rating | {"best_set": max((run.count(True) for run in runs), default=0)}


def _moment(stored: str) -> datetime:
    return msgspec.convert(stored, datetime)


_RECORD_STEPS: dict[str, Callable[[Json], Json]] = {
    "account": _with_origins_of_keys,
    "tables": _without_copy_of_daily_game,
    "practice": _without_close_calls,
    "puzzles": _with_best_set,
}
