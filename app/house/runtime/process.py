"""This process among the others on a data folder: its pipe, its callers, and theirs."""

import asyncio
import os
from collections.abc import AsyncIterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, asynccontextmanager, suppress
from contextvars import Context
from datetime import datetime

from app.errors import log, logging_errors
from app.house.runtime.bus import Bus, Topic
from app.house.runtime.feed import Feed, new_process_name, parse_line
from app.house.runtime.presence import (
    Presence,
    ProcessRecord,
    callers_of,
    has_process_record,
    living_processes,
    read_last_callers,
    write_process_record,
)
from app.house.runtime.tasks import MOST_THREADS, OneAtATime, Tasks, in_thread
from app.store.errors import NotSaved

_SECONDS_BETWEEN_WRITES = 0.1


class Process:
    """Passes what comes on the feed to the bus, and keeps the roster of everyone who is on."""

    def __init__(self, feed: Feed, since: datetime) -> None:
        self.name = new_process_name()
        self.is_running = False
        self.bus, self.tasks = Bus(), Tasks()
        self.roster: list[Presence] = []
        self.records: dict[str, ProcessRecord] = {}
        self.last_callers: list[str] = []
        self._feed, self._since = feed, since
        self._host = self._listens_on = ""
        self._last_write_failed = False
        self._callers: dict[str, Presence] = {}
        self._pipe, self._unread = -1, b""
        self._announce = OneAtATime(self._write_presence)
        self._reload_roster = OneAtATime(self._read_roster)
        self.bus.subscribe(Topic.CALLERS, lambda _: self.tasks.spawn(self._reload_roster()))

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        loop = asyncio.get_running_loop()
        loop.set_default_executor(ThreadPoolExecutor(MOST_THREADS, "house"))
        with ExitStack() as opened:
            opened.callback(self._feed.publish, Topic.CALLERS)  # last, when our pipe has gone
            self._pipe = opened.enter_context(self._feed.listening(self.name))
            Context().run(loop.add_reader, self._pipe, self._read_pipe)
            self.is_running = True
            self._announce_soon()
            try:
                yield
            finally:
                self.is_running = False
                loop.remove_reader(self._pipe)
                await self.tasks.cancel_all()

    async def forget_the_dead(self) -> None:
        """A chore. It finds the processes that were killed, and so said nothing as they went.

        They must be looked for: on macOS, a pipe's writer gets no event when its reader dies.
        """
        if peers := self.records.keys() - {self.name}:
            living = await in_thread(self._feed.living)
            if not peers.issubset(living):
                await self._reload_roster()

    async def restore_files(self) -> None:
        """A chore. It makes again whatever of ours in run/ was deleted, or could not be written."""
        loop = asyncio.get_running_loop()
        pipe = os.fstat(self._pipe)  # here, since it may be closed before a thread gets to it
        if not await in_thread(self._feed.is_in_place, self.name, pipe):
            loop.remove_reader(self._pipe)
            try:
                self._feed.remake_pipe(self.name, self._pipe)
            finally:
                Context().run(loop.add_reader, self._pipe, self._read_pipe)
            log.warning("this process's pipe in run/ was deleted, and has been made again")
            self._announce_soon()
        elif self._last_write_failed or not await in_thread(
            has_process_record, self._feed, self.name
        ):
            self._announce_soon()

    async def show_as_worker(self, host: str, listens_on: str) -> None:
        """Returns once `status` would find it."""
        self._host, self._listens_on = host, listens_on
        with logging_errors("announcing the host"):  # the chores try again
            await self._announce()

    def show(self, caller: Presence) -> None:
        if self._callers.get(caller.id) != caller:
            self._callers[caller.id] = caller
            self._announce_soon()

    def hide(self, caller_id: str) -> None:
        if self._callers.pop(caller_id, None):
            self._announce_soon()

    def _read_pipe(self) -> None:
        with suppress(BlockingIOError):
            *lines, self._unread = (self._unread + os.read(self._pipe, 2**16)).split(b"\n")
            for topic, text in map(parse_line, lines):
                self.bus.publish(topic, text)

    def _announce_soon(self) -> None:
        if self.is_running:
            self.tasks.spawn(self._announce())

    async def _write_presence(self) -> None:
        own = ProcessRecord(self._since, self._listens_on, list(self._callers.values()), self._host)
        try:
            await in_thread(write_process_record, self._feed, self.name, own)
        except NotSaved:
            self._last_write_failed = True
            raise
        self._last_write_failed = False
        await asyncio.sleep(_SECONDS_BETWEEN_WRITES)  # what changes meanwhile goes in one write

    async def _read_roster(self) -> None:
        processes = await in_thread(living_processes, self._feed)
        last_callers = await in_thread(read_last_callers, self._feed)
        self.records = processes
        if (callers_of(processes), last_callers) != (self.roster, self.last_callers):
            self.roster, self.last_callers = callers_of(processes), last_callers
            self.bus.publish(Topic.ROSTER)
