"""The course's second step: a drill on the chart, in sets of ten hands off a fresh deck.

The first level asks only about hands that the rules of thumb get right. In the second, half of
the hands need the chart itself. A cell that the player misses comes back until they get it right.
"""

from collections import Counter
from functools import partial

from app.game.cards import DECK, total
from app.game.grades import EXAMPLE_BET, Decision, Grade, Marks, situation_of
from app.game.position import HandKind, kind_of_hand
from app.house.accounts.visit import Visit
from app.house.coach.grading import grade_of
from app.house.coach.solver import Solver
from app.house.learning.quiz import SET_LENGTH, Quiz, save_progress
from app.house.runtime.tasks import in_thread
from app.odds.chart import chart_move
from app.odds.question import parse_position
from app.odds.rules_of_thumb import by_rule_of_thumb
from app.store.grades import ChartHand
from app.store.records import Progress

CHART_LEVELS = 2
CHART_HANDS_TO_PASS = 9
_MOST_MISSES_IN_A_SET = 5
_MOST_MISSES_KEPT = 30
_KINDS_IN_A_SET = Counter({HandKind.STIFF: 4, HandKind.LOW: 2, HandKind.SOFT: 2, HandKind.PAIR: 2})
"""The hands that a set draws its new questions from. Hard 17 to 20 are too easy."""


class ChartDrill(Quiz):
    """One set of the drill. Every second hand is an earlier miss, for as long as any waits."""

    def __init__(self, solver: Solver, visit: Visit, progress: Progress) -> None:
        super().__init__(solver, visit)
        self.level = min(progress.chart_levels_passed + 1, CHART_LEVELS)
        self.missed: list[Decision] = []
        """The hands that the player has missed in this set."""
        self.has_come_back = False
        """Whether the hand that is asked is one that the player missed before."""
        self._coming_back = list(map(_decision_of, progress.missed_hands[:_MOST_MISSES_IN_A_SET]))
        self._cells_used = {situation_of(decision) for decision in self._coming_back}
        self._kinds_wanted = _KINDS_IN_A_SET.copy()
        self._dice = visit.house.dice

    @property
    def passed(self) -> bool:
        return _passes(self.marks)

    async def _next(self) -> Decision | None:
        if self.marks.asked == SET_LENGTH:
            return None
        self.has_come_back = bool(self._coming_back) and self.marks.asked % 2 == 1
        if self.has_come_back:
            return self._coming_back.pop(0)
        while True:
            up, *hand = self._dice.sample(DECK, 3)
            if total(hand).points == 21:
                continue
            decision = _decision_of(ChartHand(tuple(hand), up))
            if await self._will_do(decision):
                self._cells_used.add(situation_of(decision))
                self._kinds_wanted[kind_of_hand(decision.position)] -= 1
                return decision

    async def _will_do(self, decision: Decision) -> bool:
        position = decision.position
        charted = chart_move(position)
        by_thumb, _ = by_rule_of_thumb(position)
        # At the second level, every other hand is one that the rules of thumb clearly get wrong.
        must_break_a_rule = self.level > 1 and self.marks.asked % 2 == 0
        if must_break_a_rule:
            suits = by_thumb is not charted
        else:
            suits = by_thumb is charted and self._kinds_wanted[kind_of_hand(position)] > 0
        if not suits or situation_of(decision) in self._cells_used:
            return False
        advice = await self._solver.advice(position, urgent=True)
        if must_break_a_rule and not grade_of(decision, by_thumb, advice).mistake:
            return False
        # A cell covers every hand of a total. A few hands are best played against their cell, as
        # 10-2 is against a 4, and those would teach the wrong thing.
        return advice.best is charted

    async def _save(self, grade: Grade) -> str:
        right = grade.mistake is None
        await in_thread(save_progress, self._visit, partial(self._mark, right=right))
        if right:
            return ""
        self.missed.append(self.decision)
        return "This hand will come back in a later set."

    def _mark(self, progress: Progress, right: bool) -> None:
        cell = situation_of(self.decision)
        misses = [
            each for each in progress.missed_hands if situation_of(_decision_of(each)) != cell
        ]
        if not right:
            misses.append(ChartHand(self.decision.cards, self.decision.up))
        progress.missed_hands = misses[-_MOST_MISSES_KEPT:]
        if _passes(self.marks.plus(right)):
            progress.chart_levels_passed = max(progress.chart_levels_passed, self.level)


def _passes(marks: Marks) -> bool:
    return marks.asked == SET_LENGTH and marks.right >= CHART_HANDS_TO_PASS


def _decision_of(hand: ChartHand) -> Decision:
    """Returns the decision that the hand faces off a fresh deck."""
    return Decision(
        hand_number=0,
        bet=EXAMPLE_BET,
        position=parse_position(" ".join(hand.cards), hand.up, None),
        cards=hand.cards,
        up=hand.up,
        unseen=" ".join(card for card in DECK if card not in (hand.up, *hand.cards)),
    )
