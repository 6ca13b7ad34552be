"""The winners list and its four steps."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from enum import StrEnum

STALE_AFTER = timedelta(days=30)


@dataclass(frozen=True, slots=True)
class Entry:
    handle: str
    balance_cents: int
    at: datetime
    hands: int | None = None
    coached: bool | None = None
    """Whether the live coach was used. Neither is known of an entry from before they were kept."""


class Order(StrEnum):
    BALANCE = "balance"
    NAME = "name"
    DATE = "date"


class Verdict(StrEnum):
    IMPROVED = "improved"
    NOT_IMPROVED = "not_improved"
    FREE_PLACE = "free_place"
    BEAT_LOWEST = "beat_lowest"
    REPLACED_OLDEST = "replaced_oldest"
    FELL_SHORT = "fell_short"


@dataclass(frozen=True, slots=True)
class Placing:
    verdict: Verdict
    entries: tuple[Entry, ...]
    """The list afterwards, best first."""
    rival: Entry | None
    """The entry that went, or that was not beaten."""


def ranked(entries: Iterable[Entry]) -> tuple[Entry, ...]:
    """Best first; equal balances by who got there first."""
    return tuple(sorted(entries, key=lambda entry: (-entry.balance_cents, entry.at)))


def in_order(entries: Sequence[Entry], order: Order) -> list[tuple[int, Entry]]:
    """Each entry with its place: by balance, from A to Z, or newest first."""
    placed = list(enumerate(ranked(entries), 1))
    if order is Order.NAME:
        placed.sort(key=lambda row: row[1].handle.lower())
    elif order is Order.DATE:
        placed.sort(key=lambda row: row[1].at, reverse=True)
    return placed


def place(entries: Sequence[Entry], new: Entry, size: int) -> Placing:
    """Offer a closed game to the list. Offering the same one twice changes nothing more."""
    listed = ranked(entries)[:size]

    def replacing(verdict: Verdict, rival: Entry | None) -> Placing:
        kept = [entry for entry in listed if entry is not rival]
        return Placing(verdict, ranked([*kept, new]), rival)

    for own in listed:
        if own.handle.lower() == new.handle.lower():
            if new.balance_cents > own.balance_cents:
                return replacing(Verdict.IMPROVED, own)
            return Placing(Verdict.NOT_IMPROVED, listed, own)
    if len(listed) < size:
        return replacing(Verdict.FREE_PLACE, None)
    if new.balance_cents > listed[-1].balance_cents:
        return replacing(Verdict.BEAT_LOWEST, listed[-1])
    oldest = min(reversed(listed), key=lambda entry: entry.at)
    if new.at - oldest.at > STALE_AFTER:
        return replacing(Verdict.REPLACED_OLDEST, oldest)
    return Placing(Verdict.FELL_SHORT, listed, listed[-1])
