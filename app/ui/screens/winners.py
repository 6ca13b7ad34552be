"""The full winners lists, and the puzzle ladder."""

from collections.abc import Sequence
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding

from app.game.money import dollars
from app.game.winners import Entry, Order, in_order
from app.house import KINDS, NASHVILLE, GameKind, SeasonView, Topic
from app.ladder import ANSWERS_TO_RANK, Rung
from app.toolkit.widgets.fields import Rows, Words
from app.ui.screens.base import WidgetGameScreen
from app.wording.outcomes import record_line
from app.wording.quizzes import EMPTY_LADDER, standing_words

NEXT_TABLE = (
    Binding("t,tab,right", "next_table(1)", "Table", priority=True),
    Binding("left", "next_table(-1)", show=False, priority=True),
)
_WIDTH_FOR_ALL = 64
"""In a narrower window the last column may be out of sight."""
_RUNGS_SHOWN = 100


def kind_after(kind: GameKind, by: int) -> GameKind:
    """Returns the kind of table that lies `by` places on, in a list that wraps round."""
    kinds = list(KINDS.values())
    return kinds[(kinds.index(kind) + by) % len(kinds)]


class WinnersScreen(WidgetGameScreen):
    """The whole winners list of one kind of table, in this season or an earlier one."""

    TITLE = "Winners"
    BINDINGS = [
        *(Binding(order[0], f"sort('{order}')", order.title()) for order in Order),
        *NEXT_TABLE,
        Binding("s", "earlier_season", "Season"),
        Binding("z", "ladder", "Puzzles"),
    ]
    FOLLOWS: ClassVar[tuple[Topic, ...]] = (Topic.WINNERS,)
    HELP = """\
B, N, D :: Sort by balance, name or date.
T :: Show another table's list.
S :: Show the season before, if there was one.
Z :: Show the puzzle ladder.

When a game closes, its balance takes a free place, or pushes out a lower one, or replaces an \
entry that is over 30 days old. The season's best score stays on show even then. Each player \
appears once, with their best. Guests are not listed. \
"Live" marks a game in which the live coach was used."""

    def __init__(self, kind: GameKind = NASHVILLE) -> None:
        super().__init__()
        self.kind = kind
        self.order = Order.BALANCE
        self.past: SeasonView | None = None
        """The earlier season that is shown, or None for the running season."""
        self.placed: list[tuple[int, Entry]] = []
        """Each entry with its place, in the order shown."""
        self._heading = Words(classes="heading intro")
        self._remark = Words(classes="quiet")
        self._rows = Rows(">#", "Handle", ">Balance", "Date", ">Hands", "Coach")

    def body(self) -> ComposeResult:
        yield from (self._heading, self._rows, self._remark)

    def fill(self) -> None:
        snapshot = self.session.snapshot
        entries = self.past.entries if self.past else snapshot.winners[self.kind.name]
        self.placed = in_order(entries, self.order)
        self._heading.show(self._heading_for(entries))
        self._remark.show(self._remark_on(entries))
        handles = [entry.handle for _, entry in self.placed]
        own_handle = self.session.me.handle
        own_row = handles.index(own_handle) if own_handle in handles else None
        self._rows.fill((self._cells(place, entry) for place, entry in self.placed), own_row)

    def _heading_for(self, entries: Sequence[Entry]) -> str:
        past = self.past
        heading = f"{self.kind.title} table"
        if self._running_season > 1:
            heading += f", season {self._shown_season}"
        heading += f", by {self.order}"
        record = past.record if past else self.session.snapshot.record(self.kind.name)
        if record and record not in entries:
            # The record goes above the list, since the list may fill the window.
            heading += f". {record_line(self.session.config, record)}"
        return heading

    def _remark_on(self, entries: Sequence[Entry]) -> str:
        remark = ""
        if self.past:
            champion = f", and {entries[0].handle} was its champion" if entries else ""
            remark = f"It ended on {self.session.config.day_of(self.past.ended_at)}{champion}."
        elif not entries:
            remark = "Nobody yet. Cash out to be on the list."
        coached = [entry.handle for entry in entries if entry.coached]
        if coached and self.room.width < _WIDTH_FOR_ALL:
            remark += f" With the live coach: {', '.join(coached)}."
        return remark.strip()

    def _cells(self, place: int, entry: Entry) -> tuple[str, ...]:
        return (
            str(place),
            entry.handle,
            dollars(entry.balance_cents),
            self.session.config.day_of(entry.at).isoformat(),
            "" if entry.hands is None else f"{entry.hands:,}",
            "live" if entry.coached else "",
        )

    @property
    def _shown_season(self) -> int:
        return self.past.number if self.past else self._running_season

    @property
    def _running_season(self) -> int:
        return self.session.snapshot.seasons[self.kind.name].number

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "earlier_season" or self._running_season > 1

    async def action_earlier_season(self) -> None:
        """Shows the season before the one shown. From the first, it returns to the running one."""
        session = self.session
        number = self._shown_season - 1
        self.past = None
        if number:
            self.past = await session.call(session.lists.past_season, self.kind.name, number)
        self.fill()

    async def action_ladder(self) -> None:
        await self.open(LadderScreen())

    def action_sort(self, order: str) -> None:
        self.order = Order(order)
        self.fill()

    def action_next_table(self, by: int) -> None:
        self.kind = kind_after(self.kind, by)
        self.past = None
        self.fill()


class LadderScreen(WidgetGameScreen):
    """The list of the best puzzle ratings, under the player's own standing."""

    TITLE = "Puzzle ladder"
    BINDINGS = [Binding("z,t,tab,left,right", "escape", "Winners", priority=True)]
    FOLLOWS_SLOWLY = (Topic.LADDER,)
    HELP = f"""\
The best {_RUNGS_SHOWN} puzzle ratings, of accounts that have given {ANSWERS_TO_RANK} answers. \
Beside each is its longest streak of right answers. Equal ratings share a place."""

    def __init__(self) -> None:
        super().__init__()
        self._own = Words(classes="heading intro")
        self._remark = Words(classes="quiet")
        self._rows = Rows(">#", "Handle", ">Rating", ">Streak")
        self._shown: list[Rung] | None = None

    def body(self) -> ComposeResult:
        yield from (self._own, self._rows, self._remark)

    def fill(self) -> None:
        me = self.session.me
        rungs = list(self.session.ladder.rungs(_RUNGS_SHOWN))
        self._own.show(standing_words(self.session.puzzle_standing, guest=me.guest))
        self._remark.show("Each streak is that player's best." if rungs else EMPTY_LADDER)
        if rungs != self._shown:
            own_rows = (row for row, rung in enumerate(rungs) if rung.handle == me.handle)
            # Only the first fill marks the player's row, so that news does not move the cursor.
            marked = None if self._shown else next(own_rows, None)
            self._rows.fill(([str(cell) for cell in rung] for rung in rungs), marked)
            self._shown = rungs
