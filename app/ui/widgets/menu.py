"""The main menu's page, under the title art."""

import textwrap
from functools import lru_cache, partial
from typing import NamedTuple

from textual.geometry import Region

from app.game.winners import Entry
from app.toolkit.drawing import Canvas, ContentPanel, Ink, Line, Look, Span, paragraphs
from app.toolkit.screens.cursor_list import with_cursor
from app.ui.art.faces import SMALL
from app.ui.inks import TableInk
from app.ui.widgets.cards import draw_hand
from app.ui.widgets.rows import fitted
from app.ui.widgets.sheet import page_on
from app.ui.widgets.winners_list import winners_lines

_LEADERS_WIDTH = 32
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
    state: tuple[str, ...]
    """What is said beside a game. The later parts give way in a narrow window."""
    is_marked: bool


class Menu(NamedTuple):
    house_name: str
    news: tuple[Span, ...]
    games: tuple[Item, ...]
    others: tuple[Item, ...]
    notices: tuple[Span, ...]
    winners: tuple[Entry, ...]
    own_handle: str
    company: tuple[Span, ...] = ()


class MenuBoard(ContentPanel[Menu]):
    def draw_content(self, canvas: Canvas, content: Menu, look: Look) -> None:
        left, upper, page = page_on(canvas)
        top = draw_masthead(page, content.house_name, look)
        others = _flowed(content.others, page.width)
        room = page.height - top - len(content.games) - len(others)
        news = fitted(content.notices or content.news, page.width, room)
        gap = room - len(news) >= 2
        y = page.put_lines(0, top, news) + gap
        for item in content.games:
            page.put_line(0, y, _game_line(item, page.width))
            self.targets.append((Region(left, upper + y, page.width, 1), item.key))
            y += 1
        y += gap
        for row in others:
            for x, item in row:
                end = page.put_line(x, y, _spans(item))
                self.targets.append((Region(left + x, upper + y, end - x, 1), item.key))
            y += 1
        _draw_company(page, y + 1, content)
        canvas.paste(left, upper, page)


def _spans(item: Item) -> Line:
    key, label = (Ink.SELECTED, Ink.SELECTED) if item.is_marked else (Ink.ACCENT, Ink.TEXT)
    return (item.key.upper(), key), (f" {item.label}", label)


def _game_line(item: Item, width: int) -> Line:
    gap = "  " if width >= 60 else " "
    key, label = (
        with_cursor(item.key.upper() + gap, marked=item.is_marked),
        f"{item.label:<13}{gap}",
    )
    room = width - len(key + label)
    states = (" · ".join(item.state[:count]) for count in range(len(item.state), 0, -1))
    state = next((each for each in states if len(each) <= room), "")
    if item.is_marked:
        return [((key + label + state).ljust(width), Ink.SELECTED)]
    return (key, Ink.ACCENT), (label, Ink.STRONG), (state, Ink.MUTED)


def _flowed(items: tuple[Item, ...], width: int) -> list[list[tuple[int, Item]]]:
    """Rows of items with their columns: one row, if closing up allows."""
    needed = sum(len(item.label) + 2 for item in items)
    gap = 1 if needed + len(items) - 1 <= width < needed + 2 * len(items) else 2
    x = indent = 2 if gap == 2 else 0
    rows: list[list[tuple[int, Item]]] = [[]]
    for item in items:
        if x + len(item.label) + 2 > width:
            x, rows = indent, [*rows, []]
        rows[-1].append((x, item))
        x += len(item.label) + 2 + gap
    return rows


def _draw_company(page: Canvas, top: int, menu: Menu) -> None:
    """The top of the winners list and the other callers, in what room is left."""
    rows, x = max(0, page.height - top), 2
    if page.width >= 72 and rows and (entries := menu.winners[: rows - 1]):
        page.put(x, top, "Nashville winners", Ink.MUTED)
        page.put_lines(x - 1, top + 1, winners_lines(entries, menu.own_handle, 11))
        x += _LEADERS_WIDTH + 2
    lines = paragraphs(menu.company, page.width - x)
    if len(lines) > rows:
        shorten = partial(textwrap.shorten, width=page.width - x, placeholder=" ..")
        lines = [[(shorten(text), ink)] for text, ink in menu.company]
    page.put_lines(x, top, lines[:rows])


def draw_masthead(canvas: Canvas, house_name: str, look: Look) -> int:
    """Returns the first free row."""
    rows = 1 if canvas.height < 16 else 3 if canvas.width < 72 or canvas.height < 20 else 7
    canvas.paste(0, 0, _band(canvas.width, rows, house_name, look))
    return rows + (canvas.height >= 16)


@lru_cache(maxsize=32)
def _band(width: int, rows: int, house_name: str, look: Look) -> Canvas:
    band = Canvas(width, rows, TableInk.FELT)
    if rows < 7:
        band.centre(rows // 2, house_name, TableInk.FELT_ACCENT)
    else:
        x = (width - 68) // 2
        draw_hand(band, x, 1, ("AS", "JH"), SMALL, 12, look)
        letters = _ASCII_LETTERS if look.terminal.charset == "ascii" else _LETTERS
        for y in range(3):
            band.put(
                x + 15, 1 + y, " ".join(letters[c][y] for c in "BLACKJACK"), TableInk.FELT_ACCENT
            )
        after = band.put(x + 15, 5, house_name, TableInk.FELT_STRONG)
        for motto in (" · one deck, dealt to the end", " · one deck"):
            if after + len(motto) <= x + 68:
                band.put(after, 5, motto, TableInk.FELT_MUTED)
                break
    return band
