"""A grid of cells to draw on, and lines of text to put there. Users' text is never parsed."""

import textwrap
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import TypeAlias

from app.terminal.cells import SECOND_HALF, cells, spelled_out
from app.ui.drawing.inks import Ink

Span: TypeAlias = tuple[str, Ink]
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


def paragraph(text: str, width: int, ink: Ink = Ink.TEXT) -> list[Line]:
    return [[(line, ink)] for line in wrap(text, width)]


def paragraphs(spans: Iterable[Span], width: int) -> list[Line]:
    return [line for text, ink in spans for line in paragraph(text, width, ink)]


def length(line: Line) -> int:
    return len(_cells_of(tuple(line))[0])


@lru_cache(maxsize=512)
def _cells_of(line: tuple[Span, ...]) -> tuple[str, str]:
    spans = [(cells(text), ink) for text, ink in line]
    return "".join(text for text, _ in spans), "".join(ink * len(text) for text, ink in spans)


def first_that_fits(width: int, *lines: Line) -> Line:
    return next((line for line in lines if length(line) <= width), lines[-1])


class Canvas:
    def __init__(self, width: int, height: int, ink: Ink = Ink.TEXT) -> None:
        self.width, self.height = width, height
        self.text = [" " * width] * height
        self.inks = [ink * width] * height

    def put(self, x: int, y: int, text: str, ink: Ink = Ink.TEXT) -> int:
        """Clips at the edges. Returns the column after the text."""
        text = cells(text)
        self.stamp(x, y, text, ink * len(text))
        return x + len(text)

    def put_line(self, x: int, y: int, line: Line) -> int:
        text, inks = _cells_of(tuple(line))
        self.stamp(x, y, text, inks)
        return x + len(text)

    def put_lines(self, x: int, y: int, lines: Iterable[Line]) -> int:
        """Returns the row after the last."""
        for line in lines:
            self.put_line(x, y, line)
            y += 1
        return y

    def centre(self, y: int, text: str, ink: Ink = Ink.TEXT) -> None:
        self.put(max(0, (self.width - len(cells(text))) // 2), y, text, ink)

    def box(self, ink: Ink, title: str = "", title_ink: Ink = Ink.TEXT) -> None:
        """Call this first: it clears the inside."""
        inside = self.width - 2
        self.text = [f"╭{'─' * inside}╮", *[f"│{' ' * inside}│"] * (self.height - 2)]
        self.text.append(f"╰{'─' * inside}╯")
        self.inks = [ink * self.width, *[ink + self.inks[0][1:-1] + ink] * (self.height - 2)]
        self.inks.append(ink * self.width)
        if title:
            self.put(2, 0, f" {title} ", title_ink)

    def frame(self, ink: Ink) -> None:
        """A border around what is there."""
        inside = self.width - 2
        for y in range(1, self.height - 1):
            self.put(0, y, "│", ink)
            self.put(self.width - 1, y, "│", ink)
        self.put(0, 0, f"╭{'─' * inside}╮", ink)
        self.put(0, self.height - 1, f"╰{'─' * inside}╯", ink)

    def centre_line(self, y: int, line: Line, x: int = 0, width: int = 0) -> None:
        """Within some columns, or else all of them."""
        self.put_line(max(0, x + ((width or self.width) - length(line)) // 2), y, line)

    def cover(self, other: "Canvas") -> None:
        """Start from a picture of the same size."""
        self.text, self.inks = other.text.copy(), other.inks.copy()

    def paste(self, x: int, y: int, other: "Canvas") -> None:
        end, texts, all_inks = x + other.width, self.text, self.inks
        inside = min(x, y) >= 0 and end <= self.width and y + other.height <= self.height
        for row, (text, inks) in enumerate(zip(other.text, other.inks, strict=True), y):
            if inside and SECOND_HALF not in texts[row]:
                texts[row] = f"{texts[row][:x]}{text}{texts[row][end:]}"
                all_inks[row] = f"{all_inks[row][:x]}{inks}{all_inks[row][end:]}"
            else:
                self.stamp(x, row, text, inks)

    def stamp(self, x: int, y: int, text: str, inks: str) -> None:
        """Cells that are ready: one character and one ink each."""
        if not (0 <= y < self.height and 0 <= x < self.width):
            return
        end = x + len(text)
        if end > self.width:
            room, end = self.width - x, self.width
            text = text[: room - 1] + " " if text[room] == SECOND_HALF else text[:room]
            inks = inks[:room]
        old, old_inks = self.text[y], self.inks[y]
        before, after = old[:x], old[end:]
        if SECOND_HALF in old and text:  # never leave half of a wide character
            before = before[:-1] + " " if old[x] == SECOND_HALF else before
            after = " " + after[1:] if after.startswith(SECOND_HALF) else after
        self.text[y] = f"{before}{text}{after}"
        self.inks[y] = f"{old_inks[:x]}{inks}{old_inks[end:]}"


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


def hanging(term: str, text: str, width: int, ink: Ink = Ink.MUTED) -> list[Line]:
    """A term, with its text wrapped beside it."""
    return [
        [((term if row == 0 else "").ljust(TERM_WIDTH), ink), (line, Ink.TEXT)]
        for row, line in enumerate(wrap(text, width - TERM_WIDTH))
    ]


def facts(named: dict[str, str], width: int) -> list[Line]:
    return [line for term, text in named.items() for line in hanging(term, text, width)]


def banner(text: str, width: int, *, ahead: bool) -> list[Line]:
    """On the felt and in gold only for a player who is ahead."""
    ink, edge_ink = (Ink.FELT_ACCENT, Ink.FELT_LINE) if ahead else (Ink.STRONG, Ink.LINE)
    headline: Line = [(text.center(width), ink)]
    edge: Line = [("─" * width, edge_ink)]
    return [edge, headline, edge, []] if width >= 60 else [headline, []]
