"""Text that came from outside."""

import re
import unicodedata

JOINERS = "\u200c\u200d"
"""They shape Persian and Indic words, and join emoji."""
_LOOSE_JOINER = re.compile(f"(?<![^\\s{JOINERS}])[{JOINERS}]|[{JOINERS}](?![^\\s])")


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


def is_a_space(character: str) -> bool:
    return character in "\t\n" or unicodedata.category(character) == "Zs"


def ordinal(number: int) -> str:
    suffix = "th" if 10 < number % 100 < 14 else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return f"{number}{suffix}"


def plural(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
