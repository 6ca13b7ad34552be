"""Rated puzzles: decisions in a thin deck, whose answers move the player's rating.

The puzzle that is asked stays in the player's file until it is answered. So leaving does not skip
a puzzle, and two calls of one player see the same puzzle. A puzzle is slow to make, so the solver
makes the next while the player thinks.
"""

import asyncio
from collections.abc import Awaitable, Callable
from itertools import pairwise
from typing import NamedTuple

from app.game.grades import EXAMPLE_BET, Decision, Grade, Marks
from app.house.accounts.visit import Visit
from app.house.coach.lessons import add_lessons
from app.house.coach.solver import Solver
from app.house.learning.quiz import SET_LENGTH, Quiz
from app.house.runtime.bus import player_topic
from app.house.runtime.tasks import in_thread
from app.ladder import ANSWERS_TO_RANK
from app.odds.levels import LEVELS, level_for, rating_change
from app.odds.puzzle import Puzzle
from app.store.grades import Lesson
from app.store.ladder_file import ladder_marker_name
from app.store.records import OpenPuzzle, Rating

PUZZLE_LEVELS = len(LEVELS)
CURVE_POINTS = 100
"""How many of a player's latest ratings are kept."""
_SHORTEST_RECORD = 3


class _Order(NamedTuple):
    """A puzzle that the solver has been asked to make."""

    level: int
    """The index in `LEVELS` of the puzzle's level."""
    puzzle: asyncio.Future[Puzzle]

    @property
    def has_failed(self) -> bool:
        if not self.puzzle.done():
            return False
        return self.puzzle.cancelled() or self.puzzle.exception() is not None


class PuzzleSet(NamedTuple):
    """How a player did in one set of puzzles, or has done in it so far."""

    solved: tuple[bool, ...]
    """Whether each puzzle was solved, in order."""
    rating_before: int
    rating_after: int


class Milestones(NamedTuple):
    """What one answer achieved, besides its points."""

    new_level: int = 0
    """The level that the rating has reached, if no kept rating had, counted from 1. Or else 0."""
    record_streak: int = 0
    """The streak, if it is the player's longest and long enough to speak of, or 0."""
    got_ranked: bool = False
    finished_set: PuzzleSet | None = None


class Puzzles(Quiz):
    """The endless quiz of rated puzzles.

    A call keeps one `Puzzles` for all of its sittings. So however often the caller comes and goes,
    the solver is making at most one puzzle for them.
    """

    level: int
    """The level of the puzzle that is asked, counted from 1."""
    change: int | None = None
    """What the answer did to the rating. It is None if another call had answered first."""
    milestones = Milestones()

    def __init__(
        self, solver: Solver, visit: Visit, on_rated: Callable[[], Awaitable[None]]
    ) -> None:
        super().__init__(solver, visit)
        self._on_rated = on_rated
        self._order: _Order | None = None

    @property
    def curve(self) -> list[int]:
        """Returns the player's latest ratings, oldest first."""
        return self._visit.rating.curve

    @property
    def set_so_far(self) -> PuzzleSet:
        """Returns the answers so far in the set that the asked puzzle belongs to."""
        rating = self._visit.rating
        before_the_set = (self.decision.hand_number - 1) // SET_LENGTH * SET_LENGTH
        return _latest(rating, min(rating.answered - before_the_set, SET_LENGTH))

    async def begin(self) -> "Puzzles":
        """Begins a new sitting, and asks its first puzzle."""
        self.marks = Marks()
        await self.ask()
        return self

    async def _next(self) -> Decision:
        rating = await in_thread(self._read_rating)
        asked = rating.asked
        if asked is None:
            order = self._order_puzzle(rating)
            self._order = None
            asked = await in_thread(self._store_as_asked, await order.puzzle, order.level)
        self._order_puzzle(rating)  # The next puzzle is made while the player thinks.
        self.level = asked.level + 1
        self.milestones = Milestones()
        return asked.decision

    def _order_puzzle(self, rating: Rating) -> _Order:
        """Asks the solver for a puzzle that suits the rating, unless the last order will do.

        An order that was placed before the latest answer will do if it is at most one level off.
        """
        level = level_for(rating.points)
        if self._order and not self._order.has_failed and abs(self._order.level - level) <= 1:
            return self._order
        seed = self._visit.house.dice.getrandbits(64)
        self._order = _Order(level, self._solver.rated_puzzle(seed, level))
        return self._order

    def _read_rating(self) -> Rating:
        """Reads the rating from the player's file, and refuses a player who may not play."""
        visit = self._visit
        _, account = visit.read()
        visit.check_may_play(account, visit.house.snapshot().config)
        visit.refresh()
        return visit.rating

    def _store_as_asked(self, puzzle: Puzzle, level: int) -> OpenPuzzle:
        """Saves the puzzle in the player's file, and returns the puzzle that is open there.

        If another call has just been given a puzzle, this call gets that puzzle too.
        """
        chart_is_right = puzzle.best is puzzle.chart_move
        points = LEVELS[level].chart_right if chart_is_right else LEVELS[level].chart_wrong
        with self._visit.edit() as (file, _):
            rating = file.rating()
            if rating.asked is None:
                decision = Decision(
                    hand_number=rating.answered + 1,
                    bet=EXAMPLE_BET,
                    position=puzzle.position,
                    cards=puzzle.hand,
                    up=puzzle.up,
                    unseen=" ".join(puzzle.unseen),
                )
                rating.asked = OpenPuzzle(decision, level, points)
                file.put_rating(rating)
        return rating.asked

    async def _save(self, grade: Grade) -> str:
        self.change = await in_thread(self._rate, grade)
        await self._on_rated()
        if self.change is None:
            return "You answered this one on another call, and it counts once."
        return "This puzzle will come back in Mistakes." if grade.mistake else ""

    def _rate(self, grade: Grade) -> int | None:
        """Saves the answer and returns the rating's change, or None if the puzzle is not open."""
        visit = self._visit
        right = grade.mistake is None
        change = None
        with visit.edit() as (file, account):
            visit.check_may_play(account, visit.house.snapshot().config)
            rating = file.rating()
            if rating.asked and rating.asked.decision == self.decision:
                change = rating_change(rating.points, rating.asked.points, right, rating.answered)
                self.milestones = _add_answer(rating, change, right)
                file.put_rating(rating)
                if not right:
                    miss = Lesson(self.decision, move=grade.chosen, cost_cents=grade.cost_cents)
                    add_lessons(file, [miss])
                if rating.answered >= ANSWERS_TO_RANK and not visit.guest:
                    # The marker says that the ladder is behind: see `lists/ladder.py`.
                    visit.house.folder.write(ladder_marker_name(account.handle), b"")
        visit.refresh()
        if not visit.guest:
            visit.house.feed.publish(player_topic(account.handle), visit.id)
        return change


def _add_answer(rating: Rating, change: int, right: bool) -> Milestones:
    level_before = level_for(max(rating.curve))
    record_before = rating.best_streak
    rating.asked = None
    rating.curve = [*rating.curve, rating.points + change][-CURVE_POINTS:]
    rating.marks = rating.marks.plus(right)
    rating.streak = rating.streak + 1 if right else 0
    rating.best_streak = max(rating.best_streak, rating.streak)
    finished_set = None
    if rating.answered % SET_LENGTH == 0:
        finished_set = _latest(rating, SET_LENGTH)
        rating.best_set = max(rating.best_set, finished_set.solved.count(True))
    level = level_for(rating.points)
    is_record = rating.streak > record_before and rating.streak >= _SHORTEST_RECORD
    return Milestones(
        new_level=level + 1 if level > level_before else 0,
        record_streak=rating.streak if is_record else 0,
        got_ranked=rating.answered == ANSWERS_TO_RANK,
        finished_set=finished_set,
    )


def _latest(rating: Rating, answers: int) -> PuzzleSet:
    """Reads the latest answers from the curve, which a right answer always raises."""
    points = rating.curve[-answers - 1 :]
    solved = tuple(later > earlier for earlier, later in pairwise(points))
    return PuzzleSet(solved, points[0], points[-1])
