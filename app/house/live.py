"""The house as an event loop sees it: what is true now, and news of what concerns each listener."""

import asyncio
import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from contextvars import Context
from itertools import islice, takewhile
from typing import TypeAlias

from app.errors import Refusal, log, logging_errors
from app.house import presence
from app.house.background import Background, OneAtATime
from app.house.company import Company
from app.house.feed import CALLERS, HOUSE, parse_line
from app.house.house import AT_CONSOLE, House, HouseSnapshot
from app.house.keys.allowlist import Allowlist
from app.house.presence import Presence, Process
from app.house.solver import Solver
from app.store.errors import Damaged

Listener: TypeAlias = Callable[[str], None]

SETTINGS, ALLOWLIST, AUDIT, ROSTER = "settings", "allowlist", "audit", "roster"
COMPANY, SOLVER = "company", "solver"
"""Topics of this process alone, once it has read what changed. A new day counts as settings."""

_PRESENCE_SECONDS = 0.1
_COMPANY_SECONDS_A_CALLER = 0.02
_PATIENT_AT_ONCE, _PATIENT_SECONDS = 3, 0.3  # each redraws, so this is what idle callers cost
_TOLD_AT_ONCE, _SPREAD_SECONDS, _LONGEST_GAP = 8, 1.0, 0.03


def winners_topic(name: str) -> str:
    return f"winners/{name}"


class LiveHouse:
    def __init__(self, house: House, solver: Solver | None = None, *, keys: bool = True) -> None:
        """Refuses if the folder cannot be written or the house file is damaged.

        Where no caller has `keys`, as at a door, the allowlist is not followed.
        """
        house.folder.prepare()
        self.house = house
        self.snapshot = _starting_snapshot(house)
        self._read_allowlist = house.allowlist if keys else lambda: Allowlist((), ())
        self.allowlist = self._read_allowlist()
        self.today = house.today(self.snapshot.config)
        self.roster: list[Presence] = []
        """The callers of every process."""
        self.company = Company()
        self.solver = solver or Solver()
        self.solver.on_change = lambda: self.tell(SOLVER)
        self.background = Background()
        self.in_thread = self.background.in_thread
        self.reload = OneAtATime(self._reload)
        self.name = ""
        """Of this process, while it follows the feed."""
        self._listens_on = ""
        self._pipe = -1
        self._since = house.clock()
        self._listeners: dict[str, dict[Listener, bool]] = {}
        self._overhearing: dict[object, set[str]] = {}
        self._untold: dict[Listener, str] = {}
        self._tell_the_patient = OneAtATime(self._tell_untold)
        self._callers: dict[str, Presence] = {}
        self._announcing = False
        self._announce = OneAtATime(self._write_presence)
        self._read_roster = OneAtATime(self._reload_roster)
        self._read_company = OneAtATime(self._reload_company)
        self._company_is_due = False
        self._lifelines: dict[str, int] = {}
        self._unread = b""

    @contextmanager
    def following_the_feed(self) -> Iterator[None]:
        loop = asyncio.get_running_loop()
        with self.house.feed.listening() as (self.name, self._pipe):
            Context().run(loop.add_reader, self._pipe, self._hear)
            self._announce_soon()
            try:
                yield
            finally:
                self.name = ""
                loop.remove_reader(self._pipe)
                for process in list(self._lifelines):
                    self._let_go(process)

    async def stay_on_the_feed(self) -> None:
        """A chore. It makes again whatever of ours has been deleted from run/."""
        feed, loop = self.house.feed, asyncio.get_running_loop()
        if not await self.in_thread(feed.is_in_place, self.name, self._pipe):
            loop.remove_reader(self._pipe)
            try:
                feed.make_again(self.name, self._pipe)
            finally:
                Context().run(loop.add_reader, self._pipe, self._hear)
            log.warning("this process's pipe in run/ was deleted, and has been made again")
            self._announce_soon()
        elif not await self.in_thread(presence.is_announced, self.house, self.name):
            self._announce_soon()

    async def show_as_host(self, listens_on: str) -> None:
        """Returns once `status` would find it."""
        self._listens_on = listens_on
        with logging_errors("announcing the host"):  # the chores try again
            await self._announce()

    def subscribe(
        self, topic: str, listener: Listener, *, patient: bool = False
    ) -> Callable[[], None]:
        """Returns the way to stop listening. In a crowd, a patient listener hears late."""
        self._listeners.setdefault(topic, {})[listener] = patient

        def unsubscribe() -> None:
            listeners = self._listeners.get(topic, {})
            listeners.pop(listener, None)
            self._untold.pop(listener, None)
            if not listeners:
                self._listeners.pop(topic, None)

        return unsubscribe

    @contextmanager
    def overhearing(self) -> Iterator[set[str]]:
        """The topics that are told meanwhile, for one who is about to listen."""
        topics = self._overhearing[token := object()] = set[str]()
        try:
            yield topics
        finally:
            del self._overhearing[token]

    def show(self, caller: Presence) -> None:
        if self._callers.get(caller.id) != caller:
            self._callers[caller.id] = caller
            self._announce_soon()

    def hide(self, caller_id: str) -> None:
        if self._callers.pop(caller_id, None):
            self._announce_soon()

    def tell(self, topic: str, text: str = "") -> None:
        """A crowd is told a few at a time, so that their redraws do not hold up anyone's move."""
        for topics in self._overhearing.values():
            topics.add(topic)
        listening = self._listeners.get(topic, {}).items()
        if patient := {listener: topic for listener, is_patient in listening if is_patient}:
            if not self._untold:
                self.background.spawn(self._tell_the_patient())
            self._untold |= patient
        listeners = [listener for listener, is_patient in listening if not is_patient]
        groups = range(0, len(listeners), _TOLD_AT_ONCE)
        gap = min(_LONGEST_GAP, _SPREAD_SECONDS / max(len(groups), 1))
        for turn, first in enumerate(groups):
            group = listeners[first : first + _TOLD_AT_ONCE]
            asyncio.get_running_loop().call_later(turn * gap, self._tell, group, topic, text)

    def _tell(self, listeners: list[Listener], topic: str, text: str) -> None:
        for listener in listeners:
            if listener in self._listeners.get(topic, ()):
                with logging_errors(f"a listener to {topic}"):
                    listener(text)

    async def _tell_untold(self) -> None:
        while self._untold:
            for listener in list(islice(self._untold, _PATIENT_AT_ONCE)):
                self._tell([listener], self._untold.pop(listener), "")
            await asyncio.sleep(_PATIENT_SECONDS)

    def _hear(self) -> None:
        with suppress(BlockingIOError):
            *lines, self._unread = (self._unread + os.read(self._pipe, 2**16)).split(b"\n")
            for topic, text in map(parse_line, dict.fromkeys(lines)):
                if topic == HOUSE:
                    self.background.spawn(self.reload())
                elif topic == CALLERS:
                    self.background.spawn(self._read_roster())
                else:
                    self.tell(topic, text)

    async def _reload(self) -> None:
        try:
            new, allowlist = await self.in_thread(self._read)
        except Damaged:  # play goes on with what was last read
            return
        old, today = self.snapshot, self.house.today(new.config)
        changed = {
            SETTINGS: (old.config, self.today) != (new.config, today),
            ALLOWLIST: self.allowlist != allowlist,
            AUDIT: old.audit[-1:] != new.audit[-1:],
            **{winners_topic(name): _list(old, name) != _list(new, name) for name in new.winners},
        }
        self.snapshot, self.allowlist, self.today = new, allowlist, today
        for entry in takewhile(lambda entry: (entry,) != old.audit[-1:], reversed(new.audit)):
            if entry.who.endswith(AT_CONSOLE):  # another process, with no log of its own
                log.info("sysop: %s %s", entry.who, entry.what)
        for topic in filter(changed.get, changed):
            self.tell(topic)

    def _read(self) -> tuple[HouseSnapshot, Allowlist]:
        return self.house.snapshot(), self._read_allowlist()

    def _announce_soon(self) -> None:
        if self.name and not self._announcing:
            self._announcing = True
            self.background.spawn(self._announce())

    async def _write_presence(self) -> None:
        self._announcing = False
        process = Process(self._since, self._listens_on, list(self._callers.values()))
        await self.in_thread(presence.announce, self.house, self.name, process)
        await asyncio.sleep(_PRESENCE_SECONDS)  # what changes meanwhile goes in one write

    async def _reload_roster(self) -> None:
        processes = await self.in_thread(presence.running, self.house)
        for process in processes.keys() - self._lifelines.keys() - {self.name}:
            # A pipe's writing end wakes its reader when the process at the other end dies.
            if (lifeline := self.house.feed.reach(process)) is not None:
                self._lifelines[process] = lifeline
                asyncio.get_running_loop().add_reader(lifeline, self._mourn, process)
            else:
                del processes[process]
        if (roster := presence.callers_of(processes)) != self.roster:
            self.roster = roster
            self.tell(ROSTER)
            if not self._company_is_due:
                self._company_is_due = True
                self.background.spawn(self._read_company())

    async def _reload_company(self) -> None:
        self._company_is_due = False
        last_callers = await self.in_thread(presence.last_callers, self.house)
        if (company := Company.of(self.roster, last_callers)) != self.company:
            self.company = company
            self.tell(COMPANY)
            await asyncio.sleep(_COMPANY_SECONDS_A_CALLER * len(self._callers))

    def _mourn(self, process: str) -> None:
        self._let_go(process)
        self.background.spawn(self._read_roster())

    def _let_go(self, process: str) -> None:
        lifeline = self._lifelines.pop(process)
        asyncio.get_running_loop().remove_reader(lifeline)
        os.close(lifeline)


def _list(snapshot: HouseSnapshot, name: str) -> object:
    return snapshot.winners[name], snapshot.seasons[name]


def _starting_snapshot(house: House) -> HouseSnapshot:
    try:
        return house.snapshot()
    except Damaged as damage:
        raise Refusal(
            f"{house.folder.path / damage.name} {damage.problem} and was left as it is: "
            "mend it, bring back a backup with 'blackjack restore FILE', "
            "or move it away to start with default settings and empty lists."
        ) from None
