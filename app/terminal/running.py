"""The ways to run an app: on a stream that a host provides, or wherever Textual was started."""

import sys
import traceback
from collections.abc import Callable
from typing import Any, Self, cast

from textual import constants
from textual.driver import Driver

from app.terminal.app import TerminalApp
from app.terminal.session import TerminalSession
from app.terminal.stdio import StdioStream, window_size
from app.terminal.stream import Stream, StreamDriver


class _Browser(Stream):
    """`textual serve` has a driver of its own, which takes our frames as text."""

    def __init__(self, write: Callable[[str], None]) -> None:
        self._write = write

    def send(self, data: bytes) -> None:
        self._write(data.decode(errors="replace"))


class RunnableApp(TerminalApp):
    wants_mouse = False
    _session: TerminalSession | None = None

    async def run_in(self, session: TerminalSession) -> None:
        """As one app of many in a process."""
        self._session = session
        self.share_the_process()
        session.begin()
        farewell = await self.run_async(size=session.size)
        session.end(farewell or self.farewell(), self.return_code or 0)

    def get_driver_class(self) -> type[Driver]:
        """Textual only calls it, so a method will do, and can hand the driver a stream."""
        return cast(type[Driver], self._make_driver)

    def _make_driver(self, app: Self, *, mouse: bool, **options: Any) -> Driver:
        if self._session:
            return StreamDriver(self, self._session.size)
        self.wants_mouse = mouse
        if constants.DRIVER:
            driver = super().get_driver_class()(app, mouse=mouse, **options)
            self.stream = _Browser(driver.write)
            return driver
        stdio = StdioStream()
        session = TerminalSession(self, stdio, *window_size())

        def start() -> None:
            stdio.open(session)
            session.begin()

        def stop() -> None:
            session.end(self.return_value or self.farewell(), self.return_code or 0)

        return StreamDriver(self, session.size, start, stop)

    def crashed(self, error: Exception) -> None:
        super().crashed(error)
        if not (self._session or self.is_headless):
            traceback.print_exception(error, file=sys.__stderr__)
