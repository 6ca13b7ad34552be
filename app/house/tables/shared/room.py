"""The shared tables as one process follows them: one read a change, and one timer a table."""

import asyncio
from collections.abc import Callable
from contextvars import Context
from datetime import datetime
from functools import partial
from itertools import count

from app.house.house import House
from app.house.runtime.process import Process
from app.house.runtime.tasks import OneAtATime, in_thread, to_the_end
from app.house.runtime.topics import Topic, table_topic
from app.house.tables.shared.ledger import Ledger
from app.house.tables.shared.view import TableView
from app.store.table_file import table_numbers


def watching(number: int) -> str:
    """Where a watcher is said to be."""
    return f"watching {number}"


class FollowedTable:
    """It hears of other processes' changes only while it has viewers."""

    def __init__(self, process: Process, ledger: Ledger, number: int) -> None:
        self.number = number
        self.view: TableView | None = None
        self.watchers = 0
        self.due: datetime | None = None
        self.reload = OneAtATime(partial(self.run, partial(ledger.look, number)))
        self._process, self._ledger = process, ledger
        self._viewers: list[Callable[[], None]] = []
        self._subscriptions: list[Callable[[], None]] = []
        self._in_order = asyncio.Lock()
        self._timer: asyncio.TimerHandle | None = None

    def add_viewer(self, viewer: Callable[[], None]) -> None:
        if not self._viewers:
            self._subscriptions = [
                self._process.bus.subscribe(table_topic(self.number), self._heard),
                self._process.bus.subscribe(Topic.ROSTER, self._count_watchers),
            ]
            self._count_watchers()
        self._viewers.append(viewer)

    def remove_viewer(self, viewer: Callable[[], None]) -> None:
        self._viewers.remove(viewer)
        while self._subscriptions and not self._viewers:
            self._subscriptions.pop()()

    async def run(self, command: Callable[[], TableView | None]) -> None:
        """The others are shown what it did, even if its caller hangs up meanwhile."""
        await to_the_end(asyncio.create_task(self._run(command), context=Context()))

    async def tend(self) -> None:
        """Does what is due. If that fails it stays due, and the chores try again."""
        self.due = self._ledger.house.clock()
        await self.run(partial(self._ledger.tend, self.number))
        if self.view and self.view.leavers:
            await self.run(partial(self._ledger.close_abandoned, self.number))

    async def _run(self, command: Callable[[], TableView | None]) -> None:
        async with self._in_order:
            before, self.view = self.view, await in_thread(command)
        self._set_timer(self.view.due if self.view else None)
        if self.view != before:
            self._tell_viewers()

    def _set_timer(self, due: datetime | None) -> None:
        if self._timer:
            self._timer.cancel()
        self.due = due
        # What is already overdue is left to the chores, so that a failure cannot spin.
        if due and (seconds := (due - self._ledger.house.clock()).total_seconds()) > 0:
            loop = asyncio.get_running_loop()
            self._timer = loop.call_later(seconds + 0.002, self._wake, context=Context())

    def _wake(self) -> None:
        if self._process.is_running:  # or else the house has closed
            self._process.tasks.spawn(self.tend())

    def _heard(self, process: str) -> None:
        if process != self._ledger.process:
            self._process.tasks.spawn(self.reload())

    def _count_watchers(self, _text: str = "") -> None:
        where = watching(self.number)
        watchers = sum(each.where == where and not each.hidden for each in self._process.roster)
        if watchers != self.watchers:
            self.watchers = watchers
            self._tell_viewers()

    def _tell_viewers(self) -> None:
        for viewer in list(self._viewers):
            viewer()


class Room:
    def __init__(self, house: House, process: Process) -> None:
        self.ledger = Ledger(house, process.name)
        self.survey = OneAtATime(self._survey)
        self._process = process
        self._surveyed: dict[int, TableView | None] = {}
        self._followed: dict[int, FollowedTable] = {}
        self._living: set[str] | None = None

    @property
    def tables(self) -> list[TableView]:
        """Those where somebody sat at the last `survey`."""
        return [view for view in self._surveyed.values() if view and view.seated]

    def unused_number(self) -> int:
        damaged = {number for number, view in self._surveyed.items() if view is None}
        used = damaged | {view.number for view in self.tables}
        return next(number for number in count(1) if number not in used)

    def fullest(self) -> int:
        """Of those with a free seat, or else a new one."""
        free = [view for view in self.tables if None in view.seats]
        return max(free, key=lambda view: len(view.seated)).number if free else self.unused_number()

    def table(self, number: int) -> FollowedTable:
        if number not in self._followed:
            self._followed[number] = FollowedTable(self._process, self.ledger, number)
        return self._followed[number]

    async def tend_tables(self) -> None:
        """A chore. It reads no table unless a process has ended, or something is overdue."""
        now, tasks = self.ledger.house.clock(), self._process.tasks
        numbers = {each.number for each in self._followed.values() if each.due and each.due <= now}
        numbers.update(await in_thread(self._perhaps_orphaned))
        if numbers:
            await asyncio.wait([tasks.spawn(self.table(n).tend()) for n in numbers])

    def _perhaps_orphaned(self) -> list[int]:
        before, self._living = self._living, set(self.ledger.house.feed.living())
        lost = before is None or before - self._living
        return table_numbers(self.ledger.house.folder) if lost else []

    async def _survey(self) -> None:
        self._surveyed = await in_thread(self.ledger.survey)
