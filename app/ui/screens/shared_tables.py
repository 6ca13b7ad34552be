"""Choosing a shared table."""

from collections.abc import Iterator

from textual import events
from textual.binding import Binding

from app.game.table_view import SEATS
from app.house import SHARED, Lobby, TableView, Topic
from app.toolkit.drawing import AnyInk, Ink, Line, first_that_fits, paragraph
from app.toolkit.screens.cursor_list import CursorList, keys_to_choose, with_cursor
from app.toolkit.widgets.bars import MOVE, Hint
from app.ui.screens.sheet_screen import SheetScreen
from app.ui.screens.table.screen import open_table, sit_down
from app.ui.widgets.sheet import banner
from app.ui.widgets.winners_list import winners_lines

_NEW = "new"
"""The name of the last row. Each other row is named by its table's number."""
_MOST_ROWS, _OTHER_ROWS, _BARS = 20, 9, 5


class TablesScreen(SheetScreen):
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

    async def load(self) -> None:
        await self.session.refresh()
        await self.follow()

    async def follow(self) -> None:
        self._lobby = await self.session.tables.lobby()
        self._cursor.rows = [*(str(view.number) for view in self._lobby.tables), _NEW]
        self._cursor.suggested = str(self._lobby.own or self._lobby.fullest or _NEW)

    def hints(self) -> Iterator[Hint]:
        yield from (MOVE,) if self._lobby.tables else ()
        yield from super().hints()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "watch" or bool(self._lobby.tables)

    def keys_for(self, line: Line) -> str:
        return next((keys_to_choose(name) for name, row in self._listed.items() if row is line), "")

    async def answer(self, event: events.Event) -> None:
        if not self._cursor.answer(event):
            await super().answer(event)

    async def action_sit(self) -> None:
        """Unless a table was picked the house chooses, so that friends who come at once meet."""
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
        tables = self._lobby.tables
        rows = self._cursor.rows
        marked = self._cursor.marked
        listed = [self._row(view, str(view.number) == marked, width) for view in tables]
        listed.append([_name("New table", marked == _NEW), (f"  {'·' * SEATS}", Ink.MUTED)])
        self._listed = dict(zip(rows, listed, strict=True))
        lines = banner("Four seats, one deck and a chat", width, ahead=True)
        shown = min(_MOST_ROWS, self.app.size.height - _OTHER_ROWS - len(lines))
        first = max(0, min(rows.index(marked) - shown // 2, len(rows) - shown))
        lines += [*listed[first : first + shown], []]
        if advice := self._advice():
            lines += [*paragraph(advice, width, Ink.ACCENT), []]
        return lines + self._leaders(self.app.size.height - _BARS - len(lines))

    def _leaders(self, rows: int) -> list[Line]:
        entries = self.session.snapshot.winners[SHARED.name][: max(0, min(rows - 1, 5))]
        places = winners_lines(entries, self.session.me.handle)
        return [[("Winners", Ink.STRONG)], *places] if places else []

    def _row(self, view: TableView, marked: bool, width: int) -> Line:
        handles = [seat.handle for seat in view.seated]
        seats = [
            ("♠", Ink.GOOD) if seat in view.seated else ("·", Ink.MUTED) for seat in view.seats
        ]
        lead = [_name(f"Table {view.number}", marked), ("  ", Ink.TEXT), *seats]
        names = (
            ", ".join(handles[:count]) + (f" +{len(handles) - count}" if handles[count:] else "")
            for count in range(len(handles), 0, -1)
        )
        return first_that_fits(width, *([*lead, (f"  {each}", Ink.TEXT)] for each in names))

    def _advice(self) -> str:
        if own := self._lobby.own:
            return f"Your seat at table {own} is waiting. Enter goes back to it."
        if reason := self.session.state_of(SHARED).why_closed:
            return reason
        if not self._lobby.tables:
            company = "two bots play beside you" if self.session.config.bots else "you can play"
            return f"Nobody is here yet. Enter opens a table, and {company} until others come."
        return ""


def _name(name: str, marked: bool) -> tuple[str, AnyInk]:
    return with_cursor(f"{name:<10}", marked=marked), Ink.SELECTED if marked else Ink.TEXT
