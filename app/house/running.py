"""A house that is open in this process, with its feed, solver, shared tables and chores.

The event loop must not wait for the disk, so the running house keeps copies of the settings, the
lists and the ladder in memory. When the feed tells of a change, the house reads the files again in
a thread, and tells the bus which parts differ. Chores on a timer catch what the feed cannot tell.
"""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import AbstractAsyncContextManager, AsyncExitStack, suppress
from functools import partial
from typing import Self

from app.errors import Refusal, log, logging_errors
from app.house.coach.solver import Solver
from app.house.house import AT_CONSOLE, House, HouseSnapshot
from app.house.identity.allowlist import Allowlist
from app.house.identity.caller import Caller
from app.house.lists.closing import list_waiting_scores
from app.house.lists.company import Company
from app.house.lists.contest import empty_contest, read_contest
from app.house.lists.days import forget_old_days
from app.house.lists.ladder import update_waiting_rungs
from app.house.lists.rankings import complete_old_rankings
from app.house.lists.scoring import rank_waiting_deals
from app.house.lists.seasons import turn_seasons
from app.house.lists.wrong_clock import watch_clock
from app.house.runtime.bus import Topic
from app.house.runtime.limits import MinuteLimit, Places
from app.house.runtime.process import Process
from app.house.runtime.tasks import OneAtATime, in_thread
from app.house.settings.config import Config
from app.house.tables.shared.room import Room
from app.store.errors import Damaged, Forbidden
from app.store.ladder_file import Ladder
from app.throttle import address_group

CHORE_SECONDS = 1.5
_DISK_CHORES: tuple[Callable[[House], object], ...] = (
    watch_clock,
    list_waiting_scores,
    update_waiting_rungs,
    turn_seasons,
    forget_old_days,
)


class RunningHouse:
    """The open house that all of a process's sessions share. Open it with `async with`."""

    def __init__(self, house: House, solver: Solver | None = None) -> None:
        """Refuses if the folder cannot be written or the house file is damaged."""
        house.folder.prepare()
        self.house = house
        self.snapshot = _starting_snapshot(house)
        self.allowlist = house.allowlist()
        self.today = house.today(self.snapshot.config)
        self.contest = empty_contest(self.today)
        self.company = Company()
        self.ladder = Ladder()
        self.process = Process(house.feed, house.clock())
        self.bus = self.process.bus
        self.tasks = self.process.tasks
        self.places = Places(house.feed, self.process)
        self.calls = MinuteLimit(Topic.CALL, house.feed, self.process, house.clock)
        self.commands = MinuteLimit(Topic.COMMAND, house.feed, self.process, house.clock)
        self.solver = solver or Solver()
        self.solver.on_change = partial(self.bus.publish, Topic.SOLVER)
        self.room = Room(house, self.process, self.solver)
        self.reload = OneAtATime(self._reload)
        """Awaiting `reload()` reads the house's files again, and tells the bus what changed."""
        self.bus.subscribe(Topic.HOUSE, lambda _: self.tasks.spawn(self.reload()))
        self.reload_contest = OneAtATime(self._reload_contest)
        """Awaiting `reload_contest()` reads the Daily Deal's rankings again."""
        for topic in (Topic.RANKING, Topic.SETTINGS):
            self.bus.subscribe(topic, lambda _: self.tasks.spawn(self.reload_contest()))
        self.bus.subscribe(Topic.ROSTER, self._update_company)

    @property
    def config(self) -> Config:
        return self.snapshot.config

    def place_for(self, caller: Caller) -> AbstractAsyncContextManager[None]:
        """Holds a place in the house for a caller, or refuses. No limit applies to a sysop."""
        address = address_group(caller.address)
        if caller.is_sysop_by(self.allowlist):
            return self.places.taken(address, 0, 0)
        return self.places.taken(address, self.config.max_connections, self.config.per_address)

    async def __aenter__(self) -> Self:
        async with AsyncExitStack() as opened:
            opened.enter_context(self.house.folder.in_use())
            opened.callback(self.solver.close)
            await opened.enter_async_context(self.process.running())
            await self._do_chores()
            await self.reload_contest()
            # This reads every day's file, which no caller's first screen should wait for.
            self.tasks.spawn(in_thread(complete_old_rankings, self.house))
            self.tasks.spawn(_repeat(self._do_chores))
            # This chore runs apart from the others, since it waits for the solver.
            self.tasks.spawn(_repeat(partial(rank_waiting_deals, self.house, self.solver)))
            self._opened = opened.pop_all()
        return self

    async def __aexit__(self, *_error: object) -> None:
        await self._opened.aclose()

    async def _do_chores(self) -> None:
        """Sees to what the feed cannot tell: midnight, an edit by hand, a killed process's work."""
        chores: tuple[Callable[[], Awaitable[None]], ...] = (
            self.process.restore_files,
            self.process.forget_the_dead,
            self.places.record,
            partial(in_thread, self._do_disk_chores),
            self.reload,
            self._see_if_last_week_has_closed,
            self.room.tend_tables,
        )
        for chore in chores:
            with logging_errors("a chore"):
                await chore()

    def _do_disk_chores(self) -> None:
        for chore in _DISK_CHORES:
            with logging_errors("a chore"):
                chore(self.house)

    async def _reload(self) -> None:
        try:
            new, allowlist, ladder = await in_thread(self._read)
        except Damaged:  # Play goes on with what was last read.
            return
        old = self.snapshot
        today = self.house.today(new.config)
        changed = {
            Topic.SETTINGS: (old.config, self.today) != (new.config, today),
            Topic.ALLOWLIST: self.allowlist != allowlist,
            Topic.AUDIT: old.audit[-1:] != new.audit[-1:],
            Topic.WINNERS: (old.winners, old.seasons) != (new.winners, new.seasons),
            Topic.LADDER: self.ladder is not ladder,
        }
        self.ladder = ladder
        self.snapshot = new
        self.allowlist = allowlist
        self.today = today
        _log_console_actions(old, new)
        for topic, has_changed in changed.items():
            if has_changed:
                self.bus.publish(topic)

    def _read(self) -> tuple[HouseSnapshot, Allowlist, Ladder]:
        ladder = self.ladder
        with suppress(Damaged):  # A damaged ladder must not keep the settings from being read.
            ladder = self.house.ladder()
        return self.house.snapshot(), self.house.allowlist(), ladder

    async def _reload_contest(self) -> None:
        with suppress(Damaged):  # The house's own file is damaged, and play goes on.
            contest = await in_thread(read_contest, self.house)
            if contest != self.contest:
                self.contest = contest
                self.bus.publish(Topic.COMPANY)

    async def _see_if_last_week_has_closed(self) -> None:
        """Looks again while last week is open, since its Sunday closes only after midnight."""
        if not self.contest.last_week.closed:
            await self.reload_contest()

    def _update_company(self, _text: str) -> None:
        company = Company.of(self.process.roster, self.process.last_callers)
        if company.alone != self.company.alone:
            self.bus.publish(Topic.INVITATION)
        if company != self.company:
            self.company = company
            self.bus.publish(Topic.COMPANY)


def _log_console_actions(old: HouseSnapshot, new: HouseSnapshot) -> None:
    """Logs the new audit entries from the console, whose process has no log of its own."""
    last_seen = old.audit[-1] if old.audit else None
    for entry in reversed(new.audit):
        if entry == last_seen:
            break
        if entry.who.endswith(AT_CONSOLE):
            log.info("sysop: %s %s", entry.who, entry.what)


async def _repeat(chore: Callable[[], Awaitable[None]]) -> None:
    while True:
        await asyncio.sleep(CHORE_SECONDS)
        with logging_errors("a chore"):
            await chore()


def _starting_snapshot(house: House) -> HouseSnapshot:
    """Reads the house file, or refuses with advice on how to put the file right."""
    try:
        return house.snapshot()
    except Forbidden as closed:
        raise Refusal(
            f"{house.folder.path / closed.name} {closed.problem}. "
            "Run this as the file's owner, or share the folder as docs/doors.md says."
        ) from None
    except Damaged as damage:
        raise Refusal(
            f"{house.folder.path / damage.name} {damage.problem} and was left as it is: "
            "mend it, bring back a backup with 'blackjack restore FILE', "
            "or move it away to start with default settings and empty lists."
        ) from None
