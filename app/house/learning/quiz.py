"""Questions about decisions: what every quiz does, and the quiz on a player's own mistakes.

Each command waits for its own answer from the solver, so a caller never has two questions there.
"""

from collections import deque
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from app.errors import Refusal
from app.game.grades import Decision, Grade, Marks
from app.game.tables import Move
from app.house.accounts.visit import Visit
from app.house.coach.grading import grade_of
from app.house.coach.lessons import costliest
from app.house.coach.solver import Solver
from app.house.runtime.tasks import in_thread
from app.odds.advice import Advice
from app.store.grades import Lesson
from app.store.records import Progress

TIMES_TO_LEARN = 2
"""A mistake is learned after this many right answers in a row."""
SET_LENGTH = 10
"""The number of questions in one set of the chart's drill, of bets or of puzzles."""


def save_progress(visit: Visit, change: Callable[[Progress], None]) -> Progress:
    """Applies a change to the progress in the player's file, and returns the new progress."""
    with visit.edit() as (file, _):
        progress = file.progress()
        change(progress)
        file.put_progress(progress)
    visit.refresh()
    return progress


@dataclass(frozen=True, slots=True)
class Judgement:
    """The verdict on the move that a player gave as their answer."""

    grade: Grade
    advice: Advice
    remark: str
    """What the player is told besides, such as whether the decision will come back."""


class Quiz:
    """A series of decisions, each of which takes one answer.

    A subclass supplies the decisions in `_next`, and records the answers in `_save`.
    """

    decision: Decision

    def __init__(self, solver: Solver, visit: Visit) -> None:
        self._solver = solver
        self._visit = visit
        self.judgement: Judgement | None = None
        self.marks = Marks()
        """The marks of this sitting."""

    async def ask(self) -> bool:
        """Moves on to the next decision. Returns False if there are no more."""
        decision = await self._next()
        if decision is None:
            return False
        self.decision = decision
        self.judgement = None
        return True

    async def answer(self, move: Move) -> Judgement:
        if self.judgement:
            raise Refusal("That one is answered.")
        if move not in self.decision.position.moves:
            raise Refusal(f"This hand cannot {move}.")
        advice = await self._solver.explained(self.decision.position, move)
        grade = grade_of(self.decision, move, advice)
        remark = await self._save(grade)
        self.judgement = Judgement(grade, advice, remark)
        self.marks = self.marks.plus(right=grade.mistake is None)
        return self.judgement

    async def _next(self) -> Decision | None:
        raise NotImplementedError

    async def _save(self, grade: Grade) -> str:
        """Records the answer, and returns a remark on it."""
        raise NotImplementedError


class Mistakes(Quiz):
    """One sitting of the quiz on a player's own mistakes, costliest first.

    A sitting asks each mistake only once, so that the answer is never still on the screen.
    """

    def __init__(self, solver: Solver, visit: Visit, progress: Progress) -> None:
        super().__init__(solver, visit)
        lessons = costliest(progress.lessons, len(progress.lessons))
        distinct_decisions = dict.fromkeys(lesson.decision for lesson in lessons)
        self._waiting = deque(distinct_decisions)
        self.length = len(self._waiting)

    async def _next(self) -> Decision | None:
        return self._waiting.popleft() if self._waiting else None

    async def _save(self, grade: Grade) -> str:
        mark = partial(self._mark, right=grade.mistake is None)
        progress = await in_thread(save_progress, self._visit, mark)
        return self._remark(progress)

    def _mark(self, progress: Progress, right: bool) -> None:
        """Counts the answer, and drops the lesson if it is learned."""
        lesson = self._lesson_in(progress)
        if lesson is None:  # The lesson has gone meanwhile, perhaps learned on another call.
            return
        progress.lessons = [each for each in progress.lessons if each.decision != self.decision]
        lesson.times_right = lesson.times_right + 1 if right else 0
        if lesson.times_right < TIMES_TO_LEARN:
            progress.lessons.append(lesson)
        else:
            progress.learned += 1

    def _lesson_in(self, progress: Progress) -> Lesson | None:
        """Returns the first stored lesson for the decision that is asked."""
        return next((each for each in progress.lessons if each.decision == self.decision), None)

    def _remark(self, progress: Progress) -> str:
        lesson = self._lesson_in(progress)
        if lesson is None:
            return "Learned. This hand will not come back."
        if lesson.times_right:
            return "Be right once more, and it is learned."
        return "This hand comes back until you are right twice running."
