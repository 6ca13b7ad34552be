"""Cards as people write them: T6, 10-6, "ts 6h", 10♠ 6♥ or ace, king."""

import re
import unicodedata

from app.errors import Refusal
from app.game.cards import SUITS

LONGEST = 1000
"""In characters. A whole deck needs half of that, however it is spelled."""

_SPELLINGS = {"10": "T", "TEN": "T", "JACK": "J", "QUEEN": "Q", "KING": "K", "ACE": "A"}
_SYMBOLS = str.maketrans(
    "♠♥♦♣♤♡♢♧", SUITS * 2, "\N{VARIATION SELECTOR-15}\N{VARIATION SELECTOR-16}"
)
_SEPARATORS = re.compile(r"""[-\s,;.+&/|_()\[\]'"‘’“”‐–—−]+""")
_CARD = re.compile(r"([A2-9TJQK])([SHDC]?)|([SHDC])([A2-9TJQK])|(.)")
_TOTAL = re.compile(r"(HARD|SOFT) ?\d\d?|[HS]?(1[1-9]|2[01])")


def read_cards(text: str) -> list[str]:
    """Each as a rank, followed by its suit if one was given."""
    cards = []
    for word in _words(text):
        for rank, suit, suit_first, rank_second, stray in _CARD.findall(_abbreviated(word)):
            if stray:
                raise Refusal(
                    f"{stray!r} is not a rank: use A, 2 to 10, J, Q or K, with or without a suit."
                )
            cards.append(rank + suit or rank_second + suit_first)
    return cards


def read_hand(text: str) -> list[str]:
    if _TOTAL.fullmatch(words := " ".join(_words(text))):
        raise Refusal(
            f"{words.capitalize()} is a total, and the odds depend on its cards: "
            "name them, as in T6 for 16 or A6 for soft 17."
        )
    return read_cards(text)


def _words(text: str) -> list[str]:
    if len(text) > LONGEST:
        raise Refusal(f"A list of cards has at most {LONGEST:,} characters.")
    lettered = unicodedata.normalize("NFKC", text).upper().translate(_SYMBOLS)
    return _SEPARATORS.sub(" ", lettered).split()


def _abbreviated(word: str) -> str:
    for spelling, rank in _SPELLINGS.items():
        word = word.replace(spelling, rank)
    return word
