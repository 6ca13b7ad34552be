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


class Practised(NamedTuple):
    """How far a player has come."""

    mistakes_waiting: int
    mistakes_learned: int
    counts: Marks
    counting_level: int
    thin_decks: Marks

    @classmethod
    def of(cls, saved: Progress) -> Self:
        waiting, level = len(saved.lessons), saved.best_counting_level
        return cls(waiting, saved.learned, saved.counts, level, saved.thin_decks)


class Practice:
    def __init__(self, solver: Solver, visit: Visit) -> None:
        self._solver, self._visit = solver, visit

    async def progress(self) -> Practised:
        return Practised.of(await self._saved())

    async def mistakes(self) -> Mistakes:
        """With the first one asked."""
        quiz = Mistakes(self._solver, self._visit, await self._saved())
        if not await quiz.ask():
            raise Refusal("No mistakes are waiting. Those that you make at Nashville come here.")
        return quiz

    async def counting(self) -> Counting:
        return Counting(self._visit, (await self._saved()).best_counting_level)

    async def _saved(self) -> Progress:
        return (await graded_file(self._solver, self._visit)).progress()
