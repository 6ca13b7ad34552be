"""Widgets for pages of text."""

from collections.abc import Callable
from dataclasses import dataclass

from textual.geometry import Region, Size

from app.text import ordinal
from app.toolkit.drawing import SMALLEST, Canvas, ContentPanel, Ink, Line, Look, length, wrap
from app.toolkit.terminal.cells import Patch
from app.ui.art.furniture import TRAY, stack
from app.ui.art.lettering import ribbon
from app.ui.inks import TableInk

_WIDEST, _TALLEST = 76, 28


@dataclass(frozen=True, eq=False, slots=True)
class Text:
    """Lines for a given width. It never equals an earlier one, so setting it always repaints."""

    lines: Callable[[int], list[Line]]
    place: int | None = None
    """A winning one on some list, to be proclaimed above them."""
    keys_for: Callable[[Line], str] = lambda _line: ""
    """What a click on one of the lines presses."""


def page_on(canvas: Canvas) -> tuple[int, int, Canvas]:
    """A page of a readable size, and where to paste it so that it is centred."""
    margin = canvas.height >= 20
    page = Canvas(min(canvas.width - 2, _WIDEST), min(canvas.height - margin, _TALLEST))
    return (canvas.width - page.width) // 2, (canvas.height - page.height + 1) // 2, page


class Sheet(ContentPanel[Text]):
    """One page, between the bars of a drawn screen."""

    def draw_content(self, canvas: Canvas, content: Text, look: Look) -> None:
        x, y, page = page_on(canvas)
        top = _proclaim(page, content.place, look) if content.place else 0
        lines = content.lines(page.width)
        shown = lines if top + len(lines) <= page.height else list(filter(None, lines))
        page.put_lines(0, top, shown)
        for row, line in enumerate(shown, y + top):
            self.targets.append((Region(x, row, length(line), 1), content.keys_for(line)))
        canvas.paste(x, y, page)


def _proclaim(page: Canvas, place: int, look: Look) -> int:
    """Returns the first free row."""
    words = f"{ordinal(place)} place".upper()
    if page.width < 66 or page.height < 20 or not look.pictures:
        page.put(0, 0, f"✦ ✦ ✦  {words}  ✦ ✦ ✦".center(page.width), TableInk.ROYAL)
        return 1
    band, chips = ribbon(words, page.width, look), stack(TRAY[:1:-1], 3, look, ground=TableInk.RAIL)
    page.paste(0, 0, band)
    for x, star in ((3, 12), (page.width - 3 - chips.width, page.width - 13)):
        page.paste(x, 0, chips)
        page.put(star, 1, "✦", TableInk.RAIL)
    return band.height


def too_small_note(window: Size, *, offer: bool) -> list[Patch]:
    canvas = Canvas(*window)
    note = f"More room, please: blackjack needs {SMALLEST.width}x{SMALLEST.height}."
    lines = wrap(f"{note} Or press P for plain lines." if offer else note, canvas.width)
    for y, line in enumerate(lines, max(0, (canvas.height - len(lines)) // 2)):
        canvas.centre(y, line, Ink.ACCENT)
    return [(0, y, canvas.text[y], canvas.inks[y]) for y in range(canvas.height)]


def banner(text: str, width: int, *, ahead: bool) -> list[Line]:
    """On the felt and in gold only for a player who is ahead."""
    ink, edge_ink = (TableInk.FELT_ACCENT, TableInk.FELT_LINE) if ahead else (Ink.STRONG, Ink.LINE)
    headline: Line = [(text.center(width), ink)]
    edge: Line = [("─" * width, edge_ink)]
    return [edge, headline, edge, []] if width >= 60 else [headline, []]
