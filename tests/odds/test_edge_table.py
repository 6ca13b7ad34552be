"""If one of these fails after a change to the solver, run `make edge-table`."""

import random

import numpy as np
import pytest

from app.game.cards import RANKS
from app.game.position import counts_of
from app.odds import edge_table
from app.odds.dealer import as_bits
from app.odds.edge import round_value, solved_value
from tests.odds.edge_table import thin_piles


def test_the_table_has_every_thin_pile_once():
    listed, _ = edge_table._table()
    assert sorted(listed) == sorted(as_bits(np.array(list(thin_piles()))))


def test_the_table_agrees_with_the_solver_at_every_size():
    dice = random.Random(1)
    for size in [*range(1, edge_table.MOST_UNSEEN_IN_THE_TABLE + 1)] + [5, 6, 7, 8] * 5:
        pile = counts_of(dice.sample(RANKS * 4, size))
        assert round_value(pile) == pytest.approx(solved_value(pile), abs=1e-10)
