"""Finding, adding and looking after players."""

from functools import partial

from textual.app import ComposeResult
from textual.widget import Widget
from textual.widgets import Input, Switch

from app.game.money import dollars
from app.house import KINDS, PlayerCard, PlayerSearch, UnreadablePlayer, whole_number
from app.text import plural
from app.toolkit.widgets.bars import CHOOSE, MOVE
from app.toolkit.widgets.fields import Choice, Field, Rows, Toggle, Words
from app.ui.screens.accounts import FormScreen
from app.ui.screens.confirm import ConfirmScreen
from app.ui.screens.sysop.base import SysopScreen
from app.ui.widgets.handle_field import HandleField
from app.wording.accounts import key_words

_LISTED = 40
_LONGEST_KEYS = 16_384
"""The most characters that the field for public keys takes."""
_HIGHEST_LEVEL = 254


def _sanctions(card: PlayerCard) -> str:
    return f"{'BANNED' if card.banned else ''} {'muted' if card.muted else ''}".strip()


class PlayersScreen(SysopScreen):
    """A search of the accounts by handle, which leads to each account and to adding a player."""

    TITLE = "Players"
    HINTS = (MOVE, CHOOSE)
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
        self.query_one(Rows).fill(map(self._cells, self._matches.found))

    def _cells(self, card: PlayerCard | UnreadablePlayer) -> tuple[str, ...]:
        if isinstance(card, UnreadablePlayer):
            return card.handle, "", "", "damaged" if "is damaged" in card.reason else "unreadable"
        return card.handle, str(card.level), self.when(card.last_visit), _sanctions(card)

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
            self.attempt(partial(self.open, ConfirmScreen(f"{card.reason} Delete it?", delete)))
        else:
            self.attempt(partial(self.open, PlayerScreen(card)))

    async def action_add(self) -> None:
        await self.open(AddPlayerScreen())

    async def _delete(self, name: str) -> None:
        await self.in_thread(self.sysop.handles.delete, name)
        await self.show_change(f"{name} is deleted.")


class AddPlayerScreen(FormScreen, SysopScreen):
    """A form that makes an account, with a pasted public key or a made-up password."""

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
        handle = typed["handle"].strip()
        added = await self.in_thread(self.sysop.players.add, handle, typed["key"].strip())
        if added.password:
            how = f"Their password, shown only now, is {added.password}"
        else:
            how = f"They have {plural(added.key_count, 'key')}."
        await self.back(self.with_warning(f"{handle} is added. {how}"))


class PlayerScreen(SysopScreen):
    """One account, with all that a sysop can do to it. Each change is saved by itself."""

    HINTS = (MOVE, CHOOSE)
    HELP = """\
Level :: 0 to 254. Below the house's minimum, open games are frozen.
Banned :: A ban ends the player's calls and freezes their games.
Handle :: A new one keeps the games, keys and places.
Give back :: Lets them start a new game today at each table.
Reset :: Makes up a password for you to pass on, and removes the keys that a password added.
Delete :: Removes the account, its games and its winners entries. If it was banned, its handle \
is blocked."""

    def __init__(self, card: PlayerCard) -> None:
        super().__init__()
        self._card = card
        self._handle = card.handle
        self._level = Field("level", str(card.level), "Enter saves it.")
        self._banned = Toggle("banned", card.banned)
        self._muted = Toggle("muted", card.muted, "A muted player can read the chat, but not talk.")
        self._new_handle = HandleField(
            card.handle, "Enter renames the account, and ends its calls."
        )
        self._key_rows = {
            key.identity: Choice(
                f"Remove the key {key.identity}", f"remove_key({key.identity!r})", key_words(key)
            )
            for key in card.keys
        }

    async def load(self) -> None:
        self._card = await self.in_thread(self.sysop.players.card, self._handle)

    def body(self) -> ComposeResult:
        yield Words(id="about", classes="quiet intro")
        yield self.form(
            ("Level", self._level),
            ("Banned", self._banned),
            ("Muted", self._muted),
            ("Handle", self._new_handle),
            Choice("Give back today's play", "give_back"),
            Choice("Reset password", "reset"),
            Choice("Delete account", "delete"),
            *self._key_rows.values(),
        )

    def fill(self) -> None:
        card = self._card
        about = [
            f"Joined {self.when(card.created_at)}. Last visit {self.when(card.last_visit)}.",
            "Has a password." if card.has_password else "Has no password.",
        ]
        for name, cents in card.open_games.items():
            about.append(f"{KINDS[name].title} game open at {dollars(cents)}.")
        self.query_one("#about", Words).show(" ".join(about))
        self._banned.show(card.banned)
        self._muted.show(card.muted)
        self.title = f"Player {card.handle}"

    def on_input_submitted(self, event: Input.Submitted) -> None:
        typed = event.value
        if event.input is self._level:
            self.attempt(partial(self._save_level, typed))
        elif typed.strip() != self._card.handle:
            self.attempt(partial(self._rename, typed.strip()))

    def on_input_blurred(self, event: Input.Blurred) -> None:
        """Puts the saved value back in a field that was edited and left without Enter."""
        saved = str(self._card.level) if event.input is self._level else self._card.handle
        if self.app.screen is self and event.input.value.strip() != saved:
            event.input.value = saved
            self.attempt(partial(self.say, f"The {event.input.name} is as it was: Enter saves it."))

    def on_switch_changed(self, event: Switch.Changed) -> None:
        self.attempt(partial(self._save_switch, event.switch, event.value))

    async def action_give_back(self) -> None:
        await self.in_thread(self.sysop.players.give_back_today, self._handle)
        await self.show_change("They can start a new game today.")

    async def action_reset(self) -> None:
        question = f"Replace {self._handle}'s password with a new one?"
        own_key = self.session.caller.identity  # A reset spares the key that the sysop is using.
        doomed = [key for key in self._card.keys if key.by_password and key.identity != own_key]
        if doomed:
            question += f" That also removes {plural(len(doomed), 'key')} that a password added."
        await self.open(ConfirmScreen(question, self._reset))

    async def action_delete(self) -> None:
        question = (
            f"Delete {self._handle}, with their games and winners entries? It cannot be undone."
        )
        await self.open(ConfirmScreen(question, self._delete))

    async def action_remove_key(self, identity: str) -> None:
        question = f"Take the key {identity} off {self._handle}'s account?"
        await self.open(ConfirmScreen(question, partial(self._remove_key, identity)))

    async def _save_level(self, typed: str) -> None:
        level = whole_number(0, _HIGHEST_LEVEL)(typed)
        await self.in_thread(self.sysop.players.set_level, self._handle, level)
        await self.show_change("Saved.")
        self._level.value = str(self._card.level)
        self._level.select_all()

    async def _rename(self, new_handle: str) -> None:
        await self.in_thread(self.sysop.handles.rename, self._handle, new_handle)
        self._handle = new_handle
        await self.show_change("Renamed.")

    async def _save_switch(self, switch: Switch, is_on: bool) -> None:
        self.fill()  # The switch shows the old state until the new state is saved.
        players = self.sysop.players
        save = players.set_muted if switch is self._muted else players.set_banned
        await self.in_thread(save, self._handle, is_on)
        await self.show_change("Saved.")

    async def _reset(self) -> None:
        reset = await self.in_thread(self.sysop.players.reset_password, self._handle)
        for key in reset.removed:
            await self._remove_row(key.identity)
        keys = f"Keys removed: {len(reset.removed)}. Keys that still get in: {len(reset.kept)}."
        await self.show_change(f"{keys} The new password, shown only now, is {reset.password}")

    async def _delete(self) -> None:
        blocked = await self.in_thread(self.sysop.handles.delete, self._handle)
        notice = f"{self._handle} is deleted."
        if blocked:
            notice += " The handle is now blocked."
        await self.back(self.with_warning(notice))

    async def _remove_key(self, identity: str) -> None:
        await self.in_thread(self.sysop.players.remove_key, self._handle, identity)
        await self._remove_row(identity)
        await self.show_change("The key is removed.")

    async def _remove_row(self, identity: str) -> None:
        if row := self._key_rows.pop(identity, None):
            await row.remove()
