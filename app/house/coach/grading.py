"""Holding a player's moves against the solver's.

A move is saved together with the decision that it made, still ungraded. The solver answers in its
own time, and the next write takes the answer in. So grading adds no write to a move, and a grade
outlives any load or restart.
"""

import asyncio
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any, TypeVar

from app.game.cards import Card, points, rank_name, total
from app.game.position import Position, position_of
from app.game.state import Game
from app.game.tables import Move
from app.game.view import unseen_cards
from app.house.accounts.visit import Visit
from app.house.coach.solver import Solver
from app.house.runtime.tasks import in_thread
from app.odds.advice import Advice
from app.odds.outlook import Outlook
from app.store.player_file import PlayerFile
from app.store.records import Choice, Decision, Lesson, Mistake, Skill, TableRecord

Question = TypeVar("Question")
Answer = TypeVar("Answer")

MOST_LESSONS = 20
_PAIRS = {"A": "aces", "J": "jacks", "Q": "queens", "K": "kings"}

_SAME_VALUE = 1e-9


@dataclass(frozen=True, slots=True)
class Answers:
    advice: Mapping[Position, Advice]
    outlooks: Mapping[str, Outlook]


NO_ANSWERS = Answers({}, {})


def ranks_of(cards: Iterable[Card]) -> str:
    return "".join(sorted(card[0] for card in cards))


def decision_in(game: Game) -> Decision | None:
    if (position := position_of(game)) is None:
        return None
    assert game.round is not None and game.round.active is not None
    hand, unseen = game.round.hands[game.round.active], " ".join(sorted(unseen_cards(game)))
    return Decision(
        game.hands_played + 1, hand.bet, position, hand.cards, game.round.dealer[0], unseen
    )


def mistake_in(decision: Decision, chosen: Move, advice: Advice) -> Mistake | None:
    loss = advice.values[advice.best] - advice.values[chosen]
    if loss < advice.error(chosen) + _SAME_VALUE:
        return None
    up = "an ace" if points(decision.up) == 1 else points(decision.up)
    hand, rank = str(total(decision.cards)), rank_name(decision.cards[0])
    if Move.SPLIT in decision.position.moves:
        hand = f"a pair of {_PAIRS.get(rank, f'{rank}s')}"
    situation = f"{hand} against {up}"
    return Mistake(decision.hand_number, situation, chosen, advice.best, round(loss * decision.bet))


def costliest(*mistakes: Mistake | None) -> Mistake | None:
    return max(filter(None, mistakes), key=lambda mistake: mistake.cost_cents, default=None)


def with_grade(skill: Skill, mistake: Mistake | None) -> Skill:
    return Skill(
        decisions=skill.decisions + 1,
        best=skill.best + (mistake is None),
        given_cents=skill.given_cents + (mistake.cost_cents if mistake else 0),
        costliest=costliest(skill.costliest, mistake),
    )


def add_lessons(file: PlayerFile, decisions: list[Decision]) -> None:
    progress = file.progress()
    progress.lessons = [*progress.lessons, *map(Lesson, decisions)][-MOST_LESSONS:]
    file.put_progress(progress)


def take_in(file: PlayerFile, record: TableRecord, answers: Answers) -> None:
    """Grade whatever the answers cover. The caller puts the record."""
    waiting, missed = [], []
    for choice in record.choices:
        if (advice := answers.advice.get(choice.decision.position)) is None:
            waiting.append(choice)
        elif _grade(record, choice, advice):
            missed.append(choice.decision)
    record.choices = waiting
    if missed:
        add_lessons(file, missed)
    journal = record.journal
    for wager in record.wagers:
        if journal and journal.id == wager.game_id and wager.unseen_ranks in answers.outlooks:
            outlook = answers.outlooks[wager.unseen_ranks]
            journal.expected_cents += outlook.edge * wager.bet
    record.wagers = [each for each in record.wagers if each.unseen_ranks not in answers.outlooks]


def _grade(record: TableRecord, choice: Choice, advice: Advice) -> Mistake | None:
    journal = record.journal if record.journal and record.journal.id == choice.game_id else None
    if choice.move is Move.LEAVE:
        if journal and (given := mistake_in(choice.decision, Move.SURRENDER, advice)):
            journal.abandoned_cents = given.cost_cents
        return None
    mistake = mistake_in(choice.decision, choice.move, advice)
    for tally in (record.totals, journal) if journal else (record.totals,):
        if choice.advised:
            tally.advised = with_grade(tally.advised, mistake)
        else:
            tally.skill = with_grade(tally.skill, mistake)
    return mistake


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
            ranks: self._outlooks.get(ranks) or solver.outlook(ranks, urgent=urgent)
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
        for asked in self._questions:
            asked.cancel()
        self._advice, self._outlooks = {}, {}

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


def save_grades(visit: Visit, name: str, answers: Answers) -> TableRecord:
    with visit.edit() as (file, _):
        record = file.at_table(name)
        take_in(file, record, answers)
        file.put_table(record)
    return record


async def graded_file(solver: Solver, visit: Visit) -> PlayerFile:
    """The player's file, once the moves that waited in it are graded."""
    file, _ = await in_thread(visit.read)
    for record in file.records():
        if answers := await answers_for(solver, record):
            await in_thread(save_grades, visit, record.table, answers)
            file, _ = await in_thread(visit.read)
    return file
