"""`make edge-table`: values every thin pile with the solver, and writes app/odds/edge_table.npz."""

import itertools
from concurrent.futures import ProcessPoolExecutor

from app.game.cards import RANKS
from app.game.position import counts_of
from app.odds.dealer import FULL_DECK
from app.odds.edge import solved_value
from app.odds.edge_table import MOST_UNSEEN_IN_THE_TABLE, save_table


def thin_piles():
    """Yields every pile that belongs in the table, fewest cards first."""
    for size in range(1, MOST_UNSEEN_IN_THE_TABLE + 1):
        for ranks in itertools.combinations_with_replacement(RANKS[:10], size):
            pile = counts_of(ranks)
            if all(count <= most for count, most in zip(pile, FULL_DECK, strict=True)):
                yield pile


def main():
    piles = list(thin_piles())
    with ProcessPoolExecutor() as cores:
        values = cores.map(solved_value, piles, chunksize=100)
        save_table(dict(zip(piles, values, strict=True)))
    print(f"The table holds {len(piles):,} piles.")


if __name__ == "__main__":
    main()
