"""The rule of the winners list. A finished game takes the first of these steps that applies.

1. A player who is on the list keeps one entry, which only a higher balance replaces.
2. A free place takes any balance.
3. A balance above the lowest pushes the lowest entry out.
4. The oldest entry gives way to any balance, if that entry is more than 30 days old.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from enum import StrEnum

STALE_AFTER = timedelta(days=30)


@dataclass(frozen=True, slots=True)
class Entry:
    """A finished game's line on a winners list."""

    handle: str
    balance_cents: int
    at: datetime
    hands: int | None = None
    coached: bool | None = None
    """Whether the live coach was used. This and `hands` are None if the entry did not keep them."""


class Order(StrEnum):
    """A way to sort a winners list for showing."""

    BALANCE = "balance"
    NAME = "name"
    DATE = "date"


class Verdict(StrEnum):
    """The reason why a game did or did not get on the list."""

    IMPROVED = "improved"
    NOT_IMPROVED = "not_improved"
    FREE_PLACE = "free_place"
    BEAT_LOWEST = "beat_lowest"
    REPLACED_OLDEST = "replaced_oldest"
    FELL_SHORT = "fell_short"


@dataclass(frozen=True, slots=True)
class Placing:
    """What came of offering a game to the list."""

    verdict: Verdict
    entries: tuple[Entry, ...]
    """The list afterwards, best first."""
    rival: Entry | None
    """The entry that went, or that was not beaten."""


def ranked(entries: Iterable[Entry]) -> tuple[Entry, ...]:
    """Returns the entries best first. Of two equal balances, the earlier ranks higher."""
    return tuple(sorted(entries, key=lambda entry: (-entry.balance_cents, entry.at)))


def in_order(entries: Sequence[Entry], order: Order) -> list[tuple[int, Entry]]:
    """Returns each entry with its place: by balance, from A to Z, or newest first."""
    placed = list(enumerate(ranked(entries), 1))
    if order is Order.NAME:
        placed.sort(key=lambda row: row[1].handle.lower())
    elif order is Order.DATE:
        placed.sort(key=lambda row: row[1].at, reverse=True)
    return placed


def place(entries: Sequence[Entry], new: Entry, size: int) -> Placing:
    """Offers a closed game to the list. Offering the same game twice changes nothing more."""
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
