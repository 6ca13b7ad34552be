"""Tells a click that was meant from a second click that landed on something new.

A click often changes the screen, and so puts something else under the pointer. The second half of a
double click, or an impatient click on a slow line, would then choose what the caller has not seen.
So a click in a new place always counts, but a click in the same place is judged by its timing and
by what it would do. The strictest rule is for a *move*: an action that cannot be taken back.
"""

import math
from enum import Enum, auto
from typing import NamedTuple

from textual.geometry import NULL_REGION, Offset, Region

DOUBLE_CLICK_SECONDS = 0.5
"""Two clicks within this time are one double click, as most desktops take them to be."""
SECONDS_TO_CHOOSE = 1.0
"""How long a move must have stood under the pointer before a second click there makes it.

A person needs about this long to notice the new words and to decide on them.
"""
SECONDS_BETWEEN_MOVES = 1.5
"""How long after one click a second click in the same place may make a different move.

An impatient second click, from a caller who thinks that the first was lost, comes sooner.
"""


class Target(NamedTuple):
    """What a click on one place of the screen does."""

    keys: str = ""
    """The names of the keys that the click presses. A blank place or a stock widget has none."""
    label: str = ""
    """The words at the place, which tell apart two targets that press the same key."""
    is_a_move: bool = False
    """Whether the click commits the caller to something that cannot be taken back."""
    adds_up: bool = False
    """Whether quick clicks here are meant to count one by one, as on an arrow."""
    area: Region = NULL_REGION
    """The region of a button. Two taps anywhere inside it count as being in the same place."""


class Click(Enum):
    """What becomes of a click."""

    COUNTS = auto()
    REPEATS = auto()
    """The click is the second half of a double click."""
    TOO_SOON = auto()
    """The click would make a move that has only just come under the pointer."""


class Clicks:
    """The memory of a caller's last click, and of what has stood under the pointer since."""

    def __init__(self) -> None:
        self.place: Offset | None = None
        """Where the last click was."""
        self._clicked_at = -math.inf
        self._chosen = Target()
        """What the caller last meant to click on at that place."""
        self._shown = Target()
        """What stands at that place now."""
        self._shown_since = -math.inf

    def has_changed(self, target: Target) -> bool:
        """Says whether the target differs from what was last known to stand at `place`."""
        return target != self._shown

    def note_change(self, target: Target, seen_at: float) -> None:
        """Notes that another target stands at `place`, and when the caller can first see it."""
        self._shown = target
        self._shown_since = seen_at

    def judge(self, place: Offset, target: Target, arrived: float) -> Click:
        """Decides what becomes of a click, and remembers it as the last click."""
        if self._is_near_last_click(place):
            click = self._judge_second(target, arrived)
            if click is Click.COUNTS and target.keys:
                self._chosen = target
        else:
            click = Click.COUNTS
            self._chosen = target
        self.place = place
        self._clicked_at = arrived
        self._shown = target
        return click

    def _is_near_last_click(self, place: Offset) -> bool:
        if self._chosen.area.contains_point(place):
            return True
        # The hand may slip by a cell, in any direction, between two clicks.
        return self.place is not None and place.get_distance_to(self.place) < 2

    def _judge_second(self, target: Target, arrived: float) -> Click:
        """Decides what becomes of a click in the same place as the last click."""
        gap = arrived - self._clicked_at
        is_the_same = target == self._chosen
        if is_the_same and target.adds_up:
            return Click.COUNTS
        if gap < DOUBLE_CLICK_SECONDS:
            return Click.REPEATS
        # A chip takes a move's place when the round ends, and a late tap must not change the bet.
        replaces_a_move = self._chosen.is_a_move and bool(target.area)
        if is_the_same or not (target.is_a_move or replaces_a_move):
            return Click.COUNTS
        has_waited = gap >= SECONDS_BETWEEN_MOVES
        has_seen_it = arrived - self._shown_since >= SECONDS_TO_CHOOSE
        return Click.COUNTS if has_waited and has_seen_it else Click.TOO_SOON
