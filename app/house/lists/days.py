"""When a day opens and closes, and what may be known of it."""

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
_FEWEST_FILES = DAYS_KEPT + 2  # with today, and a day that a wrong clock has opened
GRACE = timedelta(minutes=30)
ONE_DAY = timedelta(days=1)
_LONGEST_DAY = timedelta(hours=25)  # when the clocks go back


class DealState(NamedTuple):
    """Where one player stands with today's deal."""

    stage: Literal["waiting", "under way", "done"]
    streak: int
    next_in: timedelta
    """Until the next deal."""
    hands_played: int = 0


class Placed(NamedTuple):
    place: int
    handle: str
    given_cents: int
    streak: int


@dataclass(frozen=True, slots=True)
class Results:
    """All that anyone may be told of a day."""

    day: date
    ranking: Ranking
    closed: bool
    basic_cents: int | None = None

    def __len__(self) -> int:
        return len(self.ranking.handles)

    @property
    def can_be_replayed(self) -> bool:
        return self.closed and self.basic_cents is not None

    def row(self, at: int) -> Placed:
        ranking = self.ranking
        given = ranking.given_cents[at]
        return Placed(ranking.place_of(given), ranking.handles[at], given, ranking.streaks[at])

    def rows(self, most: int | None = None) -> Iterator[Placed]:
        return map(self.row, range(len(self))[:most])

    def row_of(self, handle: str) -> Placed | None:
        handles = self.ranking.handles
        return self.row(handles.index(handle)) if handle in handles else None


def closing_time(day: date, config: Config) -> datetime:
    # In UTC, because adding to a local time ignores a change of the clocks.
    return datetime.combine(day + ONE_DAY, time(), config.zone).astimezone(UTC) + GRACE


def is_past(day: date, closes_at: datetime, config: Config, now: datetime) -> bool:
    """A new time zone may lengthen a day, but never cuts it short."""
    return now >= max(closes_at, closing_time(day, config))


def has_begun(day: date, closes_at: datetime, config: Config, now: datetime) -> bool:
    """Whether the day has begun, in the house's time zone or in the one that it was dealt in.

    A deal of a day that has not begun was dealt under another clock. It is set aside: it counts
    for nothing and bars nothing, until its day comes or `wrong_clock` finds it void.
    """
    return day <= config.day_of(now) or now >= closes_at - GRACE - _LONGEST_DAY


def open_day(house: House, day: date, config: Config) -> Day:
    """Whoever starts first draws the secret."""
    if stored := stored_day(house.folder, day):
        return stored
    with edit_day(house.folder, day) as file:
        if not file.exists:
            file.put_day(Day(secrets.token_hex(32), closing_time(day, config)))
        return file.day()


def mark_of(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()[:16]


def dealt_from(house: House, attempt: Attempt) -> Day | None:
    """None if the day's file is gone, or is no longer the one that the try was dealt from."""
    if (day := stored_day(house.folder, attempt.day)) is None:
        return None
    if attempt.decks:
        return day if mark_of(day.secret) == attempt.decks else None
    # An old try has no mark (see `store/migrations.py`), but its moves fit only their own decks.
    return day if fits(attempt, day.secret) else None


def fits(attempt: Attempt, secret: str) -> bool:
    """Whether the try's moves can be played on these decks, to the last hand if it is finished."""
    try:
        list(replayed(secret, attempt.moves))
    except Refusal:
        return False
    return not attempt.streak or hands_dealt(attempt.moves) == HANDS


def void(record: TableRecord, attempt: Attempt, *, was_early: bool = False) -> None:
    """Gives the try back, since whatever is dealt on its day now comes from other decks."""
    record.attempts.remove(attempt)
    if attempt.streak:
        record.totals.games -= 1
    record.voided = attempt.day
    record.voided_as_early = was_early


def void_words(day: date, *, was_early: bool) -> str:
    if was_early:
        return f"The house's clock ran ahead to {day}, so your Daily Deal of that day is void."
    return f"The house lost the decks of {day}, so your Daily Deal of that day is void."


def closed_secret(house: House, day: date, account_id: str | None) -> str:
    """Returns a closed day's secret for a replay. It is the only way to the cards but playing."""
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


def results(house: House, day: date) -> Results:
    config, now = house.snapshot().config, house.clock()
    if (file := read_day(house.folder, day)) is None:
        return Results(day, Ranking(), now >= closing_time(day, config))
    stored = file.day()
    if not has_begun(day, stored.closes_at, config, now):
        return Results(day, Ranking(), closed=False)
    closed = stored.closed or is_past(day, stored.closes_at, config, now)
    return Results(day, file.ranking(), closed, stored.basic_cents)


def unless_damaged(day: date, today: date) -> AbstractContextManager[None]:
    """Passes over an earlier day's damaged file, so that it holds up no other day."""
    return suppress(Damaged) if day < today else nullcontext()


def forget_old_days(house: House) -> None:
    """The clock may be wrong, so a day goes only once enough later ones have been played too."""
    oldest = house.today(house.snapshot().config) - timedelta(days=DAYS_KEPT)
    for day in stored_days(house.folder)[:-_FEWEST_FILES]:
        if day < oldest:
            house.folder.remove(day_file_name(day))


def rename_in_rankings(house: House, handle: str, new_handle: str | None) -> list[Damaged]:
    """With no new handle, it is struck off. Returns the files that had to be passed over."""
    passed_over = []
    for day in stored_days(house.folder):
        try:
            with edit_day(house.folder, day) as file:
                ranking = file.ranking()
                handles = [each.lower() for each in ranking.handles]
                if handle.lower() in handles:
                    at = handles.index(handle.lower())
                    if new_handle:
                        ranking.handles[at] = new_handle
                    else:
                        ranking.remove(at)
                    file.put_ranking(ranking)
        except Damaged as damage:
            passed_over.append(damage)
    return passed_over


def attempts_so_far(record: TableRecord, config: Config, now: datetime) -> list[Attempt]:
    """Returns the player's tries, oldest first, without any whose day has not begun."""
    return [each for each in record.attempts if has_begun(each.day, each.closes_at, config, now)]


def under_way(record: TableRecord, config: Config, now: datetime) -> Attempt | None:
    """Returns the unfinished try that may be played now. Of two, it is the first to close."""
    for attempt in attempts_so_far(record, config, now):
        if not attempt.streak and not is_past(attempt.day, attempt.closes_at, config, now):
            return attempt
    return None


def deal_state(record: TableRecord, config: Config, now: datetime) -> DealState:
    today = config.day_of(now)
    playing = under_way(record, config, now)
    finished = [attempt for attempt in attempts_so_far(record, config, now) if attempt.streak]
    streak = 0
    if finished and finished[-1].day + ONE_DAY >= (playing.day if playing else today):
        streak = finished[-1].streak
    next_in = closing_time(today, config) - GRACE - now
    if playing:
        hands_played = hands_dealt(playing.moves) - playing.in_round
        return DealState("under way", streak, next_in, hands_played)
    return DealState("done" if _has_tried(record, today) else "waiting", streak, next_in)


def add_attempt(record: TableRecord, attempt: Attempt, config: Config, now: datetime) -> None:
    """Keeps the tries in the order of their days, and forgets the oldest beyond a month's worth."""
    forgotten = attempts_so_far(record, config, now)[:-DAYS_KEPT]
    kept = [each for each in record.attempts if each not in forgotten]
    record.attempts = sorted([*kept, attempt], key=lambda each: each.day)


def _has_tried(record: TableRecord, day: date) -> bool:
    """A day before all that a full record remembers may have been tried, so it counts as tried."""
    days = [attempt.day for attempt in record.attempts]
    return day in days or (len(days) > DAYS_KEPT and day < days[0])
