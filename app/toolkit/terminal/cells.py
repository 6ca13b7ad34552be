"""Rows of a window. A row is two strings of one length: its characters, and an ink for each."""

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
SECOND_HALF = "\0"
"""Stands in the cell that a wide character also covers."""

# ASCII, boxes, blocks, shapes, arrows and suits: all that the game draws with.
_ONE_CELL_EACH = re.compile("[ -~·≈‹›•←-↓─-◼♠-♧]*")


# A letter with marks is several characters in one cell. One from a private plane stands in for it.
_FIRST_STAND_IN, _STAND_INS, _LONGEST_CLUSTER = 0xF0000, 0xFFF0, 8
_clusters: dict[int, str] = {}
_numbers = count()


def cells(text: str) -> str:
    """Returns the text with exactly one character for each cell, and no control characters."""
    if _ONE_CELL_EACH.fullmatch(text):
        return text
    return "".join(map(_cells_for, letters(unicodedata.normalize("NFC", printable(text)))))


def letters(text: str) -> list[str]:
    """Splits text into its letters, each with the marks and joiners that follow it."""
    found: list[str] = []
    for character in text:
        if found and (unicodedata.category(character) in ("Mn", "Me") or character in JOINERS):
            found[-1] += character
        else:
            found.append(character)
    return found


def spelled_out(row: str) -> str:
    """Returns the text that these cells stand for."""
    return row.translate(_clusters).replace(SECOND_HALF, "")


@lru_cache(maxsize=_STAND_INS // 2)
def _cells_for(letter: str) -> str:
    # Terminals give a spacing mark a cell, though Rich does not.
    width = 1 if unicodedata.category(letter[0]) == "Mc" else get_character_cell_size(letter[0])
    if len(letter) > 1:
        code = _FIRST_STAND_IN + next(_numbers) % _STAND_INS
        _clusters[code], letter = letter[:_LONGEST_CLUSTER], chr(code)
    return (letter + SECOND_HALF)[:width]
