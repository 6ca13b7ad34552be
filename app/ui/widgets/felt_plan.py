"""Where everything lies on a felt of a given size."""

from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from textual.geometry import Offset, Region

from app.ui.art.faces import FLAT, HUGE, LARGE, MEDIUM, SMALL, TINY, CardSize
from app.ui.art.furniture import CHIP_WIDTH
from app.ui.widgets.cards import least_width, step_of, width_of

_SIZES = (HUGE, LARGE, MEDIUM, SMALL)
_PILES = {HUGE: CardSize(13, 9), LARGE: MEDIUM, MEDIUM: TINY, SMALL: TINY}
_OTHER_ROWS = 6  # two labels, the band, the rail and two rows of words
_LEAST_SPARE = {HUGE: 6, LARGE: 6, MEDIUM: 2, SMALL: 0}
_CHIPS = {HUGE: 11, LARGE: 11, MEDIUM: CHIP_WIDTH, SMALL: CHIP_WIDTH}


class Spot(NamedTuple):
    """The place of one hand."""

    x: int
    y: int
    width: int
    size: CardSize
    label: Region
    named: bool = False
    """There are too many cards to draw, so they are only named."""

    def place_of(self, index: int, count: int) -> Offset:
        return Offset(self.x + index * step_of(count, self.size, self.width), self.y)


@dataclass(frozen=True, eq=False, slots=True)
class Plan:
    width: int
    size: CardSize
    dealer_y: int
    band: Region
    """Between the dealer's cards and the players'."""
    hands_y: int
    rail_y: int
    """The table's last row."""
    margin: int
    seats: int

    @property
    def pile(self) -> CardSize:
        return _PILES[self.size]

    @property
    def discards(self) -> Offset:
        return Offset(self.margin, self.dealer_y)

    @property
    def stock(self) -> Offset:
        return Offset(self.width - self.margin - self.pile.width, self.dealer_y)

    def label(self, place: int) -> Region:
        """The row under a seat's cards."""
        width = (self.width - 4) // self.seats
        x = (self.width - width * self.seats) // 2 + place * width
        return Region(x, self.hands_y + self.size.height, width, 1)

    def chips(self, place: int) -> Region:
        """In front of a seat's cards where there is room, and otherwise beside them."""
        width, label = _CHIPS[self.size], self.label(place)
        if rows := self.hands_y - self.band.bottom:
            return Region(label.x + (label.width - width) // 2, self.band.bottom, width, rows - 1)
        x = label.x
        if self.seats == 1:
            first = (self.width - width_of(2, self.size, self.width)) // 2
            x = max(2, first - width - width // 2)
        return Region(x, self.hands_y, width if self.seats == 1 else 5, self.size.height - 1)


@lru_cache(maxsize=64)
def plan_for(width: int, height: int, seats: int) -> Plan | None:
    """None when there is no room for a table, only for rows of cards."""
    for size in _SIZES:
        spare = height - 2 * size.height - _OTHER_ROWS
        if spare < _LEAST_SPARE[size] or width < 3 * size.width + 2 * _PILES[size].width + 3:
            continue
        chip_rows = min(5, spare // 2) if seats > 1 and spare >= 6 else 0
        if seats > 1 and (width - 4) // seats < size.width * 5 // 3 + (0 if chip_rows else 8):
            continue
        spare -= chip_rows
        band = min(spare + 1, max(3, spare // 2 | 1))
        spare -= band - 1
        dealer_y = 1 + (spare + 2) // 4
        between = Region(0, dealer_y + size.height, width, band)
        margin = max(2 + 2 * (size > MEDIUM), (width - 4 * size.width) // 6)
        hands_y, rail_y = between.bottom + chip_rows, height - 3 - (spare >= 6)
        return Plan(width, size, dealer_y, between, hands_y, rail_y, margin, seats)
    return None


@lru_cache(maxsize=512)
def dealer_spot(plan: Plan, count: int) -> Spot:
    count, room = max(2, count), plan.stock.x - plan.discards.x - plan.pile.width - 2
    left = (plan.width - room) // 2
    first = (plan.width - width_of(2, plan.size, room)) // 2
    # The first card stays where it is for as long as the others still show their pips.
    x = max(left, min(first, left + room - plan.size.width - (count - 1) * (plan.size.width - 2)))
    label = Region(left + 3, plan.dealer_y - 1, room - 6, 1)
    return Spot(x, plan.dealer_y, width_of(count, plan.size, left + room - x), plan.size, label)


@lru_cache(maxsize=1024)
def hand_spots(plan: Plan, place: int, counts: tuple[int, ...]) -> tuple[Spot, ...]:
    """For a seat's hands, given how many cards each has."""
    size, label, chips = plan.size, plan.label(place), plan.chips(place)
    counts = tuple(max(2, count) for count in counts)
    if len(counts) > 1:
        return _split_spots(size, counts, label)
    if plan.seats == 1:  # beside the chips, while that is possible
        left = min(chips.right + 2, plan.width - 2 - least_width(counts[0], size))
        width = width_of(counts[0], size, plan.width - 1 - plan.margin - left)
        first = (plan.width - width_of(2, size, label.width)) // 2
        x = max(left, min(first, plan.width - 1 - plan.margin - width))
        return (Spot(x, plan.hands_y, width, size, label),)
    count, left = counts[0], chips.right + 1
    if chips.y == plan.hands_y and least_width(count, size) <= label.right - left:
        width = width_of(count, size, label.right - left - 1)
        return (Spot(left, plan.hands_y, width, size, label.shrink((0, 0, 0, 2))),)
    return (_centred(count, _largest(size, count, label.width - 1) or TINY, label),)


def _split_spots(size: CardSize, counts: tuple[int, ...], label: Region) -> tuple[Spot, ...]:
    half = label.width // 2 - 1
    if fitting := _largest(size, max(counts), half):
        labels = [Region(x, label.y, half, 1) for x in (label.x, label.right - half)]
    else:
        fitting = TINY if size.height >= 7 else FLAT
        labels = [label._replace(y=label.y - fitting.height - 1), label]
    return tuple(map(_centred, counts, (fitting, fitting), labels))


def _largest(most: CardSize, count: int, width: int) -> CardSize | None:
    return next((s for s in _SIZES if s <= most and least_width(count, s) <= width), None)


def _centred(count: int, size: CardSize, label: Region) -> Spot:
    width, y = width_of(count, size, label.width * 6 // 7), label.y - size.height
    if width > label.width:
        return Spot(label.x, y, label.width - 1, size, label, named=True)
    return Spot(label.x + (label.width - width) // 2, y, width, size, label)
