"""Choosing a shared table."""

from collections.abc import Iterator

from textual import events
from textual.binding import Binding

from app.game.table_view import SEATS
from app.house import SHARED, Lobby, TableView, Topic
from app.toolkit.drawing import AnyInk, Ink, Line, first_that_fits, paragraph
from app.toolkit.screens.cursor_list import CursorList, keys_to_choose, keys_to_mark, with_cursor
from app.toolkit.widgets.bars import MOVE, Hint
from app.ui.screens.sheet_screen import SheetScreen
from app.ui.screens.table.screen import open_table, sit_down
from app.ui.widgets.sheet import banner
from app.ui.widgets.winners_list import winners_lines

_NEW = "new"
"""The name of the last row. Each other row is named by its table's number."""
_UNDER_A_ROW: Line = [(" ", Ink.TEXT)]
"""A line that looks blank, but does not give way on a full page."""
_MOST_TABLE_ROWS = 20
_MOST_LEADERS = 5
_ROWS_AROUND_THE_PAGE = 5
"""The rows of the window that are kept for the bars and the margins."""
_ROWS_AROUND_THE_TABLES = 9
"""The rows of the window that are kept for the bars, the margins and the advice."""


class TablesScreen(SheetScreen):
    """The list of the open shared tables, from which a caller sits down or watches."""

    TITLE = "Shared tables"
    BINDINGS = [
        Binding("enter", "sit", "Take a seat"),
        Binding("w", "watch", "Watch"),
    ]
    HELP = """\
Tables open as they are needed, and close when they are empty. Sitting down begins a game of its \
own, and leaving cashes it out to the shared winners list.

Enter :: Take a seat at the fullest table that has one, or go back to your own.
Arrows :: Pick another table, or a new one.
W :: Watch the table, without a seat."""

    FOLLOWS = (Topic.SEATING, Topic.WINNERS)

    _lobby: Lobby

    def __init__(self) -> None:
        super().__init__()
        self._cursor = CursorList()
        self._listed: dict[str, Line] = {}
        """The line that was last drawn for each row, by which a click finds its row."""

    async def load(self) -> None:
        await self.session.refresh()
        await self.follow()

    async def follow(self) -> None:
        self._lobby = await self.session.tables.lobby()
        self._cursor.rows = [*(str(view.number) for view in self._lobby.tables), _NEW]
        self._cursor.suggested = str(self._lobby.own or self._lobby.fullest or _NEW)

    def hints(self) -> Iterator[Hint]:
        if self._lobby.tables:
            yield MOVE
        yield from super().hints()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "watch" or bool(self._lobby.tables)

    def keys_for(self, line: Line) -> str:
        """Has a click take a seat. A tap only marks the table, as a finger has no other way to."""
        keys_for_row = keys_to_mark if self.app.by_touch else keys_to_choose
        return next((keys_for_row(name) for name, row in self._listed.items() if row is line), "")

    async def answer(self, event: events.Event) -> None:
        if not self._cursor.answer(event):
            await super().answer(event)

    async def action_sit(self) -> None:
        """Takes a seat at the table that the caller picked.

        If none was picked the house chooses, so that friends who come at once meet.
        """
        await self.follow()
        picked = self._cursor.picked
        if picked is None:
            await sit_down(self, SHARED)
        else:
            await sit_down(self, SHARED, self._lobby.unused if picked == _NEW else int(picked))

    async def action_watch(self) -> None:
        marked = self._cursor.marked
        number = self._lobby.tables[0].number if marked == _NEW else int(marked)
        await open_table(self, await self.session.tables.watch(number))

    def lines(self, width: int) -> list[Line]:
        height = self.room.height
        lines = banner("Four seats, one deck and a chat", width, ahead=True)
        room = min(_MOST_TABLE_ROWS, height - _ROWS_AROUND_THE_TABLES - len(lines))
        if self.app.by_touch:  # Each row takes two lines, to be tall enough for a finger.
            for row in self._table_rows(width, max(1, room // 2)):
                lines += [row, _UNDER_A_ROW]
        else:
            lines += [*self._table_rows(width, room), []]
        if advice := self._advice():
            lines += [*paragraph(advice, width, Ink.ACCENT), []]
        return lines + self._leaders(height - _ROWS_AROUND_THE_PAGE - len(lines))

    def _table_rows(self, width: int, room: int) -> list[Line]:
        """Returns as many rows as there is room for, with the marked row near their middle."""
        names = self._cursor.rows
        marked = self._cursor.marked
        rows = [_table_row(view, str(view.number) == marked, width) for view in self._lobby.tables]
        rows.append([_label("New table", marked == _NEW), (f"  {'·' * SEATS}", Ink.MUTED)])
        self._listed = dict(zip(names, rows, strict=True))
        first = max(0, min(names.index(marked) - room // 2, len(names) - room))
        return rows[first : first + room]

    def _leaders(self, room: int) -> list[Line]:
        """Returns the top of the shared winners list under a heading, in at most `room` rows."""
        count = max(0, min(room - 1, _MOST_LEADERS))
        entries = self.session.snapshot.winners[SHARED.name][:count]
        places = winners_lines(entries, self.session.me.handle)
        return [[("Winners", Ink.STRONG)], *places] if places else []

    def _advice(self) -> str:
        if own := self._lobby.own:
            how = self.for_keys_or_touch(" Enter goes back to it.", "")
            return f"Your seat at table {own} is waiting.{how}"
        if reason := self.session.state_of(SHARED).why_closed:
            return reason
        if not self._lobby.tables:
            company = "two bots play beside you" if self.session.config.bots else "you can play"
            how = self.for_keys_or_touch("Enter opens a table", "Take a seat")
            return f"Nobody is here yet. {how}, and {company} until others come."
        return ""


def _table_row(view: TableView, marked: bool, width: int) -> Line:
    """Returns a table's name, a sign for each seat, and as many of its players' handles as fit."""
    handles = [seat.handle for seat in view.seated]
    seats = [("♠", Ink.GOOD) if seat in view.seated else ("·", Ink.MUTED) for seat in view.seats]
    lead = [_label(f"Table {view.number}", marked), ("  ", Ink.TEXT), *seats]
    longest_first = [
        [*lead, (f"  {_first_handles(handles, count)}", Ink.TEXT)]
        for count in range(len(handles), 0, -1)
    ]
    return first_that_fits(width, *longest_first)


def _first_handles(handles: list[str], count: int) -> str:
    """Returns the first `count` handles and the number of the rest, as in "ann, bob +2"."""
    named = ", ".join(handles[:count])
    rest = len(handles) - count
    return f"{named} +{rest}" if rest else named


def _label(name: str, marked: bool) -> tuple[str, AnyInk]:
    return with_cursor(f"{name:<10}", marked=marked), Ink.SELECTED if marked else Ink.TEXT
