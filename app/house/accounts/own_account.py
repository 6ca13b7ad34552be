"""What players may change of their own accounts."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from typing import Any

from app.errors import Refusal, log
from app.house.accounts import registry
from app.house.accounts.guesses import is_password_of
from app.house.accounts.key_view import KeyView, key_views
from app.house.accounts.sign_in import SignIn
from app.house.accounts.visit import Visit
from app.house.house import House
from app.house.identity.caller import Caller
from app.house.runtime.bus import player_topic
from app.store.key_pointers import owner_of
from app.store.records import Account, AccountKey


class OwnAccount:
    """The changes that a signed-in caller may make to their own options, password and keys."""

    def __init__(self, visit: Visit) -> None:
        self._visit = visit

    def set_option(self, name: str, value: Any) -> None:
        with self._edit() as account:
            account.options = replace(account.options, **{name: value})

    def set_password(
        self, password: str, old_password: str = "", *, keep_keys: bool = False
    ) -> list[KeyView]:
        """Sets the password, and returns the keys that were removed with the old one.

        Unless `keep_keys` is set, every key that a password added is removed, other than this
        caller's. The account's other calls end if they signed in with a removed key, or with the
        old password.
        """
        visit = self._visit
        if visit.guest:
            raise Refusal("A guest has no account to protect.")
        self._refuse_a_board_caller()
        visit.check_line_is_private()
        visit.refresh()
        if visit.profile.needs_old_password:
            self._check_old_password(old_password)
        hashed = SignIn(visit).hash(password)
        dropped = []
        with self._edit() as account:
            account.password_hash = hashed
            if not keep_keys:
                dropped = registry.drop_password_keys(account, visit.caller.identity)
        log.info("account: %s set a password, from %s", account.handle, visit.caller.address)
        self._forget_keys(account.handle, dropped)
        return list(key_views(dropped))

    def remove_key(self, identity: str) -> None:
        self._refuse_a_board_caller()
        with self._edit() as account:
            removed = [key for key in account.keys if key.identity == identity]
            account.keys = [key for key in account.keys if key.identity != identity]
            if not account.keys and account.password_hash is None:
                raise Refusal("That is your last way in. Set a password first.")
        self._forget_keys(account.handle, removed)

    def log_out(self) -> None:
        """Makes the account forget the caller's key, even if that is its last way in.

        The account's other calls with that key end. This call must not use the account again.
        """
        visit = self._visit
        with visit.edit() as (file, account):
            removed = [key for key in account.keys if key.identity == visit.caller.identity]
            account.keys = [key for key in account.keys if key not in removed]
            file.put_account(account)
        visit.house.feed.publish(player_topic(account.handle), visit.id)
        self._forget_keys(account.handle, removed)

    def _check_old_password(self, old_password: str) -> None:
        _, account = self._visit.read()
        if not is_password_of(self._visit, account, old_password):
            raise self._visit.refuse("That is not your old password.", field="old")

    def _forget_keys(self, handle: str, removed: list[AccountKey]) -> None:
        """Clears away the pointers of keys that have been removed, and logs each removal."""
        registry.forget_pointers(self._visit.house, handle, removed)
        address = self._visit.caller.address
        for key in removed:
            log.info("account: %s removed the key %s, from %s", handle, key.identity, address)

    @contextmanager
    def _edit(self) -> Iterator[Account]:
        """Yields the account to be changed, then saves it and tells the account's other calls."""
        visit = self._visit
        with visit.edit() as (file, account):
            yield account
            visit.stay_signed_in(account)
            file.put_account(account)
            file.account()  # refuses a value that could not be read back
        if not visit.guest:
            visit.house.feed.publish(player_topic(account.handle), visit.id)
        visit.refresh()

    def _refuse_a_board_caller(self) -> None:
        if not self._visit.caller.way_in.has_passwords:
            raise Refusal("The board signs you in, so passwords and keys are not changed here.")


def prefers_plain_lines(house: House, caller: Caller) -> bool:
    """Returns whether the account of the caller's key has chosen plain lines.

    This is asked before anything is drawn. A damaged account gives False, and is reported when the
    caller signs in.
    """
    if not (caller.identity and caller.way_in.has_terminal):
        return False
    with suppress(Refusal):
        if account := owner_of(house.folder, caller.identity):
            return account.options.plain
    return False
