"""Our own text, as lines of a given width."""

from app.ui.canvas import Line, paragraph, wrap
from app.ui.theme.inks import Ink

TERM_WIDTH = 11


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
