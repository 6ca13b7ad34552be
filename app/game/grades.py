"""The choices that a player faces, and the grades that they are given."""

from dataclasses import dataclass

from app.game.cards import Card, points, rank_name, total
from app.game.money import DOLLAR
from app.game.position import Position
from app.game.tables import Move

CLOSE_CALL = 0.02
"""A move that gives away less than this share of the bet is a close call, and no mistake."""
EXAMPLE_BET = 100 * DOLLAR
"""Where nothing is staked, this bet puts the moves' values in dollars."""
_PLURALS = {"A": "aces", "J": "jacks", "Q": "queens", "K": "kings"}


@dataclass(frozen=True, slots=True)
class Decision:
    """A choice of moves that a player faces."""

    hand_number: int
    bet: int
    position: Position
    cards: tuple[Card, ...]
    up: Card
    unseen: str
    """The cards, with spaces between."""


def situation_of(decision: Decision) -> str:
    """Describes a decision in words, such as "a pair of 8s against an ace"."""
    if Move.SPLIT in decision.position.moves:
        rank = rank_name(decision.cards[0])
        hand = "a pair of " + _PLURALS.get(rank, f"{rank}s")
    else:
        hand = str(total(decision.cards))
    up = "an ace" if points(decision.up) == 1 else points(decision.up)
    return f"{hand} against {up}"


@dataclass(frozen=True, slots=True)
class Wager:
    """A bet that waits to be told what it was worth."""

    game_id: str
    bet: int
    unseen_ranks: str
    unseen: str = ""
    """The cards, with spaces between."""
    hand_number: int = 0
    balance: int = 0
    highest_bet: int = 0


@dataclass(frozen=True, slots=True)
class Misbet:
    """A bet that was worth less than the coach's."""

    wager: Wager
    suggested: int
    edge: float
    cost_cents: int


@dataclass(frozen=True, slots=True)
class Bets:
    """What some bets were worth with best play, and what the coach's would have been."""

    count: int = 0
    worth_cents: float = 0
    coach_cents: float = 0
    staked_cents: int = 0
    coach_staked_cents: int = 0

    def __add__(self, other: "Bets") -> "Bets":
        return Bets(
            self.count + other.count,
            self.worth_cents + other.worth_cents,
            self.coach_cents + other.coach_cents,
            self.staked_cents + other.staked_cents,
            self.coach_staked_cents + other.coach_staked_cents,
        )


@dataclass(frozen=True, slots=True)
class Mistake:
    """A move that was worse than a close call, and what it gave away."""

    hand_number: int
    situation: str
    chosen: Move
    best: Move
    cost_cents: int


@dataclass(frozen=True, slots=True)
class Grade:
    """The verdict on one move: it was the best, a close call or a mistake."""

    chosen: Move
    best: Move
    cost_cents: int = 0
    mistake: Mistake | None = None

    @property
    def is_close_call(self) -> bool:
        return self.mistake is None and self.cost_cents > 0


@dataclass(frozen=True, slots=True)
class Skill:
    """The grades of some decisions, added up."""

    decisions: int = 0
    best: int = 0
    """The number of moves that were the best, or a close call."""
    given_cents: int = 0
    costliest: Mistake | None = None

    def __add__(self, other: "Skill") -> "Skill":
        mistakes = filter(None, (self.costliest, other.costliest))
        return Skill(
            self.decisions + other.decisions,
            self.best + other.best,
            self.given_cents + other.given_cents,
            max(mistakes, key=lambda mistake: mistake.cost_cents, default=None),
        )


@dataclass(frozen=True, slots=True)
class Marks:
    """How many questions were asked, and how many were answered rightly."""

    asked: int = 0
    right: int = 0

    def plus(self, right: bool) -> "Marks":
        return Marks(self.asked + 1, self.right + int(right))


NO_GRADES = Skill()
NO_BETS = Bets()
NO_MARKS = Marks()
