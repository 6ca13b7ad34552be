"""Answers a browser's request: with the page, with one of its files, or by opening a tab's socket.

The page finds everything by relative addresses, so a proxy may serve it under any path.
"""

import ipaddress
import re
import time
from collections.abc import Sequence
from dataclasses import replace

from aiohttp import hdrs, web

from app.errors import Refusal
from app.throttle import Throttle
from ssh_server.calls import Sessions
from ssh_server.gate import Gate
from ssh_server.proxy import is_among
from ssh_server.web.connection import WebConnection
from ssh_server.web.files import Files
from ssh_server.web.line import Line
from ssh_server.web.messages import parse_greeting
from ssh_server.web.tab import Tab
from ssh_server.web.visitor import Visitor, visitor_of

_REQUESTS_A_CALL = 15
"""The requests that are allowed for each call of `connects_per_minute`. A first visit takes 13."""
_FILE_PATH = re.compile(r"/static/(?P<version>[0-9a-f]+)/(?P<name>[\w.]+)")
_KEEP_FOR_EVER = "public, max-age=31536000, immutable"
_USUAL_HEADERS = {
    "Server": "blackjack",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
}
# The emulator writes styles of its own. Older Safari does not take 'self' to cover a socket.
_POLICY = (
    "default-src 'self'; style-src 'self' 'unsafe-inline'; connect-src 'self' {socket}; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)
_MISLED = "This page is not known by that name. Use localhost, or set web_address to that name."


class Site:
    """One worker's web server."""

    def __init__(self, sessions: Sessions, proxies: Sequence[str]) -> None:
        """Takes `proxies`, the networks whose X-Forwarded headers are believed."""
        self._sessions = sessions
        self._running = sessions.running
        self._proxies = [ipaddress.ip_network(network) for network in proxies]
        self._files = Files()
        self._requests = Throttle(seconds=60)

    def connection(self, gate: Gate, address: str) -> WebConnection:
        is_proxy = is_among(address, self._proxies)
        return WebConnection(self._running, gate, address, self._answer, is_proxy=is_proxy)

    async def _answer(
        self, connection: WebConnection, request: web.BaseRequest
    ) -> web.StreamResponse:
        try:
            visitor = visitor_of(request, connection.address, self._proxies)
            connection.speak_for(visitor.address)
            response = await self._route(connection, request, visitor)
        except Refusal as refusal:
            response = _refused(connection, 400, str(refusal))
        # With one request to a connection, none can outlast a reload or sit idle.
        response.force_close()
        return response

    async def _route(
        self, connection: WebConnection, request: web.BaseRequest, visitor: Visitor
    ) -> web.StreamResponse:
        if not self._may_ask(connection):
            reason = "Too many requests from your address. Please wait a minute."
            return _refused(connection, 429, reason)
        if (request.method, request.path) == (hdrs.METH_POST, "/new-cookie"):
            return self._new_cookie(connection, visitor)
        if request.method not in (hdrs.METH_GET, hdrs.METH_HEAD):
            return _refused(connection, 405, "This site answers only GET.", Allow="GET, HEAD")
        if visitor.is_misled_about_the_host(self._running.config.web_address):
            return _refused(connection, 421, _MISLED)
        if request.path == "/":
            return self._page(visitor)
        if request.path == "/socket":
            return await self._tab(connection, request, visitor)
        return self._file(request)

    def _may_ask(self, connection: WebConnection) -> bool:
        config = self._running.config
        if connection.is_self_call or not config.per_address:
            return True
        most = _REQUESTS_A_CALL * config.connects_per_minute
        return self._requests.take(connection.group, most, time.monotonic())

    def _page(self, visitor: Visitor) -> web.Response:
        page = self._files.page(self._running.config, str(visitor.site))
        response = web.Response(text=page, content_type="text/html", headers=_USUAL_HEADERS)
        socket = visitor.site.with_scheme("wss" if visitor.is_https else "ws")
        response.headers["Content-Security-Policy"] = _POLICY.format(socket=socket)
        response.headers[hdrs.CACHE_CONTROL] = "no-store"  # A cache must not share the cookie.
        visitor.keep_cookie(response)
        return response

    def _new_cookie(self, connection: WebConnection, visitor: Visitor) -> web.Response:
        """Replaces the cookie of a browser that has logged out. No other site may ask for that."""
        if not visitor.is_on_our_page(self._running.config.web_address):
            return _refused(connection, 403, "A request from another origin is refused.")
        response = web.Response(status=204, headers=_USUAL_HEADERS)
        replace(visitor, secret="").keep_cookie(response)
        return response

    def _file(self, request: web.BaseRequest) -> web.Response:
        path = _FILE_PATH.fullmatch(request.path)
        if path is None or path["name"] not in self._files.by_name:
            return web.Response(status=404, text="There is no such page.", headers=_USUAL_HEADERS)
        file = self._files.by_name[path["name"]]
        response = web.Response(body=file.content, headers=_USUAL_HEADERS)
        response.headers[hdrs.CONTENT_TYPE] = file.content_type
        response.headers[hdrs.CACHE_CONTROL] = _KEEP_FOR_EVER
        if path["version"] != self._files.version:  # This is not quite the file that was asked for.
            response.headers[hdrs.CACHE_CONTROL] = "no-store"
        response.headers[hdrs.VARY] = hdrs.ACCEPT_ENCODING
        if "gzip" in request.headers.get(hdrs.ACCEPT_ENCODING, ""):
            response.body = file.gzipped
            response.headers[hdrs.CONTENT_ENCODING] = "gzip"
        return response

    async def _tab(
        self, connection: WebConnection, request: web.BaseRequest, visitor: Visitor
    ) -> web.StreamResponse:
        if not visitor.is_on_our_page(self._running.config.web_address):
            return _refused(connection, 403, "A socket from another origin is refused.")
        greeting = parse_greeting(request.query)
        line = Line(self._running, connection)
        if not _asks_for_a_plain_socket(request, line.socket):
            raise Refusal("That is not the page's request for a socket.")
        await line.socket.prepare(request)
        connection.is_a_tab = True
        if greeting.version in ("", self._files.version):
            await Tab(self._sessions, connection, visitor.as_caller(), line, greeting).serve()
        else:
            line.send("outdated")
            line.close()
            await line.write_until_closed()
        return line.socket


def _asks_for_a_plain_socket(request: web.BaseRequest, socket: web.WebSocketResponse) -> bool:
    if hdrs.SEC_WEBSOCKET_PROTOCOL in request.headers:  # aiohttp would log the name as it came.
        return False
    try:
        return socket.can_prepare(request).ok
    except ValueError:  # One of the headers is not ASCII.
        return False


def _refused(connection: WebConnection, status: int, reason: str, **headers: str) -> web.Response:
    connection.log_refusal(reason)
    return web.Response(status=status, text=reason, headers=_USUAL_HEADERS | headers)
