"""The two ends of a call: the stream to the caller, and the session that meters its input."""

import asyncio
import math
import time
from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass

from textual import events

from app.text import plural
from app.throttle import Bucket
from app.toolkit.terminal.keyboard import Keyboard, LongPaste

_BURST_SECONDS = 10
_CALM_SECONDS = 1.0  # longer than the gaps that a metered connection leaves in a flood
_LONGEST_IDLE_WARNING = 60
_SECONDS_TO_OBEY_CTRL_C = 1.0
_LAST_MINUTES = (5, 2, 1)
_CTRL_C = b"\x03"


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
    """Returns the limits as they are now: a sysop may change them during a call."""
    deadline: float | None = None
    """When the call must end, by the monotonic clock."""
    input_encoding: str | None = None
    """Set if the latest input is not in the encoding of the output."""
    report_due_by = 0.0
    """Until then, by the monotonic clock, a lone ESC may begin the answer to a query."""

    def minutes_left(self) -> int | None:
        if self.deadline is None:
            return None
        return max(0, math.ceil((self.deadline - time.monotonic()) / 60))

    def window_size(self) -> tuple[int, int]:
        """Returns the columns and rows, or 0 for each if they are not known."""
        return 0, 0

    @property
    def round_trip(self) -> float:
        """Seconds from sending to the caller's answer, as last measured."""
        return 0.0

    def attach(self, session: "MeteredSession") -> None:
        """Starts to pass the caller's input to the session."""

    def detach(self) -> None:
        """Keeps the caller's input for the next session."""

    def send(self, data: bytes) -> None:
        pass

    def close(self, status: int) -> None:
        pass

    def measure_round_trip(self) -> None:
        """Sends a probe behind all that has been sent, so a slow line counts as a long one."""

    def log_refusal(self, reason: str) -> None:
        pass


class MeteredSession(ABC):
    """Holds a caller's input to the limits on floods, pastes, idleness and time.

    What is shown is up to a subclass: screens, or lines.
    """

    def __init__(self, stream: Stream, width: int, height: int, *, bbs: bool) -> None:
        self._stream = stream
        self._loop = asyncio.get_running_loop()
        limits = stream.limits()
        self._keyboard = Keyboard(limits.paste_bytes, bbs=bbs)
        self._burst = limits.keys_a_second * _BURST_SECONDS
        self._keys = Bucket(limits.keys_a_second, self._burst)
        self._last_input = self._last_key = self._loop.time()
        self._flooding = self._idle_warning_shown = self._ended = False
        self._timers: dict[str, asyncio.TimerHandle] = {}
        self.size = self._clamped(width or 80, height or 24)  # 0 is a client that does not know

    @property
    @abstractmethod
    def encoding(self) -> str: ...

    @property
    @abstractmethod
    def backlog(self) -> int:
        """How many keys have yet to be answered."""

    @abstractmethod
    def take(self, event: events.Event) -> None: ...

    @abstractmethod
    def notify(self, text: str) -> None: ...

    @abstractmethod
    def farewell(self) -> str: ...

    @abstractmethod
    def sign_off(self, message: str) -> None:
        """Leaves the terminal as it was found, with a last word."""

    @abstractmethod
    def pause(self) -> None:
        """Gives the terminal back to the shell, while the process is stopped."""

    @abstractmethod
    def resume(self) -> None: ...

    def begin(self) -> None:
        self._check_idle()
        self.check_time()

    def end(self, message: str, status: int) -> None:
        """Ends the call with a message, and never waits for the game."""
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
            self._timers.popitem()[1].cancel()

    def received(self, data: bytes) -> None:
        now = self._loop.time()
        self._flooding &= now - self._last_input < _CALM_SECONDS
        self._last_input = now
        if self._flooding and _CTRL_C not in data:
            return
        self._deliver(self._keyboard.feed(data, now, self._stream.input_encoding or self.encoding))
        self._set_timer("escape", self._keyboard.timeout, self._flush_keyboard)

    def input_ended(self) -> None:
        """Takes the end of input. A subclass leaves once what came has been played."""
        self._flush_keyboard()

    def resized(self, width: int, height: int) -> None:
        if width and height:
            self.size = self._clamped(width, height)

    def wants(self, event: events.Event) -> bool:
        return not isinstance(event, events.MouseEvent)

    def check_time(self) -> None:
        """Warns of the deadline or ends the call, and runs again when the minutes left change."""
        if (deadline := self._stream.deadline) is None:
            return
        if not (minutes := self._stream.minutes_left()):
            self.end("Your time is up. Any open game is kept.", 0)
            return
        if minutes in _LAST_MINUTES:
            self.notify(f"You have {plural(minutes, 'minute')} left. Any open game is kept.")
        self._set_timer("time", deadline - 60 * (minutes - 1) - time.monotonic(), self.check_time)

    def _clamped(self, width: int, height: int) -> tuple[int, int]:
        most_columns, most_rows = self._stream.limits().largest_window
        return min(width, most_columns), min(height, most_rows)

    def _deliver(self, found: list[events.Event]) -> None:
        for event in found:
            self._last_key = self._loop.time()  # a terminal's own reports keep nobody from idling
            if isinstance(event, events.Key) and event.key == "ctrl+c":
                self._idle_warning_shown = False
                self.take(event)
                if "hang up" not in self._timers:  # keys ahead of it get a moment, and no more
                    self._set_timer("hang up", _SECONDS_TO_OBEY_CTRL_C, self.say_goodbye)
                return
            if self._flooding or not self.wants(event):
                continue
            if self._keys.spend(1) or self.backlog > 2 * self._burst:
                # Everything is dropped until the flood stops: a few keys picked from it at random
                # would be moves that nobody chose.
                self._flooding = True
                self._refuse("Too many keys at once: the rest are ignored.")
            elif isinstance(event, LongPaste):
                self._refuse("That paste was too long, and was ignored.")
            else:
                self.take(event)
            self._idle_warning_shown = False

    def _refuse(self, reason: str) -> None:
        self._stream.log_refusal(reason)
        self.notify(reason)

    def _flush_keyboard(self) -> None:
        self._deliver(self._keyboard.flush(self._loop.time()))

    def _check_idle(self) -> None:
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
            self.notify(f"Still there? Press a key within {left:.0f} s to stay.")
        # Never longer than a minute, so that a sysop's new limit reaches those already here.
        until_next = left - warning if left > warning else left
        self._set_timer("idle", min(60, until_next), self._check_idle)

    def _set_timer(self, name: str, seconds: float | None, action: Callable[[], None]) -> None:
        if timer := self._timers.pop(name, None):
            timer.cancel()
        if seconds is not None and not self._ended:
            self._timers[name] = self._loop.call_later(seconds, action)
