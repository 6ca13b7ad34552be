"""Works out where everything lies on a felt of a given size.

From the top, a table has the dealer's label, the dealer's cards between the discards and the stock,
a band for the headline, the seats' cards, their labels and the rail. Two rows of words come under
it. The cards are the largest that fit, and the rows to spare go to the chips, the band and the
edges.
"""

from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from textual.geometry import Offset, Region

from app.ui.art.faces import FLAT, HUGE, LARGE, MEDIUM, SMALL, TINY, CardSize, made_odd
from app.ui.art.furniture import CHIP_WIDTH, NARROW_CHIP_WIDTH
from app.ui.widgets.cards import card_step, least_width, width_of

_SIZES = (HUGE, LARGE, MEDIUM, SMALL)

# Each of these tables is looked up by the size of the hands' cards.
_PILE_SIZES = {HUGE: CardSize(13, 9), LARGE: MEDIUM, MEDIUM: TINY, SMALL: TINY}
_LEAST_SPARE_ROWS = {HUGE: 6, LARGE: 6, MEDIUM: 2, SMALL: 0}
_CHIP_WIDTHS = {HUGE: 11, LARGE: 11, MEDIUM: CHIP_WIDTH, SMALL: CHIP_WIDTH}

_OTHER_ROWS = 6
"""The rows that every table needs: two labels, the band, the rail and two rows of words."""
_ROWS_UNDER_THE_RAIL = 2
_SPARE_FOR_A_THIRD_ROW_UNDER_THE_RAIL = 6
_SPARE_FOR_CHIPS_IN_FRONT = 6
_MOST_CHIP_ROWS = 5
_COLUMNS_FOR_CHIPS_BESIDE = 8
_SIDE_RAILS = 4
"""The columns that the rails at both sides take from the seats."""


class Spot(NamedTuple):
    """The place of one hand on the felt, the size of its cards and the row for its label."""

    x: int
    y: int
    width: int
    size: CardSize
    label: Region
    named: bool = False
    """There are too many cards to draw, so they are only named."""

    def place_of(self, index: int, count: int) -> Offset:
        """Returns the top left corner of one card, in a hand of `count` cards."""
        return Offset(self.x + index * card_step(count, self.size, self.width), self.y)


@dataclass(frozen=True, eq=False, slots=True)
class Plan:
    """The layout of a felt of one size, whatever cards are on it."""

    width: int
    size: CardSize
    dealer_y: int
    band: Region
    """The rows between the dealer's cards and the players'."""
    hands_y: int
    rail_y: int
    """The table's last row."""
    margin: int
    """The columns between each pile and its side of the table."""
    seats: int

    @property
    def pile(self) -> CardSize:
        return _PILE_SIZES[self.size]

    @property
    def discards(self) -> Offset:
        return Offset(self.margin, self.dealer_y)

    @property
    def stock(self) -> Offset:
        return Offset(self.width - self.margin - self.pile.width, self.dealer_y)

    def label(self, place: int) -> Region:
        """Returns the row under a seat's cards, which is as wide as the seat."""
        width = (self.width - _SIDE_RAILS) // self.seats
        x = (self.width - width * self.seats) // 2 + place * width
        return Region(x, self.hands_y + self.size.height, width, 1)

    def chips(self, place: int) -> Region:
        """Returns the place of a seat's bet: in front of its cards, or else at their left."""
        width = _CHIP_WIDTHS[self.size]
        label = self.label(place)
        if rows_in_front := self.hands_y - self.band.bottom:
            x = label.x + (label.width - width) // 2
            return Region(x, self.band.bottom, width, rows_in_front - 1)
        height = self.size.height - 1
        if self.seats > 1:
            return Region(label.x, self.hands_y, NARROW_CHIP_WIDTH, height)
        first_card_x = (self.width - width_of(2, self.size, self.width)) // 2
        gap = width // 2
        return Region(max(2, first_card_x - gap - width), self.hands_y, width, height)


@lru_cache(maxsize=64)
def plan_for(width: int, height: int, seats: int) -> Plan | None:
    """Returns the plan with the largest cards, or None if there is room only for rows of cards."""
    for size in _SIZES:
        if plan := _plan_with(size, width, height, seats):
            return plan
    return None


def _plan_with(size: CardSize, width: int, height: int, seats: int) -> Plan | None:
    """Returns the plan for cards of this size, or None if they do not fit."""
    spare = height - 2 * size.height - _OTHER_ROWS
    chip_rows = 0
    if seats > 1 and spare >= _SPARE_FOR_CHIPS_IN_FRONT:
        chip_rows = min(_MOST_CHIP_ROWS, spare // 2)
    if spare < _LEAST_SPARE_ROWS[size] or not _is_wide_enough(size, width, seats, chip_rows):
        return None
    spare -= chip_rows
    band_rows = min(spare + 1, max(3, made_odd(spare // 2)))
    spare -= band_rows - 1  # The band's first row is among the other rows.
    dealer_y = 1 + (spare + 2) // 4
    band = Region(0, dealer_y + size.height, width, band_rows)
    rail_y = height - 1 - _ROWS_UNDER_THE_RAIL
    if spare >= _SPARE_FOR_A_THIRD_ROW_UNDER_THE_RAIL:
        rail_y -= 1
    least_margin = 4 if size > MEDIUM else 2
    margin = max(least_margin, (width - 4 * size.width) // 6)
    return Plan(width, size, dealer_y, band, band.bottom + chip_rows, rail_y, margin, seats)


def _is_wide_enough(size: CardSize, width: int, seats: int, chip_rows: int) -> bool:
    """Says whether three cards fit between the piles, and two that overlap fit at each seat."""
    if width < 3 * size.width + 2 * _PILE_SIZES[size].width + 3:
        return False
    if seats == 1:
        return True
    seat_width = size.width * 5 // 3
    if not chip_rows:
        seat_width += _COLUMNS_FOR_CHIPS_BESIDE
    return (width - _SIDE_RAILS) // seats >= seat_width


@lru_cache(maxsize=512)
def dealer_spot(plan: Plan, count: int) -> Spot:
    """Returns the place of the dealer's hand when it has that many cards."""
    count = max(2, count)
    size = plan.size
    room = plan.stock.x - plan.discards.x - plan.pile.width - 2
    left = (plan.width - room) // 2
    right = left + room
    # The first card stays where it is for as long as the others still show their pips.
    usual_x = (plan.width - width_of(2, size, room)) // 2
    width_with_pips = size.width + (count - 1) * (size.width - 2)
    x = max(left, min(usual_x, right - width_with_pips))
    label = Region(left + 3, plan.dealer_y - 1, room - 6, 1)
    return Spot(x, plan.dealer_y, width_of(count, size, right - x), size, label)


@lru_cache(maxsize=1024)
def hand_spots(plan: Plan, place: int, counts: tuple[int, ...]) -> tuple[Spot, ...]:
    """Returns the places of a seat's hands, given how many cards each hand has."""
    counts = tuple(max(2, count) for count in counts)
    if len(counts) > 1:
        return _split_spots(plan.size, counts, plan.label(place))
    if plan.seats == 1:
        return (_solo_spot(plan, counts[0]),)
    return (_shared_spot(plan, place, counts[0]),)


def _solo_spot(plan: Plan, count: int) -> Spot:
    """Starts the hand in the middle. As it grows it moves left, and covers the chips last."""
    size = plan.size
    label = plan.label(0)
    left = min(plan.chips(0).right + 2, plan.width - 2 - least_width(count, size))
    right = plan.width - 1 - plan.margin
    width = width_of(count, size, right - left)
    usual_x = (plan.width - width_of(2, size, label.width)) // 2
    x = max(left, min(usual_x, right - width))
    return Spot(x, plan.hands_y, width, size, label)


def _shared_spot(plan: Plan, place: int, count: int) -> Spot:
    """Puts the hand beside its chips, or else in the middle of the seat at a size that fits."""
    size = plan.size
    label = plan.label(place)
    chips = plan.chips(place)
    left = chips.right + 1
    are_chips_beside = chips.y == plan.hands_y
    if are_chips_beside and least_width(count, size) <= label.right - left:
        width = width_of(count, size, label.right - left - 1)
        return Spot(left, plan.hands_y, width, size, label.shrink((0, 0, 0, 2)))
    fitting = _largest_size(size, count, label.width - 1) or TINY
    return _centred_spot(count, fitting, label)


def _split_spots(size: CardSize, counts: tuple[int, ...], label: Region) -> tuple[Spot, ...]:
    """Puts the two hands side by side, or else one above the other in very small cards."""
    half = label.width // 2 - 1
    if fitting := _largest_size(size, max(counts), half):
        labels = [Region(x, label.y, half, 1) for x in (label.x, label.right - half)]
    else:
        fitting = TINY if size.height >= MEDIUM.height else FLAT
        labels = [label._replace(y=label.y - fitting.height - 1), label]
    return tuple(map(_centred_spot, counts, (fitting, fitting), labels))


def _largest_size(most: CardSize, count: int, width: int) -> CardSize | None:
    for size in _SIZES:
        if size <= most and least_width(count, size) <= width:
            return size
    return None


def _centred_spot(count: int, size: CardSize, label: Region) -> Spot:
    """Centres the hand above its label, and leaves a seventh of the width free if it can."""
    width = width_of(count, size, label.width * 6 // 7)
    y = label.y - size.height
    if width > label.width:
        return Spot(label.x, y, label.width - 1, size, label, named=True)
    return Spot(label.x + (label.width - width) // 2, y, width, size, label)
