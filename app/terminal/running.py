"""Runs an app on a stream."""

import sys
import time
import traceback
from dataclasses import replace
from typing import Any, Literal, Self, cast

from textual import events
from textual.driver import Driver
from textual.geometry import Size
from textual.messages import ExitApp

from app.errors import CRASHED
from app.terminal.app import TerminalApp
from app.terminal.painter import ENTER, LEAVE
from app.terminal.stream import MeteredSession, Stream
from app.throttle import Bucket

_RESIZE_SECONDS = 0.04
_SPLIT_REPORT_SECONDS = 1.0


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

    def pause(self) -> None:
        self.sign_off("")

    def resume(self) -> None:
        self._stream.send(ENTER)
        self._app.painter.forget()
        self._app.request_redraw()

    def abandon(self) -> None:
        super().abandon()
        self._app.stream = Stream()
        self._app.post_message(ExitApp())

    def received(self, data: bytes) -> None:
        is_asked = time.monotonic() < self._stream.report_due_by
        patience = _SPLIT_REPORT_SECONDS if is_asked else self._app.escape_seconds
        self._keyboard.escape_seconds = patience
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


class RunnableApp(TerminalApp):
    wants_mouse = False
    sequel: Literal["plain lines", "new call"] | None = None
    """What follows this app on its stream, if the caller is not leaving."""
    _given_stream: Stream | None = None
    _screen_session: ScreenSession | None = None

    async def run_on(self, stream: Stream) -> None:
        self._given_stream = stream
        if not stream.is_local:
            self.share_the_process()
        await self.run_async(mouse=stream.is_local)

    def make_way_for(self, sequel: Literal["plain lines", "new call"]) -> None:
        """Ends the app, and leaves its stream open."""
        self.sequel = sequel
        if session := self._screen_session:
            self.stream.detach()
            session.sign_off("")
            session.abandon()
        self.hang_up()

    def get_driver_class(self) -> type[Driver]:
        """Returns a method in place of a class. Textual only calls it, so that will do."""
        return cast(type[Driver], self._make_driver)

    def _make_driver(self, app: Self, *, mouse: bool, **options: Any) -> Driver:
        self.wants_mouse = mouse
        stream = self._given_stream
        assert stream, "start it with run_on"
        session = self._screen_session = ScreenSession(self, stream)
        stream.attach(session)
        session.begin()
        return _StreamDriver(self, session)

    def crashed(self, error: Exception) -> None:
        super().crashed(error)
        if self._screen_session:
            self._screen_session.end(CRASHED, 1)
        if self._given_stream and self._given_stream.is_local:
            traceback.print_exception(error, file=sys.__stderr__)


class _StreamDriver(Driver):
    """Stands in for Textual's driver, which has a thread and signal handlers for each app."""

    def __init__(self, app: TerminalApp, session: ScreenSession) -> None:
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
        app, session = self._app, self._session
        session.end(app.return_value or session.farewell(), app.return_code or 0)

    def open_url(self, url: str, new_tab: bool = True) -> None:
        """Does nothing. Textual would open a browser on the host."""
