"""The main menu's page, under the title art."""

import textwrap
from functools import partial
from typing import NamedTuple

from textual.geometry import Region

from app.game.winners import Entry
from app.toolkit.drawing import Canvas, ContentPanel, Ink, Line, Look, Span, paragraphs
from app.toolkit.screens.cursor_list import with_cursor
from app.toolkit.widgets.buttons import BUTTON_ROWS, LEADING, PLAIN, TouchButton, draw_button
from app.ui.widgets.masthead import draw_emblem, draw_masthead
from app.ui.widgets.rows import sentences_within
from app.ui.widgets.sheet import page_on
from app.ui.widgets.winners_list import winners_lines

_WINNERS_WIDTH = 32
_WINNERS_BALANCE_WIDTH = 11
_WIDTH_FOR_WINNERS = 72
_WIDTH_FOR_WIDE_GAPS = 60
_GAME_LABEL_WIDTH = 13
_INDENT = 2
_NEWS_ROWS = 4
_ROWS_FOR_WINNERS = 2
_FEWEST_ROWS_ABOVE_THE_GAMES = 1 + _NEWS_ROWS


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
    by_touch: bool = False
    """Each game is a button, and the other items are left to the screen's pad."""


class MenuBoard(ContentPanel[Menu]):
    """The main menu's page: the masthead, the news, the items to click, and who else is about."""

    def draw_content(self, canvas: Canvas, content: Menu, look: Look) -> None:
        if content.by_touch:
            self._draw_for_touch(canvas, content, look)
        else:
            self._draw_for_keys(canvas, content, look)

    def _draw_for_touch(self, canvas: Canvas, content: Menu, look: Look) -> None:
        """Draws the games at the foot, under the thumb, so that no news above can move them."""
        has_room = canvas.height - BUTTON_ROWS * len(content.games) >= _FEWEST_ROWS_ABOVE_THE_GAMES
        game_rows = BUTTON_ROWS if has_room else BUTTON_ROWS - 1
        y = canvas.height - game_rows * len(content.games)
        page = Canvas(canvas.width - 2, max(1, y))
        top = draw_masthead(page, content.house_name, look, spare_rows=page.height - _NEWS_ROWS)
        news = sentences_within(content.notices or content.news, page.width, page.height - top)
        below = _draw_company(page, page.put_lines(0, top, news) + 1, content, indent=0)
        draw_emblem(page, Region(0, below, page.width, page.height - below), look)
        canvas.paste(1, 0, page)
        for item in content.games:
            place = Region(1, y, page.width, game_rows)
            state = _state_within(item.state, page.width - 2)
            paint = LEADING if item.is_marked else PLAIN
            draw_button(canvas, place, TouchButton(item.label, item.key, state, paint), look)
            self.targets.append((place, item.key))
            y += game_rows

    def _draw_for_keys(self, canvas: Canvas, content: Menu, look: Look) -> None:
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
        needs_the_gap = content.company and y + 2 >= page.height
        _draw_company(page, y if needs_the_gap else y + 1, content)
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


def _draw_company(page: Canvas, top: int, menu: Menu, indent: int = _INDENT) -> int:
    """Draws the top of the winners list and the other callers, in what room is left.

    Returns the row after the last caller.
    """
    rows = max(0, page.height - top)
    x = indent
    if page.width >= _WIDTH_FOR_WINNERS and rows >= _ROWS_FOR_WINNERS and menu.winners:
        page.put(x, top, "Nashville winners", Ink.MUTED)
        winners = winners_lines(menu.winners[: rows - 1], menu.own_handle, _WINNERS_BALANCE_WIDTH)
        page.put_lines(x - 1, top + 1, winners)
        x += _WINNERS_WIDTH + 2
    lines = paragraphs(menu.company, page.width - x)
    if len(lines) > rows:
        shorten = partial(textwrap.shorten, width=page.width - x, placeholder=" ..")
        lines = [[(shorten(text), ink)] for text, ink in menu.company]
    return page.put_lines(x, top, lines[:rows])
