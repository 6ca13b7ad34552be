"""Telling a click that was meant from a second one that landed on something new."""

import math
from enum import Enum, auto
from typing import NamedTuple

from textual.geometry import Offset

DOUBLE_CLICK_SECONDS = 0.5
SECONDS_TO_CHOOSE = 1.0
"""How long a move must have stood under the pointer before a second click there makes it."""
SECONDS_BETWEEN_MOVES = 1.5
"""An impatient second click comes sooner than this after the first."""


class Target(NamedTuple):
    """What a click on one place of the screen does."""

    keys: str = ""
    """The names of the keys that it presses. A blank place, or a stock widget, has none."""
    label: str = ""
    """The words on it. They tell "Enter Deal" from "Enter Stick"."""
    is_a_move: bool = False
    """It can stake, draw or answer."""
    adds_up: bool = False
    """Quick clicks on it are meant to count one by one, as on a chip or an arrow."""


class Click(Enum):
    """What becomes of a click."""

    COUNTS = auto()
    REPEATS = auto()
    """It is the second half of a double click."""
    TOO_SOON = auto()
    """It would make a move that has only just come under the pointer."""


class Clicks:
    """Remembers the last click, and what has stood under the pointer since."""

    def __init__(self) -> None:
        self.place: Offset | None = None
        self._time = -math.inf
        self._chosen = Target()
        self._shown = Target()
        self._shown_since = -math.inf

    def has_changed(self, target: Target) -> bool:
        return target != self._shown

    def note_change(self, target: Target, seen_at: float) -> None:
        """Notes that something else now stands at `place`, and when the caller can first see it."""
        self._shown = target
        self._shown_since = seen_at

    def judge(self, place: Offset, target: Target, arrived: float) -> Click:
        # The hand may slip by a cell between two clicks.
        is_second = self.place is not None and place.get_distance_to(self.place) < 2
        click = self._judge_second(target, arrived) if is_second else Click.COUNTS
        if not is_second or (click is Click.COUNTS and target.keys):
            self._chosen = target
        self.place = place
        self._time = arrived
        self._shown = target
        return click

    def _judge_second(self, target: Target, arrived: float) -> Click:
        gap = arrived - self._time
        is_the_same = target == self._chosen
        if is_the_same and target.adds_up:
            return Click.COUNTS
        if gap < DOUBLE_CLICK_SECONDS:
            return Click.REPEATS
        if is_the_same or not target.is_a_move:
            return Click.COUNTS
        had_time = gap >= SECONDS_BETWEEN_MOVES and arrived - self._shown_since >= SECONDS_TO_CHOOSE
        return Click.COUNTS if had_time else Click.TOO_SOON
