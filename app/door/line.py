"""The board's line to its caller, before and after the call itself."""

import os
import re
import select
import signal
import stat
import termios
import time
import tty
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from app.errors import Refusal

SECONDS_TO_READ = 3
CURSOR_REPORT = re.compile(rb"\x1b\[([0-9]{1,4};[0-9]{1,4})R")
_IN, _STANDARD = 0, (0, 1, 2)
_LONGEST_COMMAND = 1024
_TELNET = re.compile(
    rb"""\xff(?: (?P<data>\xff) | [\x00-\xf9] | [\xfb-\xfe].
               | \xfa(?:[^\xff]|\xff[^\xf0])*+\xff\xf0 )
       | (?P<unfinished>\xff.*)""",
    re.VERBOSE | re.DOTALL,
)


class Line:
    """It is on the standard descriptors, to which a board's socket is moved."""

    def __init__(self) -> None:
        self.is_dead = self.is_telnet = False
        self._unfinished = b""

    def use_socket(self, descriptor: int) -> None:
        """Moves to the socket if it is open: some boards name one, and still use standard I/O."""
        with suppress(OSError, OverflowError):
            self.is_telnet = stat.S_ISSOCK(os.fstat(descriptor).st_mode)
        if self.is_telnet:
            for standard in _STANDARD:
                os.dup2(descriptor, standard)
        elif descriptor != _IN and os.path.samestat(os.fstat(_IN), Path(os.devnull).stat()):
            raise Refusal(f"The drop file names socket {descriptor}, which is not open.")

    def escaped(self, data: bytes) -> bytes:
        return data.replace(b"\xff", b"\xff\xff") if self.is_telnet else data

    def unescaped(self, data: bytes) -> bytes:
        """Drops telnet's commands. None needs an answer, as the board has settled the options."""

        def kept(command: re.Match[bytes]) -> bytes:
            if len(unfinished := command["unfinished"] or b"") < _LONGEST_COMMAND:
                self._unfinished = unfinished
            return command["data"] or b""

        data, self._unfinished = self._unfinished + data, b""
        return _TELNET.sub(kept, data) if self.is_telnet else data

    @contextmanager
    def without_echo(self) -> Iterator[None]:
        """Lets single keys and the terminal's reports through, unseen."""
        with suppress(termios.error), ExitStack() as changed:  # the board may close the pty
            if os.isatty(_IN):
                changed.callback(termios.tcsetattr, _IN, termios.TCSANOW, termios.tcgetattr(_IN))
                tty.setcbreak(_IN, termios.TCSANOW)
            yield

    def drop_typed_ahead(self) -> None:
        self._read(0)

    def wait_for_key(self) -> None:
        """Gives the caller time for the last words, since a board clears them at once."""
        until = time.monotonic() + SECONDS_TO_READ
        with suppress(KeyboardInterrupt), ExitStack() as handlers:
            for number in (signal.SIGHUP, signal.SIGTERM):
                before = signal.signal(number, signal.default_int_handler)
                handlers.callback(signal.signal, number, before)
            while not self.is_dead and (left := until - time.monotonic()) > 0:
                if CURSOR_REPORT.sub(b"", self._read(left)).strip(b"\0"):
                    break

    def _read(self, seconds: float) -> bytes:
        with suppress(OSError):
            if not select.select([_IN], [], [], seconds)[0]:
                return b""
            if data := os.read(_IN, 4096):
                return self.unescaped(data)
        self.is_dead = True
        return b""
