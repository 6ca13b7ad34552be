"""Asks the solver about the moves and bets that wait for their grades."""

import asyncio
from collections.abc import Callable, Mapping
from typing import Any, TypeVar

from app.game.position import Position
from app.house.accounts.visit import Visit
from app.house.coach.grading import Answers, apply_grades, keep_findings
from app.house.coach.solver import Solver
from app.house.runtime.tasks import in_thread
from app.odds.advice import Advice
from app.odds.outlook import Outlook
from app.store.player_file import PlayerFile
from app.store.records import TableRecord

Question = TypeVar("Question")
Answer = TypeVar("Answer")


class Grader:
    """The solver's questions for one record, whose answers it holds for the record's next write.

    Each question is a future. `on_answer` is called whenever one is answered or refused.
    """

    def __init__(self, solver: Solver, on_answer: Callable[[], None] = lambda: None) -> None:
        self._solver = solver
        self._on_answer = on_answer
        self._advice: dict[Position, asyncio.Future[Advice]] = {}
        self._outlooks: dict[str, asyncio.Future[Outlook]] = {}

    def follow(self, record: TableRecord, *, urgent: bool = False) -> None:
        """Asks about each move and bet that waits in the record, and forgets all other questions.

        A question that has been asked already is not asked again.
        """
        positions = {choice.decision.position for choice in record.choices}
        self._advice = {position: self._advice_on(position, urgent) for position in positions}
        stocks = {wager.unseen_ranks for wager in record.wagers}
        self._outlooks = {ranks: self._outlook_on(ranks, urgent) for ranks in stocks}

    def adopt(self, position: Position, asked: asyncio.Future[Advice]) -> None:
        """Takes over a question that was put to the solver before the move was made."""
        self._advice.setdefault(position, self._watched(asked))

    def answers(self) -> Answers:
        """Returns the answers that have arrived so far."""
        return Answers(_answered(self._advice), _answered(self._outlooks))

    async def all_answers(self) -> Answers:
        """Waits until every question is answered or refused, and returns the answers."""
        if self._questions:
            await asyncio.wait(self._questions)
        return self.answers()

    def stop(self) -> None:
        """Drops the questions that have no answer."""
        for asked in self._questions:
            asked.cancel()
        self._advice = {key: asked for key, asked in self._advice.items() if answer_of(asked)}
        self._outlooks = {key: asked for key, asked in self._outlooks.items() if answer_of(asked)}

    @property
    def _questions(self) -> list[asyncio.Future[Any]]:
        return [*self._advice.values(), *self._outlooks.values()]

    def _advice_on(self, position: Position, urgent: bool) -> asyncio.Future[Advice]:
        if asked := self._advice.get(position):
            return asked
        return self._watched(self._solver.advice(position, urgent=urgent))

    def _outlook_on(self, unseen_ranks: str, urgent: bool) -> asyncio.Future[Outlook]:
        if asked := self._outlooks.get(unseen_ranks):
            return asked
        return self._watched(self._solver.outlook(unseen_ranks, urgent=urgent))

    def _watched(self, asked: asyncio.Future[Answer]) -> asyncio.Future[Answer]:
        asked.add_done_callback(self._on_done)
        return asked

    def _on_done(self, asked: asyncio.Future[Any]) -> None:
        if not asked.cancelled():
            self._on_answer()


def answer_of(asked: asyncio.Future[Answer] | None) -> Answer | None:
    """Returns a question's answer, or None if the question is open, cancelled or refused."""
    if asked is None or not asked.done():
        return None
    if asked.cancelled() or asked.exception():
        return None
    return asked.result()


def _answered(questions: Mapping[Question, asyncio.Future[Answer]]) -> dict[Question, Answer]:
    answers = {}
    for question, asked in questions.items():
        if answer := answer_of(asked):
            answers[question] = answer
    return answers


async def answers_for(solver: Solver, record: TableRecord) -> Answers | None:
    """Returns the answers that the record waits for.

    It returns None if nothing waits, or if the solver is down.
    """
    is_waiting = bool(record.choices or record.wagers)
    if solver.is_down or not is_waiting:
        return None
    grader = Grader(solver)
    grader.follow(record, urgent=True)
    try:
        return await grader.all_answers()
    finally:
        grader.stop()


def _save_grades(visit: Visit, table: str, answers: Answers) -> None:
    with visit.edit() as (file, _):
        record = file.at_table(table)
        keep_findings(file, record, apply_grades(record, answers))
        file.put_table(record)


async def graded_file(solver: Solver, visit: Visit) -> PlayerFile:
    """Grades the moves and bets that wait in the player's file, and returns the file.

    Whatever the solver cannot answer is left waiting.
    """
    file, _ = await in_thread(visit.read)
    for record in file.records():
        if answers := await answers_for(solver, record):
            await in_thread(_save_grades, visit, record.table, answers)
            file, _ = await in_thread(visit.read)
    return file
