"""Tells every process on the data folder what has changed.

Each process that listens holds a named pipe open in run/. A pipe cannot be opened for writing
unless someone is reading it, so it is also the process's sign of life. The feed carries only hints
of what to read again: a lost hint may delay a redraw, but never loses data.
"""

import errno
import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from app.errors import Refusal, log
from app.store.errors import Damaged, cause_of
from app.store.folder import Folder

RUN = "run"
PIPE_READ_BYTES = 2**16
"""The most that is read from a pipe at once."""


def new_process_name() -> str:
    return f"{os.getpid()}-{secrets.token_hex(4)}"


def pid_of(process: str) -> str:
    """Returns the id of a process, given its name in run/."""
    return process.partition("-")[0]


def supervisor_of(host: str) -> str:
    """Returns the name in run/ of a host's supervisor.

    The name is hidden, so the supervisor gets what is sent to it, and nothing that is published.
    """
    return f".{host}"


def parse_line(line: bytes) -> tuple[str, str]:
    """Splits a line of the feed into its topic and its text."""
    topic, _, text = line.decode(errors="replace").partition(" ")
    return topic, text


class Feed:
    """The named pipes in one data folder's run/, of which each listening process has one."""

    def __init__(self, folder: Folder) -> None:
        self.folder = folder

    def publish(self, topic: str, text: str = "") -> None:
        """Sends every process a line that a pipe can take whole. It never waits or fails."""
        for process in self._processes():
            self.send(process, topic, text)

    def send(self, process: str, topic: str, text: str) -> None:
        pipe = self.open_pipe_to(process)
        if pipe is None:
            return
        try:
            os.write(pipe, f"{topic} {text}\n".encode())
        except BlockingIOError:
            log.warning("process %s is not reading its pipe, and misses news", pid_of(process))
        except BrokenPipeError:
            self._clear(process)
        finally:
            os.close(pipe)

    def living(self) -> list[str]:
        """Returns the names of the processes that still hold their pipes open."""
        pipes = {process: self.open_pipe_to(process) for process in self._processes()}
        for pipe in pipes.values():
            if pipe is not None:
                os.close(pipe)
        return [process for process, pipe in pipes.items() if pipe is not None]

    def open_pipe_to(self, process: str) -> int | None:
        """Opens a process's pipe for writing. If the process is dead, clears away its files."""
        try:
            return os.open(self._path(process, "pipe"), os.O_WRONLY | os.O_NONBLOCK | os.O_NOFOLLOW)
        except OSError as error:
            if error.errno == errno.ENXIO:
                self._clear(process)
            elif error.errno != errno.ENOENT:
                log.warning("cannot reach process %s: %s", pid_of(process), cause_of(error))
            return None

    @contextmanager
    def listening(self, process: str) -> Iterator[int]:
        """Puts a pipe of that name in run/, and gives the end to read."""
        pipe = self._make_pipe(process)
        try:
            yield pipe
        finally:
            self._clear(process)
            os.close(pipe)

    def is_in_place(self, process: str, pipe: os.stat_result) -> bool:
        """Returns whether the process's name in run/ still leads to that pipe."""
        try:
            return os.path.samestat(pipe, os.lstat(self._path(process, "pipe")))
        except FileNotFoundError:
            return False

    def remake_pipe(self, process: str, pipe: int) -> None:
        """Makes a new pipe, under the old name and the old descriptor."""
        new = self._make_pipe(process)
        os.dup2(new, pipe, inheritable=False)
        os.close(new)

    def _make_pipe(self, process: str) -> int:
        # The pipe is hidden until it is open, or its process would be taken for dead.
        hidden = f".{process}"
        try:
            self.folder.make_subfolder(RUN)
            os.mkfifo(self._path(hidden, "pipe"), 0o600)
            pipe = os.open(self._path(hidden, "pipe"), os.O_RDWR | os.O_NONBLOCK)
            self.folder.adopt(pipe, 0o660)
            os.rename(self._path(hidden, "pipe"), self._path(process, "pipe"))  # noqa: PTH104
        except OSError as error:
            self._clear(hidden)
            where = self.folder.path / RUN
            raise Refusal(f"Cannot make a named pipe in {where}: {cause_of(error)}.") from None
        return pipe

    def pipe_path(self, process: str) -> str:
        return self._path(process, "pipe")

    def _processes(self) -> list[str]:
        try:
            return self.folder.names(RUN, ".pipe")
        except Damaged:
            return []

    def _clear(self, process: str) -> None:
        for kind in ("json", "pipe"):
            with suppress(OSError):
                os.unlink(self._path(process, kind))  # noqa: PTH108

    def _path(self, process: str, kind: str) -> str:
        return f"{self.folder.path}/{RUN}/{process}.{kind}"
