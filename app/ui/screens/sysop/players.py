"""Finding, adding and looking after players."""

from functools import partial
from typing import TYPE_CHECKING

from app.errors import Refusal
from app.game.money import dollars
from app.game.tables import RULES
from app.house.keys.public_keys import parse_key_file
from app.house.settings.config import whole_number
from app.house.sysop.sysop import NotSysop, PlayerCard
from app.store.records import AccountKey
from app.text import plural
from app.ui.canvas import Line, paragraph
from app.ui.editor import Editor
from app.ui.screens.forms import HANDLE_HINT, handle_editor
from app.ui.screens.rows import Row
from app.ui.screens.sysop.base import SysopRows
from app.ui.theme.inks import Ink

if TYPE_CHECKING:
    from app.ui.session import Session

_LISTED = 40


class PlayersPage(SysopRows):
    title = "Players"
    help = "Type part of a handle to search. Move down to a player and press Enter."

    def __init__(self, session: "Session") -> None:
        super().__init__(session)
        self._search = handle_editor()
        self._matches = 0
        self._found: dict[str, PlayerCard | Refusal] = {}

    async def load(self) -> None:
        self._matches, self._found = await self.session.call(self._find, self._search.text.strip())

    async def typed(self) -> None:
        await self.load()

    def rows(self) -> list[Row]:
        more = f"; the first {_LISTED} are listed" if self._matches > _LISTED else ""
        rows = [
            Row("Search", editor=self._search, hint=f"{plural(self._matches, 'player')}{more}."),
            *(self._player_row(name, found) for name, found in self._found.items()),
        ]
        add = Row("+ Add a player", choose=self.opens(AddPlayerPage(self.session)))
        return [*rows, add] if self._search.text else [rows[0], add, *rows[1:]]

    def _player_row(self, name: str, found: PlayerCard | Refusal) -> Row:
        if isinstance(found, Refusal):
            delete = self.confirmed(f"{found} Delete it?", partial(self._delete, name))
            return Row(name, "damaged", f"{found} Enter deletes it.", delete)
        summary = f"level {found.level:<3}  last visit {self.when(found.last_visit):<16}"
        page = self.opens(PlayerPage(self.session, found))
        return Row(
            found.handle, ("BANNED     " + summary[11:]) if found.banned else summary, choose=page
        )

    def _find(self, text: str) -> tuple[int, dict[str, PlayerCard | Refusal]]:
        names = self.sysop.find_players(text)
        found: dict[str, PlayerCard | Refusal] = {}
        for name in names[:_LISTED]:
            try:
                found[name] = self.sysop.player(name)
            except NotSysop:
                raise
            except Refusal as refusal:
                found[name] = refusal
        return len(names), found

    async def _delete(self, name: str) -> None:
        await self.session.call(self.sysop.delete_player, name)
        await self.done(f"{name} is deleted.")


class AddPlayerPage(SysopRows):
    title = "Add a player"
    choose_label = "Add"
    help = "Give a handle, and paste the player's public key. With no key, they get a password."

    def __init__(self, session: "Session") -> None:
        super().__init__(session)
        self._handle, self._key = handle_editor(), Editor(longest=2000)

    def rows(self) -> list[Row]:
        hint = "Paste one line from a .pub file, or leave it empty to get a password."
        return [
            Row("Handle", editor=self._handle, hint=HANDLE_HINT, field="handle"),
            Row("Public key", editor=self._key, hint=hint, choose=self._add, field="key"),
        ]

    async def _add(self) -> None:
        handle, pasted = self._handle.text.strip(), self._key.text.strip()
        keys = await self.session.call(parse_key_file, pasted.encode()) if pasted else []
        password = await self.session.call(self.sysop.add_player, handle, keys)
        shown_once = f" Their password, shown only now, is {password}" if password else ""
        await self.session.back(f"{handle} is added.{shown_once}")


class PlayerPage(SysopRows):
    help = """\
Level :: 0 to 254. Below the house's minimum, open games are frozen.
Banned :: A ban ends the player's calls and freezes their games.
Give back :: Lets them start a new game today at each table.
Reset :: Makes up a password for you to pass on.
Delete :: Removes the account, its games and its winners entries."""

    def __init__(self, session: "Session", card: PlayerCard) -> None:
        super().__init__(session)
        self.title = f"Player {card.handle}"
        self._card = card

    async def load(self) -> None:
        self._card = await self.session.call(self.sysop.player, self._card.handle)

    def intro(self, width: int) -> list[Line]:
        card = self._card
        games = (
            f"{RULES[table].title} game open at {dollars(cents)}. "
            for table, cents in card.open_games.items()
        )
        about = f"Joined {self.when(card.created_at)}. Last visit {self.when(card.last_visit)}. "
        return [
            [(card.handle, Ink.ACCENT)],
            *paragraph(about + "".join(games), width, Ink.MUTED),
            [],
        ]

    def rows(self) -> list[Row]:
        card = self._card
        reset = self.confirmed(f"Replace {card.handle}'s password with a new one?", self._reset)
        question = (
            f"Delete {card.handle}, with their games and winners entries? It cannot be undone."
        )
        return [
            Row(
                "Level",
                str(card.level),
                choose=partial(self.edit, str(card.level), self._set_level),
            ),
            Row("Banned", "yes" if card.banned else "no", step=self._toggle_ban),
            Row("Give back today's play", choose=self._give_back),
            Row("Reset password", "has one" if card.has_password else "has none", choose=reset),
            Row("Delete account", choose=self.confirmed(question, self._delete)),
            *map(self._key_row, card.keys),
        ]

    def _key_row(self, key: AccountKey) -> Row:
        question = f"Take the key {key.identity} off {self._card.handle}'s account?"
        hint = f"{key.label}, added {self.when(key.added_at)}. Enter removes it."
        return Row("Key", key.identity, hint, self.confirmed(question, partial(self._remove, key)))

    async def _remove(self, key: AccountKey) -> None:
        await self.session.call(self.sysop.remove_player_key, self._card.handle, key.identity)
        await self.done("The key is removed.")

    async def _set_level(self, text: str) -> None:
        await self.session.call(self.sysop.set_level, self._card.handle, whole_number(0, 254)(text))
        await self.done("Saved.")

    async def _toggle_ban(self, _by: int) -> None:
        await self.session.call(self.sysop.set_banned, self._card.handle, not self._card.banned)
        await self.done("Saved.")

    async def _give_back(self) -> None:
        await self.session.call(self.sysop.give_back_today, self._card.handle)
        await self.done("They can start a new game today.")

    async def _reset(self) -> None:
        password = await self.session.call(self.sysop.reset_password, self._card.handle)
        await self.done(f"The new password, shown only now, is {password}")

    async def _delete(self) -> None:
        await self.session.call(self.sysop.delete_player, self._card.handle)
        await self.session.back(f"{self._card.handle} is deleted.")
