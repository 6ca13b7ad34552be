"""The game as one of many in a process."""

import asyncio
from functools import cached_property

from textual import events

from app.terminal.bucket import Bucket
from app.ui.app import BlackjackApp
from ssh_server.internals import HostedApp


class HostedGame(HostedApp, BlackjackApp):
    @cached_property
    def _whole_frames(self) -> Bucket:
        """Going to or from a table costs several moves' CPU, so it has a budget of its own."""
        return Bucket(per_second=4, burst=40)

    def output_charset(self) -> str:
        return self.session.stage.look.terminal.charset

    def whole_frame_shown(self) -> None:
        self._whole_frames.spend(1)
        self.session.stage.use_shortcut(self.line.patch)

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.Key):
            # Even a wait of 0 lets other callers in between the keys of a burst.
            await asyncio.sleep(self._whole_frames.spend(0))
        await super().on_event(event)
