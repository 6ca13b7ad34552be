"""One caller's way into the course. The house asks, judges and keeps the marks."""

from typing import NamedTuple, Self

from app.errors import Refusal
from app.game.grades import Marks
from app.house.accounts.visit import Visit
from app.house.coach.grader import graded_file
from app.house.coach.own_edge import OwnEdge, own_edge
from app.house.coach.solver import Solver
from app.house.learning.bet_drill import BetDrill
from app.house.learning.chart_drill import ChartDrill
from app.house.learning.counting import Counting
from app.house.learning.first_hands import FirstHands
from app.house.learning.quiz import Mistakes
from app.house.learning.steps import CourseStanding, Step, course_standing, step_that_would_help
from app.house.runtime.tasks import in_thread
from app.store.player_file import PlayerFile
from app.store.records import Progress


class Report(NamedTuple):
    """A player's edge, and how far they have come in the course."""

    standing: CourseStanding
    edge: OwnEdge | None
    """The player's edge, or None while too few of their hands count towards it."""
    edge_hands: int
    mistakes_learned: int
    counts: Marks
    thin_decks: Marks
    """The marks from a drill that is not offered. Nothing adds to them."""

    @classmethod
    def of(cls, file: PlayerFile) -> Self:
        progress = file.progress()
        hands = file.edge_hands()
        return cls(
            standing=course_standing(progress, file.rating(), len(progress.lessons)),
            edge=own_edge(hands),
            edge_hands=len(hands.bets),
            mistakes_learned=progress.learned,
            counts=progress.counts,
            thin_decks=progress.thin_decks,
        )

    @property
    def step_that_would_help(self) -> Step | None:
        return step_that_would_help(self.edge, self.standing) if self.edge else None


class Course:
    """Begins a sitting at each step, except for the thin deck's, which is `Puzzles`."""

    def __init__(self, solver: Solver, visit: Visit) -> None:
        self._solver = solver
        self._visit = visit

    @property
    def standing(self) -> CourseStanding:
        """Returns the player's standing as their file was last read."""
        visit = self._visit
        return course_standing(visit.progress, visit.rating, visit.mistakes_waiting)

    async def report(self) -> Report:
        return Report.of(await graded_file(self._solver, self._visit))

    async def first_hands(self) -> FirstHands:
        return FirstHands(self._visit, await self._saved())

    async def chart_drill(self) -> ChartDrill:
        """Begins a set of the chart's drill, with the first hand already asked."""
        drill = ChartDrill(self._solver, self._visit, await self._saved())
        await drill.ask()
        return drill

    async def counting(self) -> Counting:
        saved = await self._saved()
        return Counting(self._visit, saved.best_counting_level)

    def bet_drill(self) -> BetDrill:
        return BetDrill(self._visit)

    async def mistakes(self) -> Mistakes:
        """Begins a quiz on the player's mistakes, with the first mistake already asked."""
        file = await graded_file(self._solver, self._visit)  # Waiting grades may add mistakes.
        quiz = Mistakes(self._solver, self._visit, file.progress())
        if not await quiz.ask():
            raise Refusal("No mistakes are waiting. Those that you make at Nashville come here.")
        return quiz

    async def _saved(self) -> Progress:
        file, _ = await in_thread(self._visit.read)
        return file.progress()
