"""The data folder: where it is, and how its files are read, locked and replaced.

Several processes share the folder, and any of them may crash. So a file is never changed in place.
A writer takes the file's lock, writes a temporary file, and renames that over the old file. A
reader needs no lock, since it sees either the whole old file or the whole new file.

A lock is an empty file in locks/, held with `flock`. The system frees it when its holder dies.
"""

import errno
import fcntl
import os
import shlex
import stat
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import accumulate
from pathlib import Path

from app.errors import Refusal, log
from app.store.errors import NotSaved, cause_of, unreadable

SUBFOLDERS = (
    "players",
    "keys",
    "known_keys",
    "closing",
    "locks",
    "tables",
    "daily",
    "seasons",
    "limits",
)
UNFINISHED_RESTORE = "restore-unfinished"
"""This subfolder exists only while a restore swaps the files, and gathers the old ones."""
LOCK_SECONDS = 3.0
"""How long a writer waits for a lock before it gives up with `NotSaved`."""

_USUAL_SIZE = 2**16
"""The bytes that one read asks for. Most files are smaller, and so take a single read."""
_FIRST_LOCK_PAUSE = 0.0005
_LONGEST_LOCK_PAUSE = 0.02


def default_path() -> Path:
    """Returns $BLACKJACK_DATA, or else a checkout's data/, or else the user's own data folder."""
    if named := os.environ.get("BLACKJACK_DATA"):
        return Path(named).expanduser()
    checkout = Path(__file__).resolve().parents[2]
    if (checkout / "pyproject.toml").is_file() and (checkout / "data").is_dir():
        return checkout / "data"
    from platformdirs import user_data_path

    return user_data_path("ssh-blackjack")


def data_flag(path: Path) -> str:
    """Returns what a suggested command must end with, in order to use this data folder."""
    is_the_default = path.absolute() == default_path().absolute()
    return "" if is_the_default else f" --data {shlex.quote(str(path))}"


class Folder:
    """The data folder. Names are relative to it, so no message shows a caller the host's paths."""

    def __init__(
        self, path: Path, *, lock_seconds: float = LOCK_SECONDS, flushing: bool = True
    ) -> None:
        """Names the folder. Without `flushing`, no write is durable until the disk is synced."""
        self.path = path.absolute()
        self.lock_seconds = lock_seconds
        self._flushing = flushing
        self._prefix = f"{self.path}/"

    def prepare(self, *, restoring: bool = False) -> None:
        """Creates the folder and any missing subfolder, and refuses unless all can be written."""
        if not restoring:
            self.demand_whole()
        try:
            self.path.mkdir(mode=0o700, parents=True, exist_ok=True)
            for name in SUBFOLDERS:
                self.make_subfolder(name)
        except FileExistsError:
            raise Refusal(f"The data folder {self.path} is a file, not a folder.") from None
        except OSError as error:
            raise Refusal(f"Cannot write the data folder {self.path}: {cause_of(error)}.") from None
        if not all(os.access(self.path / name, os.W_OK) for name in (".", *SUBFOLDERS)):
            raise Refusal(f"Cannot write the data folder {self.path}: it is read-only to you.")

    def why_unwritable(self) -> str | None:
        """Returns why a trial write failed, or None. Only a real write shows a full disk."""
        try:
            with self.lock("_probe"):
                self.write("locks/probe", b"x")
                self.remove("locks/probe")
        except NotSaved as failure:
            return failure.cause
        return None

    def demand_whole(self) -> None:
        """Refuses halfway through a restore, when the folder holds a mix of old and new files."""
        if os.path.lexists(self._prefix + UNFINISHED_RESTORE):
            raise Refusal(
                f"A restore of {self.path} is unfinished: run 'blackjack restore FILE' again. "
                "The files that it replaces are all kept."
            )

    def make_subfolder(self, name: str) -> None:
        with suppress(FileExistsError):
            (self.path / name).mkdir(mode=0o700)
            with self._opened(name, os.O_RDONLY | os.O_DIRECTORY | os.O_NOFOLLOW) as descriptor:
                self.adopt(descriptor, 0o770)

    def restore_subfolder(self, name: str) -> None:
        """Makes a subfolder again, in case it was deleted while the house was open."""
        try:
            self.make_subfolder(name)
        except OSError as error:
            raise NotSaved(f"{name}/", cause_of(error)) from None

    def holds(self, path: Path) -> bool:
        """Says whether a path leads into the data folder, once links are followed."""
        return Path(os.path.realpath(path)).is_relative_to(os.path.realpath(self.path))

    def make_path(self, path: Path, mode: int = 0o777) -> None:
        """Makes any folder with its parents, and adopts the new folders inside the data folder."""
        if self.holds(path):
            inside = Path(os.path.realpath(path)).relative_to(os.path.realpath(self.path))
            for name in accumulate(inside.parts, os.path.join):
                self.make_subfolder(name)
        else:
            path.mkdir(mode, parents=True, exist_ok=True)

    def names(self, subfolder: str, suffix: str = "") -> list[str]:
        """Lists a subfolder's files, without the suffix. Temporary files start with a dot."""
        try:
            with os.scandir(self.path / subfolder) as entries:
                found = [entry.name for entry in entries if entry.name.endswith(suffix)]
        except FileNotFoundError:
            return []
        except OSError as error:
            raise unreadable(f"{subfolder}/", error) from None
        return sorted(name.removesuffix(suffix) for name in found if not name.startswith("."))

    def read(self, name: str) -> bytes | None:
        """Returns a file's content, or None if the file is missing. Reading needs no lock."""
        try:
            # This takes three system calls where open() takes seven. That matters because a
            # thread waits for the GIL after each call.
            with self._opened(name, os.O_RDONLY) as descriptor:
                content = os.read(descriptor, _USUAL_SIZE)
                while content and len(content) % _USUAL_SIZE == 0:  # A short read is the last.
                    if not (more := os.read(descriptor, _USUAL_SIZE)):
                        break
                    content += more
                return content
        except FileNotFoundError:
            return None
        except OSError as error:
            raise unreadable(name, error) from None

    def write(
        self, name: str, content: bytes, *, secret: bool = False, durable: bool = True
    ) -> None:
        """Replaces a file whole, or leaves the file as it was. Hold the file's lock.

        A `secret` file is kept from the folder's group. A write that is not `durable` does not wait
        for the disk, so a power cut may lose it.
        """
        parent, slash, base = name.rpartition("/")
        temporary = f"{self._prefix}{parent}{slash}.{base}.tmp"
        try:
            descriptor = self._create_afresh(temporary)
            try:
                self.adopt(descriptor, 0o600 if secret else 0o660)
                while content:
                    content = content[os.write(descriptor, content) :]
                if self._flushing and durable:
                    os.fsync(descriptor)
            finally:
                os.close(descriptor)
            os.replace(temporary, self._prefix + name)  # noqa: PTH105
        except OSError as error:
            with suppress(OSError):
                Path(temporary).unlink()
            raise NotSaved(name, cause_of(error)) from None
        if durable:
            self._sync(parent)

    def has(self, name: str) -> bool:
        return os.path.lexists(self._prefix + name)

    def touch(self, name: str) -> None:
        """Makes an empty file in a subfolder, unless the file exists. This needs no lock."""
        self.restore_subfolder(name.partition("/")[0])
        try:
            with suppress(FileExistsError):
                descriptor = os.open(self._prefix + name, os.O_CREAT | os.O_EXCL, 0o600)
                try:
                    self.adopt(descriptor, 0o660)
                finally:
                    os.close(descriptor)
        except OSError as error:
            raise NotSaved(name, cause_of(error)) from None

    def remove(self, name: str) -> None:
        try:
            (self.path / name).unlink(missing_ok=True)
        except OSError as error:
            raise NotSaved(name, cause_of(error)) from None
        self._sync(name.rpartition("/")[0])

    def move(self, name: str, new_name: str) -> None:
        """Renames a file or a subfolder durably."""
        try:
            (self.path / name).rename(self.path / new_name)
        except OSError as error:
            raise NotSaved(new_name, cause_of(error)) from None
        for parent in {new_name.rpartition("/")[0], name.rpartition("/")[0]}:
            self._sync(parent)

    @contextmanager
    def lock(self, name: str, *, shared: bool = False, wait: bool = True) -> Iterator[None]:
        """Holds a lock that excludes threads and processes alike, and dies with its holder."""
        descriptor = self._open_lock(name)
        try:
            deadline = time.monotonic() + (self.lock_seconds if wait else 0)
            kind = fcntl.LOCK_SH if shared else fcntl.LOCK_EX
            pause = _FIRST_LOCK_PAUSE
            while not _try_lock(descriptor, kind):
                if time.monotonic() >= deadline:
                    raise NotSaved(name, "the file is locked")
                time.sleep(pause)
                pause = min(pause * 2, _LONGEST_LOCK_PAUSE)
            yield
        finally:
            os.close(descriptor)

    @contextmanager
    def in_use(self) -> Iterator[None]:
        """Marks the folder as used by a host or a local game, so that a restore can tell."""
        with self.lock("_host", shared=True):
            self.demand_whole()
            yield

    def _open_lock(self, name: str) -> int:
        """Opens a lock's file, and creates the file at its first use."""
        path = f"{self._prefix}locks/{name}.lock"
        try:
            with suppress(FileNotFoundError):
                return _open_to_lock(path)
            with suppress(FileExistsError):
                descriptor = os.open(path, os.O_RDWR | os.O_CREAT | os.O_EXCL, 0o600)
                self.adopt(descriptor, 0o660)
                return descriptor
            return _open_to_lock(path)  # Someone else created the file between those two tries.
        except OSError as error:
            raise NotSaved(f"locks/{name}.lock", cause_of(error)) from None

    @staticmethod
    def _create_afresh(path: str) -> int:
        flags = os.O_WRONLY | os.O_CREAT | os.O_EXCL
        try:
            return os.open(path, flags, 0o600)
        except FileExistsError:  # A crash left the file behind.
            Path(path).unlink()
            return os.open(path, flags, 0o600)

    def adopt(self, descriptor: int, group_mode: int) -> None:
        """Gives a new file to the folder's owner and group, even if root or a member made it.

        The file gets `group_mode` only if the folder is shared, which means that its group may
        write.
        """
        # This is asked each time, since the sysop may share the folder while a host runs.
        folder = self.path.stat()
        belongs_to_root = folder.st_uid == 0 and folder.st_gid == 0
        if os.geteuid() == 0 and not belongs_to_root:
            os.fchown(descriptor, folder.st_uid, folder.st_gid)
        if folder.st_mode & stat.S_IWGRP:
            with suppress(PermissionError):
                os.fchown(descriptor, -1, folder.st_gid)
                os.fchmod(descriptor, group_mode)

    def _sync(self, subfolder: str) -> None:
        """Flushes a subfolder's list of names, so that a rename or a removal is durable."""
        if not self._flushing:
            return
        # The rename has happened and readers see it, so a failure here is not "not saved".
        try:
            with self._opened(subfolder, os.O_RDONLY | os.O_DIRECTORY) as descriptor:
                os.fsync(descriptor)
        except OSError as error:
            log.warning("cannot flush the folder %r: %s", subfolder, cause_of(error))

    @contextmanager
    def _opened(self, name: str, flags: int) -> Iterator[int]:
        descriptor = os.open(self._prefix + name, flags)
        try:
            yield descriptor
        finally:
            os.close(descriptor)


def _open_to_lock(path: str) -> int:
    """Opens a lock's file, for writing if possible: NFS needs that for an exclusive lock."""
    try:
        return os.open(path, os.O_RDWR | os.O_NOFOLLOW)
    except OSError as error:
        if error.errno not in (errno.EACCES, errno.EROFS):
            raise
        return os.open(path, os.O_RDONLY | os.O_NOFOLLOW)


def _try_lock(descriptor: int, kind: int) -> bool:
    try:
        fcntl.flock(descriptor, kind | fcntl.LOCK_NB)
    except BlockingIOError:
        return False
    return True
