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
    """A `Throttle` on disk. While that cannot be written, each process counts for itself."""

    def __init__(self, folder: Folder, name: str, seconds: float) -> None:
        self._folder, self._name, self._seconds = folder, name, seconds
        self._unsaved = Throttle(seconds)

    def take(self, key: str, most: int, now: float) -> bool:
        try:
            with self._recent(key, now) as times:
                if (most := most - len(times)) > 0:
                    times.append(now)
        except (NotSaved, Damaged):
            return self._unsaved.take(key, most, now)
        return most > 0

    def give_back(self, key: str, now: float) -> None:
        with suppress(NotSaved, Damaged), self._recent(key, now) as times:
            del times[-1:]
        self._unsaved.give_back(key)

    @contextmanager
    def _recent(self, key: str, now: float) -> Iterator[list[float]]:
        """The keys are spread over sixteen files, so that each stays small."""
        digest = hashlib.sha256(key.encode()).hexdigest()[:16]
        name = f"{self._name}-{digest[0]}"
        with self._folder.lock(f"_{name}"):
            stored = self._read(path := f"limits/{name}")
            times = [at for at in stored.pop(digest, []) if abs(now - at) < self._seconds]
            before = len(times)
            yield times
            if len(times) != before:
                kept = {
                    other: moments
                    for other, moments in (stored | {digest: times}).items()
                    if any(abs(now - at) < self._seconds for at in moments)
                }
                self._folder.write(path, msgspec.json.encode(kept), durable=False)

    def _read(self, path: str) -> dict[str, list[float]]:
        try:
            content = self._folder.read(path) or b"{}"
            return msgspec.json.decode(content, type=dict[str, list[float]])
        except (msgspec.DecodeError, UnicodeDecodeError):
            log.warning("%s is damaged, so its counts begin again", path)
            return {}
