"""Reads a position as people write it, and refuses one that cannot occur."""

import re

from app.errors import Refusal
from app.game.cards import DECK, RANKS, count_by_rank, points, total
from app.game.position import Position, counts_of
from app.game.tables import Move

_VALUE_NAMES = ("aces", *(f"{number}s" for number in range(2, 10)), "ten-value cards")


def parse_position(player: str, up: str, unseen: str | None) -> Position:
    """Without `unseen`, the round was dealt from a fresh deck."""
    hand, shown = _ranks(player), _ranks(up)
    if len(shown) != 1:
        raise Refusal(f"The dealer shows one card, not {len(shown)}.")
    if len(hand) < 2:
        raise Refusal("A hand has at least two cards.")
    if total(hand).points >= 21:
        raise Refusal(f"That hand is finished: it totals {total(hand).points}.")
    listed = [] if unseen is None else _ranks(unseen)
    named = hand + shown + listed
    rest = [full - used for full, used in zip(counts_of(DECK), counts_of(named), strict=True)]
    for name, full, left in zip(_VALUE_NAMES, counts_of(DECK), rest, strict=True):
        if left < 0:
            raise Refusal(f"A deck has {full} {name}, but this position needs {full - left}.")
    for court in "JQK":
        if count_by_rank(named)[court] > 4:
            raise Refusal(f"A deck has only four of {court}: write T for any ten-value card.")
    if unseen is not None and not listed:
        raise Refusal("At least one card is unseen: the dealer's face-down card.")
    if listed and all(total([card, *shown]).points == 21 for card in listed):
        raise Refusal("Every unseen card gives the dealer a natural, so the round is over.")
    moves = [Move.HIT, Move.STAND, Move.SURRENDER]
    if len(hand) == 2:
        moves += [Move.DOUBLE, Move.SPLIT] if hand[0] == hand[1] else [Move.DOUBLE]
    return Position(
        hand=tuple(sorted(map(points, hand))),
        up=points(shown[0]),
        unseen=counts_of(listed) if listed else tuple(rest),
        discards=tuple(rest) if listed else counts_of([]),
        moves=tuple(moves),
    )


def _ranks(text: str) -> list[str]:
    ranks = list(re.sub(r"[\s,]", "", text.upper().replace("10", "T")))
    for rank in ranks:
        if rank not in RANKS:
            raise Refusal(f"{rank!r} is not a rank: use A, 2 to 9, T, J, Q or K, with no suits.")
    return ranks
