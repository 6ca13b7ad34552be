"""The full winners lists."""

from textual.app import ComposeResult
from textual.binding import Binding

from app.game.money import dollars
from app.game.winners import Entry, Order, in_order
from app.house.kinds import KINDS, NASHVILLE, GameKind
from app.house.live import winners_topic
from app.ui.screens.stock import WidgetScreen, Words
from app.ui.session import Session
from app.ui.widgets.fields import Rows

NEXT_TABLE = (
    Binding("t,tab,right", "next_table(1)", "Other table", priority=True),
    Binding("left", "next_table(-1)", show=False, priority=True),
)


def kind_after(kind: GameKind, by: int) -> GameKind:
    kinds = list(KINDS.values())
    return kinds[(kinds.index(kind) + by) % len(kinds)]


class WinnersScreen(WidgetScreen):
    TITLE = "Winners"
    BINDINGS = [
        *(Binding(order[0], f"sort('{order}')", order.title()) for order in Order),
        *NEXT_TABLE,
    ]
    HELP = """\
B, N, D :: Sort by balance, name or date.
T :: Show another table's list.

When a game closes, its balance takes a free place, or pushes out a lower one, or replaces an \
entry that is over 30 days old. Each player appears once, with their best. Guests are not listed. \
"Live" marks a game in which the live coach was used."""

    def __init__(self, session: Session, kind: GameKind = NASHVILLE) -> None:
        super().__init__(session)
        self.kind, self.order = kind, Order.BALANCE
        self.placed: list[tuple[int, Entry]] = []
        self._heading, self._empty = Words(classes="heading intro"), Words()
        self._rows = Rows(">#", "Handle", ">Balance", "Date", ">Hands", "Coach")

    def on_mount(self) -> None:
        for name in KINDS:
            self.listen(winners_topic(name), self.fill)

    def body(self) -> ComposeResult:
        yield from (self._heading, self._rows, self._empty)

    def fill(self) -> None:
        config = self.session.config
        self.placed = in_order(self.session.live.snapshot.winners[self.kind.name], self.order)
        self._heading.show(f"{self.kind.title} table, by {self.order}")
        self._empty.show("" if self.placed else "Nobody yet. Cash out to take first place.")
        self._rows.show_header = bool(self.placed)
        self._rows.fill(
            (
                *(str(place), entry.handle, dollars(entry.balance_cents)),
                config.day_of(entry.at).isoformat(),
                "" if entry.hands is None else f"{entry.hands:,}",
                "live" if entry.coached else "",
            )
            for place, entry in self.placed
        )
        for row, (_, entry) in enumerate(self.placed):
            if entry.handle == self.session.handle:
                self._rows.move_cursor(row=row)

    def action_sort(self, order: str) -> None:
        self.order = Order(order)
        self.fill()

    def action_next_table(self, by: int) -> None:
        self.kind = kind_after(self.kind, by)
        self.fill()
