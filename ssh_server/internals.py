"""Every reach into Textual's or asyncssh's private parts, each with its reason.

tests/test_internals.py fails when an upgrade moves one of them.
"""

import asyncio
import logging
import os
import sys
import traceback
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any, ClassVar

import textual.screen
from asyncssh import SSHServerChannel, SSHServerConnection
from asyncssh.constants import MSG_IGNORE
from asyncssh.kex import get_kex_algs
from asyncssh.packet import SSHPacket
from rich.console import RenderableType
from textual import constants
from textual._compositor import ChopsUpdate, LayoutUpdate
from textual.app import App
from textual.screen import Screen
from textual.strip import Strip

from ssh_server.driver import ChannelDriver, Line

if TYPE_CHECKING:
    from textual.cache import LRUCache

CRASHED = "Sorry, something went wrong and this call has ended. Your game is saved."

log = logging.getLogger("blackjack")


def ignore_server_environment() -> None:
    """Textual would apply these to every caller: pressing keys, saving screenshots, logging."""
    for name in ("TEXTUAL", "NO_COLOR"):
        os.environ.pop(name, None)
    defaults = {"PRESS": "", "SCREENSHOT_DELAY": -1, "LOG_FILE": None, "SHOW_RETURN": False}
    vars(constants).update(defaults, DEBUG=False, FILTERS="")


def shorten_frame_wait() -> None:
    """Textual holds a frame for its next 60 Hz tick: half the time from connecting to the menu.

    That timer runs only while something waits to be drawn, so a faster one costs nothing idle.
    """
    vars(textual.screen).update(UPDATE_PERIOD=0.002)


class HostedApp(App[str], inherit_bindings=False):
    """What an app needs in order to share a process. List it before the app's own class."""

    ENABLE_COMMAND_PALETTE = False

    _css_variables: ClassVar[dict[str, str]] = {}
    _parsed_css: ClassVar["LRUCache[Any, Any] | None"] = None

    line: Line

    async def run_on(self, line: Line) -> str | None:
        self.line = line
        # Textual redirects the process's streams to these, which would swallow the host's log.
        self._capture_stdout, self._capture_stderr = sys.stdout, sys.stderr  # type: ignore[assignment]
        # Two widgets that every screen would otherwise carry.
        self._disable_tooltips = self._disable_notifications = True
        # Every caller has the same stylesheets, and parsing them is most of the cost of starting.
        if HostedApp._parsed_css is None:
            HostedApp._parsed_css = self.stylesheet._parse_cache
        self.stylesheet._parse_cache = HostedApp._parsed_css
        return await self.run_async(mouse=False, size=line.size)

    def output_charset(self) -> str:
        return "utf-8"

    def whole_frame_shown(self) -> None:
        pass

    def get_css_variables(self) -> dict[str, str]:
        if not self._css_variables:
            self._css_variables.update(super().get_css_variables())
        return self._css_variables

    def action_screenshot(self, filename: str | None = None, path: str | None = None) -> None:
        """It would write a file on the host."""

    async def _process_messages(self, *args: Any, **kwargs: Any) -> None:
        """From Python 3.12 Textual makes the loop's tasks eager, which hangs asyncssh's sign-in."""
        asyncio.get_running_loop().set_task_factory(None)
        await super()._process_messages(*args, **kwargs)

    def _build_driver(self, *_args: object, **_kwargs: object) -> ChannelDriver:
        """Textual makes its driver from a class alone, with no way to hand it a channel."""
        driver = self._driver = ChannelDriver(self, self.line)
        return driver

    def _display(self, screen: Screen[Any], renderable: RenderableType | None) -> None:
        """Textual would send whole rows, restyled at every segment. We send changed cells."""
        if self._running and not self._batch_count:
            self.line.paint(_placed_strips(renderable), self.output_charset())
            if isinstance(renderable, LayoutUpdate) and not screen._layout_required:
                self.whole_frame_shown()

    def _print_error_renderables(self) -> None:
        """An app's last words are for its caller, not for the host's terminal."""

    def _handle_exception(self, error: Exception) -> None:
        """Textual would print every local variable, passwords included."""
        log_crash(error)
        self.line.end(CRASHED, status=1)
        self._close_messages_no_wait()


def log_crash(error: BaseException) -> None:
    """Where it happened, but not the message or the locals: those can hold what a caller typed."""
    log.error("crash: %s ended one call", type(error).__name__)
    for frame in traceback.extract_tb(error.__traceback__):
        log.error("crash:   %s:%s in %s", frame.filename, frame.lineno, frame.name)


def _placed_strips(update: RenderableType | None) -> Iterator[tuple[int, int, Strip]]:
    if isinstance(update, LayoutUpdate):
        for y, strips in enumerate(update.strips):
            x = 0
            for whole in strips:
                yield x, y, whole
                x += whole.cell_length
    elif isinstance(update, ChopsUpdate):
        for y, left, right in update.spans:
            for end, (x, strip) in zip(update.chop_ends[y], update.chops[y].items(), strict=True):
                if strip is not None and x < right and end > left:
                    yield x, y, strip


def available_key_exchanges(*wanted: str) -> list[str]:
    """asyncssh refuses a name that this build of cryptography lacks, and has no public list."""
    return [name for name in wanted if name.encode() in get_kex_algs()]


class Connection(SSHServerConnection):
    """Made directly, not by `asyncssh.listen`, so that limits apply before any handshake."""

    async def reload_config(self) -> None:
        """asyncssh would rebuild its options in a thread at each sign-in. Ours never change."""

    def send_packet(self, pkttype: int, *args: bytes, handler: Any = None) -> None:
        """asyncssh sends an empty packet before each one, to protect CBC. We offer no CBC."""
        if pkttype != MSG_IGNORE:
            super().send_packet(pkttype, *args, handler=handler)


class Channel(SSHServerChannel[bytes]):
    """asyncssh stores environment requests without limit, and offers no hook for them."""

    def __init__(self, connection: SSHServerConnection, most_variables: int) -> None:
        super().__init__(
            *(connection, asyncio.get_running_loop()),
            allow_pty=True,
            line_editor=False,
            line_echo=False,
            line_history=0,
            max_line_length=0,
            encoding=None,
            errors="strict",
            window=16_384,
            max_pktsize=4096,
        )
        self.variables: dict[str, str] = {}
        self._variables_left = most_variables

    def _process_env_request(self, packet: SSHPacket) -> bool:
        if self._variables_left <= 0:
            return False
        self._variables_left -= 1
        name, value = (packet.get_string()[:64].decode("ascii", "replace") for _ in range(2))
        self.variables[name] = value
        return True
