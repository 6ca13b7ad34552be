"""A tab's WebSocket, with the limits that SSH puts on a connection."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import suppress

import msgspec
from aiohttp import WSCloseCode, WSMsgType, web
from aiohttp.http import WebSocketError

from app.errors import Refusal
from app.house import RunningHouse
from app.throttle import Bucket
from ssh_server.metered import RoundTrip
from ssh_server.web.connection import WebConnection
from ssh_server.web.messages import LONGEST_MESSAGE, Message, Ping, TypedText, parse_message

_CLOSING_SECONDS = 1.0
_MOST_MISSED_PROBES = 3
_CHATTER_A_SECOND = 30
_CHATTER_AT_ONCE = 300
"""Chatter is any message but a key or typed text, which the call's own limits bound."""


class Line:
    """Carries one tab's messages. Sending never waits, so a slow tab holds up nothing."""

    def __init__(self, running: RunningHouse, connection: WebConnection) -> None:
        self.socket = web.WebSocketResponse(
            timeout=_CLOSING_SECONDS, autoping=False, compress=False, max_msg_size=LONGEST_MESSAGE
        )
        self.round_trip = RoundTrip()
        self._running = running
        self._connection = connection
        self._unsent: asyncio.Queue[tuple[bytes, WSMsgType]] = asyncio.Queue()
        self._chatter = Bucket(_CHATTER_A_SECOND, _CHATTER_AT_ONCE)
        self._missed_probes = 0

    def send_bytes(self, data: bytes) -> None:
        self._unsent.put_nowait((data, WSMsgType.BINARY))

    def send(self, *message: object) -> None:
        self._unsent.put_nowait((msgspec.json.encode(message), WSMsgType.TEXT))

    def measure_round_trip(self) -> None:
        if self.round_trip.begin():
            self._unsent.put_nowait((b"", WSMsgType.PING))

    def close(self) -> None:
        """Closes the socket, after all that has been sent."""
        self._unsent.put_nowait((b"", WSMsgType.CLOSE))

    async def write_until_closed(self) -> None:
        with suppress(ConnectionError):  # The reader finds that out too, and ends the call.
            while True:
                data, kind = await self._unsent.get()
                if kind is WSMsgType.CLOSE:
                    break
                await self.socket.send_frame(data, kind)
        await self.socket.close()

    async def keep_alive(self) -> None:
        """Probes the tab now and then, and drops a tab that has stopped answering."""
        while self._missed_probes <= _MOST_MISSED_PROBES:
            await asyncio.sleep(self._running.config.keepalive_seconds)
            self._missed_probes += 1
            self.measure_round_trip()
        self._connection.drop("The tab stopped answering.")

    async def messages(self) -> AsyncIterator[bytes | Message]:
        """Yields the page's keys and messages until the socket closes. Refuses bad input."""
        async for frame in self.socket:
            self._missed_probes = 0
            if frame.type is WSMsgType.BINARY and frame.data:
                yield frame.data
            elif frame.type is WSMsgType.TEXT:
                message = parse_message(frame.data)
                if not isinstance(message, TypedText):
                    self._count_chatter()
                if isinstance(message, Ping):
                    self.send("pong")
                else:
                    yield message
            else:
                self._answer_other_frame(frame.type, frame.data)

    def _answer_other_frame(self, kind: WSMsgType, data: object) -> None:
        self._count_chatter()
        if kind is WSMsgType.PONG:
            self.round_trip.end()
        elif kind is WSMsgType.PING and isinstance(data, bytes | bytearray):
            self._unsent.put_nowait((bytes(data), WSMsgType.PONG))
        elif isinstance(data, WebSocketError):
            is_too_long = data.code == WSCloseCode.MESSAGE_TOO_BIG
            raise Refusal(f"The page sent a {'very long' if is_too_long else 'malformed'} message.")

    def _count_chatter(self) -> None:
        if self._chatter.spend(1):
            raise Refusal("The page sent too many messages at once.")
