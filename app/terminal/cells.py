"""Rows of a window. A row is two strings of one length: its characters, and an ink for each."""

import re
import unicodedata
from typing import TypeAlias

from rich.cells import get_character_cell_size

from app.text import plain

Patch: TypeAlias = tuple[int, int, str, str]
"""Part of a row: its column and row, its text and its inks."""

RUN = re.compile(r"(.)\1*")
SECOND_HALF = "\0"
"""Stands in the cell that a wide character also covers."""

# ASCII, boxes, blocks, shapes, arrows and suits: all that the game draws with.
_ONE_CELL_EACH = re.compile("[ -~·≈‹›•←-↓─-◼♠-♧]*")


def cells(text: str) -> str:
    """Returns the text with exactly one character for each cell, and no control characters."""
    if _ONE_CELL_EACH.fullmatch(text):
        return text
    return "".join(
        (character + SECOND_HALF)[: get_character_cell_size(character)]
        for character in unicodedata.normalize("NFC", plain(text))
    )
