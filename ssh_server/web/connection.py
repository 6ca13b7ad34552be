"""A browser's connection. It carries one request, which may turn into a tab's socket."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from typing import Any, TypeAlias

from aiohttp import web
from aiohttp.http import HttpProcessingError, RawRequestMessage
from yarl import URL

from app.errors import log
from app.house import RunningHouse
from app.throttle import address_group
from ssh_server.gate import Gate
from ssh_server.metered import MeteredConnection

Answer: TypeAlias = Callable[["WebConnection", web.BaseRequest], Awaitable[web.StreamResponse]]

_UNAVAILABLE = b"HTTP/1.1 503 Service Unavailable\r\nConnection: close\r\n\r\n"


class WebConnection(MeteredConnection):
    """A metered connection whose bytes go to aiohttp."""

    connections_a_caller = 6  # A browser fetches so many of a page's files at once.

    def __init__(
        self, running: RunningHouse, gate: Gate, address: str, answer: Answer, *, is_proxy: bool
    ) -> None:
        super().__init__(running, gate, address)
        if is_proxy:
            self.group = ""
        self.is_a_tab = False
        """The request has turned into a WebSocket."""
        self._answer = answer
        self._http: web.RequestHandler | None = None

    def speak_for(self, address: str) -> None:
        """Counts and logs the connection under the address of the caller who is behind it."""
        self.address = address
        self.group = address_group(address)

    def begin(self) -> None:
        async def answer(request: web.BaseRequest) -> web.StreamResponse:
            return await self._answer(self, request)

        # No request has a body, so there is nothing to linger over or to decompress.
        server = web.Server(
            answer,
            request_factory=_make_request,
            logger=_ErrorLog(self),
            access_log=None,
            lingering_time=0,
            auto_decompress=False,
        )
        self._http = server()
        self._http.connection_made(self.transport)

    def take(self, data: bytes) -> None:
        if self._http:
            self._http.data_received(data)

    def refuse_at_once(self, reason: str) -> None:
        self.log_refusal(reason)
        self.transport.write(_UNAVAILABLE + reason.encode())
        self.transport.close()

    def pause_writing(self) -> None:
        """Drops only a tab. A file may be larger than the limit, and has `login_seconds` to go."""
        if self.is_a_tab:
            super().pause_writing()

    def connection_lost(self, exc: Exception | None) -> None:
        super().connection_lost(exc)
        http = self._http
        self._http = None
        if http:
            http.connection_lost(exc)


def _make_request(message: RawRequestMessage, *parts: Any) -> web.BaseRequest:
    """Gives a path that leads nowhere to a request that names a whole URL, as if to a proxy.

    aiohttp would decode that URL's host at a point where it catches no error.
    """
    if not message.path.startswith("/"):
        message = message._replace(url=URL("/nowhere"))
    payload, protocol, writer, task = parts
    return web.BaseRequest(message, payload, protocol, writer, task, asyncio.get_running_loop())


class _ErrorLog(logging.LoggerAdapter[logging.Logger]):
    """Takes aiohttp's errors, which quote what the caller sent, and logs them as ours are."""

    def __init__(self, connection: WebConnection) -> None:
        super().__init__(log)
        self._connection = connection

    def log(self, level: int, msg: object, *args: object, **details: Any) -> None:
        error = details.get("exc_info")
        if isinstance(error, HttpProcessingError):
            self._connection.log_refusal("A request that is not HTTP, or is too large.")
        elif isinstance(error, Exception) and not isinstance(error, ConnectionError):
            self._connection.log_crash(error)
