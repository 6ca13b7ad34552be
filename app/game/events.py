"""What happens during a move, in order. Events pace the animation; they hold no secrets."""

from dataclasses import dataclass
from typing import TypeAlias

from app.game.cards import Card
from app.game.state import Result


@dataclass(frozen=True, slots=True)
class Dealt:
    card: Card | None
    """None when it is face down."""
    hand: int | None
    """None for the dealer."""
    place: int = 0
    """Whose hand it is, where there are several seats."""


@dataclass(frozen=True, slots=True)
class Turned:
    card: Card


@dataclass(frozen=True, slots=True)
class Split:
    place: int = 0


@dataclass(frozen=True, slots=True)
class Shuffled:
    cards: int


@dataclass(frozen=True, slots=True)
class Settled:
    result: Result
    place: int = 0


Event: TypeAlias = Dealt | Turned | Split | Shuffled | Settled
