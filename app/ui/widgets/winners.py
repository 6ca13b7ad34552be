"""The top of the winners list."""

from typing import NamedTuple

from app.game.money import dollars
from app.game.winners import Entry
from app.ui.canvas import Canvas, paragraph
from app.ui.theme.inks import Ink
from app.ui.theme.look import Look
from app.ui.widgets.panel import Panel


class Leaders(NamedTuple):
    entries: tuple[Entry, ...]
    own_handle: str


class WinnersPanel(Panel[Leaders]):
    def draw(self, canvas: Canvas, content: Leaders, look: Look) -> None:
        draw_leaders(canvas, content)


def draw_leaders(canvas: Canvas, leaders: Leaders, title: str = "Winners") -> None:
    canvas.box(Ink.LINE, title, Ink.STRONG)
    if not leaders.entries:
        invitation = paragraph(
            "Nobody yet. Cash out to take first place.", canvas.width - 4, Ink.MUTED
        )
        canvas.put_lines(2, 1, invitation[: canvas.height - 2])
    for place, entry in enumerate(leaders.entries[: canvas.height - 2], 1):
        ink = Ink.ACCENT if entry.handle == leaders.own_handle else Ink.TEXT
        number, money = f"{place:>2} ", dollars(entry.balance_cents)
        spare = canvas.width - 3 - len(number + entry.handle + money)
        if spare < 1:  # the longest handle with the largest fortune takes the margins too
            number = f"{place} " if place < 10 else ""
            spare = max(1, canvas.width - 2 - len(number + entry.handle + money))
        canvas.put_line(1, place, [(number, Ink.MUTED), (entry.handle + " " * spare + money, ink)])
