"""The coach at one seat: advice on the next move or bet, and a review of the last round.

The table never waits for the solver. After each change it calls `Coaching.follow`, which asks
whatever the new view needs. When an answer arrives that is worth showing, `on_news` tells the table
to draw again, and `Coaching.with_answers` puts the answers so far into the view.
"""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple, TypeAlias

from app.game.grades import Decision, Grade
from app.game.tables import Move
from app.game.view import View
from app.house.coach.grader import Grader, answer_of
from app.house.coach.grading import grade_of, ranks_of
from app.house.coach.solver import Solver
from app.odds.advice import Advice
from app.odds.outlook import Outlook, suggested_bet
from app.store.grades import Choice
from app.store.records import TableRecord

CoachMode: TypeAlias = Literal["off", "review", "live"]


class Review(NamedTuple):
    """The verdict on a finished round or, in a game that marks each move, on the last move."""

    decision: Decision
    """The decision that cost the most, or else the last."""
    grade: Grade


@dataclass(frozen=True, slots=True)
class CoachView:
    """All that a table shows of the coach. `Coaching` fills in the fields from `advice` on."""

    mode: CoachMode
    drill: bool = False
    """Whether the counter is hidden, and the player is asked for the count."""
    marks_each_move: bool = False
    """Whether each move is reviewed as soon as it is made, and not when the round is over."""
    decision: Decision | None = None
    """The decision that the player faces, if the coach may look at it."""
    advice: Advice | None = None
    outlook: Outlook | None = None
    """What the next round is worth. Only the live coach gives it, at the bet prompt."""
    bet: int = 0
    """The bet that the coach suggests, in cents. It is 0 while there is no `outlook`."""
    review: Review | None = None
    is_away: bool = False
    """Whether the solver is down."""


class Coaching:
    """One seat's questions to the solver, and the answers that have arrived."""

    def __init__(self, solver: Solver, on_news: Callable[[], None]) -> None:
        self.grader = Grader(solver, self._on_grade)
        self.is_watched = False
        """Whether the game's figures are on show, which makes every grade news."""
        self._solver = solver
        self._on_news = on_news
        self._decision: Decision | None = None
        self._advice: asyncio.Future[Advice] | None = None
        self._unseen_ranks = ""
        self._outlook: asyncio.Future[Outlook] | None = None
        self._shows_advice = False
        self._shows_review = False
        self._marks_each_move = False
        self._round: dict[Choice, Advice | None] = {}
        """The moves of the latest round, each with the solver's answer once that has arrived."""

    @property
    def tells_every_grade(self) -> bool:
        return self.is_watched or self._marks_each_move

    def with_answers(self, coach: CoachView, game: View) -> CoachView:
        """Returns the coach's view, filled in with the answers that have arrived.

        The advice is read from the open decision's own question, so it is never stale.
        """
        outlook = answer_of(self._outlook)
        return replace(
            coach,
            advice=answer_of(self._advice) if self._shows_advice else None,
            outlook=outlook,
            bet=suggested_bet(outlook.edge, game.balance, game.highest_bet) if outlook else 0,
            review=self._review(),
            is_away=self._solver.is_down,
        )

    def follow(self, coach: CoachView, game: View, record: TableRecord) -> None:
        """Asks the solver whatever the table's new view needs, unless that is asked already."""
        is_live = coach.mode == "live"
        self._marks_each_move = coach.marks_each_move
        self._shows_review = coach.mode != "off" and (coach.marks_each_move or not game.in_round)
        self._ask_for_advice(coach.decision, shows_advice=is_live)
        suggests_a_bet = is_live and Move.BET in game.legal
        self._ask_for_outlook(ranks_of(game.unseen) if suggests_a_bet else "")
        self._round = self._latest_round(game, record)
        self.grader.follow(record, urgent=self._marks_each_move)
        self._take_grades()

    def stop(self) -> None:
        """Drops the unanswered questions. The next `follow` asks them anew."""
        self.grader.stop()
        for question in (self._advice, self._outlook):
            if question:
                question.cancel()
        self._decision = None
        self._unseen_ranks = ""

    def _ask_for_advice(self, decision: Decision | None, *, shows_advice: bool) -> None:
        """Asks about a new decision while the player thinks, even if no advice is to be shown.

        The answer also grades the move, so the review comes in the same frame as the result.
        """
        if decision == self._decision and shows_advice == self._shows_advice:
            return
        if self._decision and self._advice:
            self.grader.adopt(self._decision.position, self._advice)
        self._decision = decision
        self._shows_advice = shows_advice
        if decision is None:
            self._advice = None
        elif shows_advice:
            self._advice = self._solver.explained(decision.position)
            self._advice.add_done_callback(lambda _question: self._on_news())
        else:
            self._advice = self._solver.advice(decision.position, urgent=self._marks_each_move)

    def _ask_for_outlook(self, unseen_ranks: str) -> None:
        """Asks what a round from these cards is worth. Given no cards, it drops the outlook."""
        if unseen_ranks == self._unseen_ranks:
            return
        self._unseen_ranks = unseen_ranks
        self._outlook = None
        if unseen_ranks:
            self._outlook = self._solver.outlook(unseen_ranks, urgent=True)
            self._outlook.add_done_callback(lambda _question: self._on_news())

    def _latest_round(self, game: View, record: TableRecord) -> dict[Choice, Advice | None]:
        """Returns the moves of the round that is open or has just ended, with their answers.

        A move leaves the record once its grade is saved, so the moves seen earlier are kept too.
        """
        if record.journal is None:
            return {}
        hand_number = game.hands_played + 1 if game.in_round else game.hands_played
        moves = {}
        for choice in (*self._round, *record.choices):
            is_this_game = choice.game_id == record.journal.id
            is_this_round = is_this_game and choice.decision.hand_number == hand_number
            if is_this_round and choice.move is not Move.LEAVE:
                moves[choice] = self._round.get(choice)
        return moves

    def _review(self) -> Review | None:
        """Returns the review, or None until every move of the round is graded."""
        if not self._shows_review or not self._round:
            return None
        graded = [(choice, advice) for choice, advice in self._round.items() if advice]
        if len(graded) < len(self._round):
            return None
        reviewed = graded[-1:] if self._marks_each_move else graded
        reviews = [
            Review(choice.decision, grade_of(choice.decision, choice.move, advice))
            for choice, advice in reversed(reviewed)
        ]
        return max(reviews, key=lambda review: review.grade.cost_cents)

    def _take_grades(self) -> bool:
        """Copies the grader's answers into the round, and returns whether any was new."""
        answers = self.grader.answers().advice
        new = {
            choice: answers[choice.decision.position]
            for choice, advice in self._round.items()
            if advice is None and choice.decision.position in answers
        }
        self._round |= new
        return bool(new)

    def _on_grade(self) -> None:
        round_has_new_grade = self._take_grades()
        if (round_has_new_grade and self._shows_review) or self.tells_every_grade:
            self._on_news()
