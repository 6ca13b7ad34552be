"""Where a process's log goes."""

import logging
import os
import queue
import sys
import threading
import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from logging.handlers import MemoryHandler
from pathlib import Path

from app.store.errors import cause_of
from app.store.folder import Folder
from app.text import printable
from app.throttle import Throttle

_MOST_LINES_WAITING = 10_000
_LARGEST_FILE = 1_000_000
_SECONDS_TO_FLUSH = 0.5


class RepeatFilter(logging.Filter):
    """A filter that passes the same warning or error once a minute, so it hides no other fault."""

    def __init__(self) -> None:
        super().__init__()
        self._recent = Throttle(seconds=60)

    def filter(self, record: logging.LogRecord) -> bool:
        is_routine = record.levelno < logging.WARNING
        return is_routine or self._recent.take(record.getMessage(), 1, record.created)


class LineFormatter(logging.Formatter):
    """A formatter that gives each record one line, with its time and no control characters."""

    def __init__(self) -> None:
        super().__init__("%(asctime)s %(message)s", "%Y-%m-%dT%H:%M:%S%z")

    def format(self, record: logging.LogRecord) -> str:
        return printable(super().format(record))


class LogWriter(logging.Handler):
    """A handler that writes to standard error from a thread, so that play never waits.

    While the terminal or pipe is stuck, lines queue up to a limit, and any more are lost.
    """

    def __init__(self) -> None:
        super().__init__()
        self.setFormatter(LineFormatter())
        self.addFilter(RepeatFilter())
        self._lines: queue.Queue[str] = queue.Queue(maxsize=_MOST_LINES_WAITING)
        self._lost = 0
        threading.Thread(target=self._write, name="log", daemon=True).start()

    def emit(self, record: logging.LogRecord) -> None:
        gap = f"({self._lost:,} lines were lost: the log was not read)\n" if self._lost else ""
        try:
            self._lines.put_nowait(f"{gap}{self.format(record)}\n")
            self._lost = 0
        except queue.Full:
            self._lost += 1

    def flush(self) -> None:
        deadline = time.monotonic() + _SECONDS_TO_FLUSH
        while self._lines.unfinished_tasks and time.monotonic() < deadline:
            time.sleep(0.01)

    def _write(self) -> None:
        while True:
            line = self._lines.get()
            with suppress(OSError, ValueError):  # There is nowhere left to report the failure.
                print(line, end="", file=sys.stderr, flush=True)
            self._lines.task_done()


class LogFile(logging.Handler):
    """A handler that appends each line to the first of some files that can be written.

    The line then also says why each earlier file could not be written. The file is opened anew for
    each line, so that processes can share it.
    """

    def __init__(self, paths: Callable[[], Iterable[Path]], data: Folder) -> None:
        super().__init__()
        self.setFormatter(LineFormatter())
        self.addFilter(RepeatFilter())
        self._paths = paths
        self._data = data

    def emit(self, record: logging.LogRecord) -> None:
        line = self.format(record)
        for path in self._paths():
            try:
                self._data.make_path(path.parent, 0o700)
                _append(path, line)
                return
            except OSError as error:
                line += printable(f" (Not logged in {path}: {cause_of(error)}.)")


def _append(path: Path, line: str) -> None:
    """Appends a line to a file, after moving a file that has grown too large aside."""
    if path.exists() and path.stat().st_size > _LARGEST_FILE:
        path.replace(f"{path}.old")
    is_new = not path.exists()
    flags = os.O_WRONLY | os.O_APPEND | os.O_CREAT | os.O_NOFOLLOW
    with os.fdopen(os.open(path, flags, 0o600), "a", encoding="utf-8") as file:
        if is_new:
            Folder(path.parent).adopt(file.fileno(), 0o660)
        file.write(f"{line}\n")


def print_errors_at_exit() -> None:
    """Holds the log back until the process exits, as local play has the terminal until then."""
    stderr = logging.StreamHandler(sys.__stderr__)
    stderr.setFormatter(LineFormatter())
    waiting = MemoryHandler(_MOST_LINES_WAITING, logging.CRITICAL, stderr)
    waiting.addFilter(RepeatFilter())
    logging.getLogger().addHandler(waiting)
