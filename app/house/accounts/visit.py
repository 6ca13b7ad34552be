"""One caller's stay: who they are, whether they may play, and the way to their own file.

A visit remembers what its caller signed in with, which are its proofs. Each time that it opens the
player's file, it checks that the file is still the same account and still accepts a proof. That is
how deleting an account, changing a password or removing a key ends the calls that relied on it.
"""

import math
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
from app.house.identity.browsers import is_a_browser
from app.house.identity.caller import Caller
from app.house.settings.config import Config
from app.options import Options
from app.store.errors import NotSaved
from app.store.player_file import PlayerFile, edit_player, player_file_name
from app.store.records import Account, Progress, Rating, TableRecord

SYSOP_LEVEL = 255
BANNED = "This account is banned from play."
GUEST = "guest"
SIGNED_OUT = "The password or key that this call signed in with has been changed or removed."
LOGGED_OUT = "This browser was logged out or removed, or the account's password has changed."
NO_PASSWORDS_HERE = (
    "This page is plain http, so others on the network could read a password. "
    "Passwords work over https or SSH."
)

_MOST_DAYS_CHARGED_AHEAD = 2
"""A time zone can move the date this far. A later charge came from a wrong clock, and is void."""

Proofs: TypeAlias = frozenset[str | None]
"""What a call signed in with: a key's identity, or the account's password hash as it then was."""


@dataclass(frozen=True, slots=True)
class Profile:
    """Who a caller is signed in as. The handle is empty until they sign in."""

    handle: str = ""
    guest: bool = False
    level: int = 0
    banned: bool = False
    muted: bool = False
    has_password: bool = False
    needs_old_password: bool = False
    """True if setting a new password takes the old password.

    Only a key that no password added stands in for the old password.
    """
    keys: tuple[KeyView, ...] = ()
    options: Options = field(default_factory=Options)


def why_frozen(player: Profile, config: Config) -> str | None:
    """Returns why this player may play no game at all, or None. A sysop plays even so."""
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
    """Returns why the once-a-day rule allows no new game at this table, or None if it allows one.

    Today must be later than the day that was charged, so a clock that slips back reopens nothing.
    """
    if not (config.once_per_day and record.charged_at):
        return None
    charged = config.day_of(record.charged_at)
    days_ahead = (charged - config.day_of(now)).days
    if not 0 <= days_ahead <= _MOST_DAYS_CHARGED_AHEAD:
        return None
    # This uses timestamps, because subtracting local times ignores a change of the clocks.
    reopens = datetime.combine(charged + timedelta(days=1), time(), config.zone).timestamp()
    minutes_left = math.ceil((reopens - now.timestamp()) / 60)
    hours, minutes = divmod(minutes_left, 60)
    return (
        f"You have had today's game. Play reopens at midnight {config.timezone}, "
        f"in {hours}h {minutes:02}m."
    )


def is_overdue(record: TableRecord, config: Config, now: datetime) -> bool:
    """Returns whether the open game is from an earlier day, so that resuming it ends it."""
    if not (config.once_per_day and record.game and record.journal):
        return False
    return config.day_of(record.journal.opened_at) < config.day_of(now)


class AccountGone(Refusal):
    """The call can no longer act for its account, and must end."""

    def __init__(self, reason: str = "This account has been deleted or renamed.") -> None:
        super().__init__(reason)


class Visit:
    """One call's link to its account, from before the caller signs in until they leave.

    `profile`, `rating`, `progress` and `record` tell of the player's file as it was at the last
    `refresh`.
    """

    def __init__(self, house: House, caller: Caller) -> None:
        self.house = house
        self.caller = caller
        self.id = secrets.token_hex(6)
        self.since = house.clock()
        self.handle: str | None = None
        self.account_id = ""
        self._proofs: Proofs = frozenset()
        self.profile = Profile()
        self.rating = Rating()
        self.progress = Progress()
        """The player's progress in the course. Its lessons are left out, to save memory."""
        self.mistakes_waiting = 0
        self._records: dict[str, TableRecord] = {}
        self._guest_file: bytes | None = None
        self._lock = threading.RLock()

    @property
    def guest(self) -> bool:
        return self.handle == GUEST

    def act_for(self, account: Account, proofs: Proofs = frozenset()) -> None:
        """Makes this visit act for the account. A guest gets a new file, in memory."""
        with self._lock:
            self._proofs = proofs
            self.handle = account.handle
            self.account_id = account.id
            self._guest_file = None
            if self.guest:
                file = PlayerFile(player_file_name(GUEST), None, self._keep_guest_file)
                file.put_account(account)
                file.commit()
            self.refresh()

    def stay_signed_in(self, changed: Account) -> None:
        """Lets this call go on after its own change to the account's password or keys.

        Call it before saving the change. If the change voids what the call signed in with, the
        account's password becomes the call's proof.
        """
        if changed.id == self.account_id and not _accepts(changed, self._proofs):
            self._proofs |= {changed.password_hash}

    def refresh(self) -> None:
        """Reads enough to say what is open to the player under any settings."""
        with self._lock:  # so that an earlier read cannot overtake a later one
            file, account = self.read()
            rating = file.rating()  # read first, so that damage leaves everything as it was
            progress = file.progress()
            self._records = {record.table: _without_cards(record) for record in file.records()}
            self.profile = self._profile_of(account)
            self.rating = rating
            self.progress = replace(progress, lessons=[])
            self.mistakes_waiting = len(progress.lessons)

    def record(self, name: str) -> TableRecord:
        """Returns the player's record at a table. An open game in it has no cards."""
        return self._records.get(name) or TableRecord(name)

    def is_sysop(self) -> bool:
        return not self.guest and self.house.is_sysop(self.caller)

    def check_may_play(self, account: Account, config: Config) -> None:
        if (reason := why_frozen(self._profile_of(account), config)) and not self.is_sysop():
            raise self.refuse(reason)

    def check_line_is_private(self) -> None:
        """Refuses to deal in passwords on a line that others can read."""
        if not self.caller.line_is_private:
            raise Refusal(NO_PASSWORDS_HERE)

    def refuse(self, reason: str, *, field: str | None = None) -> Refusal:
        """Logs a refusal, and returns it to be raised."""
        self.house.log_refusal(self.handle or "caller", self.caller.address, reason)
        return Refusal(reason, field=field)

    @contextmanager
    def making_a_move(self) -> Iterator[None]:
        """Turns a failure to save into a refusal which says that the move was not made."""
        try:
            yield
        except NotSaved as failure:
            raise self.refuse(f"Not saved, move not made: {failure.cause}.") from None

    @contextmanager
    def edit(self) -> Iterator[tuple[PlayerFile, Account]]:
        """Opens a transaction on the player's file. A guest's file is kept in memory."""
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
        """Reads the player's file without taking its lock."""
        if self.handle is None:
            raise Refusal("Sign in first.")
        name = player_file_name(self.handle)
        file = PlayerFile(name, self._guest_file if self.guest else self.house.folder.read(name))
        return file, same_account(file, self.account_id, self._proofs)

    def _profile_of(self, account: Account) -> Profile:
        level = account.level
        if self.caller.vouched_level is not None:
            # A board's level holds for its call alone, and is never stored.
            level = min(self.caller.vouched_level, SYSOP_LEVEL - 1)
        by_own_key = any(
            key.identity in self._proofs and not key.by_password for key in account.keys
        )
        return Profile(
            handle=account.handle,
            guest=self.guest,
            level=level,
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
    """Returns the file's account, or raises `AccountGone` if the call cannot act for it.

    The handle may have passed to someone else since the call signed in, or the password or key
    may have been changed.
    """
    if not file.exists:
        raise AccountGone
    account = file.account()
    if account.id != account_id:
        raise AccountGone
    if not _accepts(account, proofs):
        came_by_browser = any(is_a_browser(proof or "") for proof in proofs)
        raise AccountGone(LOGGED_OUT if came_by_browser else SIGNED_OUT)
    return account


def _accepts(account: Account, proofs: Proofs) -> bool:
    """Returns whether any of the proofs still opens the account.

    A guest and the house's own chores have no proofs to show, and are accepted.
    """
    ways_in = {account.password_hash, *(key.identity for key in account.keys)}
    return not proofs or not proofs.isdisjoint(ways_in)


def _without_cards(record: TableRecord) -> TableRecord:
    if record.game:
        record.game = replace(record.game, stock=[], discards=[], round=None, last_result=None)
    return record
