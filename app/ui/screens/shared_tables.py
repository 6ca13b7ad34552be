"""Choosing a shared table."""

from collections.abc import Iterator

from textual import events
from textual.binding import Binding

from app.game.table_view import SEATS
from app.house import SHARED, Lobby, TableView, Topic
from app.ui.drawing import Ink, Line, banner, first_that_fits, paragraph
from app.ui.screens.drawn import SheetScreen
from app.ui.screens.stock import MOVE
from app.ui.screens.table.screen import open_table, sit_down
from app.ui.widgets.bars import Hint
from app.ui.widgets.winners import winners_lines

_NEW = 0
_ROW_KEY = "table-"
"""With a number, it names the key that a click on that row presses."""
_MOST_ROWS, _OTHER_ROWS, _BARS = 20, 9, 5


class TablesScreen(SheetScreen):
    TITLE = "Shared tables"
    BINDINGS = [
        Binding("enter", "sit", "Take a seat"),
        Binding("w", "watch", "Watch"),
        Binding("up,shift+tab", "move(-1)", show=False),
        Binding("down,tab", "move(1)", show=False),
    ]
    HELP = """\
Tables open as they are needed, and close when they are empty. Sitting down begins a game of its \
own, and leaving cashes it out to the shared winners list.

Enter :: Take a seat at the fullest table that has one, or go back to your own.
Arrows :: Pick another table, or a new one.
W :: Watch the table, without a seat."""

    FOLLOWS = (Topic.SEATING, Topic.WINNERS)

    _lobby: Lobby
    _picked: int | None = None
    _listed: dict[int, Line]

    async def load(self) -> None:
        await self.session.refresh()
        await self.follow()

    async def follow(self) -> None:
        self._lobby = await self.session.tables.lobby()

    def hints(self) -> Iterator[Hint]:
        yield from (MOVE,) if self._lobby.tables else ()
        yield from super().hints()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "watch" or bool(self._lobby.tables)

    def keys_for(self, line: Line) -> str:
        return next((f"{_ROW_KEY}{n} enter" for n, row in self._listed.items() if row is line), "")

    async def answer(self, event: events.Event) -> None:
        if isinstance(event, events.Key) and event.key.startswith(_ROW_KEY):
            self._picked = int(event.key.removeprefix(_ROW_KEY))
        await super().answer(event)

    def action_move(self, by: int) -> None:
        rows = self._rows()
        self._picked = rows[(rows.index(self._marked()) + by) % len(rows)]

    async def action_sit(self) -> None:
        """Unless one was picked the house chooses, so that friends who come at once meet."""
        await self.follow()
        await sit_down(self, SHARED, self._lobby.unused if self._picked == _NEW else self._picked)

    async def action_watch(self) -> None:
        number = self._marked() or self._lobby.tables[0].number
        await open_table(self, await self.session.tables.watch(number))

    def lines(self, width: int) -> list[Line]:
        tables, rows, marked = self._lobby.tables, self._rows(), self._marked()
        listed = [self._row(view, view.number == marked, width) for view in tables]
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
        seats = [("♠", Ink.GOOD) if seat else ("·", Ink.MUTED) for seat in view.seats]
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
            return "Nobody is here yet. Enter opens a table, and you can play until others come."
        return ""

    def _rows(self) -> list[int]:
        return [*(view.number for view in self._lobby.tables), _NEW]

    def _marked(self) -> int:
        choices = (self._picked, self._lobby.own, self._lobby.fullest, _NEW)
        return next(row for row in choices if row is not None and row in self._rows())


def _name(name: str, marked: bool) -> tuple[str, Ink]:
    return f"{'▸' if marked else ' '} {name:<10}", Ink.SELECTED if marked else Ink.TEXT
