"""limits/: recent attempts at what is limited, counted together by every process on the folder."""

import hashlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import msgspec

from app.errors import log
from app.store.errors import Damaged, NotSaved
from app.store.folder import Folder
from app.throttle import Throttle


class SharedThrottle:
    """A `Throttle` on disk. While its files cannot be used, each process counts for itself."""

    def __init__(self, folder: Folder, name: str, seconds: float) -> None:
        self._folder = folder
        self._name = name
        self._seconds = seconds
        self._unsaved = Throttle(seconds)

    def take(self, key: str, most: int, now: float) -> bool:
        """Counts an attempt and returns True, unless the window holds `most` attempts already."""
        left = most
        try:
            with self._recent(key, now) as times:
                left -= len(times)
                if left > 0:
                    times.append(now)
        except (NotSaved, Damaged):
            # Attempts that could still be read from the file count against the key too.
            return self._unsaved.take(key, left, now)
        return left > 0

    def give_back(self, key: str, now: float) -> None:
        """Forgets the key's latest attempt."""
        with suppress(NotSaved, Damaged), self._recent(key, now) as times:
            del times[-1:]
        self._unsaved.give_back(key)

    @contextmanager
    def _recent(self, key: str, now: float) -> Iterator[list[float]]:
        """Yields the times of a key's recent attempts, and saves the list if its length changes.

        The keys are spread over sixteen files by their first hex digit, so that each file stays
        small.
        """
        digest = hashlib.sha256(key.encode()).hexdigest()[:16]
        name = f"{self._name}-{digest[0]}"
        path = f"limits/{name}"
        with self._folder.lock(f"_{name}"):
            stored = self._read(path)
            times = [at for at in stored.pop(digest, []) if self._is_recent(at, now)]
            before = len(times)
            yield times
            if len(times) != before:
                stored[digest] = times
                self._write(path, stored, now)

    def _is_recent(self, moment: float, now: float) -> bool:
        return abs(now - moment) < self._seconds  # A clock can go back, too.

    def _write(self, path: str, attempts: dict[str, list[float]], now: float) -> None:
        """Saves the attempts of each key that has made any within the window."""
        kept = {
            digest: times
            for digest, times in attempts.items()
            if any(self._is_recent(at, now) for at in times)
        }
        self._folder.write(path, msgspec.json.encode(kept), durable=False)

    def _read(self, path: str) -> dict[str, list[float]]:
        try:
            content = self._folder.read(path) or b"{}"
            return msgspec.json.decode(content, type=dict[str, list[float]])
        except (msgspec.DecodeError, UnicodeDecodeError):
            log.warning("%s is damaged, so its counts begin again", path)
            return {}
