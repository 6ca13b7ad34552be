"""Where everything lies on a felt of a given size."""

from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from textual.geometry import Offset, Region

from app.ui.art.chips import CHIP_WIDTH
from app.ui.art.faces import FLAT, HUGE, LARGE, MEDIUM, SMALL, TINY, CardSize
from app.ui.widgets.cards import least_width, step_of, width_of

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

    def place_of(self, index: int, count: int) -> Offset:
        return Offset(self.x + index * step_of(count, self.size, self.width), self.y)


@dataclass(frozen=True, eq=False, slots=True)
class Plan:
    width: int
    size: CardSize
    dealer_y: int
    band: Region
    """Between the dealer's cards and the player's."""
    hands_y: int
    rail_y: int
    """The table's last row."""
    margin: int

    @property
    def pile(self) -> CardSize:
        return _PILES[self.size]

    @property
    def discards(self) -> Offset:
        return Offset(self.margin, self.dealer_y)

    @property
    def stock(self) -> Offset:
        return Offset(self.width - self.margin - self.pile.width, self.dealer_y)

    @property
    def chips(self) -> Region:
        width = _CHIPS[self.size]
        first = (self.width - width_of(2, self.size, self.width)) // 2
        return Region(max(2, first - width - width // 2), self.hands_y, width, self.size.height - 1)


@lru_cache(maxsize=64)
def plan_for(width: int, height: int) -> Plan | None:
    """None when there is no room for a table, only for rows of cards."""
    for size in (HUGE, LARGE, MEDIUM, SMALL):
        spare = height - 2 * size.height - _OTHER_ROWS
        if spare < _LEAST_SPARE[size] or width < 3 * size.width + 2 * _PILES[size].width + 3:
            continue
        band = min(spare + 1, max(3, spare // 2 | 1))
        spare -= band - 1
        dealer_y = 1 + (spare + 2) // 4
        hands_y = dealer_y + size.height + band
        between = Region(0, dealer_y + size.height, width, band)
        margin = max(2 + 2 * (size > MEDIUM), (width - 4 * size.width) // 6)
        return Plan(width, size, dealer_y, between, hands_y, height - 3 - (spare >= 6), margin)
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
def hand_spots(plan: Plan, counts: tuple[int, ...]) -> tuple[Spot, ...]:
    size, y, room = plan.size, plan.hands_y, plan.width - 4
    label = Region(2, y + size.height, room, 1)
    counts = tuple(max(2, count) for count in counts)
    if len(counts) == 1:  # beside the chips, while that is possible
        left = min(plan.chips.right + 2, plan.width - 2 - least_width(counts[0], size))
        width = width_of(counts[0], size, plan.width - 1 - plan.margin - left)
        first = (plan.width - width_of(2, size, room)) // 2
        x = max(left, min(first, plan.width - 1 - plan.margin - width))
        return (Spot(x, y, width, size, label),)
    half = room // 2 - 1
    for fitting in (s for s in (HUGE, LARGE, MEDIUM, SMALL) if s <= size):
        if least_width(max(counts), fitting) <= half:
            return tuple(
                _centred(count, fitting, Region(x, label.y, half, 1))
                for count, x in zip(counts, (2, plan.width - 2 - half), strict=True)
            )
    small = TINY if size.height >= 7 else FLAT
    rows = (label.y - small.height - 1, label.y)
    return tuple(
        _centred(count, small, label._replace(y=row))
        for count, row in zip(counts, rows, strict=True)
    )


def _centred(count: int, size: CardSize, label: Region) -> Spot:
    width = width_of(count, size, label.width)
    return Spot(label.x + (label.width - width) // 2, label.y - size.height, width, size, label)
