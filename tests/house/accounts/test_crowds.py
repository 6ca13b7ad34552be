"""Many callers at the door at once."""

import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from app.errors import Refusal
from app.house.accounts import passwords, registry
from app.store.records import AccountKey
from tests.support import NOON, eventually


async def test_passwords_wait_their_turn_up_to_a_bound(monkeypatch):
    monkeypatch.setattr(passwords, "_COST", (16, 1, 1))
    monkeypatch.setattr(passwords, "LONGEST_QUEUE", 40)
    stored = passwords.hash_password("correct horse")
    with ThreadPoolExecutor(40) as threads, passwords._hashing:
        tries = [
            threads.submit(passwords.password_matches, "correct horse", stored) for _ in range(40)
        ]
        await eventually(lambda: passwords.passwords_waiting() == 40)
        with pytest.raises(Refusal, match="busy"):
            passwords.password_matches("correct horse", stored)
    assert all(attempt.result() for attempt in tries)
    assert passwords.passwords_waiting() == 0


def signing_up(house, identities):
    with ThreadPoolExecutor(len(identities)) as threads:
        return [
            threads.submit(
                registry.create_account, house, f"p{n}", [AccountKey(key, "", NOON)], None
            )
            for n, key in enumerate(identities)
        ]


def test_sign_ups_on_a_slow_disk_do_not_wait_for_each_other(house, monkeypatch):
    everyone = threading.Barrier(50, timeout=10)
    monkeypatch.setattr("os.fsync", lambda _: everyone.wait())  # ends only when all are writing
    tries = signing_up(house, [f"SHA256:{n}" for n in range(50)])
    assert len({attempt.result().handle for attempt in tries}) == 50


def test_one_key_still_gets_only_one_account(house):
    tries = signing_up(house, ["SHA256:same"] * 10)
    assert sum("already belongs" in str(attempt.exception()) for attempt in tries) == 9
