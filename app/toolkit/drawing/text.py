"""Lines of text in inks, and ways to wrap and arrange them. Users' text is never parsed."""

import textwrap
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import zip_longest
from typing import TypeAlias

from app.toolkit.drawing.inks import AnyInk, Ink
from app.toolkit.terminal.cells import SECOND_HALF, cells, spelled_out

Span: TypeAlias = tuple[str, AnyInk]
Line: TypeAlias = Sequence[Span]
TERM_WIDTH = 11


@lru_cache(maxsize=512)
def wrap(text: str, width: int) -> tuple[str, ...]:
    row = cells(text)
    if len(row) <= width:
        return (text,)
    # Wrapped as cells. A wide character's second half stays with it, on the line before.
    lines = textwrap.wrap(row, max(width - (SECOND_HALF in row), 2), break_on_hyphens=False)
    return tuple(map(spelled_out, lines))


def paragraph(text: str, width: int, ink: AnyInk = Ink.TEXT) -> list[Line]:
    return [[(line, ink)] for line in wrap(text, width)]


def paragraphs(spans: Iterable[Span], width: int) -> list[Line]:
    return [line for text, ink in spans for line in paragraph(text, width, ink)]


def length(line: Line) -> int:
    return len(cells_of(tuple(line))[0])


@lru_cache(maxsize=512)
def cells_of(line: tuple[Span, ...]) -> tuple[str, str]:
    spans = [(cells(text), ink) for text, ink in line]
    return "".join(text for text, _ in spans), "".join(ink * len(text) for text, ink in spans)


def beside(left: Sequence[Line], column: int, right: Sequence[Line]) -> list[Line]:
    """Two runs of lines, with the second from that column."""
    return [
        [*first, (" " * (column - length(first)), Ink.TEXT), *second]
        for first, second in zip_longest(left, right, fillvalue=())
    ]


def first_that_fits(width: int, *lines: Line) -> Line:
    return next((line for line in lines if length(line) <= width), lines[-1])


def prose(text: str, width: int) -> list[Line]:
    """A line is a paragraph, a "# heading" or a "key :: meaning"."""
    lines: list[Line] = []
    for part in text.strip().split("\n"):
        if part.startswith("# "):
            lines += paragraph(part[2:], width, Ink.ACCENT)
        elif " :: " in part:
            key, meaning = part.split(" :: ")
            lines += hanging(key, meaning, width, Ink.STRONG)
        else:
            lines += paragraph(part, width)
    return lines


def hanging(term: str, text: str, width: int, ink: AnyInk = Ink.MUTED) -> list[Line]:
    """A term, with its text wrapped beside it."""
    return [
        [((term if row == 0 else "").ljust(TERM_WIDTH), ink), (line, Ink.TEXT)]
        for row, line in enumerate(wrap(text, width - TERM_WIDTH))
    ]


def facts(named: dict[str, str], width: int) -> list[Line]:
    return [line for term, text in named.items() for line in hanging(term, text, width)]
