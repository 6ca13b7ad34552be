"""A drill's player in a browser's tab, who can stand wherever an SSH caller does."""

import asyncio
import secrets

from app.house.identity.browsers import browser_identity
from tests.caller import Caller
from tests.web.client import relay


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
        try:
            await relay(link, key.secret, self._keys, self.send)
        finally:
            self.closed = True
