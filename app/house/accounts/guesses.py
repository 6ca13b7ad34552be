"""Checking a typed password, within the limits on guesses.

An address and an account each have an allowance of wrong guesses. Once either is used up, guesses
take the slow lane: one a minute from an address at an account. Nobody is ever shut out for longer,
so a stranger's guesses do not lock an owner out. The lane is narrow, so that neither many handles
nor many addresses make guessing quick.
"""

from collections.abc import Callable
from contextlib import ExitStack
from functools import partial
from typing import TypeAlias

from app.house.accounts.passwords import password_matches
from app.house.accounts.visit import Visit
from app.store.attempts import SharedThrottle
from app.store.records import Account
from app.throttle import address_group

BY_ADDRESS = 10
BY_HANDLE = 20
SLOW_LANE_WIDTH = 3
"""Guesses a minute in the slow lane, from one address or at one account, of each of two kinds."""
HASHES_A_MINUTE = 30

_HasRoom: TypeAlias = Callable[[str, int], bool]
"""Counts a guess under a key, unless there have been so many already."""


def is_password_of(visit: Visit, account: Account | None, password: str) -> bool:
    """Checks a password, or refuses because there have been too many wrong ones.

    A guess is counted first and given back if it was right, so many cannot be made all at once.
    """
    house = visit.house
    now = house.clock().timestamp()
    with ExitStack() as unless_wrong:

        def has_room(throttle: SharedThrottle, key: str, most: int) -> bool:
            if taken := throttle.take(key, most, now):
                unless_wrong.callback(throttle.give_back, key, now)
            return taken

        in_ten_minutes = partial(has_room, house.failed_logins)
        in_a_minute = partial(has_room, house.slow_logins)
        if not _may_guess(visit, account, in_ten_minutes, in_a_minute):
            raise visit.refuse("Too many wrong passwords. Try again in a minute.")
        count_a_hash(visit)
        matches = password_matches(password, account.password_hash if account else None)
        if not matches:
            unless_wrong.pop_all()
    return matches


def _may_guess(
    visit: Visit, account: Account | None, in_ten_minutes: _HasRoom, in_a_minute: _HasRoom
) -> bool:
    limits_addresses = visit.house.snapshot().config.per_address > 0
    address = address_group(visit.caller.address)
    # With the hash in the name, a new password starts a new count.
    target = f"{account.id} {account.password_hash}" if account else f"nobody at {address}"
    pair = f"{target} from {address}"

    is_first_this_minute = in_a_minute(pair, 1)
    # A first try has a lane of its own, which someone who keeps guessing cannot fill.
    kind = "first" if in_ten_minutes(f"first {pair}", 1) else "again"
    address_has_room = not limits_addresses or in_ten_minutes(address, BY_ADDRESS)
    if address_has_room and in_ten_minutes(target, BY_HANDLE):
        return True
    if not is_first_this_minute:
        return False
    if account and address in account.addresses:
        return True
    if limits_addresses and not in_a_minute(f"{kind} {address}", SLOW_LANE_WIDTH):
        return False
    return in_a_minute(f"{kind} {target}", SLOW_LANE_WIDTH)


def count_a_hash(visit: Visit) -> None:
    house = visit.house
    key = address_group(visit.caller.address) if house.snapshot().config.per_address else visit.id
    if not house.hashes.take(key, HASHES_A_MINUTE, house.clock().timestamp()):
        raise visit.refuse("That is a lot of passwords. Try again in a minute.")
