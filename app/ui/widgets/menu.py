"""The main menu's page, under the title art."""

import textwrap
from typing import NamedTuple

from textual.geometry import Region, Size

from app.ui.art.faces import SMALL
from app.ui.drawing import Canvas, Ink, Line, Look, Panel, Span, paragraphs
from app.ui.widgets.cards import draw_hand
from app.ui.widgets.sheet import page_on
from app.ui.widgets.winners import Leaders, draw_leaders

_SIDE_WIDTH = 34
_LETTERS = {
    "B": ("█▀▀▀▄", "█▀▀▀▄", "█▄▄▄▀"),
    "L": ("█    ", "█    ", "█▄▄▄▄"),
    "A": ("▄▀▀▀▄", "█▄▄▄█", "█   █"),
    "C": ("▄▀▀▀▀", "█    ", "▀▄▄▄▄"),
    "K": ("█  ▄▀", "█▄▀  ", "█ ▀▄▄"),
    "J": ("    █", "    █", "▀▄▄▄▀"),
}
_ASCII_LETTERS = {
    "B": (" ___ ", "|___)", "|___)"),
    "L": ("     ", "|    ", "|____"),
    "A": (" ___ ", "|___|", "|   |"),
    "C": (" ____", "|    ", "|____"),
    "K": ("     ", "|__/ ", "|  \\ "),
    "J": ("    _", "    |", "\\___|"),
}


class Item(NamedTuple):
    key: str
    label: str
    blurb: str = ""


class Menu(NamedTuple):
    house_name: str
    news: tuple[Span, ...]
    items: tuple[Item, ...]
    cursor: int
    notices: tuple[Span, ...]
    leaders: Leaders
    company: tuple[Span, ...] = ()


class Masthead(Panel[str]):
    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return 8 if width >= 72 and viewport.height >= 22 else 2

    def draw(self, canvas: Canvas, content: str, look: Look) -> None:
        page = Canvas(canvas.width, 3 * canvas.height)  # it sizes itself by the page that it heads
        draw_masthead(page, content, look)
        canvas.paste(0, 0, page)


class MenuBoard(Panel[Menu]):
    def draw(self, canvas: Canvas, content: Menu, look: Look) -> None:
        left, upper, page = page_on(canvas)
        top = draw_masthead(page, content.house_name, look)
        top = page.put_lines(0, top, paragraphs(content.news, page.width))
        top += page.height - top > len(content.items)
        wide = page.width >= 72
        if wide:
            _draw_side(page, top, content)
        width = page.width - wide * (_SIDE_WIDTH + 2)
        lines = _lines(content, width, page.height - top)
        if not wide and (spare := page.height - top - len(lines) - 1) > 0:
            page.put_lines(0, top + len(lines) + 1, _company(content, width, spare))
        for y, (item, line) in enumerate(lines, top):
            page.put_line(0, y, line)
            if item:
                self.targets.append((Region(left, upper + y, width, 1), item.key))
        canvas.paste(left, upper, page)


def _draw_side(page: Canvas, top: int, menu: Menu) -> None:
    x, rows = page.width - _SIDE_WIDTH, page.height - top
    company = _company(menu, _SIDE_WIDTH - 4, max(0, rows - 7))
    leaders = Canvas(_SIDE_WIDTH, min(12, rows - (len(company) + 2) * bool(company)))
    draw_leaders(leaders, menu.leaders, "Nashville winners")
    page.paste(x, top, leaders)
    if company:
        box = Canvas(_SIDE_WIDTH, len(company) + 2)
        box.box(Ink.LINE, "Callers", Ink.STRONG)
        box.put_lines(2, 1, company)
        page.paste(x, top + leaders.height, box)


def _company(menu: Menu, width: int, rows: int) -> list[Line]:
    """Where room is short each gets one line, and the last two come before the others."""
    whole = paragraphs(menu.company, width)
    if len(whole) <= rows:
        return whole
    lines: list[Line] = [
        [(textwrap.shorten(text, width, placeholder=" .."), ink)] for text, ink in menu.company
    ]
    return [*lines[:-2][: max(0, rows - 2)], *lines[-2:]][:rows]


def _lines(menu: Menu, width: int, rows: int) -> list[tuple[Item | None, Line]]:
    """The notice goes right under the marked item, and both stay in view."""
    under = [[("  ", Ink.TEXT), *line] for line in paragraphs(menu.notices, width - 2)]
    room = max(1, rows - len(under))
    first = max(0, min(menu.cursor - room // 2, len(menu.items) - room))
    column = 4 + max(len(item.label) for item in menu.items if item.blurb)
    lines: list[tuple[Item | None, Line]] = []
    for index, item in enumerate(menu.items[first : first + room], first):
        more = "↓" if index == first + room - 1 < len(menu.items) - 1 else " "
        more = "↑" if index == first > 0 else more
        label = f"{'▸' if index == menu.cursor else more} {item.label} "
        label = label.ljust(min(column, width - len(item.blurb)))  # or a figure would lose digits
        blurb = item.blurb[: width - len(label)]
        if index == menu.cursor:
            lines += [(item, [((label + blurb).ljust(width), Ink.SELECTED)])]
            lines += [(None, line) for line in under]
        else:
            before, key, after = label.partition(f"[{item.key.upper()}]")
            spans = [(before, Ink.TEXT), (key, Ink.ACCENT), (after, Ink.TEXT), (blurb, Ink.MUTED)]
            lines.append((item, spans))
    return lines


def draw_masthead(canvas: Canvas, house_name: str, look: Look) -> int:
    """Returns the first free row."""
    if canvas.width < 72 or canvas.height < 20:
        band = Canvas(canvas.width, 1 if canvas.height < 16 else 3, Ink.FELT)
        band.centre(band.height // 2, house_name, Ink.FELT_ACCENT)
    else:
        band = Canvas(canvas.width, 7, Ink.FELT)
        x = (canvas.width - 68) // 2
        draw_hand(band, x, 1, ("AS", "JH"), SMALL, 12, look)
        letters = _ASCII_LETTERS if look.terminal.charset == "ascii" else _LETTERS
        for y in range(3):
            band.put(x + 15, 1 + y, " ".join(letters[c][y] for c in "BLACKJACK"), Ink.FELT_ACCENT)
        after = band.put(x + 15, 5, house_name, Ink.FELT_STRONG)
        for motto in (" · one deck, dealt to the end", " · one deck"):
            if after + len(motto) <= x + 68:
                band.put(after, 5, motto, Ink.FELT_MUTED)
                break
    canvas.paste(0, 0, band)
    return band.height + (canvas.height >= 16)
