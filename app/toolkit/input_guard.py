"""Tells the keys and clicks that a caller meant from those that they did not."""

import math
import time
from collections.abc import Callable

from textual import events
from textual.geometry import Offset

from app.errors import Refusal
from app.toolkit.terminal.clicks import Click, Clicks, Target
from app.toolkit.terminal.keyboard import PAUSE_SECONDS

REPEAT_SECONDS = 0.15
"""The same key again within this time may be held down, or may have bounced."""

_TOO_SOON = "That had only just appeared. Choose it again if you mean it."


class InputGuard:
    """Remembers a caller's latest key and click, and when each arrived."""

    def __init__(self, clock: Callable[[], float], target_at: Callable[[Offset], Target]) -> None:
        self._clock = clock
        self._target_at = target_at
        self.key = ""
        """The name of the key that is being answered."""
        self.key_time = -math.inf
        """When that key arrived, which may be well before its turn."""
        self._key_repeats = False
        self._clicks = Clicks()
        self._last_click = Click.COUNTS
        self._last_ignored_at: float | None = None

    def note_key(self, event: events.Key) -> None:
        arrived = self._arrival_of(event)
        self._key_repeats = event.key == self.key and arrived - self.key_time < REPEAT_SECONDS
        self.key = event.key
        self.key_time = arrived

    def check_not_repeated(self) -> None:
        """Refuses the key that is being answered, if it is only an echo of the one before."""
        if self._key_repeats:
            raise Refusal("That key came twice at once, and counts once.")

    def ignore_typing(self) -> None:
        """Makes `is_leftover_typing` true of every key, until the caller pauses."""
        self._last_ignored_at = self._clock()

    def is_leftover_typing(self, event: events.Event) -> bool:
        if self._last_ignored_at is None or not isinstance(event, events.Key | events.Paste):
            return False
        if self._clock() - self._last_ignored_at > PAUSE_SECONDS:
            self._last_ignored_at = None
            return False
        self._last_ignored_at = self._clock()
        return True

    def is_an_unmeant_click(self, event: events.Event) -> bool:
        """Says whether this is part of a double click. Refuses a click that came too soon."""
        if isinstance(event, events.MouseDown):
            place = event.screen_offset
            arrived = self._arrival_of(event)
            self._last_click = self._clicks.judge(place, self._target_at(place), arrived)
            if self._last_click is Click.TOO_SOON:
                raise Refusal(_TOO_SOON)
        is_a_click = isinstance(event, events.MouseDown | events.MouseUp)
        return is_a_click and self._last_click is not Click.COUNTS

    def note_frame(self, round_trip: float) -> None:
        """Notes whether the frame that was just sent put something new under the pointer."""
        if self._clicks.place is None:
            return
        target = self._target_at(self._clicks.place)
        if self._clicks.has_changed(target):
            self._clicks.note_change(target, self._clock() + round_trip)

    def _arrival_of(self, event: events.Event) -> float:
        waited = time.monotonic() - event.time
        return self._clock() - waited
