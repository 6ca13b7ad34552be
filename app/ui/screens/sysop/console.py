"""The console's menu, and its smaller screens."""

from functools import partial

from app.game.money import dollars
from app.game.tables import RULES, Table
from app.house.sysop.sysop import Presence
from app.store.records import AuditEntry
from app.ui.canvas import Line, paragraph
from app.ui.screens.page import ReadingPage, hanging
from app.ui.screens.rows import Row, stepped
from app.ui.screens.sysop.base import SysopPage, SysopRows
from app.ui.screens.sysop.players import PlayersPage
from app.ui.screens.sysop.settings import ColoursPage, SettingsPage
from app.ui.theme.inks import Ink


class ConfigurePage(SysopRows):
    title = "Configure"
    help = """\
Press the letter in brackets, or use the arrows and Enter.

Each change is saved by itself, reaches connected players within two seconds, and goes into the \
audit log."""

    def intro(self, width: int) -> list[Line]:
        return [
            *paragraph(f"Sysop's console · {self.session.config.house_name}", width, Ink.ACCENT),
            [],
        ]

    def rows(self) -> list[Row]:
        session = self.session
        screens = [
            ("[C]olours", "themes, and each colour", ColoursPage(session)),
            ("[A]ccess", "once a day, levels, sign-ups, guests", SettingsPage(session, "access")),
            (
                "[H]ouse",
                "name, message of the day, list length, coach",
                SettingsPage(session, "house"),
            ),
            ("[S]takes", "Nashville's money, limit and hand cap", SettingsPage(session, "stakes")),
            ("[W]inners", "clear a list, or remove an entry", WinnersAdminPage(session)),
            ("[P]layers", "search, add, level, ban, delete", PlayersPage(session)),
            ("[O]nline", "who is on now, with kick", OnlinePage(session)),
            ("[L]imits", "connections, idle time, input", SettingsPage(session, "limits")),
            ("Au[D]it log", "what sysops have done", AuditPage(session)),
        ]
        return [
            Row(label, blurb, choose=self.opens(page), hotkey=label.partition("[")[2][0].lower())
            for label, blurb, page in screens
        ]


class WinnersAdminPage(SysopRows):
    title = "Winners lists"
    help = "Left/Right :: Change table.\nEnter :: Remove an entry, or clear the list."
    table = Table.NASHVILLE

    def rows(self) -> list[Row]:
        title = RULES[self.table].title
        clear = self.confirmed(f"Clear the whole {title} winners list?", self._clear)
        rows = [Row("Table", title, step=self._turn), Row("Clear this list", choose=clear)]
        for entry in self.session.lobby.board.winners[self.table]:
            question = f"Remove {entry.handle} from the {title} winners list?"
            remove = self.confirmed(question, partial(self._remove, entry.handle))
            score = f"{dollars(entry.balance_cents):>10}  {self.when(entry.at)}"
            rows.append(Row(entry.handle, score, "Enter removes this entry.", remove))
        return rows

    def _turn(self, by: int) -> None:
        self.table = Table(stepped(list(Table), self.table, by))

    async def _clear(self) -> None:
        await self.session.call(self.sysop.clear_winners, self.table)
        await self.done("The list is cleared.")

    async def _remove(self, handle: str) -> None:
        await self.session.call(self.sysop.remove_winner, self.table, handle)
        await self.done(f"{handle} is off the list.")


class OnlinePage(SysopRows):
    title = "Online"
    help = "Enter :: End the marked call. The caller's game is kept, and they can call again."
    _callers: tuple[Presence, ...] = ()

    async def load(self) -> None:
        await super().load()
        self._callers = tuple(await self.session.call(self.sysop.who_is_on))

    def intro(self, width: int) -> list[Line]:
        if self.session.visit.caller.console:
            return [*paragraph("To see a host's callers, open this screen over SSH.", width), []]
        return []

    def rows(self) -> list[Row]:
        rows = [Row("Refresh", f"{len(self._callers)} on this host", choose=self.load)]
        for caller in self._callers:
            name = caller.handle or "(at the door)"
            place = RULES[caller.table].title if caller.table else "menus"
            kick = self.confirmed(
                f"Kick {name}, calling from {caller.address}?", partial(self._kick, caller)
            )
            detail = f"{place:<10} since {self.when(caller.since)[-5:]}  {caller.address}"
            rows.append(Row(name, detail, "Enter ends this call.", kick))
        return rows

    async def _kick(self, caller: Presence) -> None:
        await self.session.call(self.sysop.kick, caller.line)
        self._callers = tuple(other for other in self._callers if other is not caller)
        self.say("That call is ended.")


class AuditPage(SysopPage, ReadingPage):
    title = "Audit log"
    help = "The latest sysop actions, newest first. The arrows and Space scroll."
    _entries: tuple[AuditEntry, ...] = ()

    async def load(self) -> None:
        self._entries = await self.session.call(self.sysop.audit_log)

    def lines(self, width: int) -> list[Line]:
        lines = [
            line
            for entry in reversed(self._entries)
            for line in hanging(self.when(entry.at), f"{entry.who} {entry.what}", width, 17)
        ]
        return lines or paragraph("Nothing has been changed yet.", width)
