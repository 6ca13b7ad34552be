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
from app.toolkit.widgets.bars import CHOOSE, MOVE
from app.toolkit.widgets.fields import Words
from app.ui.screens.base import GameScreen
from app.ui.screens.reading import ReadingScreen
from app.ui.screens.sysop.base import SysopScreen
from app.ui.screens.sysop.blocked import BlockedScreen
from app.ui.screens.sysop.invite import InviteScreen
from app.ui.screens.sysop.lists import ListsScreen
from app.ui.screens.sysop.online import OnlineScreen
from app.ui.screens.sysop.players import PlayersScreen
from app.ui.screens.sysop.settings import ColoursScreen, SettingsScreen

_TIME_WIDTH = len("YYYY-MM-DD HH:MM ")


class AuditScreen(ReadingScreen, SysopScreen):
    """A scrolling page of what sysops have done, newest first."""

    TITLE = "Audit log"
    HELP = "The latest sysop actions, newest first. The arrows and Space scroll."
    FOLLOWS = (*SysopScreen.FOLLOWS, Topic.AUDIT)

    _entries: tuple[AuditView, ...] = ()

    async def load(self) -> None:
        self._entries = await self.in_thread(self.sysop.audit_log)

    def lines(self, width: int) -> list[Line]:
        lines: list[Line] = []
        for entry in reversed(self._entries):
            time = self.when(entry.at)
            for text in wrap(f"{entry.who} {entry.what}", width - _TIME_WIDTH):
                lines.append([(time.ljust(_TIME_WIDTH), Ink.MUTED), (text, Ink.TEXT)])
                time = ""  # Only an entry's first line shows the time.
        return lines or paragraph("Nothing has been changed yet.", width)


class StatusScreen(ReadingScreen, SysopScreen):
    """The house's health check: whether its hosts answer, and whether games can be saved."""

    TITLE = "Status"
    HELP = """\
The hosts that use this data folder, how each did on a trial call as this screen opened, and \
whether a trial write worked."""
    FOLLOWS = (*SysopScreen.FOLLOWS, Topic.ROSTER)

    _status: HouseStatus | None = None

    async def load(self) -> None:
        self._status = await self.in_thread(self.sysop.status, self._status)

    def lines(self, width: int) -> list[Line]:
        facts = status_lines(self._status) if self._status else ()
        return [line for fact in facts for line in paragraph(fact, width)]


_SCREENS: list[tuple[str, str, Callable[[], GameScreen]]] = [
    ("[C]olours", "themes, and each colour", ColoursScreen),
    ("[A]ccess", "once a day, levels, sign-ups, guests", partial(SettingsScreen, group="access")),
    ("[H]ouse", "name, address, time zone, chat, bots", partial(SettingsScreen, group="house")),
    ("[S]takes", "Nashville's money, limit and hand cap", partial(SettingsScreen, group="stakes")),
    ("[W]inners", "end a season, or remove an entry", ListsScreen),
    ("[P]layers", "search, add, rename, ban, mute, delete", PlayersScreen),
    ("[B]locked", "handles that nobody may take", BlockedScreen),
    ("[O]nline", "who is on now, kick, announce", OnlineScreen),
    ("[L]imits", "connections, idle time, input", partial(SettingsScreen, group="limits")),
    ("Au[D]it log", "what sysops have done", AuditScreen),
    ("S[T]atus", "hosts, and whether games can be saved", StatusScreen),
    ("[I]nvite", "a message to paste to friends", InviteScreen),
]
"""The menu's items: a label with its key in brackets, a blurb, and what makes the screen."""


def _key_in(label: str) -> str:
    """Returns the key that a label has in brackets, such as "d" for "Au[D]it log"."""
    return label[label.index("[") + 1].lower()


class ConfigureScreen(SysopScreen):
    """The console's menu, from which each of the sysop's other screens is opened."""

    TITLE = "Configure"
    BINDINGS = [
        Binding(_key_in(label), f"open({number})", show=False)
        for number, (label, _, _) in enumerate(_SCREENS)
    ]
    HINTS = (MOVE, CHOOSE)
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
        if self.session.config.address or self.session.config.web_address:
            return ""
        return "Where do friends reach you? Invite says how to give the house an address."

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self.attempt(partial(self.action_open, event.option_index))

    async def action_open(self, number: int) -> None:
        self.query_one(OptionList).highlighted = number
        _, _, make_screen = _SCREENS[number]
        await self.open(make_screen())

    async def action_escape(self) -> None:
        """Goes back to the main menu, or hangs up on a caller who came only for the console."""
        if self.session.caller.way_in.can_play:
            await self.back()
        else:
            self.app.hang_up()
