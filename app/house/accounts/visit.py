"""One caller's stay: who they are, whether they may play, and the way to their own file."""

import secrets
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from datetime import datetime, time, timedelta
from typing import TypeAlias

from app.errors import Refusal
from app.house.accounts.key_view import KeyView, key_views
from app.house.house import House
from app.house.identity.caller import Caller
from app.house.settings.config import Config
from app.options import Options
from app.store.errors import NotSaved
from app.store.player_file import PlayerFile, edit_player, player_file_name
from app.store.records import Account, Rating, TableRecord

SYSOP_LEVEL = 255
BANNED = "This account is banned from play."
GUEST = "guest"
SIGNED_OUT = "The password or key that this call signed in with has been changed or removed."

_MOST_DAYS_CHARGED_AHEAD = 2
"""A time zone can move the date this far. A later charge came from a wrong clock, and is void."""

Proofs: TypeAlias = frozenset[str | None]
"""What a call signed in with: a key's identity, or the account's password hash as it then was."""


@dataclass(frozen=True, slots=True)
class Profile:
    """Who a caller is signed in as. The handle is empty until they are."""

    handle: str = ""
    guest: bool = False
    level: int = 0
    banned: bool = False
    muted: bool = False
    has_password: bool = False
    needs_old_password: bool = False
    """To set a new one. Only a key that no password added stands in for the old password."""
    keys: tuple[KeyView, ...] = ()
    options: Options = field(default_factory=Options)


def why_frozen(player: Profile, config: Config) -> str | None:
    """Why this player may play no game at all. It does not apply to a sysop."""
    if player.banned:
        return BANNED
    if player.guest and not config.guests_allowed:
        return "Guests cannot play here: it takes an account."
    if player.guest and config.once_per_day:
        return "Play is once a day here, so it takes an account."
    if player.level < config.min_level:
        return f"Play needs level {config.min_level}, and yours is {player.level}."
    return None


def why_no_new_game(record: TableRecord, config: Config, now: datetime) -> str | None:
    """The day must be later than the one charged, so a clock that slips back reopens nothing."""
    if not (config.once_per_day and record.charged_at):
        return None
    charged = config.day_of(record.charged_at)
    if not 0 <= (charged - config.day_of(now)).days <= _MOST_DAYS_CHARGED_AHEAD:
        return None
    # Through timestamps, because subtracting local times ignores a change of the clocks.
    reopens = datetime.combine(charged + timedelta(days=1), time(), config.zone).timestamp()
    hours, minutes = divmod(int(-((now.timestamp() - reopens) // 60)), 60)
    return (
        f"You have had today's game. Play reopens at midnight {config.timezone}, "
        f"in {hours}h {minutes:02}m."
    )


def is_overdue(record: TableRecord, config: Config, now: datetime) -> bool:
    """Whether the open game is from an earlier day, so that going back to it ends it."""
    if not (config.once_per_day and record.game and record.journal):
        return False
    return config.day_of(record.journal.opened_at) < config.day_of(now)


class AccountGone(Refusal):
    """The call can no longer act for its account, and must end."""

    def __init__(self, reason: str = "This account has been deleted or renamed.") -> None:
        super().__init__(reason)


class Visit:
    def __init__(self, house: House, caller: Caller) -> None:
        self.house = house
        self.caller = caller
        self.id = secrets.token_hex(6)
        self.since = house.clock()
        self.handle: str | None = None
        self.account_id = ""
        self._proofs: Proofs = frozenset()
        self.profile = Profile()
        """As of the last `refresh`, like `record` and `rating`."""
        self.rating = Rating()
        self._records: dict[str, TableRecord] = {}
        self._guest_file: bytes | None = None
        self._lock = threading.RLock()

    @property
    def guest(self) -> bool:
        return self.handle == GUEST

    def become(self, account: Account, proofs: Proofs = frozenset()) -> None:
        with self._lock:
            self._proofs = proofs
            self.handle, self.account_id, self._guest_file = account.handle, account.id, None
            if self.guest:
                file = PlayerFile(player_file_name(GUEST), None, self._keep_guest_file)
                file.put_account(account)
                file.commit()
            self.refresh()

    def outlast(self, changed: Account) -> None:
        """Before saving a change that ends calls. The one that made it goes on, by the password."""
        if changed.id == self.account_id and not _accepts(changed, self._proofs):
            self._proofs |= {changed.password_hash}

    def refresh(self) -> None:
        """Reads enough to say what is open to the player under any settings."""
        with self._lock:  # so that an earlier read cannot overtake a later one
            file, account = self.read()
            self._records = {record.table: _without_cards(record) for record in file.records()}
            self.profile, self.rating = self._profile_of(account), file.rating()

    def record(self, name: str) -> TableRecord:
        return self._records.get(name) or TableRecord(name)

    def is_sysop(self) -> bool:
        return not self.guest and self.house.is_sysop(self.caller)

    def check_may_play(self, account: Account, config: Config) -> None:
        if (reason := why_frozen(self._profile_of(account), config)) and not self.is_sysop():
            raise self.refuse(reason)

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
            with self._lock:
                file = PlayerFile(player_file_name(GUEST), self._guest_file, self._keep_guest_file)
                yield file, file.account()
                file.commit()
        else:
            with edit_player(self.house.folder, self.handle) as file:
                yield file, same_account(file, self.account_id, self._proofs)

    def read(self) -> tuple[PlayerFile, Account]:
        if self.handle is None:
            raise Refusal("Sign in first.")
        name = player_file_name(self.handle)
        file = PlayerFile(name, self._guest_file if self.guest else self.house.folder.read(name))
        return file, same_account(file, self.account_id, self._proofs)

    def _profile_of(self, account: Account) -> Profile:
        """A board's level holds for its call alone, and is never stored."""
        vouched_level = self.caller.vouched_level
        by_own_key = any(
            key.identity in self._proofs and not key.by_password for key in account.keys
        )
        return Profile(
            handle=account.handle,
            guest=self.guest,
            level=account.level if vouched_level is None else min(vouched_level, SYSOP_LEVEL - 1),
            banned=account.banned,
            muted=account.muted,
            has_password=account.password_hash is not None,
            needs_old_password=account.password_hash is not None and not by_own_key,
            keys=key_views(account.keys),
            options=account.options,
        )

    def _keep_guest_file(self, content: bytes) -> None:
        self._guest_file = content


def same_account(file: PlayerFile, account_id: str, proofs: Proofs) -> Account:
    """A handle may have passed to someone else since it was signed in to."""
    if not file.exists or (account := file.account()).id != account_id:
        raise AccountGone
    if not _accepts(account, proofs):
        raise AccountGone(SIGNED_OUT)
    return account


def _accepts(account: Account, proofs: Proofs) -> bool:
    """A guest and the house's own chores have none to show."""
    ways_in = {account.password_hash, *(key.identity for key in account.keys)}
    return not proofs or not proofs.isdisjoint(ways_in)


def _without_cards(record: TableRecord) -> TableRecord:
    if record.game:
        record.game = replace(record.game, stock=[], discards=[], round=None, last_result=None)
    return record
