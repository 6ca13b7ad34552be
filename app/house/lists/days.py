"""When a day opens and closes, and what may be known of it."""

import hashlib
import secrets
from collections.abc import Iterator
from contextlib import AbstractContextManager, nullcontext, suppress
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta
from typing import Literal, NamedTuple

from app.errors import Refusal
from app.game.daily import replayed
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
    try:  # an earlier version kept no mark, but its moves fit only their own decks
        list(replayed(day.secret, attempt.moves))
    except Refusal:
        return None
    return day


def void(record: TableRecord, attempt: Attempt) -> None:
    """The try is given back, since whatever is dealt now comes from other decks."""
    if attempt == record.attempts[-1]:
        record.game = None
    record.attempts.remove(attempt)
    record.voided = attempt.day


def void_words(day: date) -> str:
    return f"The house lost the decks of {day}, so your Daily Deal of that day is void."


def closed_secret(house: House, day: date) -> str:
    """The only way to a day's cards but playing it."""
    if not results(house, day).closed or read_day(house.folder, day) is None:
        raise Refusal(f"The deal of {day} is still open, or is no longer kept.")
    with edit_day(house.folder, day) as file:
        if not (stored := file.day()).closed:
            stored.closed = True
            file.put_day(stored)
    return stored.secret


def results(house: House, day: date) -> Results:
    config, now = house.snapshot().config, house.clock()
    if (file := read_day(house.folder, day)) is None:
        return Results(day, Ranking(), now >= closing_time(day, config))
    stored = file.day()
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


def under_way(record: TableRecord, config: Config, now: datetime) -> Attempt | None:
    last = record.attempts[-1] if record.attempts else None
    if last and record.game and not is_past(last.day, last.closes_at, config, now):
        return last
    return None


def deal_state(record: TableRecord, config: Config, now: datetime) -> DealState:
    """Only a day later than the last one tried is waiting, whatever is done to the clock."""
    playing, today = under_way(record, config, now), config.day_of(now)
    last = next((attempt for attempt in reversed(record.attempts) if attempt.streak), None)
    is_alive = last and last.day + ONE_DAY >= (playing.day if playing else today)
    streak = last.streak if last and is_alive else 0
    next_in = closing_time(today, config) - GRACE - now
    if playing and record.game:
        return DealState("under way", streak, next_in, record.game.hands_played)
    tried = record.attempts and record.attempts[-1].day >= today
    return DealState("done" if tried else "waiting", streak, next_in)
