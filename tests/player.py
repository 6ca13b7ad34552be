"""Textual's Pilot, with eyes."""

import re

from tests.support import eventually


class Player:
    def __init__(self, pilot):
        self.pilot = pilot
        self.app = pilot.app

    @property
    def text(self):
        strips = self.app.screen._compositor.render_strips()
        return "\n".join(strip.text.rstrip() for strip in strips) + "\n"

    @property
    def words(self):
        """With line breaks and frames gone, for sentences that wrap."""
        return " ".join(re.sub("[│╭╮╰╯─]", " ", self.text).split())

    async def sees(self, *texts, without=None):
        def shown():
            words = self.words
            return all(each in words for each in texts) and not (without and without in words)

        await eventually(shown, describe=lambda: f"wanted {texts} in\n{self.text}")

    async def press(self, keys, *texts, without=None):
        """Keys have spaces between them. One in quotes is typed letter by letter."""
        for key in keys.split():
            await self.pilot.press(*(key.strip("'") if key.startswith("'") else [key]))
        await self.sees(*texts, without=without)
