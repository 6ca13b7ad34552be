"""Practice: the house asks, judges and scores. No money is at stake."""

from typing import NamedTuple, Self

from app.errors import Refusal
from app.game.grades import Marks
from app.house.accounts.visit import Visit
from app.house.coach.counting import Counting
from app.house.coach.grader import graded_file
from app.house.coach.quiz import Mistakes
from app.house.coach.solver import Solver
from app.store.records import Progress


class PracticeSummary(NamedTuple):
    """How far a player has come in each of Practice's courses."""

    mistakes_waiting: int
    mistakes_learned: int
    counts: Marks
    counting_level: int
    """The highest level of counting that the player has passed, or 0."""
    thin_decks: Marks
    """The marks from a course that is not offered. Nothing adds to them."""

    @classmethod
    def of(cls, saved: Progress) -> Self:
        return cls(
            mistakes_waiting=len(saved.lessons),
            mistakes_learned=saved.learned,
            counts=saved.counts,
            counting_level=saved.best_counting_level,
            thin_decks=saved.thin_decks,
        )


class Practice:
    """One caller's way into the courses: their own mistakes, and counting."""

    def __init__(self, solver: Solver, visit: Visit) -> None:
        self._solver = solver
        self._visit = visit

    async def progress(self) -> PracticeSummary:
        return PracticeSummary.of(await self._saved())

    async def mistakes(self) -> Mistakes:
        """Begins a quiz on the player's mistakes, with the first mistake already asked."""
        quiz = Mistakes(self._solver, self._visit, await self._saved())
        if not await quiz.ask():
            raise Refusal("No mistakes are waiting. Those that you make at Nashville come here.")
        return quiz

    async def counting(self) -> Counting:
        saved = await self._saved()
        return Counting(self._visit, saved.best_counting_level)

    async def _saved(self) -> Progress:
        """Reads the player's progress, after grading any moves that may add mistakes to it."""
        file = await graded_file(self._solver, self._visit)
        return file.progress()
