"""Finding and adding players."""

from functools import partial

from textual.app import ComposeResult
from textual.widget import Widget
from textual.widgets import Input

from app.errors import Refusal
from app.house.identity.public_keys import parse_key_file
from app.house.sysop.gate import NotSysop
from app.house.sysop.players import PlayerCard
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
    return ("BANNED " * card.banned + "muted" * card.muted).strip()


class PlayersScreen(SysopScreen):
    TITLE = "Players"
    HINTS = (MOVE, Hint("Enter", "Choose", "enter"))
    HELP = "Type part of a handle to search. Move down to a player and press Enter."

    _search = ""
    _matches = 0
    _found: tuple[tuple[str, PlayerCard | Refusal], ...] = ()

    async def load(self) -> None:
        self._matches, self._found = await self.in_thread(self._find, self._search)

    def body(self) -> ComposeResult:
        yield self.form(
            ("Search", HandleField(hint="")), Choice("+ Add a player", "add"), roomy=True
        )
        yield Words(id="matches", classes="quiet")
        yield Rows("Handle", ">Level", "Last visit", "")

    def fill(self) -> None:
        more = f"; the first {_LISTED} are listed" if self._matches > _LISTED else ""
        self.query_one("#matches", Words).show(f"{plural(self._matches, 'player')}{more}")
        self.query_one(Rows).fill(
            (name, "", "", "damaged")
            if isinstance(card, Refusal)
            else (card.handle, str(card.level), self.when(card.last_visit), _marks(card))
            for name, card in self._found
        )

    def on_input_changed(self, event: Input.Changed) -> None:
        self._search = event.value.strip()
        self.attempt(self.follow)

    def on_input_submitted(self) -> None:
        if self._found:
            self.query_one(Rows).focus()

    def on_data_table_row_selected(self, event: Rows.RowSelected) -> None:
        name, card = self._found[event.cursor_row]
        if isinstance(card, Refusal):
            self.attempt(partial(self.confirm, f"{card} Delete it?", partial(self._delete, name)))
        else:
            self.attempt(partial(self.open, PlayerScreen(self.session, card)))

    async def action_add(self) -> None:
        await self.open(AddPlayerScreen(self.session))

    def _find(self, text: str) -> tuple[int, tuple[tuple[str, PlayerCard | Refusal], ...]]:
        names = self.sysop.find_players(text)
        return len(names), tuple((name, self._card(name)) for name in names[:_LISTED])

    def _card(self, name: str) -> PlayerCard | Refusal:
        try:
            return self.sysop.player(name)
        except NotSysop:
            raise
        except Refusal as refusal:
            return refusal

    async def _delete(self, name: str) -> None:
        await self.in_thread(self.sysop.delete_player, name)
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
        keys = await self.in_thread(parse_key_file, pasted.encode()) if pasted else []
        password = await self.in_thread(self.sysop.add_player, handle, keys)
        how = (
            f"Their password, shown only now, is {password}"
            if password
            else f"They have {plural(len(keys), 'key')}."
        )
        await self.back(self.with_warning(f"{handle} is added. {how}"))
