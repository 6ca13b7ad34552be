"""A finished game's mistakes and worst bets, to be stepped through."""

import asyncio
from typing import NamedTuple, TypeAlias

from app.game.grades import Decision, Misbet, Mistake
from app.game.tables import Move
from app.house.accounts.visit import Visit
from app.house.coach.grader import graded_file
from app.house.coach.grading import grade_of
from app.house.coach.lessons import costliest
from app.house.coach.solver import Solver, SolverDown
from app.odds.advice import Advice
from app.store.grades import Lesson


class Explanation(NamedTuple):
    """A decision, with the advice whose reason answers the move that was made, if one was."""

    decision: Decision
    played: Move | None
    advice: Advice


class Slip(NamedTuple):
    """A review's page on one wrong move, with the advice that explains the best move."""

    decision: Decision
    mistake: Mistake
    advice: Advice


ReviewPage: TypeAlias = Slip | Misbet


async def slips_in(solver: Solver, lessons: list[Lesson]) -> list[ReviewPage]:
    """Asks the solver to explain each mistake, and returns their pages, costliest first."""
    lessons = costliest(lessons, len(lessons))
    questions = [solver.explained(lesson.decision.position, lesson.move) for lesson in lessons]
    answers = await asyncio.gather(*questions)
    pages: list[ReviewPage] = []
    for lesson, advice in zip(lessons, answers, strict=True):
        if lesson.move is None:
            continue
        if mistake := grade_of(lesson.decision, lesson.move, advice).mistake:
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
