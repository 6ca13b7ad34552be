"""The words about a position, in a box beside the table or beneath it."""

from collections.abc import Iterator
from typing import NamedTuple

from app.odds.advice import Working
from app.toolkit.drawing import Canvas, ContentPanel, Ink, Line, Look, Span, paragraphs
from app.ui.widgets.working import cards_lines

GAP: Span = ("", Ink.TEXT)
"""A paragraph that stands for a blank line."""
BOX_COLUMNS = 4
BOX_ROWS = 2


class Note(NamedTuple):
    """What a `Notes` panel shows. What matters most goes first, since the end may be cut off."""

    title: str
    paragraphs: tuple[Span, ...]
    extra: tuple[Span, ...] = ()
    """More paragraphs, which are shown only where there is room to spare."""
    working: Working | None = None
    """The working whose cards are listed, between the paragraphs and the extra."""

    def lines(self, width: int, *, gaps: bool = True) -> list[Line]:
        parts = (
            paragraphs(self.paragraphs, width),
            cards_lines(self.working, width),
            paragraphs(self.extra, width),
        )
        lines = [line for part in parts if part for line in ([GAP], *part)][1:]
        return lines if gaps else [line for line in lines if list(line) != [GAP]]


class Notes(ContentPanel[Note]):
    """The panel that shows a note, in the fullest form that fits.

    It gives up the blank lines, the box, the extra, the title and the list of cards, in that order.
    """

    def draw_content(self, canvas: Canvas, content: Note, look: Look) -> None:
        for gaps in (True, False):
            lines = content.lines(canvas.width - BOX_COLUMNS, gaps=gaps)
            if len(lines) <= canvas.height - BOX_ROWS:
                canvas.box(Ink.LINE, content.title, Ink.STRONG)
                canvas.put_lines(2, 1, lines)
                return
        for note in _ever_shorter(content):
            lines = note.lines(canvas.width - 2, gaps=False)
            rows_for_the_title = 1 if note.extra else 0
            if len(lines) + rows_for_the_title <= canvas.height:
                break
        if len(lines) < canvas.height:
            lines = [[(content.title, Ink.STRONG)], *lines]
        canvas.put_lines(1, 0, lines)


def _ever_shorter(note: Note) -> Iterator[Note]:
    for working in (note.working, None):
        for kept in range(len(note.extra), -1, -1):
            yield note._replace(working=working, extra=note.extra[:kept])
