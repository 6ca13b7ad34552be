"""Tells every process on the data folder what has changed.

Each process that listens holds a named pipe open in run/. A pipe cannot be opened for writing
unless someone is reading it, so it is also the process's sign of life. The feed carries only hints
of what to read again: one that is lost may delay a redraw, but never loses data.
"""

import errno
import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from app.errors import Refusal
from app.store.errors import Damaged, cause_of
from app.store.folder import Folder

RUN = "run"

HOUSE, CALLERS, ANNOUNCEMENT = "house", "callers", "announcement"
"""Topics: the house file or the allowlist, who is on, and a line from the sysop."""


def player_topic(handle: str) -> str:
    """An account was changed, or one of its seats was taken."""
    return f"player/{handle.lower()}"


def pid_of(process: str) -> str:
    """From its name in run/."""
    return process.partition("-")[0]


def hang_up_topic(caller_id: str) -> str:
    return f"hang-up/{caller_id}"


class Feed:
    def __init__(self, folder: Folder) -> None:
        self._folder = folder

    def publish(self, topic: str, text: str = "") -> None:
        """One line, short enough for a pipe to take whole. It never waits and never fails."""
        line = f"{topic} {text}\n".encode()
        for process in self._processes():
            if (pipe := self.reach(process)) is not None:
                with suppress(OSError):  # it is stopped and its pipe is full, or it has just died
                    os.write(pipe, line)
                os.close(pipe)

    def living(self) -> list[str]:
        pipes = {process: self.reach(process) for process in self._processes()}
        for pipe in pipes.values():
            if pipe is not None:
                os.close(pipe)
        return [process for process, pipe in pipes.items() if pipe is not None]

    def reach(self, process: str) -> int | None:
        """The writing end of its pipe. What a dead process left behind is cleared away."""
        try:
            return os.open(self._path(process, "pipe"), os.O_WRONLY | os.O_NONBLOCK | os.O_NOFOLLOW)
        except OSError as error:
            if error.errno == errno.ENXIO:
                self._clear(process)
            return None

    @contextmanager
    def listening(self) -> Iterator[tuple[str, int]]:
        """This process's name in run/, and the pipe to read."""
        process = f"{os.getpid()}-{secrets.token_hex(4)}"
        unopened = self._path(f".{process}", "pipe")  # hidden, or it would be taken for dead
        try:
            self._folder.make_subfolder(RUN)
            os.mkfifo(unopened, 0o600)
            pipe = os.open(unopened, os.O_RDWR | os.O_NONBLOCK)
            self._folder.adopt(pipe, 0o660)
            os.rename(unopened, self._path(process, "pipe"))  # noqa: PTH104
        except OSError as error:
            where = self._folder.path / RUN
            raise Refusal(f"Cannot make a named pipe in {where}: {cause_of(error)}.") from None
        try:
            yield process, pipe
        finally:
            self._clear(process)
            os.close(pipe)

    def _processes(self) -> list[str]:
        try:
            return self._folder.names(RUN, ".pipe")
        except Damaged:
            return []

    def _clear(self, process: str) -> None:
        for kind in ("json", "pipe"):
            with suppress(OSError):
                os.unlink(self._path(process, kind))  # noqa: PTH108

    def _path(self, process: str, kind: str) -> str:
        return f"{self._folder.path}/{RUN}/{process}.{kind}"
