"""What a sysop can do to accounts."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from app.errors import Refusal
from app.house.accounts import registry
from app.house.accounts.key_view import KeyView, key_views
from app.house.accounts.passwords import hash_password, invent_password
from app.house.identity.key_line import PublicKey
from app.house.identity.public_keys import parse_key_file
from app.house.kinds import KINDS
from app.house.sysop.changes import Change
from app.house.sysop.changing import AccountChanger, PasswordReset, account_keys
from app.house.sysop.gate import Gated
from app.house.tables.story import TotalsView
from app.store.folder import Folder
from app.store.player_file import HANDLE, player_file_name, read_player


@dataclass(frozen=True, slots=True)
class PlayerCard:
    """An account as the sysop sees it: no password hash, and no deck."""

    handle: str
    level: int
    banned: bool
    muted: bool
    created_at: datetime
    last_visit: datetime | None
    has_password: bool
    keys: tuple[KeyView, ...]
    open_games: dict[str, int]
    """The balance of each open game in cents, by its table."""
    totals: dict[str, TotalsView]


@dataclass(frozen=True, slots=True)
class UnreadablePlayer:
    """An account that a search found, but whose file cannot be read."""

    handle: str
    reason: str


@dataclass(frozen=True, slots=True)
class PlayerSearch:
    """The result of a search: how many handles matched, and the accounts that were read."""

    total: int = 0
    found: tuple[PlayerCard | UnreadablePlayer, ...] = ()


@dataclass(frozen=True, slots=True)
class AddedPlayer:
    """The ways in to an account that a sysop has just made."""

    key_count: int
    password: str | None
    """The password that was made up for an account with no key. It is told only this once."""


class Players(Gated):
    """Actions on accounts."""

    def search(self, text: str = "", most: int | None = None) -> PlayerSearch:
        """Counts the handles that contain the text, and reads the first `most` accounts."""
        names = [name for name in self.folder.names("players", ".json") if text.lower() in name]
        found: list[PlayerCard | UnreadablePlayer] = []
        for name in names[:most]:
            try:
                found.append(read_card(self.folder, name))
            except Refusal as refusal:
                found.append(UnreadablePlayer(name, str(refusal)))
        return PlayerSearch(len(names), tuple(found))

    def card(self, handle: str) -> PlayerCard:
        return read_card(self.folder, handle)

    def add(self, handle: str, keys: Sequence[PublicKey] | str = ()) -> AddedPlayer:
        """Makes an account with these keys, or with the keys in a pasted text."""
        if isinstance(keys, str):
            keys = parse_key_file(keys.encode()) if keys else []
        registry.check_handle(self.house, handle)
        password = None if keys else invent_password()
        hashed = hash_password(password) if password else None
        registry.create_account(self.house, handle, account_keys(self.house, keys), hashed)
        self._audit(f"added the player {handle}")
        return AddedPlayer(len(keys), password)

    def change(self, handle: str, change: Change) -> PasswordReset | None:
        """Makes every change or none. Returns the password reset, if the change asked for one."""
        demand_player(self.folder, handle)
        return AccountChanger(self.visit, handle, change, self._warn).run(self._audit)

    def add_keys(self, handle: str, keys: Sequence[PublicKey]) -> None:
        self.change(handle, Change(keys=keys))

    def remove_key(self, handle: str, identity: str) -> None:
        self.change(handle, Change(remove_key=identity))

    def set_level(self, handle: str, level: int) -> None:
        self.change(handle, Change(level=level))

    def set_banned(self, handle: str, banned: bool) -> None:
        self.change(handle, Change(ban=banned))

    def set_muted(self, handle: str, muted: bool) -> None:
        self.change(handle, Change(mute=muted))

    def give_back_today(self, handle: str) -> None:
        self.change(handle, Change(give_back_today=True))

    def reset_password(self, handle: str) -> PasswordReset:
        reset = self.change(handle, Change(reset_password=True))
        assert reset is not None
        return reset


def read_card(folder: Folder, handle: str) -> PlayerCard:
    file = read_player(folder, handle)
    if file is None:
        raise _no_such_player(handle)
    account = file.verify()
    records = [file.at_table(name) for name in KINDS]
    return PlayerCard(
        handle=account.handle,
        level=account.level,
        banned=account.banned,
        muted=account.muted,
        created_at=account.created_at,
        last_visit=account.last_visit,
        has_password=account.password_hash is not None,
        keys=key_views(account.keys),
        open_games={record.table: record.game.balance for record in records if record.game},
        totals={record.table: TotalsView.of(record.totals) for record in records},
    )


def demand_player(folder: Folder, handle: str) -> None:
    """Refuses unless the player has a file, damaged or not."""
    if not HANDLE.fullmatch(handle) or folder.read(player_file_name(handle)) is None:
        raise _no_such_player(handle)


def _no_such_player(handle: str) -> Refusal:
    return Refusal(f"There is no player called {handle!r}.")
