"""The shared tables as one process follows them.

However many of its callers are at a table, a process has one follower for that table. So each
change is read once, and each table needs one timer.
"""

import asyncio
from contextvars import Context
from dataclasses import replace
from datetime import datetime
from functools import partial
from itertools import count
from typing import NamedTuple

from app.house.coach.grader import answers_for
from app.house.coach.solver import Solver
from app.house.house import House
from app.house.kinds import SHARED
from app.house.runtime.bus import Topic, table_topic
from app.house.runtime.process import Process
from app.house.runtime.tasks import OneAtATime, in_thread
from app.house.tables.follower import Follower
from app.house.tables.shared.ledger import Ledger
from app.house.tables.shared.state import SharedState
from app.house.tables.view import TableView
from app.store.records import TableRecord
from app.store.table_file import table_numbers

_TIMER_SLACK = 0.002
"""Extra seconds for a timer, since uvloop rounds it and an early timer would find nothing due."""


def watching(number: int) -> str:
    """Returns the place that the list of who is on shows for a watcher of this table."""
    return f"watching {number}"


class Lobby(NamedTuple):
    """The shared tables that a caller can choose among, to sit at or to watch."""

    tables: tuple[TableView, ...]
    """The tables where somebody sits, as a watcher would see them."""
    own: int | None
    """The number of the table where the player has a seat."""
    unused: int
    """The number that a new table would have."""

    @property
    def fullest(self) -> int:
        """Returns the number of the fullest table with a free seat, or else of a new table."""
        free = [view for view in self.tables if view.has_room]
        return max(free, key=lambda view: len(view.seated)).number if free else self.unused


class SharedFollower(Follower[SharedState | None]):
    """The follower of a shared table, which also keeps the table's time and counts its watchers.

    `saved` is None for a table that has closed.
    """

    def __init__(self, process: Process, ledger: Ledger, solver: Solver, number: int) -> None:
        super().__init__(process, partial(ledger.look, number), [table_topic(number)], process.name)
        self.number = number
        self.saved = None
        self.due: datetime | None = None
        """When the table next needs tending."""
        self._ledger = ledger
        self._solver = solver
        self._grade_the_match = OneAtATime(self._grade_last_moves)
        self._timer: asyncio.TimerHandle | None = None

    async def tend(self) -> None:
        """Acts on the table's clocks, and closes its abandoned games.

        If acting on the clocks fails, the table stays due, and the chores try again.
        """
        self.due = self._ledger.house.clock()
        await self.run(partial(self._ledger.tend, self.number))
        if self.saved and self.saved.leavers:
            await self.run(partial(self._ledger.close_abandoned, self.number))

    def _subscribe(self) -> None:
        super()._subscribe()
        self._subscriptions.callback(self._process.bus.subscribe(Topic.ROSTER, self._on_roster))
        self._subscriptions.callback(self._process.bus.subscribe(Topic.SOLVER, self._on_solver))

    def _keep(self, saved: SharedState | None) -> None:
        self._set_timer(saved.due if saved else None)
        if saved:
            saved = replace(saved, view=replace(saved.view, watchers=self._watchers()))
        super()._keep(saved)
        self._grade_the_match_soon()

    def _on_solver(self, _text: str) -> None:
        self._grade_the_match_soon()

    def _grade_the_match_soon(self) -> None:
        if self.saved and self.saved.ungraded and self._process.is_running:
            self._process.tasks.spawn(self._grade_the_match())

    async def _grade_last_moves(self) -> None:
        """Grades a match's latest moves, since their players may not move again for a while."""
        waiting = TableRecord(SHARED.name, choices=self.saved.ungraded if self.saved else [])
        answers = await answers_for(self._solver, waiting)
        if answers and answers.advice:
            await self.run(partial(self._ledger.grade_match, self.number, answers.advice))

    def _watchers(self) -> int:
        where = watching(self.number)
        return sum(1 for each in self._process.roster if each.where == where and not each.hidden)

    def _on_roster(self, _text: str) -> None:
        if self.saved and self.saved.view.watchers != self._watchers():
            self._keep(self.saved)

    def _set_timer(self, due: datetime | None) -> None:
        if self._timer:
            self._timer.cancel()
        self.due = due
        if due is None:
            return
        seconds = (due - self._ledger.house.clock()).total_seconds()
        # What is already overdue is left to the chores, so that a failure cannot spin.
        if seconds > 0:
            loop = asyncio.get_running_loop()
            self._timer = loop.call_later(seconds + _TIMER_SLACK, self._on_timer, context=Context())

    def _on_timer(self) -> None:
        if self._process.is_running:
            self._process.tasks.spawn(self.tend())


class Room:
    """All the shared tables in one process: their ledger, their followers and the lobby."""

    def __init__(self, house: House, process: Process, solver: Solver) -> None:
        self.ledger = Ledger(house, process.name)
        self._house = house
        self._process = process
        self._solver = solver
        self._survey = OneAtATime(self._read_tables)
        self._surveyed: dict[int, SharedState | None] = {}
        self._followers: dict[int, SharedFollower] = {}
        self._living: set[str] | None = None
        """The processes that were alive at the last chore, or None before the first chore."""

    async def lobby(self, claim: str = "") -> Lobby:
        """Reads every table. `claim` is the player's claim to a seat, if they have a claim."""
        await self._survey()
        states = [state for state in self._surveyed.values() if state and state.view.seated]
        damaged = {number for number, state in self._surveyed.items() if state is None}
        used = damaged | {state.view.number for state in states}
        own = (state.view.number for state in states if state.place_of(claim) is not None)
        unused = next(number for number in count(1) if number not in used)
        return Lobby(tuple(state.view for state in states), next(own, None), unused)

    def follower(self, number: int) -> SharedFollower:
        if number not in self._followers:
            self._followers[number] = SharedFollower(
                self._process, self.ledger, self._solver, number
            )
        return self._followers[number]

    async def tend_tables(self) -> None:
        """Tends the tables that are overdue or in trouble. This chore reads no other table."""
        troubled = await in_thread(self._perhaps_in_trouble)
        now = self._house.clock()
        numbers = {each.number for each in self._followers.values() if each.due and each.due <= now}
        numbers.update(troubled)
        if numbers:
            tasks = [self._process.tasks.spawn(self.follower(number).tend()) for number in numbers]
            await asyncio.wait(tasks)

    def _perhaps_in_trouble(self) -> list[int]:
        """Returns every table if a process has ended, and otherwise the stalled tables."""
        self.ledger.read_the_clock()
        before = self._living
        self._living = set(self._house.feed.living())
        numbers = list(self.ledger.stalled.copy())  # Other threads change the set.
        if before is None or not before.issubset(self._living):
            numbers += table_numbers(self._house.folder)
        return numbers

    async def _read_tables(self) -> None:
        self._surveyed = await in_thread(self.ledger.survey)
