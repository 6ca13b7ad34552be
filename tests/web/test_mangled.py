"""Whatever is parsed is either understood or refused."""

import asyncio
import ipaddress
import os
import random
from contextlib import suppress
from dataclasses import replace
from unittest.mock import Mock

import pytest
from aiohttp import web
from aiohttp.http import HttpProcessingError, HttpRequestParser
from hypothesis import strategies as st

from app.errors import Refusal
from app.house.settings.web_address import web_address, web_address_warning
from ssh_server.web.messages import Greeting, Message, parse_greeting, parse_message
from ssh_server.web.visitor import visitor_of
from tests.fuzz import fuzz, mangled

PIECES = (b'"', b",", b"[", b"]", b":", b"%", b"\\u", b"-1", b"1e99", b"null", b"/", b";", b"@")


def texts(*samples):
    """As aiohttp decodes a header, which lets any byte through."""
    content = mangled([sample.encode() for sample in samples], PIECES)
    return content.map(lambda each: each.decode(errors="surrogateescape"))


def request_with(headers):
    """Made by aiohttp's own parser, which may refuse it first."""
    lines = ["GET / HTTP/1.1", *(f"{name}: {value}" for name, value in headers.items()), "", ""]
    protocol = Mock(ssl_context=None)
    parser = HttpRequestParser(protocol, Mock(), 2**16)
    try:
        ((message, body), *_), *_ = parser.feed_data(
            "\r\n".join(lines).encode(errors="surrogateescape")
        )
    except HttpProcessingError:
        raise Refusal("Not HTTP.") from None
    return web.BaseRequest(message, body, protocol, Mock(), Mock(), Mock())


@fuzz(texts('["resize", 80, 24]', '["typed", "chat", "hello", true]', '["ping"]'))
def test_a_message(text):
    with suppress(Refusal):  # aiohttp has already refused a frame that is not UTF-8.
        assert isinstance(parse_message(text.encode(errors="replace").decode()), Message)


@fuzz(st.dictionaries(st.sampled_from(Greeting.__struct_fields__), texts("80", "true", "shared 1")))
def test_a_greeting(query):
    with suppress(Refusal):
        greeting = parse_greeting(query)
        assert greeting.columns >= 0
        assert not greeting.replaces.strip("0123456789abcdef")


@fuzz(
    texts("192.0.2.7, 127.0.0.1", "[2001:db8::7]:443", "fe80::1%eth0"),
    texts("cards.example.org:8443", "[::1]:8080", "xn--bcher-kva.example"),
    texts(f"a=b; blackjack={'x' * 43}"),
)
def test_headers(forwarded, host, cookie):
    headers = {"X-Forwarded-For": forwarded, "Host": host, "Cookie": cookie, "User-Agent": cookie}
    with suppress(Refusal):
        visitor = visitor_of(
            request_with(headers), "127.0.0.1", [ipaddress.ip_network("127.0.0.1")]
        )
        assert ipaddress.ip_address(visitor.as_caller().address)
        assert not set(str(visitor.site)) & set(" ;'\"<>\r\n")
        assert replace(visitor, origin=str(visitor.site.origin())).is_on_our_page("")
        assert visitor.is_misled_about_the_host("") in (True, False)


@fuzz(texts("https://cards.example.org:8443/cards/?a=b", "[2001:db8::7]", "bücher.example"))
def test_a_link(typed):
    with suppress(Refusal):
        link = web_address(typed)
        assert web_address(link) == link
        assert not set(link) & set(" \"'<>")
        web_address_warning(link)
        request = request_with({"Host": "localhost", "Origin": "http://localhost"})
        visitor = visitor_of(request, "127.0.0.1", [])
        assert not visitor.is_misled_about_the_host(link)
        assert visitor.is_on_our_page(link)


UPGRADE = (
    b"GET /socket?columns=80&rows=24 HTTP/1.1\r\nHost: localhost\r\nOrigin: http://localhost\r\n"
    b"Connection: Upgrade\r\nUpgrade: websocket\r\nSec-WebSocket-Version: 13\r\n"
    b"Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\nCookie: blackjack=a\r\n\r\n"
)
ONCE_CRASHED = [
    UPGRADE.replace(b"Key: ", b"Key: \xff\xfe"),
    UPGRADE.replace(b"Connection: ", b"Connection: \xc2"),
    b"GET http://xn--/ HTTP/1.1\r\nHost: localhost\r\n\r\n",
]


@pytest.mark.fuzz
async def test_a_whole_request_is_answered_and_no_crash_is_logged(host, configure):
    await configure(per_address=0)
    chance = random.Random(0)
    requests = list(ONCE_CRASHED)
    for _ in range(int(os.environ.get("FUZZ_EXAMPLES", 1000)) // 10):
        at = chance.randrange(len(UPGRADE) - 4)
        piece = chance.choice([*PIECES, chance.randbytes(3), b"http://[", b"\r\n"])
        requests.append(UPGRADE[:at] + piece + UPGRADE[at + chance.randrange(4) :] + b"\r\n")
    for request in requests:
        reader, writer = await asyncio.open_connection("127.0.0.1", host.web_port)
        writer.write(request)
        status = await asyncio.wait_for(reader.readline(), 10)
        writer.close()
        assert status.split()[1] in b"101 200 400 403 404 405 421".split(), request
