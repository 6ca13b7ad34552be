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
from app.house.runtime.feed import PIPE_READ_BYTES, Feed, new_process_name, parse_line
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
    """This process's link to the other processes on its data folder.

    It passes what comes on the feed to the bus, and keeps the roster of everyone who is on.
    """

    def __init__(self, feed: Feed, since: datetime) -> None:
        self.name = new_process_name()
        self.is_running = False
        self.bus = Bus()
        self.tasks = Tasks()
        self.roster: list[Presence] = []
        self.records: dict[str, ProcessRecord] = {}
        self.last_callers: list[str] = []
        self._feed = feed
        self._since = since
        self._host = ""
        self._listens_on = ""
        self._last_write_failed = False
        self._callers: dict[str, Presence] = {}
        self._pipe = -1
        self._partial_line = b""
        self._announce = OneAtATime(self._write_presence)
        self._reload_roster = OneAtATime(self._read_roster)
        self.bus.subscribe(Topic.CALLERS, lambda _: self.tasks.spawn(self._reload_roster()))

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        """Listens on the feed, and on leaving cancels the background tasks."""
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
        """Drops from the roster any process that was killed, and so said nothing as it went.

        This is a chore, because such a process must be looked for: on macOS, a pipe's writer gets
        no event when its reader dies.
        """
        if peers := self.records.keys() - {self.name}:
            living = await in_thread(self._feed.living)
            if not peers.issubset(living):
                await self._reload_roster()

    async def restore_files(self) -> None:
        """Remakes this process's files in run/ that were deleted or not written. It is a chore."""
        loop = asyncio.get_running_loop()
        pipe = os.fstat(self._pipe)  # not in the thread, by when the pipe may have been closed
        if not await in_thread(self._feed.is_in_place, self.name, pipe):
            loop.remove_reader(self._pipe)
            try:
                self._feed.remake_pipe(self.name, self._pipe)
            finally:
                Context().run(loop.add_reader, self._pipe, self._read_pipe)
            log.warning("this process's pipe in run/ was deleted, and has been made again")
            self._announce_soon()
        elif self._last_write_failed or not await self._has_record():
            self._announce_soon()

    async def show_as_worker(self, host: str, listens_on: str) -> None:
        """Records this process as a host's worker, and returns once `status` would find it."""
        self._host = host
        self._listens_on = listens_on
        with logging_errors("announcing the host"):  # the chores try again
            await self._announce()

    def list_caller(self, caller: Presence) -> None:
        """Puts a caller on the list of who is on, or updates their entry."""
        if self._callers.get(caller.id) != caller:
            self._callers[caller.id] = caller
            self._announce_soon()

    def unlist_caller(self, caller_id: str) -> None:
        """Takes a caller off the list of who is on."""
        if self._callers.pop(caller_id, None):
            self._announce_soon()

    async def _has_record(self) -> bool:
        return await in_thread(has_process_record, self._feed, self.name)

    def _read_pipe(self) -> None:
        with suppress(BlockingIOError):
            received = self._partial_line + os.read(self._pipe, PIPE_READ_BYTES)
            *lines, self._partial_line = received.split(b"\n")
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
        roster = callers_of(processes)
        if roster != self.roster or last_callers != self.last_callers:
            self.roster = roster
            self.last_callers = last_callers
            self.bus.publish(Topic.ROSTER)
