"""Cards as people write them: T6, 10-6, "ts 6h", 10♠ 6♥, ace, king or a pair of eights."""

import re
import unicodedata
from collections.abc import Sequence

from app.errors import Refusal
from app.game.cards import SUITS

LONGEST = 1000
"""In characters. That is enough for a whole deck, even with each card's name in words."""

_RANK_NAMES = {
    "TWO": "2",
    "DEUCE": "2",
    "THREE": "3",
    "TREY": "3",
    "FOUR": "4",
    "FIVE": "5",
    "SIX": "6",
    "SEVEN": "7",
    "EIGHT": "8",
    "NINE": "9",
    "TEN": "T",
    "10": "T",
    "JACK": "J",
    "QUEEN": "Q",
    "KING": "K",
    "ACE": "A",
}
_ACE_VALUES = ("1", "11", "ONE", "ELEVEN")
_PLURALS = {
    f"{name}ES" if name == "SIX" else f"{name}S": rank
    for name, rank in _RANK_NAMES.items()
    if name.isalpha()  # 10S is the ten of spades
}
_FILLERS = ("AND", "OF", "AN", "THE")
_COUNTS = {"PAIR": 2, "TWO": 2, "THREE": 3, "FOUR": 4, "2": 2, "3": 3, "4": 4}
_SUIT_NAMES = {"SPADE": "S", "HEART": "H", "DIAMOND": "D", "CLUB": "C"}
_SYMBOLS = str.maketrans(
    "♠♥♦♣♤♡♢♧", SUITS * 2, "\N{VARIATION SELECTOR-15}\N{VARIATION SELECTOR-16}"
)
_SEPARATORS = re.compile(r"""[-\s,;.+&/|_()\[\]'"‘’“”‐–—−]+""")
_A_PAIR_OF = re.compile(r"\b(?:a )?pair(?: of)? (?=\S)", re.I)
_SHORT_PLURAL = re.compile(r"(?:[2-9AJQKT]|10)s")
_APOSTROPHE_S = re.compile(r"(?<=\w)['’]s\b")
_NAMES = "|".join(name for name in _RANK_NAMES if name.isalpha())
_ARTICLE_OR_ACE = re.compile(rf"\ba (?i:{_NAMES})\b|(?<=\band )a (?!of\b)\w+")
_LEADING_ARTICLE = re.compile(rf"^a (?=[2-9AJQK]\b|1[01]|{_NAMES})", re.IGNORECASE)
_VERSUS = re.compile(
    r"(?:(?<![a-z])(?:versus|against|vs?|(?:the )?dealer(?:'s)?)(?![a-z])[\s.:]*)+", re.IGNORECASE
)
_CARD = re.compile(r"([A2-9TJQK])([SHDC]?)|([SHDC])([A2-9TJQK])|(.)")
_TOTAL = re.compile(r"(HARD|SOFT) ?\d\d?|[HS]?(1[1-9]|2[01])")


def read_cards(text: str) -> list[str]:
    """Each as a rank, followed by its suit if one was given."""
    _demand_short(text)
    return [card for _word, card in _cards_with_their_words(text)]


def read_suited_cards(text: str) -> list[str]:
    """Reads any number of cards, each of which must have its suit."""
    cards = []
    for word, card in _cards_with_their_words(text):
        if len(card) == 1:
            raise Refusal(f"{word!r} needs a suit: write a rank and a suit, such as TS or 9D.")
        cards.append(card)
    return cards


def read_hand(text: str) -> list[str]:
    _demand_short(text)
    words = " ".join(map(_lettered, _words(text)))
    if _TOTAL.fullmatch(words):
        raise Refusal(
            f"{words.capitalize()} is a total, and the odds depend on its cards: "
            "name them, as in T6 for 16 or A6 for soft 17."
        )
    if words in _PLURALS:  # a hand of eights is two of them
        return [_PLURALS[words]] * 2
    return read_cards(text)


def hand_and_up_card(arguments: Sequence[str]) -> tuple[str, str]:
    """Parts a command's words at "vs", or else before the last card. Either part may be empty."""
    sides = [side.strip() for side in _VERSUS.split(" ".join(arguments))]
    if len(sides) > 1:
        return " ".join(sides[:-1]), _LEADING_ARTICLE.sub("", sides[-1])
    words = list(arguments) if len(arguments) > 1 else sides[0].split()
    start = len(words) - 1
    while start > 0 and (_suit_named(words[start]) or words[start].upper() == "OF"):
        start -= 1  # the up card began earlier, as in "nine of hearts"
    return " ".join(words[:start]), " ".join(words[start:])


def _cards_with_their_words(text: str) -> list[tuple[str, str]]:
    if unclear := _ARTICLE_OR_ACE.search(text):
        raise Refusal(f"{unclear[0]!r} could be one card or two: leave out the a, or write ace.")
    found: list[tuple[str, str]] = []
    words = [word for word in _words(text) if word.upper() not in _FILLERS]
    while words:
        word = words.pop(0)
        count = _COUNTS.get(word.upper())
        following = words[0] if words else ""
        if count and following.upper() in _PLURALS:
            found += [(words.pop(0), _PLURALS[following.upper()])] * count
        elif count and word.isalpha() and _SHORT_PLURAL.fullmatch(following):
            # The S of "two 8s" is no suit.
            found += [(following, _cards_in(words.pop(0))[0][0])] * count
        elif (suit := _suit_named(word)) and found and len(found[-1][1]) == 1:
            rank_word, rank = found.pop()
            found.append((f"{rank_word} {word}", rank + suit))
        else:
            found += [(word, card) for card in _cards_in(word)]
    return found


def _cards_in(word: str) -> list[str]:
    letters = _lettered(word)
    if letters in _ACE_VALUES:
        return ["A"]
    if letters in _PLURALS:
        raise Refusal(f"{word!r} does not say how many: write each card, or 'two {word}'.")
    if _TOTAL.fullmatch(letters):
        raise Refusal(f"{word!r} is a total, not a card: name each card, as in T6 for 16.")
    for name, rank in _RANK_NAMES.items():
        letters = letters.replace(name, rank)
    cards = []
    for rank, suit, suit_first, rank_second, stray in _CARD.findall(letters):
        if stray:
            raise Refusal(
                f"{word!r} is not a card: use A, 2 to 10, J, Q or K, or a name such as king, "
                "with or without a suit."
            )
        cards.append(rank + suit or rank_second + suit_first)
    return cards


def _suit_named(word: str) -> str | None:
    """Reads a word that is only a suit: S, ♠, spade or spades."""
    letters = _lettered(word)
    if letters in _SUIT_NAMES.values():
        return letters
    return _SUIT_NAMES.get(letters.removesuffix("S"))


def _words(text: str) -> list[str]:
    joined = _APOSTROPHE_S.sub("s", unicodedata.normalize("NFKC", text))
    spaced = " ".join(_SEPARATORS.sub(" ", joined).split())
    return _A_PAIR_OF.sub("pair ", spaced).split()  # that A is no ace


def _lettered(word: str) -> str:
    return word.upper().translate(_SYMBOLS)


def _demand_short(text: str) -> None:
    if len(text) > LONGEST:
        raise Refusal(f"A list of cards has at most {LONGEST:,} characters.")
