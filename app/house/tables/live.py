"""A solo table as any front end meets it: commands in, events out."""

import asyncio
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import TypeAlias

from app.errors import Refusal
from app.game.state import Result
from app.game.tables import Move
from app.game.view import View
from app.house.accounts.profile import set_option
from app.house.coach.coaching import Coaching
from app.house.coach.grading import finish_grading
from app.house.running import RunningHouse
from app.house.runtime.tasks import in_thread
from app.house.runtime.topics import Topic, player_topic
from app.house.tables.solo import Seat, TakenOver, Update

RECENT_ROUNDS = 20


@dataclass(frozen=True, slots=True)
class Changed:
    """Advice or a grade has come, or the settings have changed."""


@dataclass(frozen=True, slots=True)
class Unseated:
    refusal: Refusal


TableEvent: TypeAlias = Changed | Unseated


class SoloTable:
    """A command returns once it is saved. Whatever happens unasked goes to `listener`."""

    update: Update

    def __init__(self, live: RunningHouse, seat: Seat) -> None:
        self.kind = seat.kind
        self.listener: Callable[[TableEvent], None] = lambda _event: None
        self.coaching = Coaching(live.solver, lambda: self.listener(Changed()))
        self.recent: deque[Result] = deque(maxlen=RECENT_ROUNDS)
        """This game's last rounds, oldest first."""
        self._live, self._seat = live, seat
        self._one_command = asyncio.Lock()
        self._subscriptions: list[Callable[[], None]] = []
        self._view_to_sum_up: View | None = None

    async def sit(self) -> None:
        live, visit = self._live, self._seat.visit
        visit.at_end.add(self.get_up)
        # Listening first, or a takeover in the meantime would go unheard.
        for topic in (Topic.SETTINGS, player_topic(visit.handle or "")):
            self._subscriptions.append(live.bus.subscribe(topic, self._heard))
        try:
            async with self._one_command:
                update, rounds = await in_thread(self._seat.sit)
                self.recent.extend(rounds)
                self._follow(update)
            self._subscriptions.append(live.bus.subscribe(Topic.SOLVER, self._solver_changed))
        except Refusal:
            self.get_up()
            raise

    def get_up(self) -> None:
        """The game is kept."""
        self.listener = lambda _event: None
        self._seat.visit.at_end.discard(self.get_up)
        self.coaching.stop()
        while self._subscriptions:
            self._subscriptions.pop()()

    async def move(self, move: Move, bet: int = 0, *, at_once: bool = False) -> Update:
        async with self._one_command:
            answers = self.coaching.grader.answers()
            update = await in_thread(self._seat.move, move, bet, answers, at_once=at_once)
            if update.view.last_result and update.view.hands_played > self.update.view.hands_played:
                self.recent.append(update.view.last_result)
            return self._follow(update)

    async def cycle_coach(self) -> str:
        live = self._live
        # Live comes last, since even passing through it marks the game as coached.
        modes = ["off", "review", "live"] if live.config.live_coach else ["off", "review"]
        after = modes.index(self.update.coach) if self.update.coach in modes else 0
        async with self._one_command:
            await in_thread(set_option, self._seat.visit, "coach", modes[(after + 1) % len(modes)])
            return self._follow(await in_thread(self._seat.reload)).coach

    async def answer_count(self, count: int | None) -> int:
        """Returns the true running count."""
        async with self._one_command:
            update, truth = await in_thread(self._seat.answer_count, count)
            self._follow(update)
            return truth

    def finish_grading(self) -> None:
        """Has the journal brought up to date, which is then announced as a change."""
        self._view_to_sum_up = self.update.view
        self._live.tasks.spawn(self._finish_grading(self.update))

    async def _finish_grading(self, update: Update) -> None:
        record = await finish_grading(self._live.solver, self._seat.visit, update.record)
        if self.update.view == update.view:
            self.update = replace(self.update, record=replace(record, game=None))
            self.listener(Changed())

    def _follow(self, update: Update) -> Update:
        self.update = update
        self.coaching.follow(update)
        return update

    def _solver_changed(self, _text: str) -> None:
        self.coaching.stop()
        self.coaching.follow(self.update)
        if self._view_to_sum_up == self.update.view:
            self.finish_grading()
        self.listener(Changed())

    def _heard(self, sender: str) -> None:
        if sender != self._seat.visit.id:
            self._live.tasks.spawn(self._reload())

    async def _reload(self) -> None:
        """The file says who has the seat: of two who sit down at once, one keeps it."""
        async with self._one_command:
            if not self._subscriptions or self.update.closing:
                return
            try:
                self._follow(await in_thread(self._seat.reload))
            except TakenOver as refusal:
                self.listener(Unseated(refusal))
            except Refusal:
                return  # the next command will meet it, and say so
            else:
                self.listener(Changed())
