"""What happens during a move, in order. Events pace the animation; they hold no secrets."""

from dataclasses import dataclass
from typing import TypeAlias

from app.game.cards import Card
from app.game.state import Result


@dataclass(frozen=True, slots=True)
class Dealt:
    """A card has gone from the stock to a player's hand or to the dealer."""

    card: Card | None
    """The card, or None if it was dealt face down."""
    hand: int | None
    """The index of the hand among the seat's hands, or None for the dealer."""
    place: int = 0
    """The seat that holds the hand, counted from 0."""


@dataclass(frozen=True, slots=True)
class Turned:
    """The dealer has turned the face-down card up."""

    card: Card


@dataclass(frozen=True, slots=True)
class Split:
    """A seat's pair has become two hands of one card each."""

    place: int = 0


@dataclass(frozen=True, slots=True)
class Shuffled:
    """The discards have been shuffled into a new stock."""

    cards: int
    """The number of cards in the new stock."""


@dataclass(frozen=True, slots=True)
class Settled:
    """The round is over, and one seat's hands have been paid."""

    result: Result
    place: int = 0


Event: TypeAlias = Dealt | Turned | Split | Shuffled | Settled
