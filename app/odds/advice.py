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
    split_trusted: bool = True
    """False when too few cards are unseen for the split estimate to be relied on."""

    @property
    def best(self) -> Move:
        return max(self.values, key=self.values.__getitem__)
