"""Cards as people write them: T6, 10-6, "ts 6h", 10♠ 6♥, ace, king or a pair of eights."""

import re
import unicodedata
from collections.abc import Sequence

from app.errors import Refusal
from app.game.cards import SUITS

LONGEST = 1000
"""The most characters in a list of cards. A whole deck fits, even with every name in words."""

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
    if name.isalpha()  # 10S is the ten of spades.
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
# In "a king" and in "ten and a 6", the "a" could be an article or an ace.
_ARTICLE_OR_ACE = re.compile(rf"\ba (?i:{_NAMES})\b|(?<=\band )a (?!of\b)\w+")
# The dealer shows only one card, so the "a" of "against a 6" is an article.
_LEADING_ARTICLE = re.compile(rf"^a (?=[2-9AJQK]\b|1[01]|{_NAMES})", re.IGNORECASE)
_VERSUS = re.compile(
    r"(?:(?<![a-z])(?:versus|against|vs?|(?:the )?dealer(?:'s)?)(?![a-z])[\s.:]*)+", re.IGNORECASE
)
# This finds a rank with or without a suit, or a suit and then a rank, or a stray character.
_CARD = re.compile(r"([A2-9TJQK])([SHDC]?)|([SHDC])([A2-9TJQK])|(.)")
_TOTAL = re.compile(r"(HARD|SOFT) ?\d\d?|[HS]?(1[1-9]|2[01])")


def read_cards(text: str) -> list[str]:
    """Reads a list of cards. Each is a rank, followed by its suit if the text gave a suit."""
    _demand_short(text)
    return [card for _word, card in _cards_with_their_words(text)]


def read_suited_cards(text: str) -> list[str]:
    """Reads any number of cards, each of which must have its suit."""
    cards = []
    for word, card in _cards_with_their_words(text):
        if _lacks_a_suit(card):
            raise Refusal(f"{word!r} needs a suit: write a rank and a suit, such as TS or 9D.")
        cards.append(card)
    return cards


def read_hand(text: str) -> list[str]:
    """Reads the cards of a hand, and refuses a bare total such as "soft 17"."""
    _demand_short(text)
    words = " ".join(map(_lettered, _words(text)))
    if _TOTAL.fullmatch(words):
        raise Refusal(
            f"{words.capitalize()} is a total, and the odds depend on its cards: "
            "name them, as in T6 for 16 or A6 for soft 17."
        )
    if words in _PLURALS:  # A hand of "eights" is two eights.
        return [_PLURALS[words]] * 2
    return read_cards(text)


def hand_and_up_card(arguments: Sequence[str]) -> tuple[str, str]:
    """Parts a command's words at "vs", or else before the last card. Either part may be empty."""
    sides = [side.strip() for side in _VERSUS.split(" ".join(arguments))]
    if len(sides) > 1:
        return " ".join(sides[:-1]), _LEADING_ARTICLE.sub("", sides[-1])
    words = list(arguments) if len(arguments) > 1 else sides[0].split()
    start = len(words) - 1
    while start > 0 and _continues_a_card(words[start]):
        start -= 1  # The up card began earlier, as in "nine of hearts".
    return " ".join(words[:start]), " ".join(words[start:])


def _continues_a_card(word: str) -> bool:
    return _suit_named(word) is not None or word.upper() == "OF"


def _cards_with_their_words(text: str) -> list[tuple[str, str]]:
    """Returns each card after the word that named it, so that a refusal can quote the word."""
    if unclear := _ARTICLE_OR_ACE.search(text):
        raise Refusal(f"{unclear[0]!r} could be one card or two: leave out the a, or write ace.")
    found: list[tuple[str, str]] = []
    words = [word for word in _words(text) if word.upper() not in _FILLERS]
    while words:
        word = words.pop(0)
        count = _COUNTS.get(word.upper())
        following = words[0] if words else ""
        counted_rank = _rank_counted(word, following) if count else None
        suit = _suit_named(word)
        if count and counted_rank:
            found += [(words.pop(0), counted_rank)] * count
        elif suit and found and _lacks_a_suit(found[-1][1]):
            rank_word, rank = found.pop()
            found.append((f"{rank_word} {word}", rank + suit))
        else:
            found += [(word, card) for card in _cards_in(word)]
    return found


def _rank_counted(number: str, word: str) -> str | None:
    """Returns the rank in "two eights" or "two 8s", or None if the word is not a plural."""
    if word.upper() in _PLURALS:
        return _PLURALS[word.upper()]
    if number.isalpha() and _SHORT_PLURAL.fullmatch(word):
        (card,) = _cards_in(word)
        return card[0]  # The S of "two 8s" is no suit.
    return None


def _lacks_a_suit(card: str) -> bool:
    return len(card) == 1


def _cards_in(word: str) -> list[str]:
    """Reads one word, which may hold several cards, as "T6" and "asKh" do."""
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
        cards.append(rank + suit if rank else rank_second + suit_first)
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
    return _A_PAIR_OF.sub("pair ", spaced).split()  # The A of "a pair" is no ace.


def _lettered(word: str) -> str:
    """Returns the word in capitals, with a letter for each suit symbol."""
    return word.upper().translate(_SYMBOLS)


def _demand_short(text: str) -> None:
    if len(text) > LONGEST:
        raise Refusal(f"A list of cards has at most {LONGEST:,} characters.")
