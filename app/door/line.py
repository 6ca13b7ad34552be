"""The board's line to its caller, before and after the call itself.

A board gives a door either standard input and output, or the caller's own telnet socket. On the
socket, the byte 255 begins a telnet command, and is doubled where it is meant as data.
"""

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
"""A terminal's answer when it is asked where its cursor is. The group is "row;column"."""
_IN = 0
_STANDARD_DESCRIPTORS = (0, 1, 2)
_READ_SIZE = 4096
_LONGEST_COMMAND = 1024
_TELNET_COMMAND = re.compile(
    rb"""
    \xff(?:
        (?P<data>\xff)                          # the byte 255 as data
        | [\x00-\xf9]                           # a command on its own
        | [\xfb-\xfe].                          # WILL, WON'T, DO or DON'T, and an option
        | \xfa(?:[^\xff]|\xff[^\xf0])*+\xff\xf0 # an option's details, up to their end mark
    )
    | (?P<unfinished>\xff.*)                    # a command whose end has yet to arrive
    """,
    re.VERBOSE | re.DOTALL,
)


class Line:
    """The connection to the caller. It is on the standard descriptors, even if it is a socket."""

    def __init__(self) -> None:
        self.is_dead = False
        self.is_telnet = False
        self._unfinished = b""
        """The start of a telnet command that the last read cut short."""

    def use_socket(self, descriptor: int) -> None:
        """Puts the board's socket on the standard descriptors, if the socket is open.

        Some boards name a socket and still use standard input and output. So a socket that is not
        open is refused only if standard input leads nowhere either.
        """
        with suppress(OSError, OverflowError):
            self.is_telnet = stat.S_ISSOCK(os.fstat(descriptor).st_mode)
        if self.is_telnet:
            for standard in _STANDARD_DESCRIPTORS:
                os.dup2(descriptor, standard)
        elif descriptor != _IN and os.path.samestat(os.fstat(_IN), Path(os.devnull).stat()):
            raise Refusal(f"The drop file names socket {descriptor}, which is not open.")

    def escaped(self, data: bytes) -> bytes:
        """Returns output as it must be sent, so that telnet takes none of it for a command."""
        return data.replace(b"\xff", b"\xff\xff") if self.is_telnet else data

    def unescaped(self, data: bytes) -> bytes:
        """Drops telnet's commands. None needs an answer, as the board has settled the options."""
        if not self.is_telnet:
            return data

        def data_in(command: re.Match[bytes]) -> bytes:
            unfinished = command["unfinished"]
            if unfinished and len(unfinished) < _LONGEST_COMMAND:
                self._unfinished = unfinished
            return command["data"] or b""

        data = self._unfinished + data
        self._unfinished = b""
        return _TELNET_COMMAND.sub(data_in, data)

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
        """Gives the caller a few seconds to read the last words, which a board clears at once."""
        until = time.monotonic() + SECONDS_TO_READ
        with suppress(KeyboardInterrupt), ExitStack() as handlers:
            # These signals end the wait as Ctrl-C does, so the door keeps its exit status.
            for number in (signal.SIGHUP, signal.SIGTERM):
                before = signal.signal(number, signal.default_int_handler)
                handlers.callback(signal.signal, number, before)
            while not self.is_dead:
                seconds_left = until - time.monotonic()
                if seconds_left <= 0 or _has_a_key(self._read(seconds_left)):
                    break

    def _read(self, seconds: float) -> bytes:
        """Returns any input that comes in time. At an error or its end, the line is dead."""
        with suppress(OSError):
            if not select.select([_IN], [], [], seconds)[0]:
                return b""
            if data := os.read(_IN, _READ_SIZE):
                return self.unescaped(data)
        self.is_dead = True
        return b""


def _has_a_key(data: bytes) -> bool:
    """Returns whether input holds more than cursor reports and the NULs that telnet adds."""
    return bool(CURSOR_REPORT.sub(b"", data).strip(b"\0"))
