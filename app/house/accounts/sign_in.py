"""The ways in: a key, a board's word, a password, a new account, or as a guest."""

from contextlib import suppress

from app.errors import Refusal, log
from app.house.accounts import registry
from app.house.accounts.guesses import count_a_hash, is_password_of
from app.house.accounts.passwords import hash_password
from app.house.accounts.visit import GUEST, Visit, same_account
from app.house.identity.browsers import is_a_browser
from app.house.runtime.bus import player_topic
from app.store.errors import Damaged, NotSaved
from app.store.key_pointers import owner_of
from app.store.player_file import edit_player, read_player
from app.store.records import Account, AccountKey
from app.throttle import address_group

_ADDRESSES_KEPT = 10


class SignIn:
    """The front desk for one visit. It checks who the caller is, and gives the visit an account."""

    def __init__(self, visit: Visit) -> None:
        self._visit = visit
        self._house = visit.house

    def by_key(self) -> bool:
        """Signs in to the account that holds the caller's key. Returns whether there is one."""
        identity = self._visit.caller.identity
        if not identity:
            return False
        account = owner_of(self._house.folder, identity)
        if account is None:
            return False
        self._enter(account, "browser" if is_a_browser(identity) else "key", identity)
        return True

    def on_arrival(self) -> bool:
        """Signs the caller in if that takes no question, and returns whether it did.

        A board's callers are always signed in, to a new account if they have none.
        """
        try:
            if self.by_key():
                return True
            if self._visit.caller.way_in.has_passwords:
                return False
            self._on_the_boards_word()
            return True
        except Damaged as damage:
            reason = f"Your account cannot be opened: {damage} Please tell the sysop."
            raise self._visit.refuse(reason) from None

    def as_guest(self) -> None:
        self._visit.act_for(Account(GUEST, GUEST, 0, self._house.clock()))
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
        """Makes an account, and signs the caller in to it.

        The caller's key, if they have one, comes to own the account. A guest's games move in.
        """
        visit = self._visit
        house = self._house
        caller = visit.caller
        self.check_handle(handle)
        if password is None and caller.identity is None:
            raise Refusal("An account without a key needs a password.", field="password")
        config = house.snapshot().config
        address = address_group(caller.address)
        is_limited = config.per_address > 0 and not house.is_sysop(caller)
        if is_limited and not house.sign_ups.take(address, config.signups_per_hour, self._now()):
            raise visit.refuse("Too many new accounts from your address. Try again in an hour.")
        guest_file = visit.read()[0] if visit.guest else None
        try:
            hashed = None if password is None else self.hash(password)
            account = registry.create_account(house, handle, self._own_keys(), hashed, guest_file)
        except Refusal as refusal:
            if is_limited:
                house.sign_ups.give_back(address, self._now())
            if guest_file and isinstance(refusal, NotSaved):
                kept = "Your play as a guest is still here."
                raise Refusal(f"The account was not made: {refusal.cause}. {kept}") from None
            raise
        self._enter(account, "new account", caller.identity or hashed)

    def by_password(self, handle: str, password: str, *, remember_key: bool = False) -> None:
        """Signs in with a password. With `remember_key`, the account gains the caller's key.

        Only passwords are throttled, so a stranger's guesses never lock out a key.
        """
        self._visit.check_line_is_private()
        file = read_player(self._house.folder, handle)
        account = file.verify() if file else None
        if not is_password_of(self._visit, account, password) or account is None:
            # The handle stays out of the log: people type passwords into the wrong field.
            raise self._visit.refuse("That handle and password do not match.", field="password")
        proof = account.password_hash
        if remember_key:
            self._remember_key(handle, account)
            identity = self._visit.caller.identity
            if identity and is_a_browser(identity):
                proof = identity  # Logging out in another tab must end this call too.
        self._enter(account, "password", proof)

    def hash(self, password: str) -> str:
        """Hashes a new password, within the caller's allowance."""
        self._visit.check_line_is_private()
        count_a_hash(self._visit)
        return hash_password(password)

    def _remember_key(self, handle: str, account: Account) -> None:
        """Adds the caller's key, if they have one, to the account whose password they gave."""
        keys = self._own_keys(by_password=True)
        if not keys:
            return
        house = self._house
        with registry.claiming(house, handle, keys), edit_player(house.folder, handle) as file:
            stored = same_account(file, account.id, frozenset({account.password_hash}))
            forgotten = registry.make_room_for_a_key(stored)
            registry.add_keys(house, stored, keys)
            file.put_account(stored)
        registry.forget_pointers(house, handle, forgotten)
        house.feed.publish(player_topic(account.handle), self._visit.id)

    def _on_the_boards_word(self) -> None:
        """Makes an account for a board's caller, and signs them in to it.

        The account gets a free handle, because a handle that is taken may be anybody's.
        """
        while not self.by_key():
            try:
                registry.create_account(self._house, self.suggest_handle(), self._own_keys(), None)
            except Refusal as refusal:
                # If another node of the board has just taken the handle or the key, try again.
                if refusal.field not in ("handle", "key"):
                    raise

    def _enter(self, account: Account, way: str, proof: str | None) -> None:
        """Notes the visit in the account, and signs the caller in. `way` is for the log."""
        house = self._house
        caller = self._visit.caller
        proofs = frozenset({proof})
        address = address_group(caller.address)
        # A full disk keeps nobody out. It loses only the time and the address of this visit.
        with suppress(NotSaved), edit_player(house.folder, account.handle) as file:
            stored = same_account(file, account.id, proofs)
            others = [each for each in stored.addresses if each != address]
            stored.addresses = [*others, address][-_ADDRESSES_KEPT:]
            stored.last_visit = house.clock()
            file.put_account(stored)
        self._visit.act_for(account, proofs)
        how = f"{way}, {caller.identity}" if caller.identity else way
        log.info("sign-in: %s from %s (%s)", account.handle, caller.address, how)

    def _own_keys(self, *, by_password: bool = False) -> list[AccountKey]:
        """Returns the caller's key as an account would hold it, or no keys if they have none."""
        caller = self._visit.caller
        if caller.identity is None:
            return []
        return [AccountKey(caller.identity, caller.key_label, self._house.clock(), by_password)]

    def _now(self) -> float:
        return self._house.clock().timestamp()
