"""Standard input and output, as a board hands them to a door."""

import re
import time
from collections.abc import Callable

from app.house.running import RunningHouse
from app.terminal.stdio import StdioStream
from app.terminal.stream import Limits
from app.ui.limits import limits_of

# A spade in the corner, and the question of where the cursor now is. Never the club: PuTTY answers
# that byte by typing its own name.
_SUIT_TEST = b"\x1b[H\x06\x1b[6n"
_CURSOR_REPORT = re.compile(rb"\x1b\[[0-9]{1,4};([0-9]{1,4})R")
_LONGEST_REPORT = 12


class BoardStream(StdioStream):
    """Its caller is a stranger, so the host's limits hold."""

    def __init__(self, live: RunningHouse, minutes: int | None) -> None:
        super().__init__()
        self.deadline = None if minutes is None else time.monotonic() + 60 * minutes
        self._live = live
        self._if_suits_are_drawn: Callable[[], None] | None = None
        self._heard = b""

    def limits(self) -> Limits:
        return limits_of(self._live.config)

    def test_suits(self, if_drawn: Callable[[], None]) -> None:
        """Nothing waits for the answer, which may never come."""
        self._if_suits_are_drawn = if_drawn
        self.send(_SUIT_TEST)

    def overhear(self, data: bytes) -> None:
        if if_drawn := self._if_suits_are_drawn:
            self._heard = self._heard[-_LONGEST_REPORT:] + data
            if report := _CURSOR_REPORT.search(self._heard):
                self._if_suits_are_drawn = None
                if int(report[1]) == 2:
                    if_drawn()
