"""One caller's stay, and the way to their own file."""

import secrets
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace

from app.errors import Refusal
from app.house.accounts.access import SYSOP_LEVEL, bar_on_play
from app.house.house import House
from app.house.identity.caller import Caller
from app.house.settings.config import Config
from app.store.errors import NotSaved
from app.store.player_file import PlayerFile, edit_player, player_file_name
from app.store.records import Account

GUEST = "guest"


class AccountGone(Refusal):
    def __init__(self) -> None:
        super().__init__("This account has been deleted or renamed.")


class Visit:
    def __init__(self, house: House, caller: Caller) -> None:
        self.house = house
        self.caller = caller
        self.id = secrets.token_hex(6)
        self.since = house.clock()
        self.handle: str | None = None
        self.account_id = ""
        self.at_end: set[Callable[[], None]] = set()
        """What must be let go of, however the call ends."""
        self._guest_file: bytes | None = None
        self._guest_lock = threading.Lock()

    @property
    def guest(self) -> bool:
        return self.handle == GUEST

    def become(self, account: Account) -> None:
        self.handle, self.account_id, self._guest_file = account.handle, account.id, None
        if self.guest:
            file = PlayerFile(player_file_name(GUEST), None, self._keep_guest_file)
            file.put_account(account)
            file.commit()

    def end(self) -> None:
        while self.at_end:
            self.at_end.pop()()

    def is_sysop(self) -> bool:
        return not self.guest and self.house.is_sysop(self.caller)

    def at_level(self, account: Account) -> Account:
        """A board's level holds for its call alone, so this is a copy that is never stored."""
        level = self.caller.board_level
        return account if level is None else replace(account, level=min(level, SYSOP_LEVEL - 1))

    def check_may_play(self, account: Account, config: Config) -> None:
        bar = bar_on_play(self.at_level(account), config, guest=self.guest)
        if bar and not self.is_sysop():
            raise self.refuse(bar)

    def refuse(self, reason: str, *, field: str | None = None) -> Refusal:
        self.house.log_refusal(self.handle or "caller", self.caller.address, reason)
        return Refusal(reason, field=field)

    @contextmanager
    def making_a_move(self) -> Iterator[None]:
        try:
            yield
        except NotSaved as failure:
            raise self.refuse(f"Not saved, move not made: {failure.cause}.") from None

    @contextmanager
    def edit(self) -> Iterator[tuple[PlayerFile, Account]]:
        """A transaction on the player's file. A guest's is the same, but kept in memory."""
        if self.handle is None:
            raise Refusal("Sign in first.")
        if self.guest:
            with self._guest_lock:
                file = PlayerFile(player_file_name(GUEST), self._guest_file, self._keep_guest_file)
                yield file, file.account()
                file.commit()
        else:
            with edit_player(self.house.folder, self.handle) as file:
                yield file, same_account(file, self.account_id)

    def read(self) -> tuple[PlayerFile, Account]:
        if self.handle is None:
            raise Refusal("Sign in first.")
        name = player_file_name(self.handle)
        file = PlayerFile(name, self._guest_file if self.guest else self.house.folder.read(name))
        return file, same_account(file, self.account_id)

    def _keep_guest_file(self, content: bytes) -> None:
        self._guest_file = content


def same_account(file: PlayerFile, account_id: str) -> Account:
    """A handle may have passed to someone else since it was signed in to."""
    if not file.exists or (account := file.account()).id != account_id:
        raise AccountGone
    return account
