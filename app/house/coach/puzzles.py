"""Rated puzzles. The one that is asked stays in the player's file until it is answered."""

import asyncio
import secrets
from collections.abc import Awaitable, Callable

from app.game.grades import Decision, Marks
from app.game.money import DOLLAR
from app.house.accounts.visit import Visit
from app.house.coach.grading import add_lessons
from app.house.coach.quiz import Quiz
from app.house.coach.solver import Solver
from app.house.runtime.bus import player_topic
from app.house.runtime.tasks import in_thread
from app.ladder import ANSWERS_TO_RANK
from app.odds.lessons import Puzzle
from app.odds.levels import LEVELS, level_for, rating_change
from app.store.grades import Lesson
from app.store.ladder_file import ladder_marker_name
from app.store.records import OpenPuzzle, Rating

PUZZLE_BET = 100 * DOLLAR
"""Nothing is staked. It only puts the moves' values in dollars."""
PUZZLE_LEVELS = len(LEVELS)
CURVE_POINTS = 100


class Puzzles(Quiz):
    """One a call, so that coming and going never has more than one puzzle being made."""

    level: int
    """Of the puzzle that is asked, from 1."""
    change: int | None = None
    """What the answer did to the rating. None if another call had answered first."""

    def __init__(
        self, solver: Solver, visit: Visit, on_rated: Callable[[], Awaitable[None]]
    ) -> None:
        super().__init__(solver, visit)
        self._on_rated = on_rated
        self._coming: tuple[int, asyncio.Future[Puzzle]] | None = None

    @property
    def curve(self) -> list[int]:
        return self._visit.rating.curve

    async def begin(self) -> "Puzzles":
        """A new sitting, with its first puzzle asked."""
        self.marks = Marks()
        await self.ask()
        return self

    async def _next(self) -> Decision:
        rating = await in_thread(self._read)
        if (asked := rating.asked) is None:
            level, making = self._make(rating)
            self._coming = None
            asked = await in_thread(self._keep, await making, level)
        self._make(rating)  # while the player thinks
        self.level = asked.level + 1
        return asked.decision

    def _make(self, rating: Rating) -> tuple[int, asyncio.Future[Puzzle]]:
        """One that was begun an answer ago will do, unless it has failed."""
        level = level_for(rating.points)
        if self._coming:
            made_for, making = self._coming
            failed = making.done() and (making.cancelled() or making.exception())
            if abs(made_for - level) <= 1 and not failed:
                return self._coming
        self._coming = level, self._solver.rated_puzzle(secrets.randbits(64), level)
        return self._coming

    def _read(self) -> Rating:
        visit = self._visit
        visit.check_may_play(visit.read()[1], visit.house.snapshot().config)
        visit.refresh()
        return visit.rating

    def _keep(self, puzzle: Puzzle, level: int) -> OpenPuzzle:
        """If another call has just been given one, this call gets that."""
        terms, unseen = LEVELS[level], " ".join(puzzle.unseen)
        points = terms.chart_right if puzzle.best is puzzle.chart_move else terms.chart_wrong
        with self._visit.edit() as (file, _):
            if (rating := file.rating()).asked is None:
                decision = Decision(
                    rating.answered + 1, PUZZLE_BET, puzzle.position, puzzle.hand, puzzle.up, unseen
                )
                rating.asked = OpenPuzzle(decision, level, points)
                file.put_rating(rating)
        return rating.asked

    async def _save(self, right: bool) -> str:
        self.change = await in_thread(self._rate, right)
        await self._on_rated()
        if self.change is None:
            return "You answered this one on another call, and it counts once."
        return "" if right else "It will come back in Mistakes."

    def _rate(self, right: bool) -> int | None:
        visit, change = self._visit, None
        with visit.edit() as (file, account):
            visit.check_may_play(account, visit.house.snapshot().config)
            rating = file.rating()
            if rating.asked and rating.asked.decision == self.decision:
                change = rating_change(rating.points, rating.asked.points, right, rating.answered)
                _add_answer(rating, change, right)
                file.put_rating(rating)
                if not right:
                    add_lessons(file, [Lesson(self.decision)])
                if rating.answered >= ANSWERS_TO_RANK and not visit.guest:
                    visit.house.folder.write(ladder_marker_name(account.handle), b"")
        visit.refresh()
        if not visit.guest:
            visit.house.feed.publish(player_topic(account.handle), visit.id)
        return change


def _add_answer(rating: Rating, change: int, right: bool) -> None:
    rating.curve = [*rating.curve, rating.points + change][-CURVE_POINTS:]
    rating.marks, rating.asked = rating.marks.plus(right), None
    rating.streak = rating.streak + 1 if right else 0
    rating.best_streak = max(rating.best_streak, rating.streak)
