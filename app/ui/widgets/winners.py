"""The top of the winners list."""

from collections.abc import Sequence
from typing import NamedTuple

from app.game.money import dollars
from app.game.winners import Entry
from app.house import Prospect
from app.text import ordinal
from app.ui.drawing import Canvas, Ink, Line, Look, Panel, paragraph


class Leaders(NamedTuple):
    entries: tuple[Entry, ...]
    own_handle: str
    prospect: Prospect | None = None


class WinnersPanel(Panel[Leaders]):
    def draw(self, canvas: Canvas, content: Leaders, look: Look) -> None:
        draw_leaders(canvas, content)


def ranked_line(place: int, handle: str, figure: str, *, own: bool = False) -> Line:
    """A row of a list that is set among other text."""
    return [(f"{place:>2} ", Ink.MUTED), (f"{handle:<17}{figure}", Ink.ACCENT if own else Ink.TEXT)]


def winners_lines(entries: Sequence[Entry], own_handle: str) -> list[Line]:
    return [
        ranked_line(place, e.handle, f"{dollars(e.balance_cents):>14}", own=e.handle == own_handle)
        for place, e in enumerate(entries, 1)
    ]


def draw_leaders(canvas: Canvas, leaders: Leaders, title: str = "Winners") -> None:
    canvas.box(Ink.LINE, title, Ink.STRONG)
    rows = canvas.height - 2 - bool(leaders.prospect)
    if not leaders.entries:
        invitation = paragraph(
            "Nobody yet. Cash out to take first place.", canvas.width - 4, Ink.MUTED
        )
        canvas.put_lines(2, 1, invitation[:rows])
    for place, entry in enumerate(leaders.entries[:rows], 1):
        ink = Ink.ACCENT if entry.handle == leaders.own_handle else Ink.TEXT
        _draw_entry(canvas, place, str(place), entry.handle, entry.balance_cents, ink)
    if leaders.prospect:
        balance, standing, _ = leaders.prospect
        name = f"{ordinal(standing)} if you left now" if standing else "you, if you left now"
        if len(name + dollars(balance)) > canvas.width - 6:
            name = name.removesuffix(" now")
        _draw_entry(canvas, rows + 1, "▸", name, balance, Ink.ACCENT if standing else Ink.MUTED)


def _draw_entry(canvas: Canvas, y: int, place: str, name: str, cents: int, ink: Ink) -> None:
    number, money = f"{place:>2} ", dollars(cents)
    spare = canvas.width - 3 - len(number + name + money)
    if spare < 1:  # the longest handle with the largest fortune takes the margins too
        number = f"{place} " if len(place) == 1 else ""
        spare = max(1, canvas.width - 2 - len(number + name + money))
    canvas.put_line(1, y, [(number, Ink.MUTED), (name + " " * spare + money, ink)])
