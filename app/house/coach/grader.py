"""Asks the solver about the moves and bets that wait for their grades."""

import asyncio
from collections.abc import Callable, Mapping
from typing import Any, TypeVar

from app.game.position import Position
from app.house.accounts.visit import Visit
from app.house.coach.grading import Answers, keep_mistakes, take_in
from app.house.coach.solver import Solver
from app.house.runtime.tasks import in_thread
from app.odds.advice import Advice
from app.odds.outlook import Outlook
from app.store.player_file import PlayerFile
from app.store.records import TableRecord

Question = TypeVar("Question")
Answer = TypeVar("Answer")


class Grader:
    """Puts one record's questions to the solver, and holds the answers for its next write."""

    def __init__(self, solver: Solver, on_answer: Callable[[], None] = lambda: None) -> None:
        self._solver = solver
        self._on_answer = on_answer
        self._advice: dict[Position, asyncio.Future[Advice]] = {}
        self._outlooks: dict[str, asyncio.Future[Outlook]] = {}

    def follow(self, record: TableRecord, *, urgent: bool = False) -> None:
        solver = self._solver
        positions = {choice.decision.position for choice in record.choices}
        self._advice = {
            position: self._advice.get(position)
            or self._watched(solver.advice(position, urgent=urgent))
            for position in positions
        }
        self._outlooks = {
            ranks: self._outlooks.get(ranks) or self._watched(solver.outlook(ranks, urgent=urgent))
            for ranks in {wager.unseen_ranks for wager in record.wagers}
        }

    def adopt(self, position: Position, asked: asyncio.Future[Advice]) -> None:
        """A question that was put before the move was made."""
        self._advice.setdefault(position, self._watched(asked))

    def answers(self) -> Answers:
        return Answers(_answered(self._advice), _answered(self._outlooks))

    async def all_answers(self) -> Answers:
        if self._questions:
            await asyncio.wait(self._questions)
        return self.answers()

    def stop(self) -> None:
        """Drops the questions that have no answer."""
        for asked in self._questions:
            asked.cancel()
        self._advice = {key: each for key, each in self._advice.items() if answer_of(each)}
        self._outlooks = {key: each for key, each in self._outlooks.items() if answer_of(each)}

    @property
    def _questions(self) -> list[asyncio.Future[Any]]:
        return [*self._advice.values(), *self._outlooks.values()]

    def _watched(self, asked: asyncio.Future[Answer]) -> asyncio.Future[Answer]:
        asked.add_done_callback(lambda _: asked.cancelled() or self._on_answer())
        return asked


def answer_of(asked: asyncio.Future[Answer] | None) -> Answer | None:
    ready = asked and asked.done() and not asked.cancelled() and not asked.exception()
    return asked.result() if asked and ready else None


def _answered(questions: Mapping[Question, asyncio.Future[Answer]]) -> dict[Question, Answer]:
    return {key: answer for key, asked in questions.items() if (answer := answer_of(asked))}


async def answers_for(solver: Solver, record: TableRecord) -> Answers | None:
    """To all that waits in the record. None if nothing does, or the solver is down."""
    if solver.is_down or not (record.choices or record.wagers):
        return None
    grader = Grader(solver)
    grader.follow(record, urgent=True)
    try:
        return await grader.all_answers()
    finally:
        grader.stop()


def _save_grades(visit: Visit, name: str, answers: Answers) -> None:
    with visit.edit() as (file, _):
        record = file.at_table(name)
        keep_mistakes(file, record, take_in(record, answers))
        file.put_table(record)


async def graded_file(solver: Solver, visit: Visit) -> PlayerFile:
    """The player's file, once the moves that waited in it are graded."""
    file, _ = await in_thread(visit.read)
    for record in file.records():
        if answers := await answers_for(solver, record):
            await in_thread(_save_grades, visit, record.table, answers)
            file, _ = await in_thread(visit.read)
    return file
