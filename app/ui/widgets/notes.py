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

    def lines(self, width: int) -> list[Line]:
        return [line for text, ink in self.paragraphs for line in paragraph(text, width, ink)]


class Notes(Panel[Note]):
    """Where room is short, the gaps go first, then the border, and then the last paragraphs."""

    def draw(self, canvas: Canvas, content: Note, look: Look) -> None:
        close = content._replace(paragraphs=tuple(p for p in content.paragraphs if p != GAP))
        for note in (content, close):
            if len(lines := note.lines(canvas.width - 4)) <= canvas.height - 2:
                canvas.box(Ink.LINE, content.title, Ink.STRONG)
                canvas.put_lines(2, 1, lines)
                return
        canvas.put_lines(1, 0, close.lines(canvas.width - 2))
