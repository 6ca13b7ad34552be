"""Text that came from outside."""

import re
import unicodedata
from collections.abc import Iterable

JOINERS = "\u200c\u200d"
"""They shape Persian and Indic words, and join emoji."""
_LOOSE_JOINER = re.compile(f"(?<![^\\s{JOINERS}])[{JOINERS}]|[{JOINERS}](?![^\\s])")
_SIGNS = str.maketrans("\u066b\u066c\u2212", ".,-")  # Arabic separators, and the minus sign


def plain(text: str) -> str:
    """Without anything that a terminal or a log reader would act on."""
    if text.isprintable():
        return text
    kept = "".join(
        " " if is_a_space(character) else character
        for character in text
        if character.isprintable() or is_a_space(character) or character in JOINERS
    )
    return _LOOSE_JOINER.sub("", kept)


def with_plain_digits(text: str) -> str:
    """Returns the text with any script's digits, and full-width signs, as their ASCII forms.

    Superscripts and fractions stay as they are, since 10² is not 102.
    """
    return "".join(map(_plain_digit, text)).translate(_SIGNS)


def _plain_digit(character: str) -> str:
    if character.isdecimal():
        return str(unicodedata.decimal(character))
    if unicodedata.east_asian_width(character) == "F" or is_a_space(character):
        return unicodedata.normalize("NFKC", character)
    return character


def is_a_space(character: str) -> bool:
    return character in "\t\n" or unicodedata.category(character) == "Zs"


def listed(parts: Iterable[str]) -> str:
    """Joins the parts as a sentence would: "a, b and c"."""
    *others, last = parts
    return f"{', '.join(others)} and {last}" if others else last


def ordinal(number: int) -> str:
    suffix = "th" if 10 < number % 100 < 14 else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return f"{number}{suffix}"


def plural(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
