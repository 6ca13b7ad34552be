"""Takes calls from sockets that other workers share, and finds out where each is from."""

import asyncio
import ipaddress
import socket
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial

from app.errors import Refusal, log
from app.house import RunningHouse
from app.store.errors import cause_of
from ssh_server.proxy import MalformedHeader, is_among, plain_address, split_header

_HEADER_SECONDS = 5
_READ_SIZE = 2048
_GIVING_WAY_SECONDS = 0.01
_RETRY_SECONDS = 0.5


class Listener:
    """One worker's copy of the listening sockets, from which it takes its share of the calls."""

    def __init__(
        self,
        running: RunningHouse,
        descriptors: Sequence[int],
        answer: Callable[[str, bytes], asyncio.BufferedProtocol],
        has_its_share: Callable[[], bool],
        proxies: Sequence[str] = (),
    ) -> None:
        """Takes `answer`, which makes a connection from an address and any bytes already read.

        A call from one of the networks in `proxies` must begin with a PROXY header.
        """
        self._running = running
        self._answer = answer
        self._has_its_share = has_its_share
        self._loop = asyncio.get_running_loop()
        self._proxies = [ipaddress.ip_network(network) for network in proxies]
        self._sockets = [socket.socket(fileno=descriptor) for descriptor in descriptors]
        self.port: int = self._sockets[0].getsockname()[1]
        self.arriving = 0
        """The number of calls that have been accepted, and have yet to reach the gate."""

    def start(self) -> None:
        for listener in self._sockets:
            listener.setblocking(False)
            self._loop.add_reader(listener.fileno(), self._on_call, listener)

    def close(self) -> None:
        """Stops taking calls. A call that waits is left for another worker."""
        while self._sockets:
            listener = self._sockets.pop()
            self._loop.remove_reader(listener.fileno())
            listener.close()

    def _on_call(self, listener: socket.socket) -> None:
        # A call wakes every worker, and the same worker would usually win. So a worker that has
        # its share of the callers gives the others a head start.
        if self._has_its_share():
            self._accept_later(listener, _GIVING_WAY_SECONDS)
        else:
            self._accept(listener)

    def _accept_later(self, listener: socket.socket, seconds: float) -> None:
        def resume() -> None:
            if self._sockets:  # there are none once the listener is closed
                self._loop.add_reader(listener.fileno(), self._on_call, listener)
                self._accept(listener)

        self._loop.remove_reader(listener.fileno())
        self._loop.call_later(seconds, resume)

    def _accept(self, listener: socket.socket) -> None:
        try:
            # Another worker may have taken the call, or the caller may have hung up.
            with suppress(BlockingIOError, ConnectionAbortedError):
                line, peer = listener.accept()
                self.arriving += 1
                self._running.tasks.spawn(self._connect(line, plain_address(peer[0])))
        except OSError as error:
            log.error("cannot accept a call: %s", cause_of(error))
            self._accept_later(listener, _RETRY_SECONDS)

    async def _connect(self, line: socket.socket, address: str) -> None:
        """Hands an accepted socket to `answer`, after reading its header if it is a proxy's."""
        try:
            line.setblocking(False)
            if is_among(address, self._proxies):
                stated_address, early = await self._read_header(line)
                answer = partial(self._answer, stated_address or address, early)
            else:
                answer = partial(self._answer, address, b"")
            await self._loop.connect_accepted_socket(answer, line)
        except Refusal as refusal:
            self._running.house.log_refusal("connection", address, str(refusal))
            line.close()
        except (ConnectionError, EOFError):  # a proxy's health check hangs up without a word
            line.close()
        finally:
            self.arriving -= 1

    async def _read_header(self, line: socket.socket) -> tuple[str | None, bytes]:
        """Reads a PROXY header. Returns the address in it, if any, and the bytes read beyond it."""
        data = b""
        with suppress(TimeoutError):
            async with asyncio.timeout(_HEADER_SECONDS):
                while True:
                    if found := split_header(data):
                        return found
                    if more := await self._loop.sock_recv(line, _READ_SIZE):
                        data += more
                    elif data:
                        raise MalformedHeader("the line closed in the middle of it")
                    else:
                        raise EOFError
        raise Refusal(f"It sent no PROXY header in {_HEADER_SECONDS} s, as --proxy-from expects.")
