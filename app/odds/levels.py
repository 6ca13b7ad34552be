"""The puzzles' levels, and the Elo rating that they move. Importing this does not load NumPy."""

from typing import NamedTuple

_MOST_CHANGE = 32
_MOST_EARLY_CHANGE = 64
_EARLY_ANSWERS = 20
_ELO_SCALE = 400
"""A player who is rated this far above a puzzle has odds of ten to one of solving it."""
_COMFORT = 50
"""Puzzles are this far under a player's rating, so that more than half are solved."""


class Level(NamedTuple):
    """A grade of puzzle. More unseen cards and a closer decision make a puzzle harder."""

    unseen: range
    """The numbers of unseen cards that a puzzle may have."""
    least_lead: float
    """The least by which the best move may beat the second best, in bets."""
    most_lead: float
    chart_right: int = 0
    """A puzzle's rating if the chart is right, from `make bench-puzzles`."""
    chart_wrong: int = 0
    """A puzzle's rating if the chart is wrong."""


LEVELS = (
    Level(range(6, 8), 0.17, 0.40, 560, 820),
    Level(range(7, 10), 0.15, 0.35, 770, 1030),
    Level(range(9, 13), 0.11, 0.25, 1090, 1270),
    Level(range(12, 16), 0.08, 0.18, 1290, 1410),
    Level(range(16, 20), 0.06, 0.13, 1400, 1510),
    Level(range(20, 27), 0.045, 0.09, 1480, 1570),
)


def level_for(rating: int) -> int:
    """Returns the index in `LEVELS` of the level that suits a player's rating."""
    middles = [(level.chart_right + level.chart_wrong) / 2 for level in LEVELS]
    return min(range(len(LEVELS)), key=lambda at: abs(middles[at] + _COMFORT - rating))


def rating_change(rating: int, puzzle_rating: int, right: bool, answered: int) -> int:
    """Returns the points won or lost, never 0. A newcomer's rating moves faster, to settle."""
    most = _MOST_EARLY_CHANGE if answered < _EARLY_ANSWERS else _MOST_CHANGE
    expected = 1 / (1 + 10 ** ((puzzle_rating - rating) / _ELO_SCALE))
    if right:
        return max(1, round(most * (1 - expected)))
    return min(-1, round(-most * expected))
