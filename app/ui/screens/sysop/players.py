"""Finding and adding players."""

from functools import partial

from textual.app import ComposeResult
from textual.widget import Widget
from textual.widgets import Input

from app.house.sysop.players import PlayerCard, PlayerSearch, UnreadablePlayer
from app.text import plural
from app.ui.screens.accounts import FormScreen
from app.ui.screens.stock import MOVE, Words
from app.ui.screens.sysop.base import SysopScreen
from app.ui.screens.sysop.player import PlayerScreen
from app.ui.widgets.bars import Hint
from app.ui.widgets.fields import Choice, Field, HandleField, Rows

_LISTED = 40
_LONGEST_KEYS = 16_384


def _marks(card: PlayerCard) -> str:
    return f"{'BANNED' if card.banned else ''} {'muted' if card.muted else ''}".strip()


class PlayersScreen(SysopScreen):
    TITLE = "Players"
    HINTS = (MOVE, Hint("Enter", "Choose", "enter"))
    HELP = "Type part of a handle to search. Move down to a player and press Enter."

    _search = ""
    _matches = PlayerSearch()

    async def load(self) -> None:
        self._matches = await self.in_thread(self.sysop.players.search, self._search, _LISTED)

    def body(self) -> ComposeResult:
        yield self.form(
            ("Search", HandleField(hint="")), Choice("+ Add a player", "add"), roomy=True
        )
        yield Words(id="matches", classes="quiet")
        yield Rows("Handle", ">Level", "Last visit", "")

    def fill(self) -> None:
        total = self._matches.total
        more = f"; the first {_LISTED} are listed" if total > _LISTED else ""
        self.query_one("#matches", Words).show(f"{plural(total, 'player')}{more}")
        self.query_one(Rows).fill(
            (card.handle, "", "", "damaged")
            if isinstance(card, UnreadablePlayer)
            else (card.handle, str(card.level), self.when(card.last_visit), _marks(card))
            for card in self._matches.found
        )

    def on_input_changed(self, event: Input.Changed) -> None:
        self._search = event.value.strip()
        self.attempt(self.follow)

    def on_input_submitted(self) -> None:
        if self._matches.found:
            self.query_one(Rows).focus()

    def on_data_table_row_selected(self, event: Rows.RowSelected) -> None:
        card = self._matches.found[event.cursor_row]
        if isinstance(card, UnreadablePlayer):
            delete = partial(self._delete, card.handle)
            self.attempt(partial(self.confirm, f"{card.reason} Delete it?", delete))
        else:
            self.attempt(partial(self.open, PlayerScreen(self.session, card)))

    async def action_add(self) -> None:
        await self.open(AddPlayerScreen(self.session))

    async def _delete(self, name: str) -> None:
        await self.in_thread(self.sysop.handles.delete, name)
        await self.done(f"{name} is deleted.")


class AddPlayerScreen(FormScreen, SysopScreen):
    TITLE = "Add a player"
    PURPOSE = HELP = (
        "Give a handle, and paste the player's public key. With no key, they get a password."
    )

    def fields(self) -> dict[str, Widget]:
        hint = "Paste it as it was sent, or leave this empty to get a password."
        return {
            "Handle": HandleField(),
            "Public key": Field("key", hint=hint, longest=_LONGEST_KEYS),
        }

    async def submit(self, **typed: str) -> None:
        handle, pasted = typed["handle"].strip(), typed["key"].strip()
        added = await self.in_thread(self.sysop.players.add, handle, pasted)
        how = (
            f"Their password, shown only now, is {added.password}"
            if added.password
            else f"They have {plural(added.key_count, 'key')}."
        )
        await self.back(self.with_warning(f"{handle} is added. {how}"))
