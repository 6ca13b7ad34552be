"""The shape of the basic chart. Importing this does not load NumPy."""

from dataclasses import dataclass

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
