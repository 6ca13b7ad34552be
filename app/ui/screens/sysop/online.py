"""Who is on, from every process on the data folder."""

from functools import partial

from textual.app import ComposeResult
from textual.binding import Binding
from textual.widget import Widget

from app.errors import Refusal
from app.house import GUEST, LONGEST_ANNOUNCEMENT, Presence, Topic
from app.text import plural
from app.toolkit.widgets.bars import MOVE, Hint
from app.toolkit.widgets.fields import Field, Rows, Words
from app.ui.screens.accounts import FormScreen
from app.ui.screens.confirm import ConfirmScreen
from app.ui.screens.sysop.base import SysopScreen
from app.ui.screens.sysop.players import PlayerScreen


class OnlineScreen(SysopScreen):
    """A live list of the calls in progress, from which a sysop can look a caller up or kick."""

    TITLE = "Online"
    HINTS = (MOVE, Hint("Enter", "Player", "enter"))
    BINDINGS = [Binding("k", "kick", "Kick"), Binding("a", "announce", "Announce")]
    HELP = """\
The list follows callers as they come and go, on every host and door that uses this data folder.

Enter :: Open the page of the marked caller's account.
K :: End the marked call. The caller's game is kept, and they can call again.
A :: Show a line to everyone who is on."""
    FOLLOWS = (*SysopScreen.FOLLOWS, Topic.ROSTER)

    _callers: tuple[Presence, ...] = ()
    """The callers that the rows show, in the rows' order."""
    _loaded: tuple[Presence, ...] = ()
    """The callers as last read, which `fill` puts on show."""

    async def load(self) -> None:
        self._loaded = await self.in_thread(self.sysop.callers.online)

    def body(self) -> ComposeResult:
        yield Words(classes="heading intro")
        yield Rows("Handle", "Where", "Since", "From")

    def fill(self) -> None:
        """Shows the callers. The mark stays on its caller, however the others come and go."""
        rows = self.query_one(Rows)
        marked_id = self._callers[rows.cursor_row].id if self._callers else None
        self._callers = self._loaded
        self.query_one(".heading", Words).show(f"{plural(len(self._callers), 'caller')} on")
        ids = [caller.id for caller in self._callers]
        marked_row = ids.index(marked_id) if marked_id in ids else None
        rows.fill(map(self._cells, self._callers), marked_row)

    def _cells(self, caller: Presence) -> tuple[str, ...]:
        time_of_day = self.when(caller.since).split()[-1]
        return caller.handle or "(signing in)", caller.where, time_of_day, caller.address

    def on_data_table_row_selected(self, event: Rows.RowSelected) -> None:
        self.attempt(partial(self._open_page, self._callers[event.cursor_row]))

    async def _open_page(self, caller: Presence) -> None:
        if not caller.handle or caller.handle == GUEST:
            raise Refusal("That caller has no account, and so no page.")
        await self.open(PlayerScreen(await self.in_thread(self.sysop.players.card, caller.handle)))

    async def action_kick(self) -> None:
        if not self._callers:
            raise Refusal("Nobody is on.")
        caller = self._callers[self.query_one(Rows).cursor_row]
        question = f"Kick {caller.handle or 'this caller'}, calling from {caller.address}?"
        await self.open(ConfirmScreen(question, partial(self._kick, caller)))

    async def action_announce(self) -> None:
        await self.open(AnnounceScreen())

    async def _kick(self, caller: Presence) -> None:
        await self.in_thread(self.sysop.callers.kick, caller)
        await self.show_change("That call is ended.")


class AnnounceScreen(FormScreen, SysopScreen):
    """A form of one line, which is shown to every caller who is on."""

    TITLE = "Announce"
    PURPOSE = HELP = "Everyone who is on sees this line in their footer, until their next key."

    def fields(self) -> dict[str, Widget]:
        field = Field("text", hint=f"Up to {LONGEST_ANNOUNCEMENT} characters.")
        field.styles.max_width = LONGEST_ANNOUNCEMENT + 1  # The cursor needs one cell more.
        return {"Say": field}

    async def submit(self, **typed: str) -> None:
        told = await self.in_thread(self.sysop.callers.announce, typed["text"])
        await self.back(self.with_warning(f"Told {plural(told, 'caller')}."))
