"""A browser's tab as a stream, through the process that `textual serve` starts for the tab.

Textual's own driver would parse the keys itself, bypassing our guards and limits. So this module
speaks that driver's protocol on standard input and output. In both directions, a packet is one
letter (D for the terminal's bytes, or M for a message in JSON), a length in four bytes, and that
much content.
"""

import asyncio
import json
import math
import os
import time
from contextlib import suppress

from app.toolkit.terminal.stdio import StdioStream
from app.toolkit.terminal.stream import CTRL_C

_GREETING = b"__GANGLION__\n"
"""What `textual serve` waits for before it reads any packet."""
_DATA = b"D"
_MESSAGE = b"M"
_LENGTH_BYTES = 4
_HEADER_BYTES = 1 + _LENGTH_BYTES
_GLANCE_SECONDS = 2
"""How long the last words of any call stay on the page."""
_READING_SECONDS = 60
"""How long the last words of a call that failed stay, unless the caller presses Enter."""


def is_served() -> bool:
    """Says whether `textual serve` started this process."""
    return "web_driver" in os.environ.get("TEXTUAL_DRIVER", "")


class BrowserStream(StdioStream):
    """The stream to one browser's tab, which is standard input and output wrapped in packets."""

    is_local = False

    def __init__(self) -> None:
        super().__init__()
        self._unread = b""
        self._size = (_cells(os.environ.get("COLUMNS")), _cells(os.environ.get("ROWS")))
        self._dismissed = asyncio.Event()
        self._may_dismiss_at = math.inf
        super().send(_GREETING)

    def window_size(self) -> tuple[int, int]:
        return self._size

    def send(self, data: bytes) -> None:
        self._send_packet(_DATA, data)

    def deliver(self, data: bytes) -> None:
        if not data:
            self._tab_closed()
        self._unread += data
        while packet := self._take_packet():
            content = packet[_HEADER_BYTES:]
            if packet.startswith(_DATA):
                self._typed(content)
            else:
                self._obey(json.loads(content))

    def _take_packet(self) -> bytes | None:
        """Removes the next packet from what is unread, or returns None until all of it has come."""
        end = _HEADER_BYTES + int.from_bytes(self._unread[1:_HEADER_BYTES])
        if len(self._unread) < end:
            return None
        packet = self._unread[:end]
        self._unread = self._unread[end:]
        return packet

    def _obey(self, message: dict[str, object]) -> None:
        if message["type"] == "quit":
            self._tab_closed()
        elif message["type"] == "resize":
            self._size = (_cells(message["width"]), _cells(message["height"]))
            self.session.resized(*self._size)

    async def show_last_words(self) -> None:
        """Lets the caller read the closing message, which the page hides when the process ends."""
        self._may_dismiss_at = time.monotonic() + _GLANCE_SECONDS
        has_failed = self.status != 0
        if has_failed:
            self.send(b"\r\nPress Enter to close.")
        self.listen()
        with suppress(TimeoutError):
            async with asyncio.timeout(_READING_SECONDS if has_failed else _GLANCE_SECONDS):
                await self._dismissed.wait()
        self._send_packet(_MESSAGE, b'{"type": "exit"}')

    def _typed(self, keys: bytes) -> None:
        if b"\r" in keys and time.monotonic() > self._may_dismiss_at:
            self._dismissed.set()
        self.session.received(keys.replace(CTRL_C, b""))  # In a browser, Ctrl+C means copy.

    def _tab_closed(self) -> None:
        self.is_open = False
        self._dismissed.set()
        self.session.input_ended()

    def _send_packet(self, kind: bytes, content: bytes) -> None:
        super().send(kind + len(content).to_bytes(_LENGTH_BYTES) + content)


def _cells(count: object) -> int:
    """Parses a width or a height. Returns 0, for unknown, if it is not a number."""
    return int(str(count)) if str(count).isdecimal() else 0
