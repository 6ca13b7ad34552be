"""Exact values of the moves at the Nashville table. Nothing here touches the data folder.

Start at `solver`, which values one decision. It rests on `dealer` (how the dealer finishes) and
`draws` (what the player can draw). In a thin deck, `split` and `stocks` play two split hands
together. `edge`, `all_deals` and `edge_table` value a round before it is dealt. `working` and
`reasons` show a player why the best move is best.

Suits and the order of cards do not matter, so a set of cards is ten counts: of aces, twos and so on
up to ten-value cards. A pile is any such set that cards are drawn from. A card's value runs from 1
for an ace to 10, and its count is at index `value - 1`. Gains are measured in bets.
"""

import os

# BLAS reads these when NumPy loads. Its thread pool would spin on every core for products that
# take a millisecond on one.
for _library in ("OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"):
    os.environ[_library] = "1"
