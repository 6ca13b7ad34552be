"""Runs an app on a stream: the one that it is given, or wherever Textual was started."""

import sys
import traceback
from collections.abc import Callable
from typing import Any, Self, cast

from textual import constants
from textual.driver import Driver

from app.errors import CRASHED
from app.terminal.app import TerminalApp
from app.terminal.session import ScreenSession
from app.terminal.stdio import StdioStream
from app.terminal.stream import Stream


class RunnableApp(TerminalApp):
    wants_mouse = False
    _given_stream: Stream | None = None
    _screen_session: ScreenSession | None = None

    async def run_on(self, stream: Stream) -> None:
        self._given_stream = stream
        if not stream.is_local:
            self.share_the_process()
        await self.run_async(mouse=stream.is_local)

    def get_driver_class(self) -> type[Driver]:
        """Returns a method in place of a class. Textual only calls it, so that will do."""
        return cast(type[Driver], self._make_driver)

    def _make_driver(self, app: Self, *, mouse: bool, **options: Any) -> Driver:
        self.wants_mouse = mouse
        if constants.DRIVER and not self._given_stream:
            driver = super().get_driver_class()(app, mouse=mouse, **options)
            self.stream = _BrowserStream(driver.write)
            return driver
        stream = self._given_stream or StdioStream()
        session = self._screen_session = ScreenSession(self, stream)
        stream.attach(session)
        session.begin()
        return _StreamDriver(self, session)

    def crashed(self, error: Exception) -> None:
        super().crashed(error)
        if self._screen_session:
            self._screen_session.end(CRASHED, 1)
        if not self.is_headless and (self._given_stream is None or self._given_stream.is_local):
            traceback.print_exception(error, file=sys.__stderr__)


class _BrowserStream(Stream):
    """Hands our frames, as text, to the driver that `textual serve` brings."""

    def __init__(self, write: Callable[[str], None]) -> None:
        self._write = write

    def send(self, data: bytes) -> None:
        self._write(data.decode(errors="replace"))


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
