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
from app.ui.widgets.rows import sentences_within
from app.ui.widgets.sheet import page_on
from app.ui.widgets.winners_list import winners_lines

_WINNERS_WIDTH = 32
_WINNERS_BALANCE_WIDTH = 11
_WIDTH_FOR_WINNERS = 72
_WIDTH_FOR_WIDE_GAPS = 60
_GAME_LABEL_WIDTH = 13
_INDENT = 2

# The masthead is one row, three rows, or a picture with two cards and large letters.
_HEIGHT_FOR_THREE_ROWS = 16
_HEIGHT_FOR_THE_PICTURE = 20
_WIDTH_FOR_THE_PICTURE = 72
_PICTURE_ROWS = 7
_PICTURE_WIDTH = 68
_PICTURE_CARDS_WIDTH = 12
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
    """One choice on the menu, with the key that picks it."""

    key: str
    label: str
    state: tuple[str, ...]
    """What is said beside a game. The later parts give way in a narrow window."""
    is_marked: bool
    """The cursor is on this item."""


class Menu(NamedTuple):
    """Everything that a `MenuBoard` shows."""

    house_name: str
    news: tuple[Span, ...]
    games: tuple[Item, ...]
    """The items that get a row each."""
    others: tuple[Item, ...]
    """The items that share rows under the games."""
    notices: tuple[Span, ...]
    """The sentences that take the place of the news while there are any."""
    winners: tuple[Entry, ...]
    own_handle: str
    company: tuple[Span, ...] = ()
    """The sentences about the other callers."""


class MenuBoard(ContentPanel[Menu]):
    """The main menu's page: the masthead, the news, the items to click, and who else is about."""

    def draw_content(self, canvas: Canvas, content: Menu, look: Look) -> None:
        page_x, page_y, page = page_on(canvas)
        top = draw_masthead(page, content.house_name, look)
        other_rows = _flowed(content.others, page.width)
        room = page.height - top - len(content.games) - len(other_rows)
        news = sentences_within(content.notices or content.news, page.width, room)
        gap = 1 if room - len(news) >= 2 else 0  # The games get a gap on both sides, or neither.
        y = page.put_lines(0, top, news) + gap
        for item in content.games:
            page.put_line(0, y, _game_line(item, page.width))
            self.targets.append((Region(page_x, page_y + y, page.width, 1), item.key))
            y += 1
        y += gap
        for row in other_rows:
            for x, item in row:
                end = page.put_line(x, y, _short_line(item))
                self.targets.append((Region(page_x + x, page_y + y, end - x, 1), item.key))
            y += 1
        _draw_company(page, y + 1, content)
        canvas.paste(page_x, page_y, page)


def _short_line(item: Item) -> Line:
    key_ink = Ink.SELECTED if item.is_marked else Ink.ACCENT
    label_ink = Ink.SELECTED if item.is_marked else Ink.TEXT
    return (item.key.upper(), key_ink), (f" {item.label}", label_ink)


def _short_width(item: Item) -> int:
    return len("K ") + len(item.label)


def _game_line(item: Item, width: int) -> Line:
    gap = "  " if width >= _WIDTH_FOR_WIDE_GAPS else " "
    key = with_cursor(item.key.upper() + gap, marked=item.is_marked)
    label = item.label.ljust(_GAME_LABEL_WIDTH) + gap
    state = _state_within(item.state, width - len(key + label))
    if item.is_marked:
        return [((key + label + state).ljust(width), Ink.SELECTED)]
    return (key, Ink.ACCENT), (label, Ink.STRONG), (state, Ink.MUTED)


def _state_within(parts: tuple[str, ...], room: int) -> str:
    """Joins as many of the first parts as fit."""
    for count in range(len(parts), 0, -1):
        state = " · ".join(parts[:count])
        if len(state) <= room:
            return state
    return ""


def _flowed(items: tuple[Item, ...], width: int) -> list[list[tuple[int, Item]]]:
    """Returns rows of items, each with its column. Items close up if that puts all on one row."""
    needed = sum(map(_short_width, items))
    fits_closed_up = needed + len(items) - 1 <= width
    fits_spread_out = _INDENT + needed + 2 * (len(items) - 1) <= width
    if fits_closed_up and not fits_spread_out:
        indent = 0
        gap = 1
    else:
        indent = _INDENT
        gap = 2
    rows: list[list[tuple[int, Item]]] = [[]]
    x = indent
    for item in items:
        item_width = _short_width(item)
        if x + item_width > width:
            rows.append([])
            x = indent
        rows[-1].append((x, item))
        x += item_width + gap
    return rows


def _draw_company(page: Canvas, top: int, menu: Menu) -> None:
    """Draws the top of the winners list and the other callers, in what room is left."""
    rows = max(0, page.height - top)
    x = _INDENT
    if page.width >= _WIDTH_FOR_WINNERS and rows > 1 and menu.winners:
        page.put(x, top, "Nashville winners", Ink.MUTED)
        winners = winners_lines(menu.winners[: rows - 1], menu.own_handle, _WINNERS_BALANCE_WIDTH)
        page.put_lines(x - 1, top + 1, winners)
        x += _WINNERS_WIDTH + 2
    lines = paragraphs(menu.company, page.width - x)
    if len(lines) > rows:
        shorten = partial(textwrap.shorten, width=page.width - x, placeholder=" ..")
        lines = [[(shorten(text), ink)] for text, ink in menu.company]
    page.put_lines(x, top, lines[:rows])


def draw_masthead(canvas: Canvas, house_name: str, look: Look) -> int:
    """Draws the house's name on a strip of felt at the top, and returns the first free row."""
    if canvas.height < _HEIGHT_FOR_THREE_ROWS:
        canvas.paste(0, 0, _plain_masthead(canvas.width, 1, house_name))
        return 1
    if canvas.width >= _WIDTH_FOR_THE_PICTURE and canvas.height >= _HEIGHT_FOR_THE_PICTURE:
        masthead = _picture_masthead(canvas.width, house_name, look)
    else:
        masthead = _plain_masthead(canvas.width, 3, house_name)
    canvas.paste(0, 0, masthead)
    return masthead.height + 1


@lru_cache(maxsize=32)
def _plain_masthead(width: int, rows: int, house_name: str) -> Canvas:
    masthead = Canvas(width, rows, TableInk.FELT)
    masthead.centre(rows // 2, house_name, TableInk.FELT_ACCENT)
    return masthead


@lru_cache(maxsize=32)
def _picture_masthead(width: int, house_name: str, look: Look) -> Canvas:
    masthead = Canvas(width, _PICTURE_ROWS, TableInk.FELT)
    left = (width - _PICTURE_WIDTH) // 2
    draw_hand(masthead, left, 1, ("AS", "JH"), SMALL, _PICTURE_CARDS_WIDTH, look)
    x = left + _PICTURE_CARDS_WIDTH + 3
    font = _ASCII_LETTERS if look.terminal.charset == "ascii" else _LETTERS
    letters = [font[letter] for letter in "BLACKJACK"]
    for y, row in enumerate(zip(*letters, strict=True), 1):
        masthead.put(x, y, " ".join(row), TableInk.FELT_ACCENT)
    name_y = _PICTURE_ROWS - 2
    end = masthead.put(x, name_y, house_name, TableInk.FELT_STRONG)
    for motto in (" · one deck, dealt to the end", " · one deck"):
        if end + len(motto) <= left + _PICTURE_WIDTH:
            masthead.put(end, name_y, motto, TableInk.FELT_MUTED)
            break
    return masthead
