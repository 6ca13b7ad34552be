"""One TCP connection, metered before any library sees a byte of it.

The event loop talks to a `MeteredConnection`, which passes the bytes on: to asyncssh for an SSH
caller, or to aiohttp for a browser. Standing between the two, it can slow a flood down, and can
turn a caller away before anything costly is done.
"""

import asyncio
import resource
import time
from abc import ABC, abstractmethod
from contextvars import Context
from typing import cast

from app.errors import log_error
from app.house import RunningHouse
from app.throttle import Bucket, address_group
from ssh_server.gate import Gate

SELF = "the host itself"
"""Stands for the caller's address when the host calls itself."""
TOO_MANY_FILES = "The host has too many files open. Please call again."
LEFT_UNREAD = "Too much output was left unread."

# Typing, even padded to hide its timing, is under 2 KB a second. This one meter bounds the work
# that any kind of packet can cause: keys, resizes, requests, key exchanges.
_BYTES_A_SECOND = 8192
_BYTES_AT_ONCE = 32_768
_READ_SIZE = 2048

_LONGEST_ROUND_TRIP = 3.0
_FEWEST_SPARE_FILES = 40


class MeteredConnection(asyncio.BufferedProtocol, ABC):
    """A caller's socket, with the limits on its rate, its unread output and its time to sign in."""

    transport: asyncio.Transport
    connections_a_caller = 1

    def __init__(self, running: RunningHouse, gate: Gate, address: str) -> None:
        self._running = running
        self.gate = gate
        self.address = address
        self.group = address_group(address)
        self.is_self_call = address == SELF
        self.crash: Exception | None = None
        """The last crash on this connection, which the host reports if it was calling itself."""
        self._buffer = memoryview(bytearray(_READ_SIZE))
        self._meter = Bucket(_BYTES_A_SECOND, _BYTES_AT_ONCE)
        self._deadline: asyncio.TimerHandle | None = None

    @abstractmethod
    def begin(self) -> None:
        """Starts the protocol, on a connection that has been let in."""

    @abstractmethod
    def take(self, data: bytes) -> None:
        """Passes the caller's bytes on to the protocol."""

    @abstractmethod
    def refuse_at_once(self, reason: str) -> None:
        """Logs the reason, tells the caller, and closes a connection that has not begun."""

    def say_why_dropped(self, reason: str) -> None:
        """Tells the caller why the connection is about to be dropped, if the protocol can."""

    def close_if_unused(self) -> None:
        """Closes a connection that the client has kept after its game."""

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self.transport = cast(asyncio.Transport, transport)
        config = self._running.config
        if _is_in_reserve(transport.get_extra_info("socket").fileno()):
            self.refuse_at_once(TOO_MANY_FILES)
            return
        self.gate.arrive(self, config)
        self.transport.set_write_buffer_limits(high=config.unread_kb * 1024)
        self.set_deadline(config.login_seconds, "Too slow to sign in.")
        self.begin()

    def get_buffer(self, sizehint: int) -> memoryview:
        return self._buffer

    def buffer_updated(self, nbytes: int) -> None:
        self.receive(bytes(self._buffer[:nbytes]))

    def receive(self, data: bytes) -> None:
        if wait := self._meter.spend(len(data)):
            self.transport.pause_reading()
            asyncio.get_running_loop().call_later(wait, self.transport.resume_reading)
        self.take(data)

    def pause_writing(self) -> None:
        """Drops the caller. The event loop calls this when the unsent output passes its limit."""
        self.drop(LEFT_UNREAD)

    def connection_lost(self, exc: Exception | None) -> None:
        self.set_deadline(None)
        self.gate.leave(self)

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
            self._deadline = asyncio.get_running_loop().call_later(
                seconds, self.drop, reason, context=Context()
            )

    def drop(self, reason: str | None = None) -> None:
        """Closes the connection at once, whether or not the client is reading."""
        if reason and not self.transport.is_closing():
            self.log_refusal(reason)
            self.say_why_dropped(reason)
        self.gate.leave(self)
        self.transport.abort()


class RoundTrip:
    """The time that a caller takes to answer a ping. One ping is under way at a time."""

    def __init__(self) -> None:
        self._last = 0.0
        self._sent_at: float | None = None

    @property
    def seconds(self) -> float:
        """Returns the last round trip, or the wait so far if an answer is overdue."""
        waited = 0.0
        if self._sent_at is not None:
            waited = time.monotonic() - self._sent_at
        return min(max(self._last, waited), _LONGEST_ROUND_TRIP)

    def begin(self) -> bool:
        """Notes that a ping is being sent. Returns False if an earlier ping is unanswered."""
        if self._sent_at is not None:
            return False
        self._sent_at = time.monotonic()
        return True

    def end(self) -> None:
        if self._sent_at is not None:
            self._last = time.monotonic() - self._sent_at
        self._sent_at = None


def _is_in_reserve(descriptor: int) -> bool:
    """Returns whether a descriptor is among the highest, which are kept free for saving games.

    The system gives out the lowest free descriptor, so a high one means that few are left.
    """
    limit, _ceiling = resource.getrlimit(resource.RLIMIT_NOFILE)
    reserve = max(_FEWEST_SPARE_FILES, limit // 4)
    return descriptor >= limit - reserve
