"""The space between the bars, for every screen but the table."""

from collections.abc import Callable
from dataclasses import dataclass

from app.ui.canvas import Canvas, wrap
from app.ui.layout import SMALLEST
from app.ui.theme.inks import Ink
from app.ui.theme.look import Look
from app.ui.widgets.panel import Panel

_WIDEST, _TALLEST = 76, 28


@dataclass(frozen=True, eq=False, slots=True)
class Drawing:
    """Never equal to an earlier one, so setting it always repaints."""

    draw: Callable[[Canvas], None]


class Sheet(Panel[Drawing]):
    def draw(self, canvas: Canvas, content: Drawing, look: Look) -> None:
        margin = canvas.height >= 20
        page = Canvas(min(canvas.width - 2, _WIDEST), min(canvas.height - margin, _TALLEST))
        content.draw(page)
        canvas.paste((canvas.width - page.width) // 2, (canvas.height - page.height + 1) // 2, page)


class TooSmall(Panel[str]):
    def __init__(self, name: str) -> None:
        super().__init__(name)
        self.content = f"More room, please: blackjack needs {SMALLEST.width}x{SMALLEST.height}."

    def draw(self, canvas: Canvas, content: str, look: Look) -> None:
        lines = wrap(content, canvas.width)
        for y, line in enumerate(lines, max(0, (canvas.height - len(lines)) // 2)):
            canvas.centre(y, line, Ink.ACCENT)
