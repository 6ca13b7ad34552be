"""A browser without Chromium: it keeps a cookie, and sends what the page sends."""

import asyncio
import json
import re
from contextlib import suppress

import aiohttp

from tests.caller import ESC, Emulator
from tests.support import eventually
from tests.titles import MENU_TITLE

IPHONE = "Mozilla/5.0 (iPhone; CPU iPhone OS 18_0 like Mac OS X) Mobile/15E148 Safari/604.1"


def behind_a_proxy(address, scheme="https", host="cards.example.org"):
    return {"X-Forwarded-For": address, "X-Forwarded-Proto": scheme, "Host": host}


def click_at(x, y, button=0):
    return f"\x1b[<{button};{x + 1};{y + 1}M\x1b[<{button};{x + 1};{y + 1}m"


async def relay(link, secret, keys, on_output, greeting="columns=80&rows=24"):
    """Carries a tab's bytes both ways until its socket closes. `keys` is a queue of bytes."""

    async def write():
        with suppress(ConnectionError):  # The host has been killed.
            while True:
                await line.send_bytes(await keys.get())

    async with (
        aiohttp.ClientSession(headers={"Cookie": f"blackjack={secret}"}) as http,
        http.ws_connect(f"{link}/socket?{greeting}", origin=link) as line,
    ):
        writing = asyncio.create_task(write())
        try:
            async for message in line:
                if isinstance(message.data, bytes):
                    on_output(message.data)
        finally:
            writing.cancel()


class Browser:
    def __init__(self, http, port, headers=None):
        self.http = http
        self.link = f"http://127.0.0.1:{port}"
        self.headers = {"User-Agent": IPHONE, "Host": f"localhost:{port}"} | (headers or {})
        scheme = self.headers.get("X-Forwarded-Proto", "http")
        self.origin = f"{scheme}://{self.headers['Host']}"

    async def get(self, path="/", method="GET", **headers):
        async with self.http.request(
            method, self.link + path, headers=self.headers | headers
        ) as got:
            got.body = await got.read()
        if cookie := got.headers.get("Set-Cookie"):
            self.headers["Cookie"] = cookie.partition(";")[0]
        return got

    async def connect(self, size=(80, 24), origin=None, **greeting):
        return await self.http.ws_connect(
            f"{self.link}/socket",
            params={"columns": size[0], "rows": size[1], **greeting},
            headers=self.headers,
            origin=self.origin if origin is None else origin,
        )

    async def open_tab(self, *texts, size=(80, 24), **greeting):
        await self.get()
        tab = SocketTab(await self.connect(size, **greeting), size)
        await tab.sees(*texts)
        return tab

    async def sign_up(self, handle, **greeting):
        tab = await self.open_tab("Your handle", **greeting)
        await tab.press(f"{handle}\r", MENU_TITLE)
        return tab


class SocketTab(Emulator):
    def __init__(self, socket, size):
        super().__init__(size)
        self.socket = socket
        self.told = {}
        """The last message of each name."""
        self.reading = asyncio.create_task(self._read())

    async def _read(self):
        async for message in self.socket:
            if isinstance(message.data, bytes):
                self.send(message.data)
            else:
                name, *content = json.loads(message.data)
                self.told[name] = content[0] if content else None

    async def press(self, keys, *texts, without=None):
        assert not re.search(rf"{ESC}(?!\[).", keys), "An Esc and a key at once are an Alt chord."
        await self.socket.send_bytes(keys.encode())
        await self.sees(*texts, without=without)

    async def is_ended(self, words):
        await eventually(self.reading.done, describe=lambda: self.text)
        assert words in self.told["ended"]
