"""The ways in: a key, a board's word, a password, a new account, or as a guest."""

from contextlib import ExitStack, suppress

from app.errors import Refusal, log
from app.house.accounts import registry
from app.house.accounts.passwords import hash_password, password_matches
from app.house.accounts.visit import GUEST, Visit, same_account
from app.store.errors import Damaged, NotSaved
from app.store.player_file import PlayerFile, edit_player, marker_name, owner_of, read_player
from app.store.records import Account, AccountKey
from app.throttle import address_group

FAILED_LOGINS_BY_ADDRESS, FAILED_LOGINS_BY_HANDLE = 10, 20
HASHES_A_MINUTE = 30


def by_key(visit: Visit) -> bool:
    """Whether the caller's key has an account."""
    account = visit.caller.identity and owner_of(visit.house.folder, visit.caller.identity)
    if account:
        _enter(visit, account, "key")
    return bool(account)


def on_arrival(visit: Visit) -> bool:
    """Whether the caller is signed in without a question. A board's callers always are."""
    try:
        return by_key(visit) or (visit.caller.from_board and _on_the_boards_word(visit))
    except Damaged as damage:
        reason = f"Your account cannot be opened: {damage} Please tell the sysop."
        raise visit.refuse(reason) from None


def as_guest(visit: Visit) -> None:
    visit.become(Account(GUEST, GUEST, 0, visit.house.clock()))
    log.info("sign-in: guest from %s", visit.caller.address)


def may_sign_up(visit: Visit) -> bool:
    return visit.house.snapshot().config.signups_open or visit.house.is_sysop(visit.caller)


def sign_up(visit: Visit, handle: str, password: str | None = None) -> None:
    """The caller's key, if there is one, comes to own the account. A guest keeps their games."""
    house, caller = visit.house, visit.caller
    if not may_sign_up(visit):
        raise visit.refuse("Sign-ups are closed. Ask the sysop for an account.")
    if password is None and caller.identity is None:
        raise Refusal("An account without a key needs a password.", field="password")
    registry.check_handle(house, handle)
    config, group = house.snapshot().config, address_group(caller.address)
    limited = config.per_address and not house.is_sysop(caller)
    if limited and not house.sign_ups.take(group, config.signups_per_hour, _now(visit)):
        raise visit.refuse("Too many new accounts from your address. Try again in an hour.")
    try:
        hashed = None if password is None else throttled_hash(visit, password)
        account = registry.create_account(house, handle, _own_keys(visit), hashed)
    except Refusal:
        house.sign_ups.give_back(group)
        raise
    _enter(visit, account, "new account", visit.read()[0] if visit.guest else None)


def by_password(visit: Visit, handle: str, password: str, *, remember_key: bool = False) -> None:
    """Only passwords are throttled, so a stranger's guesses never lock out a key."""
    house = visit.house
    file = read_player(house.folder, handle)
    account = file.verify() if file else None
    stored = account.password_hash if account else None
    # With the hash in the name, a new password starts a new count.
    allowances = {f"handle {handle.lower()} {stored}": FAILED_LOGINS_BY_HANDLE}
    if house.snapshot().config.per_address:
        group = address_group(visit.caller.address)
        allowances = {f"address {group}": FAILED_LOGINS_BY_ADDRESS} | allowances
    # Counted first and given back if not wrong, so that guesses cannot be made all at once.
    with ExitStack() as not_wrong:
        for key, most in allowances.items():
            if not house.failed_logins.take(key, most, _now(visit)):
                raise visit.refuse("Too many wrong passwords. Try again in ten minutes.")
            not_wrong.callback(house.failed_logins.give_back, key)
        _count_a_hash(visit)
        if not password_matches(password, stored) or account is None:
            not_wrong.pop_all()
            # The handle stays out of the log: people type passwords into the wrong field.
            raise visit.refuse("That handle and password do not match.", field="password")
    if remember_key and (keys := _own_keys(visit)):
        with registry.claiming(house, handle, keys), edit_player(house.folder, handle) as file:
            held = same_account(file, account.id)
            registry.add_keys(house, held, keys)
            file.put_account(held)
    _enter(visit, account, "password")


def throttled_hash(visit: Visit, password: str) -> str:
    _count_a_hash(visit)
    return hash_password(password)


def _on_the_boards_word(visit: Visit) -> bool:
    """A new account, under a free handle: one that is taken may be anybody's."""
    house = visit.house
    while not by_key(visit):
        handle = registry.suggest_handle(house, visit.caller.username)
        try:
            registry.create_account(house, handle, _own_keys(visit), None)
        except Refusal as refusal:
            if refusal.field not in ("handle", "key"):  # those, another node has just taken
                raise
    return True


def _enter(visit: Visit, account: Account, way: str, as_guest: PlayerFile | None = None) -> None:
    house, caller = visit.house, visit.caller
    with (
        suppress(NotSaved),
        edit_player(house.folder, account.handle) as file,
    ):  # a full disk bars nobody
        held = same_account(file, account.id)
        held.last_visit = house.clock()
        if as_guest:
            held.options = as_guest.account().options
            file.take_games_of(as_guest)
            house.folder.write(marker_name(account.handle), b"")
        file.put_account(held)
    visit.become(account)
    how = f"{way}, {caller.identity}" if caller.identity else way
    log.info("sign-in: %s from %s (%s)", account.handle, caller.address, how)


def _count_a_hash(visit: Visit) -> None:
    by_address = visit.house.snapshot().config.per_address
    key = address_group(visit.caller.address) if by_address else visit.id
    if not visit.house.hashes.take(key, HASHES_A_MINUTE, _now(visit)):
        raise visit.refuse("That is a lot of passwords. Try again in a minute.")


def _own_keys(visit: Visit) -> list[AccountKey]:
    caller = visit.caller
    if caller.identity is None:
        return []
    return [AccountKey(caller.identity, caller.key_label, visit.house.clock())]


def _now(visit: Visit) -> float:
    return visit.house.clock().timestamp()
