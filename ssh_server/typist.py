"""Feeds one app its caller's keys and window sizes, within the house's limits."""

import asyncio
from collections.abc import Callable
from typing import TYPE_CHECKING

from textual import events
from textual.geometry import Size

from app.house.lobby import Lobby
from app.house.settings.config import Config
from app.terminal.bucket import Bucket
from app.terminal.keyboard import Keyboard, Stroke
from app.ui.app import Alert
from ssh_server.internals import HostedApp

if TYPE_CHECKING:
    from ssh_server.call import Call

_BURST_SECONDS = 10
_CALM_SECONDS = 1.0  # longer than the gaps that the wire's meter leaves in a flood
_LONGEST_WARNING = 60
_RESIZE_SECONDS = 0.04
_SECONDS_TO_OBEY_CTRL_C = 1.0


def clamped(width: int, height: int, config: Config) -> tuple[int, int]:
    """A client that does not know its size says 0."""
    return min(width or 80, config.max_columns), min(height or 24, config.max_rows)


class Typist:
    def __init__(self, app: HostedApp, call: "Call", lobby: Lobby) -> None:
        self._app, self._call, self._lobby = app, call, lobby
        self._loop = asyncio.get_running_loop()
        config = lobby.board.config
        self._keyboard = Keyboard(config.paste_bytes)
        self._burst = config.input_rate * _BURST_SECONDS
        self._keys = Bucket(config.input_rate, self._burst)
        self._resizes = Bucket(per_second=2, burst=10)
        self._window = call.size
        self._last_input, self._flooding = self._loop.time(), False
        self._timers: dict[str, asyncio.TimerHandle] = {}
        self._check_idle()

    def received(self, data: bytes) -> None:
        now = self._loop.time()
        self._flooding &= now - self._last_input < _CALM_SECONDS
        self._last_input = now
        self._deliver(self._keyboard.feed(data, now, self._app.output_charset()))
        self._set_timer("escape", self._keyboard.patience, self._give_up)

    def finished(self) -> None:
        """No more input is coming, so leave once what came has been played."""
        self._give_up()
        self._app.post_message(events.Key("ctrl+c", None))

    def resized(self, width: int, height: int) -> None:
        self._window = clamped(width, height, self._lobby.board.config)
        if "resize" not in self._timers:
            self._set_timer("resize", _RESIZE_SECONDS + self._resizes.spend(1), self._resize)

    def stop(self) -> None:
        for name in list(self._timers):
            self._timers.pop(name).cancel()

    def _deliver(self, strokes: list[Stroke]) -> None:
        for name, text in strokes:
            if name == "ctrl+c":
                self._app.post_message(events.Key(name, None))
                if name not in self._timers:
                    self._set_timer(name, _SECONDS_TO_OBEY_CTRL_C, self._call.say_goodbye)
                return
            if self._flooding:
                continue
            if self._keys.spend(1) or self._app.message_queue_size > 2 * self._burst:
                # Everything is dropped until the flood stops: a few keys picked from it at random
                # would be moves that nobody chose.
                self._flooding = True
                self._refuse("Too many keys at once: the rest are ignored.")
            elif name == "long paste":
                self._refuse("That paste was too long, and was ignored.")
            elif name == "paste":
                self._app.post_message(events.Paste(text or ""))
            else:
                self._app.post_message(events.Key(name, text))

    def _refuse(self, reason: str) -> None:
        self._call.log_refusal(reason)
        self._app.post_message(Alert(reason))

    def _give_up(self) -> None:
        self._deliver(self._keyboard.give_up(self._loop.time()))

    def _resize(self) -> None:
        del self._timers["resize"]
        self._call.resize(self._window)
        size = Size(*self._window)
        self._app.post_message(events.Resize(size, size))
        # The terminal has scrambled its screen even if the size that we use is the same.
        self._app.call_later(self._app.refresh)

    def _check_idle(self) -> None:
        limit = self._lobby.board.config.idle_seconds
        left = self._last_input + limit - self._loop.time()
        warning = min(_LONGEST_WARNING, limit / 2)
        if left <= 0:
            self._call.log_refusal("Idle for too long.")
            self._call.end("You were idle for too long. An account's open game is kept.", 0)
            return
        if left <= warning:
            self._app.post_message(Alert(f"Still there? Press a key within {left:.0f} s to stay."))
        # Never longer than a minute, so that a sysop's new limit reaches those already here.
        self._set_timer("idle", min(60, left - warning * (left > warning)), self._check_idle)

    def _set_timer(self, name: str, seconds: float | None, action: Callable[[], None]) -> None:
        if timer := self._timers.pop(name, None):
            timer.cancel()
        if seconds is not None:
            self._timers[name] = self._loop.call_later(seconds, action)
