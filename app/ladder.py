"""Who is on the puzzle ladder, and what a row of it holds.

The store rebuilds the ladder by these, and the house shows it, so they lie below both.
"""

from typing import NamedTuple

ANSWERS_TO_RANK = 20
"""How many puzzles an account must answer to be on the ladder."""


class Rung(NamedTuple):
    """One account's row on the ladder. Equal ratings share a place."""

    place: int
    handle: str
    rating: int
    best_streak: int
