"""A browser's tab as a stream, through the process that `textual serve` starts for it.

Textual's own driver would parse the keys itself, past every guard and limit. Both ways, a packet is
D for the terminal's bytes or M for JSON, a length in four bytes, and that much content.
"""

import asyncio
import json
import math
import os
import time
from contextlib import suppress

from app.toolkit.terminal.stdio import StdioStream

_GREETING = b"__GANGLION__\n"
_HEADER = 5
_GLANCE_SECONDS, _READING_SECONDS = 2, 60


def is_served() -> bool:
    return "web_driver" in os.environ.get("TEXTUAL_DRIVER", "")


class BrowserStream(StdioStream):
    is_local = False

    def __init__(self) -> None:
        super().__init__()
        self._unread = b""
        self._size = _cells(os.environ.get("COLUMNS")), _cells(os.environ.get("ROWS"))
        self._dismissed, self._may_dismiss_at = asyncio.Event(), math.inf
        super().send(_GREETING)

    def window_size(self) -> tuple[int, int]:
        return self._size

    def send(self, data: bytes) -> None:
        self._send_packet(b"D", data)

    def deliver(self, data: bytes) -> None:
        if not data:
            self._tab_closed()
        self._unread += data
        while len(self._unread) >= (end := _HEADER + int.from_bytes(self._unread[1:_HEADER])):
            packet, self._unread = self._unread[:end], self._unread[end:]
            if packet.startswith(b"D"):
                self._typed(packet[_HEADER:])
            elif (message := json.loads(packet[_HEADER:]))["type"] == "quit":
                self._tab_closed()
            elif message["type"] == "resize":
                self._size = _cells(message["width"]), _cells(message["height"])
                self.session.resized(*self._size)

    async def show_last_words(self) -> None:
        """Ends the session once they can have been read, since the page then covers them."""
        self._may_dismiss_at = time.monotonic() + _GLANCE_SECONDS
        if self.status:
            self.send(b"\r\nPress Enter to close.")
        self.listen()
        with suppress(TimeoutError):
            async with asyncio.timeout(_READING_SECONDS if self.status else _GLANCE_SECONDS):
                await self._dismissed.wait()
        self._send_packet(b"M", b'{"type": "exit"}')

    def _typed(self, keys: bytes) -> None:
        if b"\r" in keys and time.monotonic() > self._may_dismiss_at:
            self._dismissed.set()
        self.session.received(keys.replace(b"\x03", b""))  # here Ctrl+C means copy

    def _tab_closed(self) -> None:
        self.is_open = False
        self._dismissed.set()
        self.session.input_ended()

    def _send_packet(self, kind: bytes, content: bytes) -> None:
        super().send(kind + len(content).to_bytes(4) + content)


def _cells(count: object) -> int:
    """Returns 0, which is unknown, for whatever is no size."""
    return int(str(count)) if str(count).isdecimal() else 0
