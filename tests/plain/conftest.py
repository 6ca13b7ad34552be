import asyncio

import pytest

from app.house.identity.caller import Caller
from app.house.session import Session
from app.plain.call import PlainCall
from app.toolkit.terminal.capabilities import Terminal
from app.toolkit.terminal.lines import LineSession
from app.toolkit.terminal.stream import Limits, Stream
from tests.support import eventually, visit_of


class Listener(Stream):
    """Hears a call as a screen reader would: in order, and once."""

    def __init__(self, limits):
        self.raw, self.status, self._limits, self._heard = b"", None, limits, 0

    def send(self, data):
        self.raw += data

    def close(self, status):
        self.status = status

    def limits(self):
        return self._limits

    @property
    def words(self):
        return " ".join(self.raw.decode().split())

    async def hears(self, *texts):
        for text in texts:
            await eventually(
                lambda t=text: t in self.words[self._heard :], describe=lambda: self.words
            )
            self._heard = self.words.index(text, self._heard) + len(text)

    async def types(self, keys, *texts):
        """A space stands for Enter, which also follows the last."""
        self.lines.received(keys.replace(" ", "\r").encode() + b"\r")
        await self.hears(*texts)


@pytest.fixture
async def listen(live, key_clock):
    calls = {}

    async def listen(handle="sevens", **limits):
        caller = visit_of(live.house, handle).caller if handle else Caller("192.0.2.9")
        listener = Listener(Limits(**limits))
        lines = listener.lines = LineSession(listener, Terminal(), 80, 24, key_clock)
        calls[listener] = asyncio.create_task(PlainCall(Session(live, caller), lines).run())
        await listener.hears("Q quit?")
        return listener

    yield listen
    for listener, call in calls.items():
        listener.lines.abandon()
        await call
        assert not set(listener.raw) & set(range(32)) - set(b"\r\n\b\a")
        assert b"something went wrong" not in listener.raw
