"""Rows of a window. A row is two strings of one length: its characters, and an ink for each.

A row has exactly one character for each cell, so that a column is an index into both strings. Two
kinds of text need help to fit that rule. A wide character covers two cells, so `SECOND_HALF`
follows it. A letter with marks is several characters in one cell, so one private character, its
*stand-in*, takes its place. `cells` makes both changes, and `spelled_out` undoes them.
"""

import re
import unicodedata
from functools import lru_cache
from itertools import count
from typing import TypeAlias

from rich.cells import get_character_cell_size

from app.text import JOINERS, printable

Patch: TypeAlias = tuple[int, int, str, str]
"""Part of a row: its column and row, its text and its inks."""

RUN = re.compile(r"(.)\1*")
"""Matches a stretch of one character repeated, such as the cells of a row that share an ink."""
SECOND_HALF = "\0"
"""The character that stands in the second cell that a wide character covers."""

_ONE_CELL_EACH = re.compile("[ -~·≈‹›•←-↓─-◼♠-♧]*")
"""Matches text that needs no work: ASCII, and the boxes, blocks, arrows and symbols of drawings."""

_FIRST_STAND_IN = 0xF0000
"""The start of a private plane of Unicode, from which the stand-ins are taken in turn."""
_STAND_INS = 0xFFF0
_LONGEST_CLUSTER = 8
"""The most characters that are kept of one letter with its marks."""
_clusters: dict[int, str] = {}
"""The letter with its marks that each stand-in stands for, as `str.translate` takes them."""
_stand_ins_made = count()


def is_one_cell_each(text: str) -> bool:
    """Says whether the text is sure to be its own cells, as nearly all text is."""
    return _ONE_CELL_EACH.fullmatch(text) is not None


def cells(text: str) -> str:
    """Returns the text with exactly one character for each cell, and no control characters."""
    if is_one_cell_each(text):
        return text
    composed = unicodedata.normalize("NFC", printable(text))
    return "".join(map(_cells_for, letters(composed)))


def letters(text: str) -> list[str]:
    """Splits text into its letters, each with the marks and joiners that follow it."""
    found: list[str] = []
    for character in text:
        if found and _joins_the_letter_before(character):
            found[-1] += character
        else:
            found.append(character)
    return found


def _joins_the_letter_before(character: str) -> bool:
    """Says whether the character is a joiner, or a mark that takes no room, such as an accent."""
    return unicodedata.category(character) in ("Mn", "Me") or character in JOINERS


def spelled_out(row: str) -> str:
    """Returns the text that these cells stand for."""
    return row.translate(_clusters).replace(SECOND_HALF, "")


@lru_cache(maxsize=_STAND_INS // 2)
def _cells_for(letter: str) -> str:
    """Returns a character for each cell that a letter covers, which may be none, one or two."""
    # Terminals give a spacing mark a cell, though Rich does not.
    width = 1 if unicodedata.category(letter[0]) == "Mc" else get_character_cell_size(letter[0])
    if len(letter) > 1:
        letter = _new_stand_in(letter)
    return (letter + SECOND_HALF)[:width]


def _new_stand_in(cluster: str) -> str:
    """Returns one character to stand for several. When all are used, the oldest is used again."""
    code = _FIRST_STAND_IN + next(_stand_ins_made) % _STAND_INS
    _clusters[code] = cluster[:_LONGEST_CLUSTER]
    return chr(code)
