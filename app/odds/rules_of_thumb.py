"""Five rules that give most of the chart's value. Importing this does not load NumPy."""

from typing import NamedTuple

from app.game.cards import RANKS, total
from app.game.position import Position
from app.game.tables import Move


class Rule(NamedTuple):
    """One rule of thumb, and the idea behind it."""

    words: str
    why: str


LOW_TOTALS = Rule(
    "With 11 or less, hit. Double 10 or 11 against 2 to 9.",
    "No card can bust you, and 10 or 11 is one good card from winning.",
)
AGAINST_WEAK_CARDS = Rule(
    "With 12 to 16, stand against 2 to 6, and hit against the rest.",
    "A dealer who shows 2 to 6 busts about 4 times in 10, and any other 2 in 10.",
)
HIGH_TOTALS = Rule("With 17 or more, stand.", "Most cards would bust you.")
SOFT_HANDS = Rule(
    "With a soft hand, hit until you have 18 or more.",
    "A soft hand has an ace that counts 11, but drops to 1 before you bust.",
)
PAIRS = Rule(
    "Always split aces and 8s.",
    "Each ace starts a hand at 11, and two 8s together are a poor 16.",
)
RULES_OF_THUMB = (PAIRS, SOFT_HANDS, LOW_TOTALS, AGAINST_WEAK_CARDS, HIGH_TOTALS)


def by_rule_of_thumb(position: Position) -> tuple[Move, Rule]:
    """Returns the move that the rules of thumb make, and the rule that gives it."""
    hand = position.hand
    up = position.up
    legal = position.moves
    points, is_soft = total(RANKS[value - 1] for value in hand)
    if Move.SPLIT in legal and hand[0] in (1, 8):
        return Move.SPLIT, PAIRS
    if is_soft:
        return (Move.STAND if points >= 18 else Move.HIT), SOFT_HANDS
    if points >= 17:
        return Move.STAND, HIGH_TOTALS
    if points >= 12:
        return (Move.STAND if 2 <= up <= 6 else Move.HIT), AGAINST_WEAK_CARDS
    doubles = points >= 10 and 2 <= up <= 9 and Move.DOUBLE in legal
    return (Move.DOUBLE if doubles else Move.HIT), LOW_TOTALS
