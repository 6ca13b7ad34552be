"""Holding a player's moves against the coach's."""

from dataclasses import dataclass

from app.game.cards import total
from app.game.position import Position
from app.game.tables import Move
from app.odds.advice import Advice
from app.store.records import Mistake, Skill

_SAME_VALUE = 1e-9


@dataclass(frozen=True, slots=True)
class Decision:
    """A choice that the player faces."""

    game_id: str
    hand_number: int
    bet: int
    position: Position


@dataclass(frozen=True, slots=True)
class Grade:
    decision: Decision
    mistake: Mistake | None


def grade(decision: Decision, chosen: Move, advice: Advice) -> Grade | None:
    """None when the advice cannot be trusted."""
    if not advice.trusted:
        return None
    loss = advice.values[advice.best] - advice.values[chosen]
    if loss < _SAME_VALUE:
        return Grade(decision, None)
    cost = round(loss * decision.bet)
    situation = _situation(decision.position)
    return Grade(decision, Mistake(decision.hand_number, situation, chosen, advice.best, cost))


def with_grade(skill: Skill, mistake: Mistake | None) -> Skill:
    mistakes = [each for each in (skill.costliest, mistake) if each]
    return Skill(
        decisions=skill.decisions + 1,
        best=skill.best + (mistake is None),
        given_cents=skill.given_cents + (mistake.cost_cents if mistake else 0),
        costliest=max(mistakes, key=lambda each: each.cost_cents, default=None),
    )


def _situation(position: Position) -> str:
    hand = total("A23456789T"[value - 1] for value in position.hand)
    return f"{hand} against {'an ace' if position.up == 1 else position.up}"
