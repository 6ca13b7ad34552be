"""What Practice shows: the basic chart, and puzzles. Importing this does not load NumPy."""

from dataclasses import dataclass

from app.game.cards import Card
from app.game.position import Position
from app.game.tables import Move

UP_CARDS = (2, 3, 4, 5, 6, 7, 8, 9, 10, 1)
"""The chart's columns, by value."""


@dataclass(frozen=True, slots=True)
class Row:
    """The chart's moves for one kind of hand, against each up card."""

    label: str
    """The hands that the row is for, such as "5-7", "16", "A,7" or "8,8"."""
    moves: tuple[Move, ...]
    """The move against each of `UP_CARDS`."""
    undoubled: tuple[Move, ...]
    """The move against each up card for a hand that may not double."""


@dataclass(frozen=True, slots=True)
class Chart:
    """Basic strategy as three tables: for hard totals, for soft totals and for pairs."""

    hard: tuple[Row, ...]
    soft: tuple[Row, ...]
    pairs: tuple[Row, ...]


@dataclass(frozen=True, slots=True)
class Puzzle:
    """A decision in a thin deck, with one clearly best move."""

    hand: tuple[Card, ...]
    up: Card
    unseen: tuple[Card, ...]
    """The stock and the face-down card, in order of rank."""
    position: Position
    best: Move
    chart_move: Move
    gain: float
    """How much more `best` is worth than `chart_move`, per unit bet."""
    reason: str
