"""Textual's Pilot, with a caller's terminal behind the painter."""

import asyncio

from app.toolkit.terminal.stream import Stream
from tests.caller import Emulator
from tests.support import eventually


class Player(Emulator, Stream):
    round_trip = 0.0
    pilot = None

    def __init__(self, app, size):
        super().__init__(size, app.terminal.encoding)
        self.app, app.stream = app, self

    async def press(self, keys, *texts, without=None):
        """Keys have spaces between them. One in quotes is typed letter by letter."""
        for key in keys.split():
            await self.pilot.press(*(key.strip("'") if key.startswith("'") else [key]))
        await self.caught_up()
        await self.sees(*texts, without=without)

    async def caught_up(self):
        """Every key so far has had its turn."""
        reached = asyncio.Event()
        self.app.later(reached.set)
        await eventually(lambda: reached.is_set() or self.app.return_code is not None)

    async def resize(self, width, height):
        self.screen.resize(height, width)
        await self.pilot.resize_terminal(width, height)
