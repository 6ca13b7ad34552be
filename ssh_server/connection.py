"""An SSH caller's connection. It can turn the caller away before the costly key exchange."""

import asyncio
import struct

from asyncssh import DISC_BY_APPLICATION, DISC_TOO_MANY_CONNECTIONS, SSHServerConnectionOptions

from app.house import RunningHouse
from ssh_server.gate import Gate
from ssh_server.internals import Connection
from ssh_server.metered import MeteredConnection, RoundTrip
from ssh_server.proxy import looks_like_header

DIAL_AGAIN = "The host has been updated, so the next call needs a new connection."

_MOST_BEING_REFUSED = 100
"""While this many refused connections linger, any more are closed at once."""
_LINGER_SECONDS = 1.0
_GREETING = b"SSH-2.0-blackjack\r\n"

# These describe an SSH packet that is not encrypted (RFC 4253, sections 6 and 11.1).
_DISCONNECT_MESSAGE = 1
_PACKET_HEAD = struct.Struct(">IB")
"""The length of the rest of the packet, and the length of its padding."""
_BLOCK_SIZE = 8


class SshConnection(MeteredConnection):
    """A metered connection whose bytes go to asyncssh."""

    def __init__(
        self,
        running: RunningHouse,
        gate: Gate,
        options: SSHServerConnectionOptions,
        address: str,
        early: bytes = b"",
    ) -> None:
        """Takes, as `early`, any bytes that were read along with a proxy's header."""
        super().__init__(running, gate, address)
        self._options = options
        self._early = early
        self._has_spoken = False
        self._has_greeted = False
        self._is_counted = False
        self._is_turned_away = False
        self.channels: set[object] = set()
        """The channels that the client has not closed. It may still be reading their output."""
        self.round_trip = RoundTrip()
        self._connection: Connection | None = None

    def begin(self) -> None:
        self._connection = Connection(asyncio.get_running_loop(), self._options)
        self._connection.set_extra_info(metered=self)
        self._connection.connection_made(self.transport)
        if self._early:
            self.receive(self._early)

    def take(self, data: bytes) -> None:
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

    def connection_lost(self, exc: Exception | None) -> None:
        super().connection_lost(exc)
        connection = self._connection
        self._connection = None
        if connection:
            # The socket's own error is held back, so any that asyncssh reports is a fault of ours.
            connection.connection_lost(None)
        if self._is_turned_away:
            self.gate.being_refused -= 1

    def measure_round_trip(self) -> None:
        if self._connection and self.round_trip.begin():
            ping = self._running.tasks.spawn(self._connection.ping())
            ping.add_done_callback(lambda _ping: self.round_trip.end())

    def refuse_at_once(self, reason: str) -> None:
        self.transport.write(_GREETING)
        self._turn_away(reason, linger=False)

    def say_why_dropped(self, reason: str) -> None:
        if self._connection:
            self._connection.disconnect(DISC_TOO_MANY_CONNECTIONS, reason)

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
