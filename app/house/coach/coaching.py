"""The coach at one seat: advice on the next move or bet, and a review of the last round."""

import asyncio
from collections.abc import Callable

from app.game.money import dollars
from app.game.tables import Move
from app.house.coach.grading import Grader, answer_of, mistake_in, ranks_of
from app.house.coach.solver import Solver
from app.house.tables.solo import Update
from app.odds.advice import Advice
from app.odds.outlook import Outlook
from app.store.records import Choice, Decision, Mistake

AWAY = "The coach is away just now. Play on: your moves will be graded later."

_DID = {
    Move.HIT: "hit",
    Move.STAND: "stood",
    Move.DOUBLE: "doubled",
    Move.SPLIT: "split",
    Move.SURRENDER: "surrendered",
}


def describe(mistake: Mistake) -> str:
    """For example "16 against 9: you stood; surrender was $6.54 better"."""
    cost = dollars(mistake.cost_cents, always_cents=True) if mistake.cost_cents else "under a cent"
    return f"{mistake.situation}: you {_DID[mistake.chosen]}; {mistake.best} was {cost} better"


class Coaching:
    def __init__(self, solver: Solver, on_news: Callable[[], None]) -> None:
        self.grader = Grader(solver, self._graded)
        self._solver, self._on_news = solver, on_news
        self._decision: Decision | None = None
        self._advice: asyncio.Future[Advice] | None = None
        self._unseen_ranks = ""
        self._outlook: asyncio.Future[Outlook] | None = None
        self._advising = self._reviewing = False
        self._round: dict[Choice, Advice | None] = {}
        """The decisions of the round that is being played, or has just been."""

    @property
    def advice(self) -> Advice | None:
        """Read from the open decision's own question, so it is never stale."""
        return answer_of(self._advice) if self._advising else None

    @property
    def outlook(self) -> Outlook | None:
        """What the next round is worth, at the bet prompt."""
        return answer_of(self._outlook)

    @property
    def is_away(self) -> bool:
        return self._solver.is_down

    @property
    def review(self) -> str:
        """One line about the finished round, once all of it is graded."""
        if self.is_away and self._reviewing and self._round:
            return AWAY
        graded = {choice: advice for choice, advice in self._round.items() if advice}
        if not (self._reviewing and graded) or len(graded) < len(self._round):
            return ""
        trusted = {choice: advice for choice, advice in graded.items() if advice.trusted}
        grades = (mistake_in(c.decision, c.move, advice) for c, advice in trusted.items())
        if mistakes := list(filter(None, grades)):
            worst = describe(max(mistakes, key=lambda mistake: mistake.cost_cents))
            return f"{worst[0].upper()}{worst[1:]}."
        return "That was best play." if trusted == graded else "That could not be graded."

    def follow(self, update: Update) -> None:
        self._ask_ahead(update.decision, advising=update.coach == "live")
        betting = update.coach == "live" and Move.BET in update.view.legal
        if (ranks := ranks_of(update.view.unseen) if betting else "") != self._unseen_ranks:
            self._unseen_ranks, self._outlook = ranks, None
            if ranks:
                self._outlook = self._solver.outlook(ranks, urgent=True)
                self._outlook.add_done_callback(lambda _asked: self._on_news())
        number, journal = update.view.hands_played + update.view.in_round, update.record.journal
        self._reviewing = update.coach != "off" and not update.view.in_round
        self._round = {
            choice: advice
            for choice, advice in (dict.fromkeys(update.record.choices) | self._round).items()
            if journal and (choice.game_id, choice.decision.hand_number) == (journal.id, number)
            if choice.move is not Move.LEAVE
        }
        self.grader.follow(update.record)
        self._take_grades()

    def stop(self) -> None:
        """Drops its questions. The next `follow` asks them anew."""
        self.grader.stop()
        for asked in (self._advice, self._outlook):
            if asked:
                asked.cancel()
        self._decision, self._unseen_ranks = None, ""

    def _ask_ahead(self, decision: Decision | None, *, advising: bool) -> None:
        """Asked while the player thinks, so that a review comes in one frame with the result."""
        if (decision, advising) == (self._decision, self._advising):
            return
        if self._decision and self._advice:
            self.grader.adopt(self._decision.position, self._advice)
        self._decision, self._advising = decision, advising
        self._advice = self._solver.advice(decision.position, urgent=advising) if decision else None
        if self._advice and advising:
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

    def _graded(self) -> None:
        if self._take_grades() and self._reviewing:
            self._on_news()
