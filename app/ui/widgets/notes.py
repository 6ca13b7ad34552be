"""A few paragraphs beside the table, or under it."""

from typing import NamedTuple

from app.ui.canvas import Canvas, Line, Span, paragraph
from app.ui.theme.inks import Ink
from app.ui.theme.look import Look
from app.ui.widgets.panel import Panel

GAP: Span = ("", Ink.TEXT)


class Note(NamedTuple):
    title: str
    paragraphs: tuple[Span, ...]
    extra: tuple[Span, ...] = ()
    """Shown only where there is room to spare."""

    def lines(self, width: int) -> list[Line]:
        return [line for text, ink in self.paragraphs for line in paragraph(text, width, ink)]


class Notes(Panel[Note]):
    """Where room is short, the extra goes first, then the gaps, the border and the end."""

    def draw(self, canvas: Canvas, content: Note, look: Look) -> None:
        close = content._replace(paragraphs=tuple(p for p in content.paragraphs if p != GAP))
        whole = content._replace(paragraphs=(*content.paragraphs, GAP, *content.extra))
        for note in (whole, content, close):
            if len(lines := note.lines(canvas.width - 4)) <= canvas.height - 2:
                canvas.box(Ink.LINE, content.title, Ink.STRONG)
                canvas.put_lines(2, 1, lines)
                return
        lines = close.lines(canvas.width - 2)
        canvas.put_lines(1, len(lines) < canvas.height, lines)
