"""Reads a position as people write it, and refuses one that cannot occur."""

from collections import Counter

from app.errors import Refusal
from app.game.cards import DECK, card_name, count_by_rank, points, total
from app.game.position import Counts, Position, counts_of
from app.game.tables import Move
from app.odds.notation import read_cards, read_hand

_VALUE_NAMES = ("aces", *(f"{number}s" for number in range(2, 10)), "ten-value cards")
_MOVE_WORDS = {
    Move.HIT: ("h", "twist"),
    Move.STAND: ("s", "stood", "stay", "stick"),
    Move.DOUBLE: ("d", "doubled", "double down"),
    Move.SPLIT: ("p",),
    Move.SURRENDER: ("r", "surrendered"),
}


def parse_position(player: str, up: str, unseen: str | None) -> Position:
    """Reads a hand, an up card and the unseen cards. Without `unseen`, the deck was fresh."""
    hand = read_hand(player)
    shown = read_cards(up)
    if len(shown) != 1:
        raise Refusal(f"The dealer shows one card, not {len(shown)}.")
    if len(hand) < 2:
        raise Refusal("A hand has at least two cards.")
    if total(hand).points >= 21:
        raise Refusal(f"That hand is finished: it totals {total(hand).points}.")
    listed = [] if unseen is None else read_cards(unseen)
    rest = _rest_of_deck(hand + shown + listed)
    if unseen is not None and not listed:
        raise Refusal("At least one card is unseen: the dealer's face-down card.")
    if listed and all(total([card, *shown]).points == 21 for card in listed):
        raise Refusal("Every unseen card gives the dealer a natural, so the round is over.")
    return Position(
        hand=tuple(sorted(map(points, hand))),
        up=points(shown[0]),
        unseen=counts_of(listed) if listed else rest,
        discards=rest if listed else counts_of([]),
        moves=_moves_for(hand),
    )


def parse_played(text: str) -> Move:
    """Reads a move by its name, its past tense or its key at the table."""
    for move, words in _MOVE_WORDS.items():
        if text.strip().lower() in (move, *words):
            return move
    raise Refusal(f"{text!r} is not a move. The moves are {', '.join(_MOVE_WORDS)}.")


def parse_unseen(unseen: str | None) -> Counts:
    """Reads the cards that are unseen between rounds. Without `unseen`, the deck is fresh."""
    listed = list(DECK) if unseen is None else read_cards(unseen)
    if not listed:
        raise Refusal("At least one card is unseen: an empty deck is shuffled.")
    _rest_of_deck(listed)  # Only its refusals are wanted.
    return counts_of(listed)


def _moves_for(hand: list[str]) -> tuple[Move, ...]:
    moves = [Move.HIT, Move.STAND, Move.SURRENDER]
    if len(hand) == 2:
        moves.append(Move.DOUBLE)
        if hand[0][0] == hand[1][0]:
            moves.append(Move.SPLIT)
    return tuple(moves)


def _rest_of_deck(named: list[str]) -> Counts:
    """Returns the cards that were not named. It refuses cards that one deck cannot hold."""
    rest = [full - used for full, used in zip(counts_of(DECK), counts_of(named), strict=True)]
    for name, full, left in zip(_VALUE_NAMES, counts_of(DECK), rest, strict=True):
        if left < 0:
            raise Refusal(f"A deck has {full} {name}, but this position needs {full - left}.")
    for court in "JQK":
        if count_by_rank(named)[court] > 4:
            raise Refusal(f"A deck has only four of {court}: write T for any ten-value card.")
    for card, times in Counter(named).items():
        if times > 1 and card in DECK:
            raise Refusal(f"A deck has only one {card_name(card)}.")
    return tuple(rest)
