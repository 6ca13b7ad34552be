"""Keeps one process's copy of a table up to date, for all who view the table from that process.

Commands block on the disk, so they run in threads. They also run one at a time, so that the result
of an earlier command can never replace the result of a later command.
"""

import asyncio
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from contextvars import Context
from functools import partial
from typing import Generic

from app.house.runtime.process import Process
from app.house.runtime.tasks import OneAtATime, in_thread, to_the_end
from app.house.tables.backend import Saved


class Follower(Generic[Saved]):
    """Runs a table's commands in order, and shows each result to all its viewers.

    While the follower has viewers, news on any of its `topics` makes it read the table again with
    `look`. News from `own_name` is ignored, since that change was made through this follower.
    """

    saved: Saved
    """The table as the last command returned it."""

    def __init__(
        self, process: Process, look: Callable[[], Saved], topics: Sequence[str], own_name: str
    ) -> None:
        self._process = process
        self._topics = topics
        self._own_name = own_name
        self.reload = OneAtATime(partial(self.run, look))
        self._viewers: list[Callable[[], None]] = []
        self._subscriptions = ExitStack()
        self._in_order = asyncio.Lock()

    @property
    def has_viewers(self) -> bool:
        return bool(self._viewers)

    def add_viewer(self, viewer: Callable[[], None]) -> None:
        if not self._viewers:
            self._subscribe()
        self._viewers.append(viewer)

    def remove_viewer(self, viewer: Callable[[], None]) -> None:
        self._viewers.remove(viewer)
        if not self._viewers:
            self._subscriptions.close()

    async def run(self, command: Callable[[], Saved]) -> None:
        """Runs a command and shows the viewers its result, even if the caller hangs up first."""
        await to_the_end(asyncio.create_task(self._run(command), context=Context()))

    async def _run(self, command: Callable[[], Saved]) -> None:
        async with self._in_order:
            self._keep(await in_thread(command))

    def _keep(self, saved: Saved) -> None:
        self.saved = saved
        for viewer in list(self._viewers):
            viewer()

    def _subscribe(self) -> None:
        for topic in self._topics:
            self._subscriptions.callback(self._process.bus.subscribe(topic, self._on_news))

    def _on_news(self, sender: str) -> None:
        if sender != self._own_name:
            self._process.tasks.spawn(self.reload())
