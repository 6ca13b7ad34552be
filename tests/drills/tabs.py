"""A drill's player in a browser's tab, who can stand wherever an SSH caller does."""

import asyncio
import secrets
from contextlib import suppress

import aiohttp

from app.house.identity.browsers import browser_identity
from tests.caller import Caller


class BrowserKey:
    """A browser's cookie, in the place of an SSH key."""

    def __init__(self):
        self.secret = secrets.token_urlsafe(32)

    def get_fingerprint(self):
        return browser_identity(self.secret)


class TabCaller(Caller):
    def __init__(self, link, key):
        super().__init__((80, 24))
        self.connection = self
        self._keys = asyncio.Queue()
        self._talking = asyncio.create_task(self._talk(link, key))

    def type(self, keys):
        self._keys.put_nowait(keys.encode())

    def abort(self):
        self._talking.cancel()

    async def _talk(self, link, key):
        async with (
            aiohttp.ClientSession(headers={"Cookie": f"blackjack={key.secret}"}) as http,
            http.ws_connect(f"{link}/socket?columns=80&rows=24", origin=link) as line,
        ):
            writing = asyncio.create_task(self._write(line))
            try:
                async for message in line:
                    if isinstance(message.data, bytes):
                        self.send(message.data)
            finally:
                self.closed = True
                writing.cancel()

    async def _write(self, line):
        with suppress(ConnectionError):  # the host has been killed
            while True:
                await line.send_bytes(await self._keys.get())
