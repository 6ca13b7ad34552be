"""Widgets for pages of text."""

from collections.abc import Callable
from dataclasses import dataclass

from textual.geometry import Region, Size

from app.game.money import DOLLAR
from app.text import ordinal
from app.toolkit.drawing import SMALLEST, Canvas, ContentPanel, Ink, Line, Look, Span, length, wrap
from app.toolkit.terminal.cells import Patch
from app.ui.art.furniture import stack
from app.ui.art.lettering import ribbon
from app.ui.inks import TableInk
from app.wording.news import News

_WIDEST_PAGE = 76
TALLEST_PAGE = 28
_HEIGHT_FOR_A_TOP_MARGIN = 20
_WIDTH_FOR_A_RIBBON = 66
_HEIGHT_FOR_A_RIBBON = 20
_WIDTH_FOR_BANNER_EDGES = 60

_RIBBON_CHIPS = (500 * DOLLAR, 100 * DOLLAR, 25 * DOLLAR)
_RIBBON_CHIPS_INSET = 3
_RIBBON_STAR_INSET = 12


@dataclass(frozen=True, eq=False, slots=True)
class Text:
    """What a `Sheet` shows. No `Text` equals another, so setting a new `Text` always repaints."""

    lines: Callable[[int], list[Line]]
    """The function that returns the page's lines for a given width."""
    place: int | None = None
    """A place won on some list, to be proclaimed above the lines."""
    keys_for: Callable[[Line], str] = lambda _line: ""
    """The function that returns the keys that a click on a line presses."""
    by_touch: bool = False
    """A line that can be tapped takes in the page's whole width, and the line below."""


def page_on(canvas: Canvas) -> tuple[int, int, Canvas]:
    """Returns x, y and a blank page of a readable size, which is centred if pasted there."""
    margin = 1 if canvas.height >= _HEIGHT_FOR_A_TOP_MARGIN else 0
    page = Canvas(min(canvas.width - 2, _WIDEST_PAGE), min(canvas.height - margin, TALLEST_PAGE))
    return (canvas.width - page.width) // 2, (canvas.height - page.height + 1) // 2, page


class Sheet(ContentPanel[Text]):
    """One page of text, between the bars of a drawn screen. Blank lines give way if it is full."""

    def draw_content(self, canvas: Canvas, content: Text, look: Look) -> None:
        x, y, page = page_on(canvas)
        top = _proclaim(page, content.place, look) if content.place else 0
        lines = content.lines(page.width)
        if top + len(lines) > page.height:
            lines = [line for line in lines if line]
        page.put_lines(0, top, lines)
        for row, line in enumerate(lines, y + top):
            if keys := content.keys_for(line):
                size = (page.width, 2) if content.by_touch else (length(line), 1)
                self.targets.append((Region(x, row, *size), keys))
        canvas.paste(x, y, page)


def _proclaim(page: Canvas, place: int, look: Look) -> int:
    """Draws the place at the top of the page, on a ribbon if it can. Returns the first free row."""
    words = f"{ordinal(place)} place".upper()
    is_roomy = page.width >= _WIDTH_FOR_A_RIBBON and page.height >= _HEIGHT_FOR_A_RIBBON
    if not is_roomy or not look.pictures:
        page.put(0, 0, f"✦ ✦ ✦  {words}  ✦ ✦ ✦".center(page.width), TableInk.ROYAL)
        return 1
    band = ribbon(words, page.width, look)
    page.paste(0, 0, band)
    chips = stack(_RIBBON_CHIPS, len(_RIBBON_CHIPS), look, ground=TableInk.RAIL)
    for x in (_RIBBON_CHIPS_INSET, page.width - _RIBBON_CHIPS_INSET - chips.width):
        page.paste(x, 0, chips)
    for x in (_RIBBON_STAR_INSET, page.width - _RIBBON_STAR_INSET - 1):
        page.put(x, 1, "✦", TableInk.RAIL)
    return band.height


def too_small_note(window: Size, *, offer: bool) -> list[Patch]:
    """Returns a whole window that asks for more room, and with `offer` suggests plain lines."""
    canvas = Canvas(*window)
    note = f"More room, please: blackjack needs {SMALLEST.width}x{SMALLEST.height}."
    lines = wrap(f"{note} Or press P for plain lines." if offer else note, canvas.width)
    for y, line in enumerate(lines, max(0, (canvas.height - len(lines)) // 2)):
        canvas.centre(y, line, Ink.ACCENT)
    return [(0, y, canvas.text[y], canvas.inks[y]) for y in range(canvas.height)]


def banner(text: str, width: int, *, ahead: bool) -> list[Line]:
    """Returns a page's headline. It is in gold on the felt only for a player who is ahead."""
    ink = TableInk.FELT_ACCENT if ahead else Ink.STRONG
    edge_ink = TableInk.FELT_LINE if ahead else Ink.LINE
    headline: Line = [(text.center(width), ink)]
    edge: Line = [("─" * width, edge_ink)]
    return [edge, headline, edge, []] if width >= _WIDTH_FOR_BANNER_EDGES else [headline, []]


def news_span(news: list[News]) -> Span:
    """Joins some news. It is in gold, between stars, if any of it is a win."""
    words = " ".join(each.words for each in news)
    if any(each.is_a_win for each in news):
        return f"✦ {words} ✦", Ink.ACCENT
    return words, Ink.TEXT
