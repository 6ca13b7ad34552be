"""Lines of text in inks, and ways to wrap and arrange them. Users' text is never parsed."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import zip_longest
from typing import TypeAlias

from app.text import wrapped
from app.toolkit.drawing.inks import AnyInk, Ink
from app.toolkit.terminal.cells import SECOND_HALF, cells, is_one_cell_each, spelled_out

Span: TypeAlias = tuple[str, AnyInk]
"""A piece of text in one ink."""
Line: TypeAlias = Sequence[Span]
"""The spans of one row, from left to right."""
TERM_WIDTH = 11
"""The columns that `hanging` keeps for a term, to the left of the term's text."""


@lru_cache(maxsize=512)
def wrap(text: str, width: int) -> tuple[str, ...]:
    """Breaks text into lines of at most `width` cells."""
    row = cells(text)
    if len(row) <= width:
        return (text,)
    if SECOND_HALF in row:
        # A break may fall inside a wide character. The whole character then shows on the line
        # before the break, so each line keeps a cell spare.
        width -= 1
    return tuple(map(spelled_out, wrapped(row, max(width, 2))))


def paragraph(text: str, width: int, ink: AnyInk = Ink.TEXT) -> list[Line]:
    return [[(line, ink)] for line in wrap(text, width)]


def paragraphs(spans: Iterable[Span], width: int) -> list[Line]:
    """Wraps each span as a paragraph of its own."""
    return [line for text, ink in spans for line in paragraph(text, width, ink)]


def length(line: Line) -> int:
    """Returns how many cells a line covers."""
    return len(cells_of(tuple(line))[0])


@lru_cache(maxsize=512)
def cells_of(line: tuple[Span, ...]) -> tuple[str, str]:
    """Returns a line's characters and its inks, as two strings with a character for each cell."""
    characters = "".join([text for text, _ in line])
    if not is_one_cell_each(characters):
        line = tuple((cells(text), ink) for text, ink in line)
        characters = "".join([text for text, _ in line])
    return characters, "".join([ink * len(text) for text, ink in line])


def beside(left: Sequence[Line], column: int, right: Sequence[Line]) -> list[Line]:
    """Sets two blocks of lines side by side, with the right block starting at `column`."""
    return [
        [*first, (" " * (column - length(first)), Ink.TEXT), *second]
        for first, second in zip_longest(left, right, fillvalue=())
    ]


def first_that_fits(width: int, *lines: Line) -> Line:
    """Returns the first line that fits the width, or the last line if none fits."""
    return next((line for line in lines if length(line) <= width), lines[-1])


def prose(text: str, width: int) -> list[Line]:
    """Lays out text in which each line is a paragraph, a "# heading" or a "key :: meaning"."""
    lines: list[Line] = []
    for part in text.strip().split("\n"):
        if part.startswith("# "):
            lines += paragraph(part.removeprefix("# "), width, Ink.ACCENT)
        elif " :: " in part:
            key, meaning = part.split(" :: ")
            lines += hanging(key, meaning, width, Ink.STRONG)
        else:
            lines += paragraph(part, width)
    return lines


def hanging(term: str, text: str, width: int, ink: AnyInk = Ink.MUTED) -> list[Line]:
    """Lays out a term, with its text wrapped in a column beside it."""
    lines: list[Line] = []
    for row, line in enumerate(wrap(text, width - TERM_WIDTH)):
        margin = term if row == 0 else ""
        lines.append([(margin.ljust(TERM_WIDTH), ink), (line, Ink.TEXT)])
    return lines


def facts(named: dict[str, str], width: int) -> list[Line]:
    """Lays out each term with its text beside it, one below another."""
    return [line for term, text in named.items() for line in hanging(term, text, width)]
