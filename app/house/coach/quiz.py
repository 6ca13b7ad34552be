"""Practice at decisions.

Each command waits for its own answer from the solver, so a caller never has two questions there.
"""

from collections import deque
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from app.errors import Refusal
from app.game.grades import Decision, Marks, Mistake
from app.game.tables import Move
from app.house.accounts.visit import Visit
from app.house.coach.grading import mistake_in
from app.house.coach.solver import Solver
from app.house.runtime.tasks import in_thread
from app.odds.advice import Advice
from app.store.records import Progress

TIMES_TO_LEARN = 2


def save_progress(visit: Visit, change: Callable[[Progress], None]) -> Progress:
    with visit.edit() as (file, _):
        progress = file.progress()
        change(progress)
        file.put_progress(progress)
    return progress


@dataclass(frozen=True, slots=True)
class Judgement:
    move: Move
    advice: Advice
    mistake: Mistake | None
    remark: str


class Quiz:
    """Decisions, one at a time. Each takes one answer."""

    decision: Decision

    def __init__(self, solver: Solver, visit: Visit) -> None:
        self._solver, self._visit = solver, visit
        self.judgement: Judgement | None = None
        self.marks = Marks()
        """Of this sitting."""

    async def ask(self) -> bool:
        """Moves on to the next decision, if there is one."""
        if decision := await self._next():
            self.decision, self.judgement = decision, None
        return decision is not None

    async def answer(self, move: Move) -> Judgement:
        if self.judgement:
            raise Refusal("That one is answered.")
        if move not in self.decision.position.moves:
            raise Refusal(f"This hand cannot {move}.")
        advice = await self._solver.explained(self.decision.position)
        mistake = mistake_in(self.decision, move, advice)
        self.judgement = Judgement(move, advice, mistake, await self._save(mistake is None))
        self.marks = self.marks.plus(mistake is None)
        return self.judgement

    async def _next(self) -> Decision | None:
        raise NotImplementedError

    async def _save(self, right: bool) -> str:
        """Records the answer, and returns a remark on it."""
        raise NotImplementedError


class Mistakes(Quiz):
    """A sitting asks each mistake once, so that its answer is never still on the screen."""

    def __init__(self, solver: Solver, visit: Visit, progress: Progress) -> None:
        super().__init__(solver, visit)
        self._waiting = deque(dict.fromkeys(lesson.decision for lesson in progress.lessons))
        self.length = len(self._waiting)

    async def _next(self) -> Decision | None:
        return self._waiting.popleft() if self._waiting else None

    async def _save(self, right: bool) -> str:
        mark = partial(self._mark, right=right)
        return self._remark(await in_thread(save_progress, self._visit, mark))

    def _mark(self, progress: Progress, right: bool) -> None:
        """The lesson goes to the back, unless it is learned, here or on another connection."""
        asked = [lesson for lesson in progress.lessons if lesson.decision == self.decision]
        progress.lessons = [lesson for lesson in progress.lessons if lesson not in asked]
        for lesson in asked[:1]:
            lesson.times_right = lesson.times_right + 1 if right else 0
            if lesson.times_right < TIMES_TO_LEARN:
                progress.lessons.append(lesson)
            else:
                progress.learned += 1

    def _remark(self, progress: Progress) -> str:
        lesson = next((each for each in progress.lessons if each.decision == self.decision), None)
        if lesson is None:
            return "Learned. It will not come back."
        if lesson.times_right:
            return "Get it right once more, and it is learned."
        return "It comes back until you are right twice running."
