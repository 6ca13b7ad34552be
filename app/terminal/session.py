"""Joins a stream to an app: sets the terminal up, hands on its input, and restores it."""

from dataclasses import replace

from textual import events
from textual.geometry import Size
from textual.messages import ExitApp

from app.terminal.app import TerminalApp
from app.terminal.bucket import Bucket
from app.terminal.painter import ENTER, LEAVE
from app.terminal.stream import MeteredSession, Stream

_RESIZE_SECONDS = 0.04


class ScreenSession(MeteredSession):
    def __init__(self, app: TerminalApp, stream: Stream) -> None:
        super().__init__(stream, *stream.window_size(), bbs=app.terminal.bbs)
        self._app = app
        self._resizes = Bucket(per_second=2, burst=10)

    @property
    def encoding(self) -> str:
        return self._app.look.terminal.encoding

    @property
    def backlog(self) -> int:
        return self._app.turns_waiting

    def begin(self) -> None:
        self._app.stream = self._stream
        self._stream.send(ENTER)
        super().begin()

    def use_charset(self, charset: str) -> None:
        self._app.terminal = replace(self._app.terminal, charset=charset)
        self._app.request_redraw()

    def sign_off(self, message: str) -> None:
        self._app.set_mouse(False)
        last_words = f"{message}\n".replace("\n", "\r\n") if message else ""
        self._stream.send(LEAVE + self._app.encode(last_words))

    def abandon(self) -> None:
        super().abandon()
        self._app.stream = Stream()
        self._app.post_message(ExitApp())

    def received(self, data: bytes) -> None:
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
        app = self._app
        if self._idle_warning_shown:  # the key that answers the warning does nothing else
            if isinstance(event, events.Key):
                app.note_key(event)
            app.alert("")
        else:
            app.received(event)

    def alert(self, text: str) -> None:
        self._app.alert(text)

    def farewell(self) -> str:
        return self._app.farewell()

    def check_time(self) -> None:
        super().check_time()
        if self._stream.deadline is not None:
            self._app.request_redraw()  # to show the minutes

    def _resize(self) -> None:
        del self._timers["resize"]
        self._app.post_message(events.Resize(Size(*self.size), Size(*self.size)))
        # The terminal has scrambled its screen even if the size that we use is the same.
        self._app.call_later(self._app.later, self._app.painter.forget)
