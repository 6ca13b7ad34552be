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
    """A review's page on one wrong move, with the advice that explains the best move."""

    decision: Decision
    mistake: Mistake
    advice: Advice


ReviewPage: TypeAlias = Slip | Misbet


async def slips_in(solver: Solver, lessons: list[Lesson]) -> list[ReviewPage]:
    """Asks the solver to explain each mistake, and returns their pages, costliest first."""
    lessons = costliest(lessons, len(lessons))
    answers = await asyncio.gather(*(solver.explained(each.decision.position) for each in lessons))
    pages: list[ReviewPage] = []
    for lesson, advice in zip(lessons, answers, strict=True):
        if lesson.move is None:
            continue
        if mistake := mistake_in(lesson.decision, lesson.move, advice):
            pages.append(Slip(lesson.decision, mistake, advice))
    return pages


async def review_last_game(solver: Solver, visit: Visit, name: str) -> list[ReviewPage]:
    """Returns the pages on the player's last game of the named kind: mistakes, and then bets.

    It raises `SolverDown` if any move or bet could not be graded.
    """
    file = await graded_file(solver, visit)
    record = file.at_table(name)
    if record.choices or record.wagers:
        raise SolverDown
    journal = record.journal
    if journal is None:
        return []
    lessons = [lesson for lesson in file.slips(name).lessons if lesson.game_id == journal.id]
    misbets = [misbet for misbet in (journal.missed, journal.overbet) if misbet]
    return [*await slips_in(solver, lessons), *misbets]
