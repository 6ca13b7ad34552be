"""Joins an app to a stream: the caller's input goes in, and the terminal is set up and restored."""

import time
from dataclasses import replace
from typing import TYPE_CHECKING

from textual import events
from textual.driver import Driver
from textual.geometry import Size
from textual.messages import ExitApp

from app.throttle import Bucket
from app.toolkit.terminal.page import Typed
from app.toolkit.terminal.painter import ENTER, LEAVE
from app.toolkit.terminal.stream import MeteredSession, Stream

if TYPE_CHECKING:
    from app.toolkit.app import ToolkitApp

_RESIZE_SECONDS = 0.04
_SPLIT_REPORT_SECONDS = 1.0
"""How long a lone ESC waits for the rest, while the terminal owes the answer to a query."""


class ScreenSession(MeteredSession):
    """A call that is shown on an app's screens."""

    def __init__(self, app: "ToolkitApp", stream: Stream) -> None:
        super().__init__(stream, *stream.window_size(), bbs=app.terminal.bbs)
        self._app = app
        self._resizes = Bucket(per_second=2, burst=10)

    @property
    def encoding(self) -> str:
        return self._app.look.terminal.encoding

    @property
    def backlog(self) -> int:
        return self._app.turns.waiting

    def begin(self) -> None:
        self._app.stream = self._stream
        self._stream.send(ENTER)
        super().begin()

    def use_charset(self, charset: str) -> None:
        self._app.terminal = replace(self._app.terminal, charset=charset)
        self._app.request_redraw()

    def sign_off(self, message: str) -> None:
        if self._stream.page:
            self._stream.page.keep_last_words(message)
            return
        self._app.set_mouse(False)
        last_words = f"{message}\n".replace("\n", "\r\n") if message else ""
        self._stream.send(LEAVE + self._app.look.encode(last_words))

    def pause(self) -> None:
        self.sign_off("")

    def resume(self) -> None:
        self._stream.send(ENTER)
        self._app.frames.painter.forget()
        self._app.request_redraw()

    def abandon(self) -> None:
        super().abandon()
        self._app.stream = Stream()
        self._app.post_message(ExitApp())

    def received(self, data: bytes) -> None:
        if time.monotonic() < self._stream.report_due_by:
            self._keyboard.escape_seconds = _SPLIT_REPORT_SECONDS
        else:
            self._keyboard.escape_seconds = self._app.escape_seconds
        super().received(data)
        self._app.is_flooded = self._flooding

    def input_ended(self) -> None:
        super().input_ended()
        self._app.later(self._app.hang_up)

    def resized(self, width: int, height: int) -> None:
        super().resized(width, height)
        if width and height and "resize" not in self._timers:
            self._set_timer("resize", _RESIZE_SECONDS + self._resizes.spend(1), self._resize)

    def wants(self, event: events.Event) -> bool:
        return self._app.mouse_is_on or super().wants(event)

    def take(self, event: events.Event) -> None:
        if not self._idle_warning_shown or isinstance(event, Typed):
            self._app.receive(event)
            return
        # The key that answers the warning does nothing else.
        if isinstance(event, events.Key):
            self._app.guard.note_key(event)
        self._app.clear_notifications()

    def notify(self, text: str) -> None:
        self._app.notify(text)

    def farewell(self) -> str:
        return self._app.farewell()

    def check_time(self) -> None:
        super().check_time()
        if self._stream.deadline is not None:
            self._app.request_redraw()  # to show the minutes that are left

    def _resize(self) -> None:
        del self._timers["resize"]
        self._app.post_message(events.Resize(Size(*self.size), Size(*self.size)))
        # The terminal has scrambled its screen even if the size that we use is the same.
        self._app.call_later(self._app.later, self._app.frames.painter.forget)


class StreamDriver(Driver):
    """Stands in for Textual's driver, which has a thread and signal handlers for each app."""

    def __init__(self, app: "ToolkitApp", session: ScreenSession) -> None:
        super().__init__(app, mouse=False, size=session.size)
        self._session = session

    def write(self, data: str) -> None:
        """Drops what Textual writes. Frames go through the painter."""

    def start_application_mode(self) -> None:
        pass

    def disable_input(self) -> None:
        pass

    def stop_application_mode(self) -> None:
        pass

    def close(self) -> None:
        last_words = self._app.return_value or self._session.farewell()
        self._session.end(last_words, self._app.return_code or 0)
