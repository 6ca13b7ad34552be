"""Cards and what they add up to."""

import secrets
from collections.abc import Callable, Iterable
from typing import NamedTuple, TypeAlias

Card: TypeAlias = str
"""A rank and a suit, such as "TS" for the ten of spades."""

Shuffle: TypeAlias = Callable[[list[Card]], None]
"""A function that reorders cards in place. The first card is dealt first."""

RANKS = "A23456789TJQK"
SUITS = "SHDC"
DECK: tuple[Card, ...] = tuple(rank + suit for suit in SUITS for rank in RANKS)
SUIT_SYMBOLS = dict(zip(SUITS, "♠♥♦♣", strict=True))

_POINTS = {rank: min(number, 10) for number, rank in enumerate(RANKS, 1)}
_HI_LO = dict.fromkeys("23456", 1) | dict.fromkeys("789", 0) | dict.fromkeys("TJQKA", -1)

fair_shuffle: Shuffle = secrets.SystemRandom().shuffle


class Total(NamedTuple):
    """What a hand adds up to. The total is soft if an ace in it counts as 11."""

    points: int
    soft: bool

    def __str__(self) -> str:
        return f"soft {self.points}" if self.soft and self.points < 21 else str(self.points)


def points(card: Card) -> int:
    """Returns a card's value. An ace is 1 here, and `total` counts it as 11 where that fits."""
    return _POINTS[card[0]]


def total(cards: Iterable[Card]) -> Total:
    values = [_POINTS[card[0]] for card in cards]
    hard = sum(values)
    if hard <= 11 and 1 in values:
        return Total(hard + 10, True)
    return Total(hard, False)


def running_count(unseen: Iterable[Card]) -> int:
    """Returns the Hi-Lo count of the cards seen. A whole deck counts 0, so the unseen tell it."""
    return -sum(_HI_LO[card[0]] for card in unseen)


def true_count(running: int, unseen: int) -> float:
    """Returns the running count divided by the number of decks unseen."""
    return running * len(DECK) / unseen if unseen else 0.0


def count_by_rank(cards: Iterable[Card]) -> dict[str, int]:
    counts = dict.fromkeys(RANKS, 0)
    for card in cards:
        counts[card[0]] += 1
    return counts


def rank_name(card: Card) -> str:
    return "10" if card[0] == "T" else card[0]


def card_name(card: Card) -> str:
    return rank_name(card) + SUIT_SYMBOLS[card[1]]
