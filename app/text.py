"""Cleans text that came from outside, and words lists and numbers in English."""

import re
import textwrap
import unicodedata
from collections.abc import Iterable

JOINERS = "\u200c\u200d"
"""The zero-width non-joiner and joiner, which shape Persian and Indic words, and join emoji."""
# A joiner is loose if it begins or ends a word, or follows another joiner.
_LOOSE_JOINER = re.compile(f"(?<![^\\s{JOINERS}])[{JOINERS}]|[{JOINERS}](?![^\\s])")
_SIGNS = str.maketrans(
    "\N{ARABIC DECIMAL SEPARATOR}\N{ARABIC THOUSANDS SEPARATOR}\N{MINUS SIGN}", ".,-"
)
_ORDINAL_SUFFIXES = {1: "st", 2: "nd", 3: "rd"}


def printable(text: str) -> str:
    """Returns the text without anything that a terminal or a log reader would act on."""
    if text.isprintable():
        return text
    return _LOOSE_JOINER.sub("", "".join(map(_plain_character, text)))


def _plain_character(character: str) -> str:
    if is_a_space(character):
        return " "
    if character.isprintable() or character in JOINERS:
        return character
    return ""


def with_plain_digits(text: str) -> str:
    """Returns the text with any script's digits, and full-width signs, as their ASCII forms.

    Superscripts and fractions stay as they are, since 10² is not 102.
    """
    return "".join(map(_plain_digit, text)).translate(_SIGNS)


def _plain_digit(character: str) -> str:
    if character.isdecimal():
        return str(unicodedata.decimal(character))
    is_full_width = unicodedata.east_asian_width(character) == "F"
    if is_full_width or is_a_space(character):
        return unicodedata.normalize("NFKC", character)
    return character


def is_a_space(character: str) -> bool:
    return character in "\t\n" or unicodedata.category(character) == "Zs"


def listed(parts: Iterable[str], last_word: str = "and") -> str:
    """Joins the parts as a sentence would: "a, b and c"."""
    *others, last = parts
    return f"{', '.join(others)} {last_word} {last}" if others else last


def ordinal(number: int) -> str:
    if number % 100 in (11, 12, 13):
        return f"{number}th"
    suffix = _ORDINAL_SUFFIXES.get(number % 10, "th")
    return f"{number}{suffix}"


def plural(count: int, noun: str) -> str:
    ending = "" if count == 1 else "s"
    return f"{count:,} {noun}{ending}"


def percent(chance: float) -> str:
    """Formats a chance as a whole percentage, which is 0% or 100% only for a certainty."""
    points = round(chance * 100)
    if 0 < chance < 1:
        points = max(1, min(points, 99))
    return f"{points}%"


def wrapped(text: str, width: int) -> list[str]:
    """Breaks text into lines. A last word that would stand alone takes a word from above."""
    lines = textwrap.wrap(text, width, break_on_hyphens=False)
    if len(lines) < 2 or " " in lines[-1]:
        return lines
    kept, _, moved = lines[-2].rpartition(" ")
    last_line = f"{moved} {lines[-1]}"
    if " " in kept.strip() and len(last_line) <= width and text.rstrip().endswith(last_line):
        lines[-2:] = [kept.rstrip(), last_line]
    return lines


def signed_percent(share: float) -> str:
    """Formats a share with its sign and one decimal place, as in "+2.6%"."""
    return f"{round(share, 3) + 0.0:+.1%}"  # The addition turns -0.0 into 0.0.


def place_among(place: int, count: int, *, is_shared: bool = False) -> str:
    """Words a place, as in "2nd of 9". It returns "" if there is nobody to be compared with."""
    joint = "joint " if is_shared else ""
    return f"{joint}{ordinal(place)} of {count:,}" if count > 1 else ""
