"""The page that closes a game. A winning place on the list is proclaimed above it."""

from typing import NamedTuple

from app.text import ordinal
from app.ui.art.chips import TRAY, stack
from app.ui.art.lettering import ribbon
from app.ui.canvas import Canvas
from app.ui.theme.inks import Ink
from app.ui.theme.look import Look
from app.ui.widgets.panel import Panel
from app.ui.widgets.sheet import Text, page_on


class Honours(NamedTuple):
    text: Text
    place: int | None


class Finale(Panel[Honours]):
    def draw(self, canvas: Canvas, content: Honours, look: Look) -> None:
        x, y, page = page_on(canvas)
        top = (
            _proclaim(page, f"{ordinal(content.place)} place".upper(), look) if content.place else 0
        )
        lines = content.text.lines(page.width)
        page.put_lines(0, top, lines if top + len(lines) <= page.height else filter(None, lines))
        canvas.paste(x, y, page)


def _proclaim(page: Canvas, words: str, look: Look) -> int:
    """Returns the first free row."""
    if page.width < 66 or page.height < 20 or not look.pictures:
        page.put(0, 0, f"✦ ✦ ✦  {words}  ✦ ✦ ✦".center(page.width), Ink.ROYAL)
        return 1
    banner, chips = ribbon(words, page.width, look), stack(TRAY[:1:-1], 3, look, ground=Ink.RAIL)
    page.paste(0, 0, banner)
    for x, star in ((3, 12), (page.width - 3 - chips.width, page.width - 13)):
        page.paste(x, 0, chips)
        page.put(star, 1, "✦", Ink.RAIL)
    return banner.height
