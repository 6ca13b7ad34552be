"""This process's standard input and output as a stream."""

import asyncio
import errno
import os
import select
import signal
import stat
import termios
import tty
from collections.abc import Callable
from contextlib import ExitStack, suppress

from app.errors import log
from app.toolkit.terminal.stream import MeteredSession, Stream

_IN = 0
_OUT = 1
_STALLED_SECONDS = 30
"""A caller who takes no output for this long is taken to have gone."""
_SECONDS_BETWEEN_POLLS = 0.01
_LINE_CLOSED = (errno.EPIPE, errno.EIO, errno.ECONNRESET)
"""The errors that mean only that the caller has gone, and so are not logged."""


class StdioStream(Stream):
    """The stream to a caller who has this process to themselves, on a terminal or a pipe."""

    is_local = True
    session: MeteredSession

    def __init__(self) -> None:
        self._opened = ExitStack()
        """All that `close` must undo."""
        self._on_lost: Callable[[], None] = lambda: None
        self._mode = termios.tcgetattr(_IN) if os.isatty(_IN) else None
        """The terminal's settings as they were found, or None if the input is no terminal."""
        self._lost = False
        self._next_poll: asyncio.Handle | None = None
        self.status = 0
        """The exit status with which the stream was closed."""

    def window_size(self) -> tuple[int, int]:
        try:
            columns, rows = os.get_terminal_size(_OUT)
        except OSError:
            return 0, 0
        return columns, rows

    def attach(self, session: MeteredSession) -> None:
        """Makes the terminal raw and reads it. A signal or a failed write ends the session."""
        self._on_lost = session.say_goodbye
        self.session = session
        self._opened.callback(self._restore_mode)
        self._make_raw()
        handlers: dict[signal.Signals, Callable[[], None]] = {
            signal.SIGHUP: self.hang_up,
            signal.SIGTERM: self.hang_up,
            signal.SIGINT: self.hang_up,
            signal.SIGWINCH: lambda: session.resized(*self.window_size()),
            signal.SIGTSTP: self._suspend,
            signal.SIGCONT: self._resume,
        }
        loop = asyncio.get_running_loop()
        for number, handler in handlers.items():
            loop.add_signal_handler(number, handler)
            self._opened.callback(loop.remove_signal_handler, number)
        self.listen()

    def detach(self) -> None:
        asyncio.get_running_loop().remove_reader(_IN)
        if self._next_poll:
            self._next_poll.cancel()

    def listen(self) -> None:
        """Starts to read the input, by polling if the event loop cannot wait for it."""
        self.detach()
        if not self._watch_input():
            self._next_poll = asyncio.get_running_loop().call_soon(self._poll)
        self._opened.callback(self.detach)

    def deliver(self, data: bytes) -> None:
        """Passes input to the session. Empty data means that the input has ended."""
        if data:
            self.session.received(self.filter_input(data))
        else:
            self.session.input_ended()

    def filter_input(self, data: bytes) -> bytes:
        """Lets a subclass see and change input on its way to the session."""
        return data

    def hang_up(self) -> None:
        """Ends the session, as the caller has gone."""
        self._on_lost()

    def send(self, data: bytes) -> None:
        # The output is non-blocking only during this call, since whoever started this process
        # shares the descriptor, and so its mode.
        blocking = os.get_blocking(_OUT)
        os.set_blocking(_OUT, False)
        try:
            while data and not self._lost:
                _, writable, _ = select.select([], [_OUT], [], _STALLED_SECONDS)
                if not writable:
                    raise TimeoutError
                with suppress(BlockingIOError):
                    data = data[os.write(_OUT, data) :]
        except OSError as error:
            if error.errno and error.errno not in _LINE_CLOSED:  # The disk may be full, say.
                log.error("cannot write the game's output: %s", error.strerror)
            self._lost = True
            asyncio.get_running_loop().call_soon(self._on_lost)
        finally:
            os.set_blocking(_OUT, blocking)

    def close(self, status: int) -> None:
        self.status = status
        self._opened.close()

    def _watch_input(self) -> bool:
        """Asks the event loop to wait for input, and returns whether the loop can do that."""
        if stat.S_ISREG(os.fstat(_IN).st_mode):  # macOS would wait for ever at the file's end.
            return False
        try:
            asyncio.get_running_loop().add_reader(_IN, self._read)
        except OSError as error:
            # Linux refuses /dev/null with EPERM. macOS refuses /dev/null and /dev/tty with EINVAL.
            if error.errno not in (errno.EPERM, errno.EINVAL):
                raise
            return False
        return True

    def _poll(self) -> None:
        """Reads input that the event loop cannot wait for. select() takes every kind of file."""
        self._next_poll = asyncio.get_running_loop().call_later(_SECONDS_BETWEEN_POLLS, self._poll)
        readable, _, _ = select.select([_IN], [], [], 0)
        if readable:
            self._read()

    def _read(self) -> None:
        try:
            data = os.read(_IN, 4096)
        except BlockingIOError:
            return
        except OSError:  # The other end of the pty has closed.
            data = b""
        if not data:
            self.detach()
        self.deliver(data)

    def _suspend(self) -> None:
        """Gives the terminal back to the shell, and stops the process."""
        self.session.pause()
        self._restore_mode()
        signal.raise_signal(signal.SIGSTOP)

    def _resume(self) -> None:
        """Takes the terminal back from the shell. The window may have been resized meanwhile."""
        self._make_raw()
        self.session.resized(*self.window_size())
        self.session.resume()

    def _make_raw(self) -> None:
        if self._mode:
            with suppress(termios.error):  # The terminal has gone, as the next read will find.
                tty.setraw(_IN, termios.TCSANOW)

    def _restore_mode(self) -> None:
        if self._mode:
            with suppress(termios.error):
                termios.tcsetattr(_IN, termios.TCSANOW, self._mode)
