"""Checking a typed password, within the limits on guesses.

An address and an account each have an allowance of wrong guesses. Once either is used up, guesses
take the slow lane: one a minute from an address at an account. Nobody is ever shut out for longer,
so a stranger's guesses do not lock an owner out. The lane is narrow, so that neither many handles
nor many addresses make guessing quick. An address that the account has lately signed in from keeps
its guess a minute even when the lane is full.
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
"""The allowance of wrong guesses from one address, in ten minutes."""
BY_HANDLE = 20
"""The allowance of wrong guesses at one account, in ten minutes."""
SLOW_LANE_WIDTH = 3
"""The guesses a minute that the slow lane takes from one address, or at one account.

First tries and repeated tries are counted apart, and each have this many.
"""
HASHES_A_MINUTE = 30

_HasRoom: TypeAlias = Callable[[str, int], bool]
"""A function that counts a guess under a key, or returns False if the key has reached a limit."""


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
    """Counts a guess, and returns whether the allowances or the slow lane have room for it.

    Each call of `in_ten_minutes` or `in_a_minute` also counts, so the order of the calls matters.
    """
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
    """Counts one password hash against the caller, or refuses if they have had too many."""
    house = visit.house
    key = address_group(visit.caller.address) if house.snapshot().config.per_address else visit.id
    if not house.hashes.take(key, HASHES_A_MINUTE, house.clock().timestamp()):
        raise visit.refuse("That is a lot of passwords. Try again in a minute.")
