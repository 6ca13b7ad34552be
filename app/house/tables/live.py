"""Any table, as a front end plays or watches it.

A live table joins three parts. The backend has the commands, which block on the disk. The follower
runs those commands in threads, and brings news of changes that others make. The coaching adds the
solver's answers to the view as they arrive.
"""

import asyncio
import math
from collections.abc import Callable
from contextlib import ExitStack, suppress
from dataclasses import replace
from datetime import timedelta
from functools import partial
from typing import Any

from app.errors import Refusal
from app.game.cards import running_count
from app.game.tables import Move
from app.house.accounts.own_account import OwnAccount
from app.house.coach.coaching import Coaching
from app.house.coach.grading import as_graded
from app.house.coach.review import Explanation, ReviewPage, review_last_game
from app.house.coach.solver import Solver
from app.house.runtime.bus import Topic
from app.house.runtime.process import Process
from app.house.runtime.tasks import in_thread
from app.house.settings.config import Config
from app.house.tables.backend import Saved, TableBackend, Unseated
from app.house.tables.follower import Follower
from app.house.tables.shared.backend import SharedBackend
from app.house.tables.shared.chat import as_heard, run_command
from app.house.tables.shared.clocks import IDLE
from app.house.tables.solo import NO_COACH, NO_COUNT_ASKED, SoloBackend
from app.house.tables.story import story_of
from app.house.tables.view import Decide, Gone, Over, TableView, Wait

SECONDS_BEFORE_ADVICE = 0.8
_KEEP_SEAT_EVERY = timedelta(seconds=10)
_SLASHES = ("/", "\N{FULLWIDTH SOLIDUS}")


class LiveTable:
    """One caller's hold on a table: the `view` to show, and the commands to play with.

    A command returns once it is saved, and `view` then shows the result. Any other change to the
    view, such as another player's move or the coach's answer, calls `on_change`.
    """

    def __init__(
        self,
        backend: TableBackend[Saved],
        follower: Follower[Saved],
        process: Process,
        solver: Solver,
        config: Callable[[], Config],
    ) -> None:
        self.on_change: Callable[[], None] = lambda: None
        self.why_no_bets: Callable[[], str] = lambda: ""
        """A function that gives the reason to refuse a new bet, or "" while bets are taken."""
        self._backend: TableBackend[Any] = backend
        self._follower: Follower[Any] = follower
        self._process = process
        self._solver = solver
        self._config = config
        self._coaching = Coaching(solver, lambda: self.on_change())
        self._view: TableView | None = None
        self._following = ExitStack()
        self._collecting: asyncio.Task[None] | None = None
        """The task that closes the player's game, once the game has left a shared table."""
        self._delayed_advice: asyncio.Task[None] | None = None
        self._is_running_a_command = False
        self._has_left = False
        self._seat_kept_at = -math.inf

    @property
    def view(self) -> TableView:
        """Returns the saved table, with the solver's answers and only the chat that this caller
        sees.
        """
        view = self._view
        assert view is not None
        if view.coach:
            view = replace(view, coach=self._coaching.with_answers(view.coach, view.game))
        if view.story and self._coaching.tells_every_grade:
            graded = as_graded(self._backend.record, self._coaching.grader.answers())
            view = replace(view, story=story_of(graded, view.story.rounds))
        if view.chat:
            view = replace(
                view, chat=as_heard(view.chat, self._backend.visit.profile, self._config())
            )
        return view

    @property
    def is_in_round(self) -> bool:
        """Says whether the player is still here, with a bet that has yet to be settled."""
        if self._has_left:
            return False
        view = self.view
        if view.own is None:
            return False
        if self._is_running_a_command:  # The command may be a bet.
            return True
        return isinstance(view.prompt, Decide | Wait) or view.seat.bet > 0

    @property
    def where(self) -> str:
        """Returns the place that the list of who is on shows for this caller."""
        return self._backend.where

    async def sit(self) -> None:
        """Takes the player's seat, or begins to watch, and follows the table until `leave`."""
        try:
            # The table is followed first, or a takeover in the meantime would go unheard.
            self._follower.add_viewer(self._on_saved)
            self._following.callback(self._stop_following)
            await self._follower.run(self._backend.sit)
            self._update_view()
            prompt = self.view.prompt
            if isinstance(prompt, Gone):
                raise Refusal(prompt.reason)
            self._following.callback(self._process.bus.subscribe(Topic.SOLVER, self._on_solver))
        except BaseException:
            self.leave()
            raise

    def leave(self) -> None:
        """Stops following the table, without cashing out.

        A solo game stays saved. A shared seat is kept for a while, as for a dropped line.
        """
        self.on_change = lambda: None
        self._has_left = True
        self._following.close()

    async def bet(self, cents: int) -> None:
        await self._move(Move.BET, cents)

    async def move(self, move: Move, version: int) -> None:
        """Makes a move, or refuses if the table has left the version that the player saw."""
        await self._move(move, version=version)

    async def cash_out(self) -> None:
        await self._move(Move.LEAVE)

    async def say(self, typed: str) -> str:
        """Sends a line of chat, or runs /hide or /show. Returns any notice for the player."""
        if notice := await in_thread(run_command, self._backend.visit, typed, self.view):
            return notice
        text = typed[1:] if typed.startswith(_SLASHES) else typed
        if not text.strip():
            return ""
        if not isinstance(self._backend, SharedBackend):
            raise Refusal("There is no chat at this table.")
        await self._run(partial(self._backend.say, text))
        return ""

    def keep_seat(self) -> None:
        """Keeps a player who is typing in the chat from being cashed out as idle.

        A front end calls this at every key, so the table is written only now and then.
        """
        if not isinstance(self._backend, SharedBackend):
            return
        view = self._view
        house = self._backend.house
        if view is None or view.own is None or self._has_ended:
            return
        if abs(house.steady_seconds() - self._seat_kept_at) < _KEEP_SEAT_EVERY.total_seconds():
            return
        expires_at = view.seat.expires_at
        # A seat that would outlast this moment was in use too recently to need the write.
        if expires_at and expires_at < house.clock() + IDLE - _KEEP_SEAT_EVERY:
            self._seat_kept_at = house.steady_seconds()
            self._process.tasks.spawn(self._follower.run(self._backend.keep_seat))

    async def cycle_coach(self) -> None:
        """Switches the coach to its next mode: off, review, live, and off again.

        Advice waits a moment, so that a player who passes through live to off is shown none.
        """

        async def advise_after_a_moment() -> None:
            await asyncio.sleep(SECONDS_BEFORE_ADVICE)
            if self._follower.has_viewers:
                await self._follower.reload()

        if not isinstance(self._backend, SoloBackend):
            raise Refusal(NO_COACH)
        await self._run(self._backend.cycle_coach)
        if self._delayed_advice:
            self._delayed_advice.cancel()
        self._delayed_advice = self._process.tasks.spawn(advise_after_a_moment())

    async def set_coach(self, mode: str) -> None:
        await in_thread(OwnAccount(self._backend.visit).set_option, "coach", mode)
        await self._follower.reload()

    async def toggle_bots(self) -> None:
        if not isinstance(self._backend, SharedBackend):
            raise Refusal("There are no bots at this table.")
        await self._run(self._backend.toggle_bots)

    async def enter_match(self) -> None:
        """Accepts the match that is on offer, or else offers one."""
        if not isinstance(self._backend, SharedBackend):
            raise Refusal("A match is played at a shared table.")
        await self._run(self._backend.enter_match)

    async def answer_count(self, count: int | None) -> int:
        """Marks the player's answer to the drill, and returns the true running count.

        `count` is None if the player's answer was not a number.
        """
        if not isinstance(self._backend, SoloBackend):
            raise Refusal(NO_COUNT_ASKED)
        await self._run(partial(self._backend.answer_count, count))
        return running_count(self.view.cards.unseen)

    def finish_grading(self) -> None:
        """Hurries the grades that are waiting, and shows each in the story until the next move.

        This works after `leave` too.
        """
        self._coaching.is_watched = True
        self._coaching.grader.stop()
        self._coaching.grader.follow(self._backend.record, urgent=True)

    async def explain(self) -> Explanation:
        """Returns the working of the decision that the coach has just spoken of."""
        subject = self.view.to_explain
        if subject is None:
            raise Refusal("There is nothing to explain yet. Press A for live advice.")
        decision, played = subject
        return Explanation(
            decision, played, await self._solver.explained(decision.position, played)
        )

    async def review(self) -> list[ReviewPage]:
        """Returns the pages that review the game, which must be over."""
        return await review_last_game(self._solver, self._backend.visit, self._backend.kind.name)

    async def _move(self, move: Move, bet: int = 0, version: int | None = None) -> None:
        reason = self.why_no_bets()
        if reason and move is Move.BET:
            raise Refusal(reason)
        answers = self._coaching.grader.answers()
        self._coaching.is_watched = False
        await self._run(partial(self._backend.move, move, bet, version, answers))

    async def _run(self, command: Callable[[], object]) -> None:
        """Runs a backend's command. If the seat has been lost, the prompt becomes `Gone`."""
        self._is_running_a_command = True
        try:
            await self._follower.run(command)
            if self._collecting:
                await asyncio.wait([self._collecting])
        except Unseated as refusal:
            assert self._view is not None
            self._view = replace(self._view, prompt=Gone(str(refusal)))
        finally:
            self._is_running_a_command = False

    def _on_saved(self) -> None:
        before = self._view
        if before is None or self._has_ended or self._collecting:
            return
        self._update_view()
        if not self._is_running_a_command and self._view != before:
            self.on_change()

    def _update_view(self) -> None:
        """Makes the view from the follower's table, or collects a game that has left the table."""
        view = self._backend.view_of(self._follower.saved)
        if view is None:
            self._collecting = self._process.tasks.spawn(self._collect())
            return
        self._view = view
        if view.coach:
            self._coaching.follow(view.coach, view.game, self._backend.record)

    async def _collect(self) -> None:
        assert isinstance(self._backend, SharedBackend), "no other table has games to collect"
        with suppress(Refusal):  # The game is safe among the leavers, for the chores to close.
            await self._follower.run(self._backend.collect)
        self._update_view()
        if not self._is_running_a_command:
            self.on_change()

    @property
    def _has_ended(self) -> bool:
        return self._view is not None and isinstance(self._view.prompt, Over | Gone)

    def _on_solver(self, _text: str) -> None:
        """Asks the coach's questions again, since the solver has gone down or come back."""
        if self._view and self._view.coach:
            self._coaching.stop()
            self._coaching.follow(self._view.coach, self._view.game, self._backend.record)
            self.on_change()

    def _stop_following(self) -> None:
        self._follower.remove_viewer(self._on_saved)
        self._coaching.stop()
        if not isinstance(self._backend, SharedBackend):
            return
        if self._process.is_running and not self._has_ended:
            self._process.tasks.spawn(self._follower.run(self._backend.drop))
