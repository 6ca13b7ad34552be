"""The top of a winners list."""

from collections.abc import Sequence

from textual.geometry import Size
from textual.reactive import Reactive

from app.game.money import dollars
from app.game.winners import Entry
from app.house import Prospect
from app.text import ordinal
from app.toolkit.drawing import Canvas, Ink, Line, Look, Panel, QuickReactive, paragraph
from app.ui.looks import DEFAULT_LOOK

_NOBODY = "Nobody yet. Cash out to be on the list."


class WinnersList(Panel):
    """Shows as many of the best scores as fit, in a box. It works in any Textual app."""

    DEFAULT_CSS = "WinnersList { width: 34; height: 12; }"
    DEFAULT_LOOK = DEFAULT_LOOK
    SMALLEST = Size(20, 3)

    entries: Reactive[Sequence[Entry]] = QuickReactive(())
    """The scores, best first."""
    own_handle: Reactive[str] = QuickReactive("")
    """The entry with this handle stands out."""
    prospect: Reactive[Prospect | None] = QuickReactive(None)
    """Where the player would come if they cashed out now. It takes the last row."""

    def __init__(
        self,
        entries: Sequence[Entry] = (),
        own_handle: str = "",
        *,
        name: str | None = None,
        id: str | None = None,
        classes: str | None = None,
    ) -> None:
        super().__init__(name=name, id=id, classes=classes)
        self.set_reactive(WinnersList.entries, tuple(entries))
        self.set_reactive(WinnersList.own_handle, own_handle)

    def draw(self, canvas: Canvas, look: Look) -> None:
        canvas.box(Ink.LINE, "Winners", Ink.STRONG)
        rows = canvas.height - 2
        if self.prospect:
            _draw_prospect(canvas, rows, self.prospect)
            rows -= 1
        if not self.entries:
            canvas.put_lines(2, 1, paragraph(_NOBODY, canvas.width - 4, Ink.MUTED)[:rows])
        for place, entry in enumerate(self.entries[:rows], 1):
            ink = Ink.ACCENT if entry.handle == self.own_handle else Ink.TEXT
            _draw_row(canvas, place, str(place), entry.handle, entry.balance_cents, ink)


def winners_lines(entries: Sequence[Entry], own_handle: str, digits: int = 14) -> list[Line]:
    lines: list[Line] = []
    for place, entry in enumerate(entries, 1):
        money = dollars(entry.balance_cents).rjust(digits)
        ink = Ink.ACCENT if entry.handle == own_handle else Ink.TEXT
        lines.append([(f"{place:>2} ", Ink.MUTED), (f"{entry.handle:<17}{money}", ink)])
    return lines


def _draw_prospect(canvas: Canvas, y: int, prospect: Prospect) -> None:
    if prospect.place:
        name = f"{ordinal(prospect.place)} if you left now"
        ink = Ink.ACCENT
    else:
        name = "you, if you left now"
        ink = Ink.MUTED
    if len(name + dollars(prospect.balance_cents)) > canvas.width - 6:
        name = name.removesuffix(" now")
    _draw_row(canvas, y, "▸", name, prospect.balance_cents, ink)


def _draw_row(canvas: Canvas, y: int, place: str, name: str, cents: int, ink: Ink) -> None:
    number = f"{place:>2} "
    money = dollars(cents)
    spare = canvas.width - 3 - len(number + name + money)
    if spare < 1:  # the longest handle with the largest fortune takes the margins too
        number = f"{place} " if len(place) == 1 else ""
        spare = max(1, canvas.width - 2 - len(number + name + money))
    canvas.put_line(1, y, [(number, Ink.MUTED), (name + " " * spare + money, ink)])
