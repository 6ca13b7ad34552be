"""Password hashing. A hash is slow on purpose, so never compute one on the event loop."""

import hashlib
import hmac
import secrets
import threading
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager

from app.errors import Refusal

SHORTEST_PASSWORD = 8
LONGEST_PASSWORD = 128
LONGEST_QUEUE = 100
"""The most passwords that may be waiting to be hashed. The last waits for all the others."""

_COST = (2**14, 8, 5)  # scrypt's N, r and p: 16 MB and about a tenth of a second
# Hashing one password at a time bounds the memory, and leaves a core for the tables.
_hashing = threading.Semaphore()
_queued: set[int] = set()
"""The ids of the threads that are hashing, or waiting to hash."""
_queue_lock = threading.Lock()


def hash_password(password: str) -> str:
    """Returns "scrypt$N$r$p$salt$hash", or refuses a password that is too short or too long."""
    if not SHORTEST_PASSWORD <= len(password) <= LONGEST_PASSWORD:
        lengths = f"{SHORTEST_PASSWORD} to {LONGEST_PASSWORD}"
        raise Refusal(f"A password has {lengths} characters.", field="password")
    salt = secrets.token_bytes(16)
    return "$".join(["scrypt", *map(str, _COST), salt.hex(), _scrypt(password, salt, *_COST)])


def password_matches(password: str, stored: str | None) -> bool:
    """Checks a password against a stored hash.

    The check takes as long when no hash is stored, so that timing tells a stranger nothing.
    """
    try:
        _, n, r, p, salt, expected = (stored or "").split("$")
        found = _scrypt(password, bytes.fromhex(salt), int(n), int(r), int(p))
    except ValueError:
        _scrypt(password, b"", *_COST)
        return False
    return hmac.compare_digest(found.encode(), expected.encode())


def invent_password() -> str:
    """Returns a random password such as "k7mp-2xqa-hw9d", with no characters that look alike."""
    letters = "abcdefghjkmnpqrstuvwxyz23456789"

    def group() -> str:
        return "".join(secrets.choice(letters) for _ in range(4))

    return f"{group()}-{group()}-{group()}"


def passwords_waiting() -> int:
    """Returns how many passwords are ahead of a password typed now. This never blocks."""
    return len(_queued)


def _scrypt(password: str, salt: bytes, n: int, r: int, p: int) -> str:
    typed = unicodedata.normalize("NFKC", password).encode()
    with _turn_to_hash():
        return hashlib.scrypt(typed, salt=salt, n=n, r=r, p=p, maxmem=2**26, dklen=32).hex()


@contextmanager
def _turn_to_hash() -> Iterator[None]:
    """Waits until no other thread is hashing, or refuses if the queue is full."""
    with _queue_lock:
        if len(_queued) >= LONGEST_QUEUE:
            raise Refusal("The host is busy checking passwords. Try again in a moment.")
        _queued.add(threading.get_ident())
    try:
        with _hashing:
            yield
    finally:
        _queued.remove(threading.get_ident())
