"""One TCP connection, metered before asyncssh sees a byte of it."""

import asyncio
import resource
import struct
import time
from typing import cast

from asyncssh import DISC_BY_APPLICATION, DISC_TOO_MANY_CONNECTIONS, SSHServerConnectionOptions

from app.errors import log_error
from app.house import RunningHouse
from app.throttle import Bucket, address_group
from ssh_server.gate import Gate
from ssh_server.internals import Connection
from ssh_server.proxy import looks_like_header

SELF = "the host itself"
"""The address of a trial call."""
DIAL_AGAIN = "The host has been updated, so the next call needs a new connection."

# Typing, even padded to hide its timing, is under 2 KB a second. This one meter bounds the work
# that any kind of packet can cause: keys, resizes, requests, key exchanges.
_BYTES_A_SECOND, _BYTES_AT_ONCE, _READ_SIZE = 8192, 32_768, 2048
_MOST_BEING_REFUSED = 100
_LINGER_SECONDS = 1.0
_LONGEST_ROUND_TRIP = 3.0
_FEWEST_SPARE_FILES = 40
_GREETING = b"SSH-2.0-blackjack\r\n"


class MeteredConnection(asyncio.BufferedProtocol):
    transport: asyncio.Transport

    def __init__(
        self,
        running: RunningHouse,
        gate: Gate,
        options: SSHServerConnectionOptions,
        address: str,
        early: bytes = b"",
    ) -> None:
        """`early` is what came behind a proxy's header."""
        self._running, self.gate, self._options = running, gate, options
        self.address, self.group = address, address_group(address)
        self.is_self_call = address == SELF
        self._early = early
        self._has_spoken = False
        self._has_greeted = False
        self._is_counted = False
        self._is_turned_away = False
        self.channels: set[object] = set()
        """Each stays here until the client has closed it too, and so has all of its output."""
        self.crash: Exception | None = None
        self._connection: Connection | None = None
        self._buffer = memoryview(bytearray(_READ_SIZE))
        self._meter = Bucket(_BYTES_A_SECOND, _BYTES_AT_ONCE)
        self._deadline: asyncio.TimerHandle | None = None
        self._round_trip = 0.0
        self._ping: tuple[float, asyncio.Task[None]] | None = None

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self.transport = cast(asyncio.Transport, transport)
        config = self._running.config
        if _is_in_reserve(transport.get_extra_info("socket").fileno()):
            self.transport.write(_GREETING)
            self._turn_away("The host has too many files open. Please call again.", linger=False)
            return
        self.gate.arrive(self, config)
        self.transport.set_write_buffer_limits(high=config.unread_kb * 1024)
        self.set_deadline(config.login_seconds, "Too slow to sign in.")
        self._connection = Connection(asyncio.get_running_loop(), self._options)
        self._connection.set_extra_info(metered=self)
        self._connection.connection_made(transport)
        if self._early:
            self._receive(self._early)

    def get_buffer(self, sizehint: int) -> memoryview:
        return self._buffer

    def buffer_updated(self, nbytes: int) -> None:
        self._receive(bytes(self._buffer[:nbytes]))

    def _receive(self, data: bytes) -> None:
        if wait := self._meter.spend(len(data)):
            self.transport.pause_reading()
            asyncio.get_running_loop().call_later(wait, self.transport.resume_reading)
        if not self._has_spoken and looks_like_header(data):
            self.drop("A PROXY header came from an address that --proxy-from does not name.")
        elif self._connection:
            self._count_as_a_call(data)
            if not self._is_turned_away:
                self._connection.data_received(data)
        self._has_spoken = True

    def _count_as_a_call(self, data: bytes) -> None:
        """Counts it once, at the first byte after its greeting. No health check goes that far."""
        if not self._has_greeted:
            _, line_end, data = data.partition(b"\n")
            self._has_greeted = bool(line_end)
        if data and not self._is_counted:
            self._is_counted = True
            if reason := self.gate.begin_call(self, self._running.config):
                self._turn_away(reason, linger=self.gate.being_refused < _MOST_BEING_REFUSED)

    def pause_writing(self) -> None:
        self.drop("Too much output was left unread.")

    def connection_lost(self, exc: Exception | None) -> None:
        self.set_deadline(None)
        self.gate.leave(self)
        connection, self._connection = self._connection, None
        if connection:
            # Without the line's own error, any that asyncssh reports is a fault of ours.
            connection.connection_lost(None)
        if self._is_turned_away:
            self.gate.being_refused -= 1

    @property
    def round_trip(self) -> float:
        """The last round trip in seconds, or the wait so far if an answer is overdue."""
        waited = time.monotonic() - self._ping[0] if self._ping else 0
        return min(max(self._round_trip, waited), _LONGEST_ROUND_TRIP)

    def measure_round_trip(self) -> None:
        def answered(_ping: object) -> None:
            self._round_trip, self._ping = time.monotonic() - sent, None

        if self._connection and not self._ping:
            sent = time.monotonic()
            self._ping = sent, self._running.tasks.spawn(self._connection.ping())
            self._ping[1].add_done_callback(answered)

    def log_refusal(self, reason: str) -> None:
        self._running.house.log_refusal("connection", self.address, reason)

    def log_crash(self, error: Exception) -> None:
        self.crash = error
        log_error(error, f"a connection from {self.address}")

    def set_deadline(self, seconds: float | None, reason: str | None = None) -> None:
        if self._deadline:
            self._deadline.cancel()
        self._deadline = None
        if seconds is not None and not self.transport.is_closing():
            self._deadline = asyncio.get_running_loop().call_later(seconds, self.drop, reason)

    def drop(self, reason: str | None = None) -> None:
        """Closes now, whether or not the peer is reading."""
        if reason and not self.transport.is_closing():
            self.log_refusal(reason)
            if self._connection:
                self._connection.disconnect(DISC_TOO_MANY_CONNECTIONS, reason)
        self.gate.leave(self)
        self.transport.abort()

    def close_if_unused(self) -> None:
        if self._connection and not self.channels:
            self._connection.disconnect(DISC_BY_APPLICATION, DIAL_AGAIN)

    def _turn_away(self, reason: str, *, linger: bool) -> None:
        """Sends a plain DISCONNECT, which clients show, with no key exchange."""
        self.log_refusal(reason)
        self._is_turned_away = True
        self.gate.leave(self)
        self.gate.being_refused += 1
        text = reason.encode()
        payload = struct.pack(
            f">BII{len(text)}sI", 1, DISC_TOO_MANY_CONNECTIONS, len(text), text, 0
        )
        padding = 8 + -(len(payload) + 5) % 8
        packet = struct.pack(">IB", len(payload) + padding + 1, padding) + payload + bytes(padding)
        self.transport.write(packet)
        # Closing over unread input resets the connection, and the client might lose the words.
        self.set_deadline(_LINGER_SECONDS if linger else 0)


def _is_in_reserve(descriptor: int) -> bool:
    """Whether a descriptor is among the highest, which are given out last and kept for saves."""
    most = resource.getrlimit(resource.RLIMIT_NOFILE)[0]
    return descriptor >= most - max(_FEWEST_SPARE_FILES, most // 4)
