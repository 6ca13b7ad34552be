"""What has happened on the winners lists since a player last looked."""

from dataclasses import replace
from typing import TypeAlias

from app.house.accounts.visit import Visit
from app.house.house import HouseSnapshot
from app.house.kinds import DAILY, KINDS
from app.house.lists.days import void_words
from app.text import ordinal

_Standing: TypeAlias = tuple[int, int]
"""A season's number, and a player's place on the list in that season."""


def _standing_on(snapshot: HouseSnapshot, table: str, handle: str | None) -> _Standing | None:
    for place, entry in enumerate(snapshot.winners[table], 1):
        if entry.handle == handle:
            return snapshot.seasons[table].number, place
    return None


def has_news(snapshot: HouseSnapshot, visit: Visit) -> bool:
    """Says whether `take_news` has anything to note or to tell.

    The answer comes from memory, so that a change to a list costs idle callers no read.
    """
    for table in KINDS:
        if visit.record(table).told_place != _standing_on(snapshot, table, visit.handle):
            return True
    return visit.record(DAILY.name).voided is not None


def take_news(visit: Visit) -> list[str]:
    """Returns the player's news, and notes in their file that it is told, so it is told once."""
    snapshot = visit.house.snapshot()
    news = []
    with visit.edit() as (file, account):
        deals = file.at_table(DAILY.name)
        if deals.voided:
            news.append(void_words(deals.voided, was_early=deals.voided_as_early))
            file.put_table(replace(deals, voided=None))
        for table, kind in KINDS.items():
            record = file.at_table(table)
            standing = _standing_on(snapshot, table, account.handle)
            if record.told_place == standing:
                continue
            season = snapshot.seasons[table].number
            if words := _change_words(kind.title, season, record.told_place, standing):
                news.append(words)
            record.told_place = standing
            file.put_table(record)
    visit.refresh()
    return news


def _change_words(
    title: str, season: int, told: _Standing | None, standing: _Standing | None
) -> str | None:
    """Words a change in a player's standing. Joining a list or rising on it is not news."""
    if told is None:
        return None
    told_season, told_place = told
    if told_season != season:
        return f"Season {told_season} of the {title} list has ended, and a new one begun."
    if standing is None:
        return f"You are no longer on the {title} list."
    _, place = standing
    if place > told_place:
        return f"You were passed on the {title} list, and are now {ordinal(place)}."
    return None
