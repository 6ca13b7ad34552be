"""The two ends of a call: the stream to the caller, and the session that meters its input.

A `Stream` carries bytes, and hides whether they go over SSH, to a browser or to this process's own
terminal. It hands the caller's bytes to `MeteredSession.received`. The session turns them into
keys, holds them to the `Limits`, and gives each key that passes to its subclass's `take`.
"""

import asyncio
import math
import time
from abc import ABC, abstractmethod
from collections.abc import Callable
from contextvars import Context
from dataclasses import dataclass

from textual import events

from app.text import plural
from app.throttle import Bucket
from app.toolkit.terminal.keyboard import Keyboard, LongPaste
from app.toolkit.terminal.page import Page, Typed

_BURST_SECONDS = 10
"""A caller may send this many seconds' worth of keys at once."""
_CALM_SECONDS = 1.0
"""A flood is over after this much quiet, which is longer than a metered connection's gaps."""
_LONGEST_IDLE_WARNING = 60
"""An idle caller is warned this many seconds before the end, or halfway there if that is later."""
_SECONDS_BETWEEN_IDLE_CHECKS = 60
"""Idleness is checked at least this often, so that a new limit reaches the calls under way."""
_SECONDS_TO_OBEY_CTRL_C = 1.0
"""The keys ahead of a Ctrl+C get this long to be answered, and then the call ends regardless."""
_LAST_MINUTES = (5, 2, 1)
"""The minutes left at which a caller is warned of their deadline."""
CTRL_C = b"\x03"
_USUAL_WIDTH = 80
_USUAL_HEIGHT = 24


@dataclass(frozen=True, slots=True)
class Limits:
    """Bounds on a caller's input. The defaults suit a terminal on this machine."""

    paste_bytes: int = 16_384
    keys_a_second: int = 100_000
    idle_seconds: int | None = None
    largest_window: tuple[int, int] = (1000, 500)


class Stream:
    """A connection that leads nowhere. Each real kind overrides what it can do."""

    is_open = True
    is_local = False
    """Whether the caller is the user who started this process, and so needs no limits."""
    limits: Callable[[], Limits] = Limits
    """A function that returns the present limits, since a sysop may change them during a call."""
    page: Page | None = None
    """The web page around the terminal, if the caller is in a tab that a host serves."""
    deadline: float | None = None
    """When the call must end, by the monotonic clock."""
    input_encoding: str | None = None
    """The encoding of the latest input, where that is not the encoding of the output."""
    report_due_by = 0.0
    """The time, by the monotonic clock, until which a lone ESC may begin the reply to a query."""

    @property
    def has_touch_screen(self) -> bool:
        """Says whether the caller is known to have only a finger. A terminal never says."""
        return self.page is not None and self.page.has_touch_screen

    def minutes_left(self) -> int | None:
        """Returns the minutes until the deadline, rounded up, or None if there is no deadline."""
        if self.deadline is None:
            return None
        return max(0, math.ceil((self.deadline - time.monotonic()) / 60))

    def window_size(self) -> tuple[int, int]:
        """Returns the columns and rows, or 0 for each if they are not known."""
        return 0, 0

    @property
    def round_trip(self) -> float:
        """Returns the seconds from sending to the caller's answer, as last measured."""
        return 0.0

    def attach(self, session: "MeteredSession") -> None:
        """Starts to pass the caller's input to the session."""

    def detach(self) -> None:
        """Stops passing input to the session, and keeps it for the next session."""

    def send(self, data: bytes) -> None:
        pass

    def close(self, status: int) -> None:
        pass

    def measure_round_trip(self) -> None:
        """Sends a probe behind all that has been sent, so a slow line counts as a long line."""

    def log_refusal(self, reason: str) -> None:
        """Logs that the caller has met a limit."""


class MeteredSession(ABC):
    """The end of a call that holds input to the limits on floods, pastes, idleness and time.

    What is shown is up to a subclass: screens, or lines.
    """

    def __init__(self, stream: Stream, width: int, height: int, *, bbs: bool) -> None:
        self._stream = stream
        self._loop = asyncio.get_running_loop()
        limits = stream.limits()
        self._keyboard = Keyboard(limits.paste_bytes, bbs=bbs)
        self._burst = limits.keys_a_second * _BURST_SECONDS
        self._keys = Bucket(limits.keys_a_second, self._burst)
        self._last_input = self._loop.time()
        """When any bytes last arrived."""
        self._last_key = self._last_input
        """When a key, a paste or a click last arrived."""
        self._flooding = False
        self._idle_warning_shown = False
        self._ended = False
        self._timers: dict[str, asyncio.TimerHandle] = {}
        # A client that does not know its size sends 0.
        self.size = self._clamped(width or _USUAL_WIDTH, height or _USUAL_HEIGHT)

    @property
    @abstractmethod
    def encoding(self) -> str: ...

    @property
    @abstractmethod
    def backlog(self) -> int:
        """Returns how many keys have yet to be answered."""

    @abstractmethod
    def take(self, event: events.Event) -> None:
        """Accepts a key, a paste or a click that has passed the limits."""

    @abstractmethod
    def notify(self, text: str) -> None:
        """Shows the caller a short notice."""

    @abstractmethod
    def farewell(self) -> str:
        """Returns the last words of a call that ends in the usual way."""

    @abstractmethod
    def sign_off(self, message: str) -> None:
        """Leaves the terminal as it was found, with a last word."""

    @abstractmethod
    def pause(self) -> None:
        """Gives the terminal back to the shell, while the process is stopped."""

    @abstractmethod
    def resume(self) -> None:
        """Takes the terminal back after `pause`."""

    def begin(self) -> None:
        """Starts to watch for idleness and for the deadline."""
        self._check_idle()
        self.check_time()

    def end(self, message: str, status: int) -> None:
        """Ends the call with a message, and never waits for the app."""
        if not self._ended:
            self.sign_off(message)
            self.abandon()
            self._stream.close(status)

    def say_goodbye(self) -> None:
        self.end(self.farewell(), 0)

    def abandon(self) -> None:
        """Stops without a word, as the caller has gone."""
        self._ended = True
        while self._timers:
            _, timer = self._timers.popitem()
            timer.cancel()

    def received(self, data: bytes) -> None:
        """Takes bytes from the stream. In a flood they are dropped, unless they hold a Ctrl+C."""
        now = self._note_input()
        if self._flooding and CTRL_C not in data:
            return
        encoding = self._stream.input_encoding or self.encoding
        self._deliver(self._keyboard.feed(data, now, encoding))
        self._set_timer("escape", self._keyboard.timeout, self._flush_keyboard)

    def typed(self, event: Typed) -> None:
        """Takes a text box's whole text, which counts as one key."""
        self._note_input()
        self._deliver([event])

    def input_ended(self) -> None:
        """Takes the end of input. A subclass leaves once the keys that came have been answered."""
        self._flush_keyboard()

    def resized(self, width: int, height: int) -> None:
        if width and height:
            self.size = self._clamped(width, height)

    def wants(self, event: events.Event) -> bool:
        """Says whether to take an event. The mouse is ignored, unless a subclass wants it."""
        return not isinstance(event, events.MouseEvent)

    def check_time(self) -> None:
        """Warns of the deadline or ends the call, and runs again when the minutes left change."""
        if (deadline := self._stream.deadline) is None:
            return
        minutes = self._stream.minutes_left()
        if not minutes:
            self.end("Your time is up. Any open game is kept.", 0)
            return
        if minutes in _LAST_MINUTES:
            self.notify(f"You have {plural(minutes, 'minute')} left. Any open game is kept.")
        next_change = deadline - 60 * (minutes - 1)
        self._set_timer("time", next_change - time.monotonic(), self.check_time)

    def _note_input(self) -> float:
        """Notes that input has come, and returns the time. A pause before it ends a flood."""
        now = self._loop.time()
        if now - self._last_input >= _CALM_SECONDS:
            self._flooding = False
        self._last_input = now
        return now

    def _clamped(self, width: int, height: int) -> tuple[int, int]:
        most_columns, most_rows = self._stream.limits().largest_window
        return min(width, most_columns), min(height, most_rows)

    def _deliver(self, found: list[events.Event]) -> None:
        for event in found:
            # A terminal's own reports make no events, so they keep nobody from idling.
            self._last_key = self._loop.time()
            if isinstance(event, events.Key) and event.key == "ctrl+c":
                self._take_ctrl_c(event)
                return
            if not self._flooding and self.wants(event):
                self._take_within_limits(event)
                self._idle_warning_shown = False

    def _take_ctrl_c(self, event: events.Key) -> None:
        """Passes Ctrl+C on, even in a flood, and makes sure that the call ends soon."""
        self._idle_warning_shown = False
        self.take(event)
        if "hang up" not in self._timers:
            self._set_timer("hang up", _SECONDS_TO_OBEY_CTRL_C, self.say_goodbye)

    def _take_within_limits(self, event: events.Event) -> None:
        is_too_fast = self._keys.spend(1) > 0
        if is_too_fast or self.backlog > 2 * self._burst:
            # Everything is dropped until the flood stops: a few keys picked from it at random
            # would do things that nobody chose.
            self._flooding = True
            self._refuse("Too many keys at once: the rest are ignored.")
        elif isinstance(event, LongPaste):
            self._refuse("That paste was too long, and was ignored.")
        else:
            self.take(event)

    def _refuse(self, reason: str) -> None:
        self._stream.log_refusal(reason)
        self.notify(reason)

    def _flush_keyboard(self) -> None:
        self._deliver(self._keyboard.flush(self._loop.time()))

    def _check_idle(self) -> None:
        """Warns an idle caller or ends their call, and sets the timer for the next check."""
        if (limit := self._stream.limits().idle_seconds) is None:
            return
        left = self._last_key + limit - self._loop.time()
        warning = min(_LONGEST_IDLE_WARNING, limit / 2)
        if left <= 0:
            self._stream.log_refusal("Idle for too long.")
            self.end("You were idle for too long. An account's open game is kept.", 0)
            return
        if left <= warning:
            self._idle_warning_shown = True
            what_to_do = "Tap" if self._stream.has_touch_screen else "Press a key"
            self.notify(f"Still there? {what_to_do} within {left:.0f} s to stay.")
        until_next = left - warning if left > warning else left
        self._set_timer("idle", min(_SECONDS_BETWEEN_IDLE_CHECKS, until_next), self._check_idle)

    def _set_timer(self, name: str, seconds: float | None, action: Callable[[], None]) -> None:
        """Replaces the timer of this name. With None for `seconds`, it only cancels the timer."""
        if timer := self._timers.pop(name, None):
            timer.cancel()
        if seconds is not None and not self._ended:
            # A cancelled timer may keep its context, and so the app. This one gets an empty one.
            self._timers[name] = self._loop.call_later(seconds, action, context=Context())
