"""One caller's stay: signing in, and looking after their own account."""

import itertools
import threading
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, replace
from typing import Any, TypeAlias

from app.errors import Refusal
from app.game.tables import Table
from app.house.accounts import registry
from app.house.accounts.access import SYSOP_LEVEL, bar_on_new_game, bar_on_play
from app.house.accounts.passwords import hash_password, password_matches
from app.house.house import Caller, House, log
from app.house.play.closing import finish_closings_of
from app.house.settings.config import Config
from app.house.throttle import address_group
from app.store.errors import NotSaved
from app.store.player_file import PlayerFile, edit_player, owner_of, player_file_name, read_player
from app.store.records import Account, AccountKey, Options, PlayedHand, TableRecord

GUEST = "guest"
FAILED_LOGINS_BY_ADDRESS, FAILED_LOGINS_BY_HANDLE = 10, 20
HASHES_A_MINUTE = 30

_line_numbers = itertools.count(1)


@dataclass(frozen=True, slots=True)
class SeatTaken:
    table: Table


@dataclass(frozen=True, slots=True)
class HangUp:
    reason: str


Notice: TypeAlias = SeatTaken | HangUp


class AccountGone(Refusal):
    def __init__(self) -> None:
        super().__init__("This account has been deleted.")


@dataclass(frozen=True, slots=True)
class Standing:
    """What the menu needs to know about the player."""

    handle: str
    level: int
    guest: bool
    banned: bool
    has_password: bool
    keys: tuple[AccountKey, ...]
    options: Options
    open_games: Mapping[Table, int]
    """The balance of each."""
    bars: Mapping[Table, str]
    """Why a table is closed to this player."""


@dataclass(frozen=True, slots=True)
class Stats:
    records: Mapping[Table, TableRecord]
    """Without their open games, whose decks are secret."""
    hands: tuple[PlayedHand, ...]


class Visit:
    def __init__(self, house: House, caller: Caller) -> None:
        self.house = house
        self.caller = caller
        self.line = next(_line_numbers)
        self.since = house.clock()
        self.handle: str | None = None
        self.table: Table | None = None
        self.tell: Callable[[Notice], None] = lambda _notice: None
        """Set by whoever shows this visit. It is called from any thread."""
        self._account_id = ""
        self._guest_file: bytes | None = None
        self._guest_lock = threading.Lock()

    @property
    def guest(self) -> bool:
        return self.handle == GUEST

    def is_sysop(self) -> bool:
        return not self.guest and self.house.is_sysop(self.caller)

    def arrive(self) -> bool:
        """Sign in by key, if the key has an account."""
        account = self.caller.identity and owner_of(self.house.folder, self.caller.identity)
        if account:
            self._sign_in(account, "key")
        return bool(account)

    def may_sign_up(self) -> bool:
        return self.house.board().config.signups_open or self.house.is_sysop(self.caller)

    def suggested_handle(self) -> str:
        return registry.suggest_handle(self.house, self.caller.username)

    def enter_as_guest(self) -> None:
        file = PlayerFile(player_file_name(GUEST), None, self._keep_guest_file)
        file.put_account(Account(GUEST, GUEST, 0, self.house.clock()))
        file.commit()
        self.handle = self._account_id = GUEST
        log.info("sign-in: guest from %s", self.caller.address)

    def sign_up(self, handle: str, password: str | None = None) -> None:
        """The caller's key, if there is one, comes to own the account."""
        if not self.may_sign_up():
            raise self.refuse("Sign-ups are closed. Ask the sysop for an account.")
        if password is None and self.caller.identity is None:
            raise Refusal("An account without a key needs a password.", field="password")
        registry.check_handle(self.house, handle)
        config = self.house.board().config
        group = address_group(self.caller.address)
        limited = config.per_address and not self.house.is_sysop(self.caller)
        if limited and not self.house.sign_ups.take(group, config.signups_per_hour, self._now()):
            raise self.refuse("Too many new accounts from your address. Try again in an hour.")
        try:
            hashed = None if password is None else self._hash(password)
            account = registry.create_account(self.house, handle, self._own_keys(), hashed)
        except Refusal:
            self.house.sign_ups.give_back(group)
            raise
        self._sign_in(account, "new account")

    def log_in(self, handle: str, password: str, *, remember_key: bool = False) -> None:
        """Only passwords are throttled, so a stranger's guesses never lock out a key."""
        file = read_player(self.house.folder, handle)
        account = file.verify() if file else None
        stored = account.password_hash if account else None
        # With the hash in the name, a new password starts a new count.
        allowances = {f"handle {handle.lower()} {stored}": FAILED_LOGINS_BY_HANDLE}
        if self.house.board().config.per_address:
            group = address_group(self.caller.address)
            allowances = {f"address {group}": FAILED_LOGINS_BY_ADDRESS} | allowances
        # Counted first and given back if not wrong, so that guesses cannot be made all at once.
        with ExitStack() as not_wrong:
            for key, most in allowances.items():
                if not self.house.failed_logins.take(key, most, self._now()):
                    raise self.refuse("Too many wrong passwords. Try again in ten minutes.")
                not_wrong.callback(self.house.failed_logins.give_back, key)
            self._count_a_hash()
            if not password_matches(password, stored) or account is None:
                not_wrong.pop_all()
                # The handle stays out of the log: people type passwords into the wrong field.
                raise self.refuse("That handle and password do not match.", field="password")
        if remember_key and (keys := self._own_keys()):
            with registry.claiming(self.house, handle, keys), self._edit(account) as (file, held):
                registry.add_keys(self.house, held, keys)
                file.put_account(held)
        self._sign_in(account, "password")

    def standing(self) -> Standing:
        file, account = self._read()
        config, now, sysop = self.house.board().config, self.house.clock(), self.is_sysop()
        games, bars = {}, {}
        for table in Table:
            record = file.at_table(table)
            if record.game and not record.closing_at:
                games[table] = record.game.balance
            daily = None if table in games else bar_on_new_game(record, config, now)
            if bar := self.bar_on_play(account, config) or daily:
                bars[table] = bar
        return Standing(
            handle=account.handle,
            level=SYSOP_LEVEL if sysop else account.level,
            guest=self.guest,
            banned=account.banned and not sysop,
            has_password=account.password_hash is not None,
            keys=tuple(account.keys),
            options=account.options,
            open_games=games,
            bars=bars,
        )

    def stats(self) -> Stats:
        file, _ = self._read()
        records = {table: replace(file.at_table(table), game=None) for table in Table}
        return Stats(records, tuple(file.recent_hands()))

    def set_option(self, name: str, value: Any) -> None:
        with self.file() as (file, account):
            account.options = replace(account.options, **{name: value})
            file.put_account(account)
            file.account()  # refuses a value that could not be read back

    def set_password(self, password: str) -> None:
        if self.guest:
            raise Refusal("A guest has no account to protect.")
        hashed = self._hash(password)
        with self.file() as (file, account):
            account.password_hash = hashed
            file.put_account(account)

    def remove_key(self, identity: str) -> None:
        with self.file() as (file, account):
            removed = [key for key in account.keys if key.identity == identity]
            account.keys = [key for key in account.keys if key.identity != identity]
            if not account.keys and account.password_hash is None:
                raise Refusal("That is your last way in. Set a password first.")
            file.put_account(account)
        registry.forget_pointers(self.house, account.handle, removed)

    def bar_on_play(self, account: Account, config: Config) -> str | None:
        bar = bar_on_play(account, config, guest=self.guest)
        return None if bar is None or self.is_sysop() else bar

    def refuse(self, reason: str, *, field: str | None = None) -> Refusal:
        self.house.log_refusal(self.handle or "caller", self.caller.address, reason)
        return Refusal(reason, field=field)

    @contextmanager
    def file(self) -> Iterator[tuple[PlayerFile, Account]]:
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
                yield file, _still(file, self._account_id)

    @contextmanager
    def _edit(self, account: Account) -> Iterator[tuple[PlayerFile, Account]]:
        with edit_player(self.house.folder, account.handle) as file:
            yield file, _still(file, account.id)

    def _read(self) -> tuple[PlayerFile, Account]:
        if self.handle is None:
            raise Refusal("Sign in first.")
        name = player_file_name(self.handle)
        file = PlayerFile(name, self._guest_file if self.guest else self.house.folder.read(name))
        return file, _still(file, self._account_id)

    def _sign_in(self, account: Account, way: str) -> None:
        with suppress(NotSaved), self._edit(account) as (file, held):  # a full disk bars nobody
            held.last_visit = self.house.clock()
            file.put_account(held)
            finish_closings_of(self.house, file)
        self.handle, self._account_id = account.handle, account.id
        how = f"{way}, {self.caller.identity}" if self.caller.identity else way
        log.info("sign-in: %s from %s (%s)", account.handle, self.caller.address, how)

    def _hash(self, password: str) -> str:
        self._count_a_hash()
        return hash_password(password)

    def _count_a_hash(self) -> None:
        by_address = self.house.board().config.per_address
        key = address_group(self.caller.address) if by_address else f"line {self.line}"
        if not self.house.hashes.take(key, HASHES_A_MINUTE, self._now()):
            raise self.refuse("That is a lot of passwords. Try again in a minute.")

    def _own_keys(self) -> list[AccountKey]:
        identity = self.caller.identity
        return [AccountKey(identity, self.caller.key_label, self.house.clock())] if identity else []

    def _keep_guest_file(self, content: bytes) -> None:
        self._guest_file = content

    def _now(self) -> float:
        return self.house.clock().timestamp()


def _still(file: PlayerFile, account_id: str) -> Account:
    if not file.exists or (account := file.account()).id != account_id:
        raise AccountGone
    return account
