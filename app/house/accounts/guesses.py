"""Checking a typed password, within the limits on guesses."""

from contextlib import ExitStack

from app.house.accounts.passwords import password_matches
from app.house.accounts.visit import Visit
from app.store.records import Account
from app.throttle import address_group

BY_ADDRESS, BY_HANDLE = 10, 20
KEPT_FOR_THE_OWNER = 3
"""Tries at an address that the account knows, once others have used up either allowance."""
HASHES_A_MINUTE = 30


def is_password_of(visit: Visit, account: Account | None, password: str) -> bool:
    """Counted first and given back if not wrong, so that guesses cannot be made all at once."""
    house, stored = visit.house, account.password_hash if account else None
    by_address, now = house.snapshot().config.per_address, house.clock().timestamp()
    address = address_group(visit.caller.address)
    # With the hash in the name, a new password starts a new count.
    target = f"{account.id} {stored}" if account else f"nobody at {address}"
    is_known = account is not None and address in account.addresses

    with ExitStack() as not_wrong:

        def has_room(key: str, most: int) -> bool:
            if taken := house.failed_logins.take(key, most, now):
                not_wrong.callback(house.failed_logins.give_back, key, now)
            return taken

        may_try = has_room(f"{target} from {address}", BY_ADDRESS if by_address else BY_HANDLE)
        address_may_try = may_try and (not by_address or has_room(address, BY_ADDRESS))
        if address_may_try and has_room(target, BY_HANDLE):
            count_a_hash(visit)
        elif not (may_try and is_known and has_room(f"{target} at {address}", KEPT_FOR_THE_OWNER)):
            raise visit.refuse("Too many wrong passwords. Try again in ten minutes.")
        if not (matches := password_matches(password, stored)):
            not_wrong.pop_all()
    return matches


def count_a_hash(visit: Visit) -> None:
    house = visit.house
    key = address_group(visit.caller.address) if house.snapshot().config.per_address else visit.id
    if not house.hashes.take(key, HASHES_A_MINUTE, house.clock().timestamp()):
        raise visit.refuse("That is a lot of passwords. Try again in a minute.")
