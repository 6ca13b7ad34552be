"""A caller in plain lines."""

from app.toolkit.terminal.stream import Stream
from tests.support import eventually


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
