"""The days of the Daily Deal: when each opens and closes, and what may be known of it.

A day has a file that holds its ranking, and the secret from which its decks follow. A player has
one try a day (an `Attempt`), which is finished once it has a streak. The day closes a little after
midnight, and only then may its decks be replayed.
"""

import hashlib
import secrets
from collections.abc import Iterator
from contextlib import AbstractContextManager, nullcontext, suppress
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta
from typing import Literal, NamedTuple

from app.errors import Refusal
from app.game.daily import HANDS, hands_dealt, replayed
from app.house.house import House
from app.house.lists.rankings import stored_ranking
from app.house.settings.config import Config
from app.store.day_file import (
    Day,
    Ranking,
    day_file_name,
    edit_day,
    read_day,
    stored_day,
    stored_days,
)
from app.store.errors import Damaged
from app.store.records import Attempt, TableRecord

DAYS_KEPT = 30
_FEWEST_FILES = DAYS_KEPT + 2  # The two are today, and a day that a wrong clock has opened.
GRACE = timedelta(minutes=30)
"""How long after midnight a try that is under way may still be finished."""
ONE_DAY = timedelta(days=1)
_LONGEST_DAY = timedelta(hours=25)  # A day is this long when the clocks go back.
_MARK_LENGTH = 16
_NOBODY = Ranking()


class DealState(NamedTuple):
    """Where one player stands with today's deal."""

    stage: Literal["waiting", "under way", "done"]
    streak: int
    next_in: timedelta
    """The time until the next deal."""
    hands_played: int = 0


class Placed(NamedTuple):
    """One player's row in a day's ranking. Equal scores share a place."""

    place: int
    handle: str
    given_cents: int
    streak: int
    grid: str | None
    """A colour's letter for each hand, or None if the marks may not be shown."""


@dataclass(frozen=True, slots=True)
class Results:
    """What somebody may be told of a day. Its length is the number of players ranked."""

    day: date
    ranking: Ranking
    closed: bool
    basic_cents: int | None = None
    """What basic strategy gives away on the day's decks. It is None until a try is scored."""
    has_finished: bool = False
    """Whether the person who is told has finished this day's deal."""

    def __len__(self) -> int:
        return len(self.ranking.handles)

    @property
    def can_be_replayed(self) -> bool:
        return self.closed and self.basic_cents is not None

    @property
    def shows_play(self) -> bool:
        """Says whether the players' grids and mistakes may be shown, since they spoil nothing."""
        return self.closed or self.has_finished

    def row(self, at: int) -> Placed:
        ranking = self.ranking
        handle = ranking.handles[at]
        given = ranking.given_cents[at]
        grid = ranking.grids.get(handle) if self.shows_play else None
        return Placed(ranking.place_of(given), handle, given, ranking.streaks[at], grid or None)

    def rows(self, most: int | None = None) -> Iterator[Placed]:
        """Returns the rows best first, and no more than `most` if that is given."""
        return map(self.row, range(len(self))[:most])

    def top_and_own(self, most: int, handle: str) -> list[Placed]:
        """Returns the first `most` rows, and then the player's own row if it is further down."""
        rows = list(self.rows(most))
        own = self.row_of(handle)
        return [*rows, own] if own and own not in rows else rows

    def row_of(self, handle: str) -> Placed | None:
        handles = self.ranking.handles
        return self.row(handles.index(handle)) if handle in handles else None


def closing_time(day: date, config: Config) -> datetime:
    midnight = datetime.combine(day + ONE_DAY, time(), config.zone)
    # The sum is done in UTC, because adding to a local time ignores a change of the clocks.
    return midnight.astimezone(UTC) + GRACE


def is_past(day: date, closes_at: datetime, config: Config, now: datetime) -> bool:
    """Says whether the day is over. A new time zone may lengthen a day, but never cuts it short."""
    return now >= max(closes_at, closing_time(day, config))


def has_begun(day: date, closes_at: datetime, config: Config, now: datetime) -> bool:
    """Says whether the day has begun, in the house's time zone or the zone that it was dealt in.

    A deal of a day that has not begun was dealt under another clock. It is set aside: it counts
    for nothing and bars nothing, until its day comes or `wrong_clock` finds it void.
    """
    return day <= config.day_of(now) or now >= closes_at - GRACE - _LONGEST_DAY


def open_day(house: House, day: date, config: Config) -> Day:
    """Returns the day's record. The first player to start creates it, with a new secret."""
    if stored := stored_day(house.folder, day):
        return stored
    with edit_day(house.folder, day) as file:
        if not file.exists:
            file.put_day(Day(secrets.token_hex(32), closing_time(day, config)))
        return file.day()


def mark_of(secret: str) -> str:
    """Returns a short hash that tells one secret from another, and gives neither away."""
    return hashlib.sha256(secret.encode()).hexdigest()[:_MARK_LENGTH]


def dealt_from(house: House, attempt: Attempt) -> Day | None:
    """Returns the day that a try was dealt from, or None if its file is gone or has other decks."""
    if (day := stored_day(house.folder, attempt.day)) is None:
        return None
    if attempt.decks:
        return day if mark_of(day.secret) == attempt.decks else None
    # An old try has no mark (see `store/migrations.py`), but its moves fit only their own decks.
    return day if fits(attempt, day.secret) else None


def fits(attempt: Attempt, secret: str) -> bool:
    """Says whether the try's moves can be played on the decks of this secret.

    The moves of a finished try must also reach the last hand.
    """
    try:
        list(replayed(secret, attempt.moves))
    except Refusal:
        return False
    return not attempt.streak or hands_dealt(attempt.moves) == HANDS


def void(record: TableRecord, attempt: Attempt, *, was_early: bool = False) -> None:
    """Gives the try back, since any new deal on its day will come from other decks."""
    record.attempts.remove(attempt)
    if attempt.streak:
        record.totals.games -= 1
    record.voided = attempt.day
    record.voided_as_early = was_early


def void_words(day: date, *, was_early: bool) -> str:
    """Returns the sentence that tells a player why their try is void."""
    if was_early:
        return f"The house's clock ran ahead to {day}, so your Daily Deal of that day is void."
    return f"The house lost the decks of {day}, so your Daily Deal of that day is void."


def closed_secret(house: House, day: date, account_id: str | None) -> str:
    """Returns a closed day's secret for a replay, and notes in the day's file who has seen it.

    Apart from playing the deal, this is the only way to see its cards.
    """
    if not results(house, day).closed or read_day(house.folder, day) is None:
        raise Refusal(f"The deal of {day} is still open, or is no longer kept.")
    with edit_day(house.folder, day) as file:
        stored = file.day()
        stored.closed = True
        if account_id and account_id not in stored.replayed_by:
            stored.replayed_by.append(account_id)
        if stored != file.day():
            file.put_day(stored)
    return stored.secret


def results(house: House, day: date, asker: TableRecord | None = None) -> Results:
    """Reads a day's results. They are empty if the day has no file, or has not begun.

    `asker` is the Daily Deal's record of the player who is to be told, if there is such a player.
    """
    config = house.snapshot().config
    now = house.clock()
    stored = stored_day(house.folder, day)
    if stored is None:
        return Results(day, _NOBODY, closed=now >= closing_time(day, config))
    if not has_begun(day, stored.closes_at, config, now):
        return Results(day, _NOBODY, closed=False)
    attempts = asker.attempts if asker else []
    return Results(
        day,
        stored_ranking(house.folder, day) or _NOBODY,
        closed=stored.closed or is_past(day, stored.closes_at, config, now),
        basic_cents=stored.basic_cents,
        has_finished=any(attempt.day == day and attempt.streak for attempt in attempts),
    )


def unless_damaged(day: date, today: date) -> AbstractContextManager[None]:
    """Passes over an earlier day's damaged file, so that it holds up no other day."""
    return suppress(Damaged) if day < today else nullcontext()


def forget_old_days(house: House) -> None:
    """Removes the files of days that are more than `DAYS_KEPT` days old.

    The clock may be wrong, so a day goes only once enough later days have been played too.
    """
    oldest = house.today(house.snapshot().config) - timedelta(days=DAYS_KEPT)
    for day in stored_days(house.folder)[:-_FEWEST_FILES]:
        if day < oldest:
            house.folder.remove(day_file_name(day))


def attempts_so_far(record: TableRecord, config: Config, now: datetime) -> list[Attempt]:
    """Returns the player's tries, oldest first, without any whose day has not begun."""
    return [each for each in record.attempts if has_begun(each.day, each.closes_at, config, now)]


def under_way(record: TableRecord, config: Config, now: datetime) -> Attempt | None:
    """Returns the unfinished try that may be played now. Of two tries, the earlier comes first."""
    for attempt in attempts_so_far(record, config, now):
        if not attempt.streak and not is_past(attempt.day, attempt.closes_at, config, now):
            return attempt
    return None


def deal_state(record: TableRecord, config: Config, now: datetime) -> DealState:
    today = config.day_of(now)
    playing = under_way(record, config, now)
    finished = [attempt for attempt in attempts_so_far(record, config, now) if attempt.streak]
    streak = _live_streak(finished, playing.day if playing else today)
    next_in = closing_time(today, config) - GRACE - now
    if playing:
        dealt = hands_dealt(playing.moves)
        hands_played = dealt - 1 if playing.in_round else dealt
        return DealState("under way", streak, next_in, hands_played)
    return DealState("done" if _has_tried(record, today) else "waiting", streak, next_in)


def _live_streak(finished: list[Attempt], day: date) -> int:
    """Returns the streak of the last finished try, or 0 if the day before `day` was missed."""
    if finished and finished[-1].day + ONE_DAY >= day:
        return finished[-1].streak
    return 0


def add_attempt(record: TableRecord, attempt: Attempt, config: Config, now: datetime) -> None:
    """Adds a try in the order of the days, and forgets the oldest tries beyond a month's worth."""
    forgotten = attempts_so_far(record, config, now)[:-DAYS_KEPT]
    kept = [each for each in record.attempts if each not in forgotten]
    record.attempts = sorted([*kept, attempt], key=lambda each: each.day)


def _has_tried(record: TableRecord, day: date) -> bool:
    """Says whether the player has had their try on that day. A forgotten day counts as tried."""
    days = [attempt.day for attempt in record.attempts]
    may_be_forgotten = len(days) > DAYS_KEPT and day < days[0]
    return day in days or may_be_forgotten
