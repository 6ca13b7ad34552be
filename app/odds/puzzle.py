"""A puzzle, as the solver hands it over. Importing this does not load NumPy."""

from dataclasses import dataclass

from app.game.cards import Card
from app.game.position import Position
from app.game.tables import Move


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

    @property
    def reason(self) -> str:
        """Works out why the best move beats the chart's move, or else the next best."""
        from app.odds.reasons import explain

        return str(explain(self.position, self.chart_move).reason)
