"""The console's menu, its audit log and its health check."""

from collections.abc import Callable
from functools import partial

from textual.app import ComposeResult
from textual.binding import Binding
from textual.content import Content
from textual.widgets import OptionList

from app.house import AuditView, HouseStatus, Topic
from app.reports.status import status_lines
from app.toolkit.drawing import Ink, Line, paragraph, wrap
from app.toolkit.widgets.bars import MOVE, Hint
from app.toolkit.widgets.fields import Words
from app.ui.screens.base import GameScreen
from app.ui.screens.reading import ReadingScreen
from app.ui.screens.sysop.base import SysopScreen
from app.ui.screens.sysop.blocked import BlockedScreen
from app.ui.screens.sysop.lists import ListsScreen
from app.ui.screens.sysop.online import OnlineScreen
from app.ui.screens.sysop.players import PlayersScreen
from app.ui.screens.sysop.settings import ColoursScreen, SettingsScreen


class AuditScreen(ReadingScreen, SysopScreen):
    TITLE = "Audit log"
    HELP = "The latest sysop actions, newest first. The arrows and Space scroll."
    _entries: tuple[AuditView, ...] = ()

    FOLLOWS = (*SysopScreen.FOLLOWS, Topic.AUDIT)

    async def load(self) -> None:
        self._entries = await self.in_thread(self.sysop.audit_log)

    def lines(self, width: int) -> list[Line]:
        lines: list[Line] = [
            [(f"{'' if row else self.when(entry.at):<17}", Ink.MUTED), (line, Ink.TEXT)]
            for entry in reversed(self._entries)
            for row, line in enumerate(wrap(f"{entry.who} {entry.what}", width - 17))
        ]
        return lines or paragraph("Nothing has been changed yet.", width)


class StatusScreen(ReadingScreen, SysopScreen):
    TITLE = "Status"
    HELP = """\
The hosts that use this data folder, how each did on a trial call as this screen opened, and \
whether a trial write worked."""
    _status: HouseStatus | None = None

    FOLLOWS = (*SysopScreen.FOLLOWS, Topic.ROSTER)

    async def load(self) -> None:
        self._status = await self.in_thread(self.sysop.status, self._status)

    def lines(self, width: int) -> list[Line]:
        facts = status_lines(self._status) if self._status else ()
        return [line for fact in facts for line in paragraph(fact, width)]


_SCREENS: list[tuple[str, str, Callable[[], GameScreen]]] = [
    ("[C]olours", "themes, and each colour", ColoursScreen),
    ("[A]ccess", "once a day, levels, sign-ups, guests", partial(SettingsScreen, group="access")),
    ("[H]ouse", "name, address, seasons, chat, bots", partial(SettingsScreen, group="house")),
    ("[S]takes", "Nashville's money, limit and hand cap", partial(SettingsScreen, group="stakes")),
    ("[W]inners", "end a season, or remove an entry", ListsScreen),
    ("[P]layers", "search, add, rename, ban, mute, delete", PlayersScreen),
    ("[B]locked", "handles that nobody may take", BlockedScreen),
    ("[O]nline", "who is on now, kick, announce", OnlineScreen),
    ("[L]imits", "connections, idle time, input", partial(SettingsScreen, group="limits")),
    ("Au[D]it log", "what sysops have done", AuditScreen),
    ("S[T]atus", "hosts, and whether games can be saved", StatusScreen),
]


class ConfigureScreen(SysopScreen):
    TITLE = "Configure"
    BINDINGS = [
        Binding(label.partition("[")[2][0].lower(), f"open({number})", show=False)
        for number, (label, _, _) in enumerate(_SCREENS)
    ]
    HINTS = (MOVE, Hint("Enter", "Choose", "enter"))
    HELP = """\
Press the letter in brackets, or use the arrows and Enter.

Each change is saved by itself, reaches connected players at once, and goes into the audit log."""

    def body(self) -> ComposeResult:
        yield Words(classes="heading intro")
        items = (
            Content(f" {label:<13}") + Content.styled(blurb, "$ink-muted")
            for label, blurb, _ in _SCREENS
        )
        yield OptionList(*items, compact=True)

    def fill(self) -> None:
        self.query_one(".heading", Words).show(
            f"Sysop's console · {self.session.config.house_name}"
        )

    def current_hint(self) -> str:
        asking = "Where do callers reach you? Set Address under House, for the shared grids."
        return "" if self.session.config.address else asking

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self.attempt(partial(self.action_open, event.option_index))

    async def action_open(self, number: int) -> None:
        self.query_one(OptionList).highlighted = number
        await self.open(_SCREENS[number][2]())

    async def action_escape(self) -> None:
        if self.session.caller.way_in.can_play:
            await self.back()
        else:
            self.app.hang_up()
