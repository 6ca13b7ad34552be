"""The solver's answer. Importing this does not load NumPy."""

from collections.abc import Mapping
from dataclasses import dataclass

from app.game.tables import Move


@dataclass(frozen=True, slots=True)
class Advice:
    values: Mapping[Move, float]
    """Each legal move's expected gain, per unit of the hand's bet. A split's is an estimate."""
    bust_chance: float
    """That the next card busts the hand."""
    dealer_bust_chance: float
    """That the dealer busts if the player stands now."""
    trusted: bool
    """False when a split is in question and so few cards are unseen that its estimate is poor."""

    @property
    def ranked(self) -> list[Move]:
        return sorted(self.values, key=self.values.__getitem__, reverse=True)

    @property
    def best(self) -> Move:
        return self.ranked[0]
