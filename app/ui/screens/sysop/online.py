"""Who is on, from every process on the data folder."""

from functools import partial

from textual.app import ComposeResult
from textual.binding import Binding
from textual.widget import Widget

from app.house import LONGEST_ANNOUNCEMENT, Presence, Topic
from app.text import plural
from app.toolkit.widgets.bars import MOVE, Hint
from app.toolkit.widgets.fields import Field, Rows, Words
from app.ui.screens.accounts import FormScreen
from app.ui.screens.confirm import ConfirmScreen
from app.ui.screens.sysop.base import SysopScreen


class OnlineScreen(SysopScreen):
    TITLE = "Online"
    HINTS = (MOVE, Hint("Enter", "Kick", "enter"))
    BINDINGS = [Binding("a", "announce", "Announce")]
    HELP = """\
The list follows callers as they come and go, on every host and door that uses this data folder.

Enter :: End the marked call. The caller's game is kept, and they can call again.
A :: Show a line to everyone who is on."""

    _callers: tuple[Presence, ...] = ()
    _loaded: tuple[Presence, ...] = ()

    FOLLOWS = (*SysopScreen.FOLLOWS, Topic.ROSTER)

    async def load(self) -> None:
        self._loaded = await self.in_thread(self.sysop.callers.online)

    def body(self) -> ComposeResult:
        yield Words(classes="heading intro")
        yield Rows("Handle", "Where", "Since", "From")

    def fill(self) -> None:
        """The mark stays on its caller, however the others come and go."""
        rows = self.query_one(Rows)
        marked = self._callers[rows.cursor_row].id if self._callers else None
        self._callers = self._loaded
        self.query_one(".heading", Words).show(f"{plural(len(self._callers), 'caller')} on")
        rows.fill(
            (
                (
                    each.handle or "(signing in)",
                    each.where,
                    self.when(each.since)[-5:],
                    each.address,
                )
                for each in self._callers
            ),
            next((row for row, each in enumerate(self._callers) if each.id == marked), None),
        )

    def on_data_table_row_selected(self, event: Rows.RowSelected) -> None:
        caller = self._callers[event.cursor_row]
        question = f"Kick {caller.handle or 'this caller'}, calling from {caller.address}?"
        self.attempt(partial(self.open, ConfirmScreen(question, partial(self._kick, caller))))

    async def action_announce(self) -> None:
        await self.open(AnnounceScreen())

    async def _kick(self, caller: Presence) -> None:
        await self.in_thread(self.sysop.callers.kick, caller)
        await self.done("That call is ended.")


class AnnounceScreen(FormScreen, SysopScreen):
    TITLE = "Announce"
    PURPOSE = HELP = "Everyone who is on sees this line in their footer, until their next key."

    def fields(self) -> dict[str, Widget]:
        field = Field("text", hint=f"Up to {LONGEST_ANNOUNCEMENT} characters.")
        field.styles.max_width = LONGEST_ANNOUNCEMENT + 1  # the whole line, and the cursor
        return {"Say": field}

    async def submit(self, **typed: str) -> None:
        told = await self.in_thread(self.sysop.callers.announce, typed["text"])
        await self.back(self.with_warning(f"Told {plural(told, 'caller')}."))
