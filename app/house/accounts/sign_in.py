"""The ways in: a key, a board's word, a password, a new account, or as a guest."""

from contextlib import suppress

from app.errors import Refusal, log
from app.house.accounts import registry
from app.house.accounts.guesses import count_a_hash, is_password_of
from app.house.accounts.passwords import hash_password
from app.house.accounts.visit import GUEST, Visit, same_account
from app.house.runtime.bus import player_topic
from app.store.errors import Damaged, NotSaved
from app.store.key_pointers import owner_of
from app.store.player_file import edit_player, read_player
from app.store.records import Account, AccountKey
from app.throttle import address_group

_ADDRESSES_KEPT = 10


class SignIn:
    def __init__(self, visit: Visit) -> None:
        self._visit, self._house = visit, visit.house

    def by_key(self) -> bool:
        """Whether the caller's key has an account."""
        identity = self._visit.caller.identity
        if account := identity and owner_of(self._house.folder, identity):
            self._enter(account, "key", identity)
        return bool(account)

    def on_arrival(self) -> bool:
        """Whether the caller is signed in without a question. A board's callers always are."""
        try:
            return self.by_key() or (
                not self._visit.caller.way_in.has_passwords and self._on_the_boards_word()
            )
        except Damaged as damage:
            reason = f"Your account cannot be opened: {damage} Please tell the sysop."
            raise self._visit.refuse(reason) from None

    def as_guest(self) -> None:
        self._visit.become(Account(GUEST, GUEST, 0, self._house.clock()))
        log.info("sign-in: guest from %s", self._visit.caller.address)

    def suggest_handle(self) -> str:
        return registry.suggest_handle(self._house, self._visit.caller.username)

    def check_handle(self, handle: str) -> None:
        """Refuses unless this caller may sign up with that handle."""
        house = self._house
        if not (house.snapshot().config.signups_open or house.is_sysop(self._visit.caller)):
            raise self._visit.refuse("Sign-ups are closed. Ask the sysop for an account.")
        registry.check_handle(house, handle)

    def sign_up(self, handle: str, password: str | None = None) -> None:
        """The caller's key, if they have one, comes to own the account. A guest's games move in."""
        visit, house, caller = self._visit, self._house, self._visit.caller
        self.check_handle(handle)
        if password is None and caller.identity is None:
            raise Refusal("An account without a key needs a password.", field="password")
        config, group = house.snapshot().config, address_group(caller.address)
        limited = config.per_address and not house.is_sysop(caller)
        if limited and not house.sign_ups.take(group, config.signups_per_hour, self._now()):
            raise visit.refuse("Too many new accounts from your address. Try again in an hour.")
        guest_file = visit.read()[0] if visit.guest else None
        try:
            hashed = None if password is None else self.hash(password)
            account = registry.create_account(house, handle, self._own_keys(), hashed, guest_file)
        except Refusal as refusal:
            if limited:
                house.sign_ups.give_back(group, self._now())
            if guest_file and isinstance(refusal, NotSaved):
                kept = "Your play as a guest is still here."
                raise Refusal(f"The account was not made: {refusal.cause}. {kept}") from None
            raise
        self._enter(account, "new account", caller.identity or hashed)

    def by_password(self, handle: str, password: str, *, remember_key: bool = False) -> None:
        """Only passwords are throttled, so a stranger's guesses never lock out a key."""
        visit, house = self._visit, self._house
        file = read_player(house.folder, handle)
        account = file.verify() if file else None
        if not is_password_of(visit, account, password) or account is None:
            # The handle stays out of the log: people type passwords into the wrong field.
            raise visit.refuse("That handle and password do not match.", field="password")
        if remember_key and (keys := self._own_keys(by_password=True)):
            with registry.claiming(house, handle, keys), edit_player(house.folder, handle) as file:
                stored_account = same_account(file, account.id, frozenset({account.password_hash}))
                registry.add_keys(house, stored_account, keys)
                file.put_account(stored_account)
            house.feed.publish(player_topic(account.handle), visit.id)
        self._enter(account, "password", account.password_hash)

    def hash(self, password: str) -> str:
        """Hashes a new password, within the caller's allowance."""
        count_a_hash(self._visit)
        return hash_password(password)

    def _on_the_boards_word(self) -> bool:
        """A new account, under a free handle: one that is taken may be anybody's."""
        while not self.by_key():
            try:
                registry.create_account(self._house, self.suggest_handle(), self._own_keys(), None)
            except Refusal as refusal:
                if refusal.field not in ("handle", "key"):  # those, another node has just taken
                    raise
        return True

    def _enter(self, account: Account, way: str, proof: str | None) -> None:
        house, caller, proofs = self._house, self._visit.caller, frozenset({proof})
        address = address_group(caller.address)
        # A full disk keeps nobody out. It loses only the time and the address of this visit.
        with suppress(NotSaved), edit_player(house.folder, account.handle) as file:
            stored = same_account(file, account.id, proofs)
            others = [each for each in stored.addresses if each != address]
            stored.addresses = [*others, address][-_ADDRESSES_KEPT:]
            stored.last_visit = house.clock()
            file.put_account(stored)
        self._visit.become(account, proofs)
        how = f"{way}, {caller.identity}" if caller.identity else way
        log.info("sign-in: %s from %s (%s)", account.handle, caller.address, how)

    def _own_keys(self, *, by_password: bool = False) -> list[AccountKey]:
        caller = self._visit.caller
        if caller.identity is None:
            return []
        return [AccountKey(caller.identity, caller.key_label, self._house.clock(), by_password)]

    def _now(self) -> float:
        return self._house.clock().timestamp()
