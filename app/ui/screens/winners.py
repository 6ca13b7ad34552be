"""The full winners list."""

from functools import partial
from typing import TYPE_CHECKING

from app.game.money import dollars
from app.game.tables import RULES, Table
from app.game.winners import Entry, Order, in_order
from app.ui.canvas import Line, paragraph
from app.ui.keys import Key
from app.ui.screens.page import ReadingPage
from app.ui.theme.inks import Ink

if TYPE_CHECKING:
    from app.ui.session import Session


class EitherTablePage(ReadingPage):
    """A screen about one table at a time."""

    table = Table.NASHVILLE

    def keys(self) -> list[Key]:
        other = Table.TIMEX if self.table is Table.NASHVILLE else Table.NASHVILLE
        switch = Key("t tab left right", partial(setattr, self, "table", other), "T", "Other table")
        return [switch, *super().keys()]


class WinnersPage(EitherTablePage):
    title = "Winners"
    help = """\
B, N, D :: Sort by balance, name or date.
T :: Show the other table's list.

When a game closes, its balance takes a free place, or pushes out a lower one, or replaces an \
entry that is over 30 days old. Each player appears once, with their best. Guests are not listed."""

    order = Order.BALANCE

    def keys(self) -> list[Key]:
        sorts = [
            Key(order[0], partial(setattr, self, "order", order), order[0].upper(), order.title())
            for order in Order
        ]
        return [*sorts, *super().keys()]

    def lines(self, width: int) -> list[Line]:
        entries = self.session.lobby.board.winners[self.table]
        heading = f"{RULES[self.table].title} table, by {self.order}"
        lines: list[Line] = [[(heading, Ink.ACCENT)], [("─" * width, Ink.LINE)]]
        if not entries:
            return lines + paragraph("Nobody yet. Cash out to take first place.", width)
        return lines + entry_lines(in_order(entries, self.order), self.session, width)


def entry_lines(placed: list[tuple[int, Entry]], session: "Session", width: int) -> list[Line]:
    names = max((len(entry.handle) for _, entry in placed), default=0)
    sums = max((len(dollars(entry.balance_cents)) for _, entry in placed), default=0)
    spare = width - 3 - names - sums - 10
    gap = " " * max(1, min(8, spare // 2))
    lines: list[Line] = []
    for place, entry in placed:
        ink = Ink.ACCENT if entry.handle == session.handle else Ink.TEXT
        score = f"{entry.handle:<{names}}{gap}{dollars(entry.balance_cents):>{sums}}"
        date = (f"{gap}{entry.at.astimezone(session.config.zone):%Y-%m-%d}", Ink.MUTED)
        row = [(f"{place:>2} ", Ink.MUTED), (score, ink)]
        lines += [[*row, date]] if spare >= 2 else [row, [("  ", Ink.TEXT), date]]
    return lines
