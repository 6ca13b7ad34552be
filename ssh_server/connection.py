"""One TCP connection, metered before asyncssh sees a byte of it.

The event loop talks to a `MeteredConnection`, which passes the bytes on to asyncssh. Standing
between the two, it can slow a flood down, and can turn a caller away before the costly key
exchange.
"""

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
"""Stands for the caller's address when the host calls itself."""
DIAL_AGAIN = "The host has been updated, so the next call needs a new connection."

# Typing, even padded to hide its timing, is under 2 KB a second. This one meter bounds the work
# that any kind of packet can cause: keys, resizes, requests, key exchanges.
_BYTES_A_SECOND = 8192
_BYTES_AT_ONCE = 32_768
_READ_SIZE = 2048

_MOST_BEING_REFUSED = 100
"""While this many refused connections linger, any more are closed at once."""
_LINGER_SECONDS = 1.0
_LONGEST_ROUND_TRIP = 3.0
_FEWEST_SPARE_FILES = 40
_GREETING = b"SSH-2.0-blackjack\r\n"

# These describe an SSH packet that is not encrypted (RFC 4253, sections 6 and 11.1).
_DISCONNECT_MESSAGE = 1
_PACKET_HEAD = struct.Struct(">IB")
"""The length of the rest of the packet, and the length of its padding."""
_BLOCK_SIZE = 8


class MeteredConnection(asyncio.BufferedProtocol):
    """A caller's socket, with the limits on its rate, its unread output and its time to sign in."""

    transport: asyncio.Transport

    def __init__(
        self,
        running: RunningHouse,
        gate: Gate,
        options: SSHServerConnectionOptions,
        address: str,
        early: bytes = b"",
    ) -> None:
        """Takes, as `early`, any bytes that were read along with a proxy's header."""
        self._running = running
        self.gate = gate
        self._options = options
        self.address = address
        self.group = address_group(address)
        self.is_self_call = address == SELF
        self._early = early
        self._has_spoken = False
        self._has_greeted = False
        self._is_counted = False
        self._is_turned_away = False
        self.channels: set[object] = set()
        """The channels that the client has not closed. It may still be reading their output."""
        self.crash: Exception | None = None
        """The last crash on this connection, which the host reports if it was calling itself."""
        self._connection: Connection | None = None
        self._buffer = memoryview(bytearray(_READ_SIZE))
        self._meter = Bucket(_BYTES_A_SECOND, _BYTES_AT_ONCE)
        self._deadline: asyncio.TimerHandle | None = None
        self._round_trip = 0.0
        self._ping_sent_at: float | None = None
        """When the ping that has yet to be answered was sent, if there is such a ping."""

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
        """Counts the connection as a call, once, at the first byte after the client's greeting.

        No health check goes that far, so health checks use up none of their address's calls.
        """
        if not self._has_greeted:
            _, line_end, data = data.partition(b"\n")
            self._has_greeted = bool(line_end)
        if data and not self._is_counted:
            self._is_counted = True
            if reason := self.gate.begin_call(self, self._running.config):
                self._turn_away(reason, linger=self.gate.being_refused < _MOST_BEING_REFUSED)

    def pause_writing(self) -> None:
        """Drops the caller. The event loop calls this when the unsent output passes its limit."""
        self.drop("Too much output was left unread.")

    def connection_lost(self, exc: Exception | None) -> None:
        self.set_deadline(None)
        self.gate.leave(self)
        connection = self._connection
        self._connection = None
        if connection:
            # The socket's own error is held back, so any that asyncssh reports is a fault of ours.
            connection.connection_lost(None)
        if self._is_turned_away:
            self.gate.being_refused -= 1

    @property
    def round_trip(self) -> float:
        """Returns the last round trip in seconds, or the wait so far if an answer is overdue."""
        waited = 0.0
        if self._ping_sent_at is not None:
            waited = time.monotonic() - self._ping_sent_at
        return min(max(self._round_trip, waited), _LONGEST_ROUND_TRIP)

    def measure_round_trip(self) -> None:
        """Pings the client, unless an earlier ping has yet to be answered."""
        if not self._connection or self._ping_sent_at is not None:
            return
        sent_at = time.monotonic()

        def on_answer(_ping: object) -> None:
            self._round_trip = time.monotonic() - sent_at
            self._ping_sent_at = None

        self._ping_sent_at = sent_at
        self._running.tasks.spawn(self._connection.ping()).add_done_callback(on_answer)

    def log_refusal(self, reason: str) -> None:
        self._running.house.log_refusal("connection", self.address, reason)

    def log_crash(self, error: Exception) -> None:
        self.crash = error
        log_error(error, f"a connection from {self.address}")

    def set_deadline(self, seconds: float | None, reason: str | None = None) -> None:
        """Replaces the timer that drops the connection. With None, there is no timer."""
        if self._deadline:
            self._deadline.cancel()
        self._deadline = None
        if seconds is not None and not self.transport.is_closing():
            self._deadline = asyncio.get_running_loop().call_later(seconds, self.drop, reason)

    def drop(self, reason: str | None = None) -> None:
        """Closes the connection at once, whether or not the client is reading."""
        if reason and not self.transport.is_closing():
            self.log_refusal(reason)
            if self._connection:
                self._connection.disconnect(DISC_TOO_MANY_CONNECTIONS, reason)
        self.gate.leave(self)
        self.transport.abort()

    def close_if_unused(self) -> None:
        """Closes the connection if it has no channel, and tells the client to dial again."""
        if self._connection and not self.channels:
            self._connection.disconnect(DISC_BY_APPLICATION, DIAL_AGAIN)

    def _turn_away(self, reason: str, *, linger: bool) -> None:
        """Sends a plain DISCONNECT, which clients show, with no key exchange."""
        self.log_refusal(reason)
        self._is_turned_away = True
        self.gate.leave(self)
        self.gate.being_refused += 1
        self.transport.write(_disconnect_packet(reason))
        # Closing over unread input resets the connection, and the client might lose the words.
        self.set_deadline(_LINGER_SECONDS if linger else 0)


def _disconnect_packet(reason: str) -> bytes:
    """Builds an SSH DISCONNECT packet, as it is sent before there are any keys."""
    text = reason.encode()
    language_tag_length = 0
    payload = struct.pack(
        f">BII{len(text)}sI",
        _DISCONNECT_MESSAGE,
        DISC_TOO_MANY_CONNECTIONS,
        len(text),
        text,
        language_tag_length,
    )
    # A packet is a whole number of blocks. One block more ensures the least padding that SSH wants.
    short_of_a_block = -(_PACKET_HEAD.size + len(payload)) % _BLOCK_SIZE
    padding = bytes(short_of_a_block + _BLOCK_SIZE)
    length = 1 + len(payload) + len(padding)  # the 1 is the byte that gives the padding's length
    return _PACKET_HEAD.pack(length, len(padding)) + payload + padding


def _is_in_reserve(descriptor: int) -> bool:
    """Returns whether a descriptor is among the highest, which are kept free for saving games.

    The system gives out the lowest free descriptor, so a high one means that few are left.
    """
    limit, _ceiling = resource.getrlimit(resource.RLIMIT_NOFILE)
    reserve = max(_FEWEST_SPARE_FILES, limit // 4)
    return descriptor >= limit - reserve
