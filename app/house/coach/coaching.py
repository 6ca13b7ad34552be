"""The coach at one seat: advice on the next move or bet, and a review of the last round."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple, TypeAlias

from app.game.grades import Decision, Mistake
from app.game.tables import Move
from app.game.view import View
from app.house.coach.grader import Grader, answer_of
from app.house.coach.grading import mistake_in, ranks_of
from app.house.coach.solver import Solver
from app.odds.advice import Advice
from app.odds.outlook import Outlook, suggested_bet
from app.store.grades import Choice
from app.store.records import TableRecord

CoachMode: TypeAlias = Literal["off", "review", "live"]


class Review(NamedTuple):
    """Of a finished round's decisions or, where each move is marked, of the last."""

    worst: Mistake | None
    last_move: Move


@dataclass(frozen=True, slots=True)
class CoachView:
    mode: CoachMode
    drill: bool = False
    """The counter is hidden, and the player is asked for the count."""
    marks_each_move: bool = False
    decision: Decision | None = None
    """The open one, unless the coach is off."""
    advice: Advice | None = None
    outlook: Outlook | None = None
    """What the next round is worth, at the bet prompt."""
    bet: int = 0
    """The one that it suggests there."""
    review: Review | None = None
    is_away: bool = False
    """The solver is down."""


class Coaching:
    def __init__(self, solver: Solver, on_news: Callable[[], None]) -> None:
        self.grader = Grader(solver, self._on_grade)
        self._solver, self._on_news = solver, on_news
        self._decision: Decision | None = None
        self._advice: asyncio.Future[Advice] | None = None
        self._unseen_ranks = ""
        self._outlook: asyncio.Future[Outlook] | None = None
        self._advising = self._reviewing = self._each_move = False
        self.is_watched = False
        """The game's figures are on show, so every grade is news."""
        self._round: dict[Choice, Advice | None] = {}
        """The decisions of the round that is being played, or has just been."""

    @property
    def tells_every_grade(self) -> bool:
        return self.is_watched or self._each_move

    def with_answers(self, coach: CoachView, game: View) -> CoachView:
        """Advice is read from the open decision's own question, so it is never stale."""
        outlook = answer_of(self._outlook)
        return replace(
            coach,
            advice=answer_of(self._advice) if self._advising else None,
            outlook=outlook,
            bet=suggested_bet(outlook.edge, game.balance, game.highest_bet) if outlook else 0,
            review=self._review(),
            is_away=self._solver.is_down,
        )

    def follow(self, coach: CoachView, game: View, record: TableRecord) -> None:
        self._each_move = coach.marks_each_move
        self._ask_ahead(coach.decision, advising=coach.mode == "live")
        betting = coach.mode == "live" and Move.BET in game.legal
        if (ranks := ranks_of(game.unseen) if betting else "") != self._unseen_ranks:
            self._unseen_ranks, self._outlook = ranks, None
            if ranks:
                self._outlook = self._solver.outlook(ranks, urgent=True)
                self._outlook.add_done_callback(lambda _asked: self._on_news())
        number, journal = game.hands_played + game.in_round, record.journal
        self._reviewing = coach.mode != "off" and (self._each_move or not game.in_round)
        self._round = {
            choice: self._round.get(choice)
            for choice in (*self._round, *record.choices)
            if journal and (choice.game_id, choice.decision.hand_number) == (journal.id, number)
            if choice.move is not Move.LEAVE
        }
        self.grader.follow(record, urgent=self._each_move)
        self._take_grades()

    def stop(self) -> None:
        """Drops its questions. The next `follow` asks them anew."""
        self.grader.stop()
        for asked in (self._advice, self._outlook):
            if asked:
                asked.cancel()
        self._decision, self._unseen_ranks = None, ""

    def _review(self) -> Review | None:
        """There is none until all of the round is graded."""
        if not (self._reviewing and self._round and all(self._round.values())):
            return None
        graded = [(choice, advice) for choice, advice in self._round.items() if advice]
        mistakes = [mistake_in(choice.decision, choice.move, advice) for choice, advice in graded]
        shown = filter(None, mistakes[-1:] if self._each_move else mistakes)
        return Review(
            max(shown, key=lambda each: each.cost_cents, default=None), graded[-1][0].move
        )

    def _ask_ahead(self, decision: Decision | None, *, advising: bool) -> None:
        """Asked while the player thinks, so that a review comes in one frame with the result."""
        if (decision, advising) == (self._decision, self._advising):
            return
        if self._decision and self._advice:
            self.grader.adopt(self._decision.position, self._advice)
        self._decision, self._advising = decision, advising
        self._advice = None
        if decision and not advising:
            self._advice = self._solver.advice(decision.position, urgent=self._each_move)
        elif decision:
            self._advice = self._solver.explained(decision.position)
            self._advice.add_done_callback(lambda _asked: self._on_news())

    def _take_grades(self) -> bool:
        """Whether any of this round's was new."""
        answers = self.grader.answers().advice
        new = {
            choice: answers[choice.decision.position]
            for choice, advice in self._round.items()
            if advice is None and choice.decision.position in answers
        }
        self._round |= new
        return bool(new)

    def _on_grade(self) -> None:
        if (self._take_grades() and self._reviewing) or self.tells_every_grade:
            self._on_news()
