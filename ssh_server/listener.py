"""Takes calls from sockets that other workers share, and finds out where each is from."""

import asyncio
import ipaddress
import socket
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from app.errors import Refusal, log
from app.house import RunningHouse
from app.store.errors import cause_of
from ssh_server.launch import Plan
from ssh_server.proxy import MalformedHeader, plain_address, split_header

_HEADER_SECONDS = 5
_GIVING_WAY_SECONDS, _RETRY_SECONDS = 0.01, 0.5


class Listener:
    def __init__(
        self,
        running: RunningHouse,
        plan: Plan,
        answer: Callable[[str, bytes], asyncio.BufferedProtocol],
        has_its_share: Callable[[], bool],
    ) -> None:
        """`answer` is given the caller's address, and any bytes that have been read already."""
        self._running, self._answer, self._has_its_share = running, answer, has_its_share
        self._loop = asyncio.get_running_loop()
        self._proxies = [ipaddress.ip_network(network) for network in plan.proxies]
        self._sockets = [socket.socket(fileno=descriptor) for descriptor in plan.listeners]
        self.port: int = self._sockets[0].getsockname()[1]
        self.arriving = 0
        """Calls that have been accepted, and have yet to reach the gate."""

    def start(self) -> None:
        for listener in self._sockets:
            listener.setblocking(False)
            self._loop.add_reader(listener.fileno(), self._on_call, listener)

    def close(self) -> None:
        """A call that waits is left for another worker."""
        while self._sockets:
            self._loop.remove_reader(self._sockets[-1].fileno())
            self._sockets.pop().close()

    def _on_call(self, listener: socket.socket) -> None:
        if self._has_its_share():  # every worker wakes, and the same one would usually win
            self._accept_later(listener, _GIVING_WAY_SECONDS)
        else:
            self._accept(listener)

    def _accept_later(self, listener: socket.socket, seconds: float) -> None:
        def resume() -> None:
            if self._sockets:
                self._loop.add_reader(listener.fileno(), self._on_call, listener)
                self._accept(listener)

        self._loop.remove_reader(listener.fileno())
        self._loop.call_later(seconds, resume)

    def _accept(self, listener: socket.socket) -> None:
        try:
            with suppress(BlockingIOError, ConnectionAbortedError):  # it was taken, or has gone
                line, peer = listener.accept()
                self.arriving += 1
                self._running.tasks.spawn(self._connect(line, plain_address(peer[0])))
        except OSError as error:
            log.error("cannot accept a call: %s", cause_of(error))
            self._accept_later(listener, _RETRY_SECONDS)

    async def _connect(self, line: socket.socket, address: str) -> None:
        try:
            line.setblocking(False)
            caller, early = None, b""
            if any(ipaddress.ip_address(address) in network for network in self._proxies):
                caller, early = await self._read_header(line)
            answer = partial(self._answer, caller or address, early)
            await self._loop.connect_accepted_socket(answer, line)
        except Refusal as refusal:
            self._running.house.log_refusal("connection", address, str(refusal))
            line.close()
        except (ConnectionError, EOFError):  # as a proxy's health check does
            line.close()
        finally:
            self.arriving -= 1

    async def _read_header(self, line: socket.socket) -> tuple[str | None, bytes]:
        data = b""
        with suppress(TimeoutError):
            async with asyncio.timeout(_HEADER_SECONDS):
                while not (found := split_header(data)):
                    if more := await self._loop.sock_recv(line, 2048):
                        data += more
                    elif data:
                        raise MalformedHeader("the line closed in the middle of it")
                    else:
                        raise EOFError
                return found
        raise Refusal(f"It sent no PROXY header in {_HEADER_SECONDS} s, as --proxy-from expects.")
