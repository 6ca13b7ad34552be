"""A finished game's mistakes and worst bets, to be stepped through."""

import asyncio
from typing import NamedTuple, TypeAlias

from app.game.grades import Decision, Misbet, Mistake
from app.house.accounts.visit import Visit
from app.house.coach.grader import graded_file
from app.house.coach.grading import costliest, mistake_in
from app.house.coach.solver import Solver, SolverDown
from app.odds.advice import Advice
from app.store.grades import Lesson


class Slip(NamedTuple):
    decision: Decision
    mistake: Mistake
    advice: Advice


ReviewPage: TypeAlias = Slip | Misbet


async def slips_in(solver: Solver, lessons: list[Lesson]) -> list[ReviewPage]:
    """Costliest first."""
    lessons = costliest(lessons, len(lessons))
    answers = await asyncio.gather(*(solver.explained(each.decision.position) for each in lessons))
    return [
        Slip(lesson.decision, mistake, advice)
        for lesson, advice in zip(lessons, answers, strict=True)
        if lesson.move and (mistake := mistake_in(lesson.decision, lesson.move, advice))
    ]


async def review_last_game(solver: Solver, visit: Visit, name: str) -> list[ReviewPage]:
    file = await graded_file(solver, visit)
    record = file.at_table(name)
    if record.choices or record.wagers:
        raise SolverDown
    if (journal := record.journal) is None:
        return []
    lessons = [lesson for lesson in file.slips(name).lessons if lesson.game_id == journal.id]
    return [*await slips_in(solver, lessons), *filter(None, (journal.missed, journal.overbet))]
