"""The value of a round from every pile of a few cards, worked out ahead of time.

Such a pile can run out during the round, which makes it the slowest kind to value. But there are
few enough to list. `make edge-table` values them all with the solver, and writes the file.
"""

from collections.abc import Mapping
from functools import cache
from pathlib import Path

import numpy as np

from app.game.position import Counts
from app.odds.dealer import Floats, Ints, as_bits
from app.odds.outlook import RoundValue

MOST_UNSEEN_IN_THE_TABLE = 8
_FILE = Path(__file__).with_suffix(".npz")


def listed_value(pile: Counts) -> RoundValue:
    """Returns the value of a round from a pile that is small enough to be in the table."""
    piles, values = _table()
    (row,) = np.flatnonzero(piles == as_bits(np.array(pile)))
    return RoundValue(*values[row].tolist())


def save_table(values: Mapping[Counts, RoundValue]) -> None:
    piles = as_bits(np.array(list(values)))
    np.savez_compressed(_FILE, piles=piles, values=np.array(list(values.values())))


@cache
def _table() -> tuple[Ints, Floats]:
    """Returns the piles as `dealer.as_bits` gives them, and a row of values for each."""
    with np.load(_FILE) as table:
        return table["piles"], table["values"]
