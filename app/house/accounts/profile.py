"""What players may see and change of their own accounts."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Any

from app.errors import Refusal
from app.house.accounts import registry
from app.house.accounts.access import bar_on_new_game, bar_on_play, is_overdue
from app.house.accounts.sign_in import throttled_hash
from app.house.accounts.visit import Visit
from app.house.house import House
from app.house.identity.caller import Caller
from app.house.runtime.topics import player_topic
from app.house.settings.config import Config
from app.store.player_file import PlayerFile, owner_of
from app.store.records import Account, PlayedHand, Progress, TableRecord


@dataclass(frozen=True, slots=True)
class Standing:
    """Enough to say what is open to a player under any settings, without reading their file."""

    account: Account
    """Its password hash is blanked."""
    guest: bool
    records: Mapping[str, TableRecord]
    """Their games have no cards."""

    def record(self, name: str) -> TableRecord:
        return self.records.get(name) or TableRecord(name)

    def open_balance(self, name: str) -> int | None:
        game = self.record(name).game
        return game.balance if game else None

    def is_overdue(self, name: str, config: Config, now: datetime) -> bool:
        return is_overdue(self.record(name), config, now)

    def bar(self, name: str, config: Config, now: datetime, *, sysop: bool) -> str | None:
        """Why a table is closed to this player."""
        record = self.record(name)
        frozen = None if sysop else bar_on_play(self.account, config, guest=self.guest)
        return frozen or (None if record.game else bar_on_new_game(record, config, now))


@dataclass(frozen=True, slots=True)
class Stats:
    standing: Standing
    hands: tuple[PlayedHand, ...]
    progress: Progress


def standing(visit: Visit) -> Standing:
    return _standing_in(visit, *visit.read())


def _standing_in(visit: Visit, file: PlayerFile, account: Account) -> Standing:
    account.password_hash = account.password_hash and "set"
    records = {record.table: record for record in file.records()}
    for record in records.values():
        if record.game:
            record.game = replace(record.game, stock=[], discards=[], round=None, last_result=None)
    return Standing(visit.at_level(account), visit.guest, records)


def prefers_plain_lines(house: House, caller: Caller) -> bool:
    """Asked before anything is drawn. A damaged account is reported when it is signed in to."""
    with suppress(Refusal):
        if caller.identity and (account := owner_of(house.folder, caller.identity)):
            return account.options.plain
    return False


def stats(visit: Visit) -> Stats:
    file, account = visit.read()
    return Stats(_standing_in(visit, file, account), tuple(file.recent_hands()), file.progress())


def set_option(visit: Visit, name: str, value: Any) -> None:
    with visit.edit() as (file, account):
        account.options = replace(account.options, **{name: value})
        file.put_account(account)
        file.account()  # refuses a value that could not be read back
    if not visit.guest:
        visit.house.feed.publish(player_topic(account.handle), visit.id)


def set_password(visit: Visit, password: str) -> None:
    if visit.guest:
        raise Refusal("A guest has no account to protect.")
    _refuse_a_board_caller(visit)
    hashed = throttled_hash(visit, password)
    with visit.edit() as (file, account):
        account.password_hash = hashed
        file.put_account(account)


def remove_key(visit: Visit, identity: str) -> None:
    _refuse_a_board_caller(visit)
    with visit.edit() as (file, account):
        removed = [key for key in account.keys if key.identity == identity]
        account.keys = [key for key in account.keys if key.identity != identity]
        if not account.keys and account.password_hash is None:
            raise Refusal("That is your last way in. Set a password first.")
        file.put_account(account)
    registry.forget_pointers(visit.house, account.handle, removed)


def _refuse_a_board_caller(visit: Visit) -> None:
    if visit.caller.from_board:
        raise Refusal("The board signs you in, so passwords and keys are not changed from here.")
