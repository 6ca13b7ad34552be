"""The course's fourth step: the player sees what is unseen, and chooses a bet.

The decks are thick enough for the true count to mean something. Each is one in which the count
and the edge agree, so that the step's rule of thumb always gives a sound bet.
"""

import math
from typing import Literal, NamedTuple

from app.errors import Refusal
from app.game.cards import DECK, Card, running_count, true_count
from app.game.engine import new_game
from app.game.grades import Marks
from app.game.legality import bet_objection
from app.game.money import DOLLAR, to_the_dollar
from app.game.position import counts_of
from app.game.tables import RULES, Table
from app.house.accounts.visit import Visit
from app.house.learning.quiz import SET_LENGTH, save_progress
from app.house.runtime.tasks import in_thread
from app.odds.outlook import KELLY_FRACTION, ROUND_VARIANCE, estimated_edge, suggested_bet
from app.odds.simulate import COUNT_TO_RAISE
from app.store.records import Progress

DRILL_STAKES = RULES[Table.NASHVILLE].stakes
BET_PER_POINT = 15 * DOLLAR
"""The rule of thumb bets this much for each point of a true count that is worth a raise."""
_UNSEEN = range(27, 41)
"""At these depths the table's own coach estimates the edge, so the drill needs no solver."""
_GOOD_DECKS_IN_A_SET = 6
_LEAST_CLEAR_EDGE = 0.005
_MOST_AGAINST_THE_EDGE = 10 * DOLLAR
"""When the house has the edge, a bet of up to this much is sound."""


class BetVerdict(NamedTuple):
    """A bet beside the coach's, and the edge that both were made with."""

    bet: int
    coachs_bet: int
    edge: float

    @property
    def fault(self) -> Literal["", "too small", "too large"]:
        """Judges the bet. A sound one is from half of the coach's up to twice it, the Kelly bet."""
        if self.edge < 0:
            return "too large" if self.bet > _MOST_AGAINST_THE_EDGE else ""
        if self.bet < self.coachs_bet * KELLY_FRACTION:
            return "too small"
        return "too large" if self.bet > self.coachs_bet / KELLY_FRACTION else ""

    def gain(self, bet: int) -> int:
        """Returns the cents that a bet gains on average."""
        return round(bet * self.edge)

    def swing(self, bet: int) -> int:
        """Returns the standard deviation of a bet's result, in cents, to the dollar."""
        return to_the_dollar(bet * math.sqrt(ROUND_VARIANCE))


def bet_by_the_count(count: float) -> int:
    """Returns the rule of thumb's bet for a true count."""
    return int(count) * BET_PER_POINT if count >= COUNT_TO_RAISE else DOLLAR


class BetDrill:
    """One set of decks to bet on."""

    unseen: tuple[Card, ...]

    def __init__(self, visit: Visit) -> None:
        self._visit = visit
        self._dice = visit.house.dice
        self._is_good = [number < _GOOD_DECKS_IN_A_SET for number in range(SET_LENGTH)]
        """For each deck of the set, whether the player is to have the edge."""
        self._dice.shuffle(self._is_good)
        self.marks = Marks()
        self.verdict: BetVerdict | None = None
        self.ask()

    @property
    def true_count(self) -> float:
        return round(true_count(running_count(self.unseen), len(self.unseen)), 1)

    def ask(self) -> bool:
        """Moves on to the next deck. Returns False if the set is over."""
        if self.marks.asked == SET_LENGTH:
            return False
        self.verdict = None
        while True:
            self.unseen = tuple(self._dice.sample(DECK, self._dice.choice(_UNSEEN)))
            if self._is_a_fair_question(self._is_good[self.marks.asked]):
                return True

    async def answer(self, bet: int) -> BetVerdict:
        if self.verdict:
            raise Refusal("That one is answered.")
        if reason := bet_objection(new_game(Table.NASHVILLE, list.sort), bet):
            raise Refusal(reason)
        verdict = self._verdict_on(bet)
        marks = self.marks.plus(right=not verdict.fault)

        def note_set(progress: Progress) -> None:
            progress.best_bets = max(progress.best_bets, marks.right)

        if marks.asked == SET_LENGTH:
            await in_thread(save_progress, self._visit, note_set)
        self.marks = marks
        self.verdict = verdict
        return verdict

    def _is_a_fair_question(self, is_good: bool) -> bool:
        by_the_count = self._verdict_on(bet_by_the_count(self.true_count))
        edge = by_the_count.edge
        is_clear = edge >= _LEAST_CLEAR_EDGE if is_good else edge <= -_LEAST_CLEAR_EDGE
        return is_clear and not by_the_count.fault

    def _verdict_on(self, bet: int) -> BetVerdict:
        edge = estimated_edge(counts_of(self.unseen))
        coachs_bet = suggested_bet(edge, DRILL_STAKES.starting_cents, DRILL_STAKES.limit_cents)
        return BetVerdict(bet, coachs_bet, edge)
