"""The Textual driver for an SSH channel: no pty, thread or signal handler for each caller."""

from collections.abc import Iterable
from typing import Any, Protocol

from textual.app import App
from textual.driver import Driver
from textual.strip import Strip

from app.terminal.cells import Patch
from app.ui.theme.look import Look


class Line(Protocol):
    """What an app sees of its caller."""

    size: tuple[int, int]

    def send(self, data: bytes) -> None: ...

    def paint(self, strips: Iterable[tuple[int, int, Strip]], charset: str) -> None: ...

    def patch(self, patches: list[Patch], look: Look) -> None: ...

    def end(self, message: str, status: int) -> None: ...


class ChannelDriver(Driver):
    """The call sets the terminal up and restores it, because it must even if the app hangs."""

    def __init__(self, app: App[Any], line: Line) -> None:
        super().__init__(app, mouse=False, size=line.size)
        self._line = line

    def write(self, data: str) -> None:
        """Frames go through the painter. Of all else that Textual writes, only the bell is sent."""
        if data == "\a":
            self._line.send(b"\a")

    def start_application_mode(self) -> None:
        pass

    def disable_input(self) -> None:
        pass

    def stop_application_mode(self) -> None:
        pass

    def open_url(self, url: str, new_tab: bool = True) -> None:
        """It would open a browser on the host."""
