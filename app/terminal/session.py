"""Joins a stream to an app: sets the terminal up, meters its input, and restores it."""

import asyncio
from collections.abc import Callable

from textual import events
from textual.geometry import Size
from textual.messages import ExitApp

from app.errors import CRASHED
from app.terminal.app import TerminalApp
from app.terminal.bucket import Bucket
from app.terminal.keyboard import Keyboard, LongPaste
from app.terminal.painter import ENTER, LEAVE
from app.terminal.stream import Stream

_BURST_SECONDS = 10
_CALM_SECONDS = 1.0  # longer than the gaps that a metered connection leaves in a flood
_LONGEST_WARNING = 60
_RESIZE_SECONDS = 0.04
_SECONDS_TO_OBEY_CTRL_C = 1.0


class TerminalSession:
    def __init__(self, app: TerminalApp, stream: Stream, width: int, height: int) -> None:
        self._app, self._stream = app, stream
        self._loop = asyncio.get_running_loop()
        limits = stream.limits()
        self._keyboard = Keyboard(limits.paste_bytes, bbs=app.terminal.bbs)
        self._burst = limits.keys_a_second * _BURST_SECONDS
        self._keys = Bucket(limits.keys_a_second, self._burst)
        self._resizes = Bucket(per_second=2, burst=10)
        self._last_input = self._loop.time()
        self._flooding = self._warned = self._ended = False
        self._timers: dict[str, asyncio.TimerHandle] = {}
        self.size = self._clamped(width or 80, height or 24)  # 0 is a client that does not know

    def begin(self) -> None:
        self._app.stream, self._app.on_crash = self._stream, lambda: self.end(CRASHED, 1)
        self._stream.send(ENTER)
        self._check_idle()

    def end(self, message: str, status: int) -> None:
        """Restore the terminal, say a last word and close. This never waits for the app."""
        if not self._ended:
            self._app.set_mouse(False)
            last_words = f"{message}\n".replace("\n", "\r\n") if message else ""
            self._stream.send(LEAVE + self._app.encode(last_words))
            self.abandon()
            self._stream.close(status)

    def abandon(self) -> None:
        """The caller has gone."""
        self._ended, self._app.stream = True, Stream()
        while self._timers:
            self._timers.popitem()[1].cancel()
        self._app.post_message(ExitApp())

    def received(self, data: bytes) -> None:
        now = self._loop.time()
        self._flooding &= now - self._last_input < _CALM_SECONDS
        self._last_input = now
        self._keyboard.escape_seconds = self._app.escape_seconds
        self._deliver(self._keyboard.feed(data, now, self._app.look.terminal.encoding))
        self._set_timer("escape", self._keyboard.patience, self._give_up)

    def input_ended(self) -> None:
        """Leave once what came has been played."""
        self._give_up()
        self._app.later(self._app.hang_up)

    def resized(self, width: int, height: int) -> None:
        if width and height:
            self.size = self._clamped(width, height)
            if "resize" not in self._timers:
                self._set_timer("resize", _RESIZE_SECONDS + self._resizes.spend(1), self._resize)

    def _clamped(self, width: int, height: int) -> tuple[int, int]:
        most_columns, most_rows = self._stream.limits().largest_window
        return min(width, most_columns), min(height, most_rows)

    def _deliver(self, found: list[events.Event]) -> None:
        app = self._app
        for event in found:
            if isinstance(event, events.Key) and event.key == "ctrl+c":
                app.received(event)
                if "hang up" not in self._timers:  # keys ahead of it get a moment, and no more
                    self._set_timer("hang up", _SECONDS_TO_OBEY_CTRL_C, self._say_goodbye)
                return
            if self._flooding or (isinstance(event, events.MouseEvent) and not app.mouse_is_on):
                continue
            if self._warned:  # the key that answers the warning does nothing else
                self._warned = False
                app.key = event if isinstance(event, events.Key) else app.key
                app.alert("")
            elif self._keys.spend(1) or app.turns_waiting > 2 * self._burst:
                # Everything is dropped until the flood stops: a few keys picked from it at random
                # would be moves that nobody chose.
                self._flooding = True
                self._refuse("Too many keys at once: the rest are ignored.")
            elif isinstance(event, LongPaste):
                self._refuse("That paste was too long, and was ignored.")
            else:
                app.received(event)

    def _say_goodbye(self) -> None:
        self.end(self._app.farewell(), 0)

    def _refuse(self, reason: str) -> None:
        self._stream.log_refusal(reason)
        self._app.alert(reason)

    def _give_up(self) -> None:
        self._deliver(self._keyboard.give_up(self._loop.time()))

    def _resize(self) -> None:
        del self._timers["resize"]
        self._app.post_message(events.Resize(Size(*self.size), Size(*self.size)))
        # The terminal has scrambled its screen even if the size that we use is the same.
        self._app.call_later(self._app.later, self._app.painter.forget)

    def _check_idle(self) -> None:
        if (limit := self._stream.limits().idle_seconds) is None:
            return
        left = self._last_input + limit - self._loop.time()
        warning = min(_LONGEST_WARNING, limit / 2)
        if left <= 0:
            self._stream.log_refusal("Idle for too long.")
            self.end("You were idle for too long. An account's open game is kept.", 0)
            return
        if left <= warning:
            self._warned = True
            self._app.alert(f"Still there? Press a key within {left:.0f} s to stay.")
        # Never longer than a minute, so that a sysop's new limit reaches those already here.
        self._set_timer("idle", min(60, left - warning * (left > warning)), self._check_idle)

    def _set_timer(self, name: str, seconds: float | None, action: Callable[[], None]) -> None:
        if timer := self._timers.pop(name, None):
            timer.cancel()
        if seconds is not None and not self._ended:
            self._timers[name] = self._loop.call_later(seconds, action)
