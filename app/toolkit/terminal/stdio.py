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

_IN, _OUT = 0, 1
_STALLED_SECONDS = 30
_SECONDS_BETWEEN_POLLS = 0.01
_LINE_CLOSED = (errno.EPIPE, errno.EIO, errno.ECONNRESET)


class StdioStream(Stream):
    is_local = True
    session: MeteredSession

    def __init__(self) -> None:
        self._opened = ExitStack()
        self._on_lost: Callable[[], None] = lambda: None
        self._mode = termios.tcgetattr(_IN) if os.isatty(_IN) else None
        self._lost = False
        self._next_poll: asyncio.Handle | None = None
        self.status = 0

    def window_size(self) -> tuple[int, int]:
        try:
            columns, rows = os.get_terminal_size(_OUT)
        except OSError:
            return 0, 0
        return columns, rows

    def attach(self, session: MeteredSession) -> None:
        """Makes the terminal raw and reads it. A signal or a failed write ends the session."""
        loop, self._on_lost = asyncio.get_running_loop(), session.say_goodbye
        self.session = session
        self._opened.callback(self._restore_mode)
        self._make_raw()
        handlers = dict.fromkeys((signal.SIGHUP, signal.SIGTERM, signal.SIGINT), self.hang_up)
        handlers[signal.SIGWINCH] = lambda: session.resized(*self.window_size())
        handlers |= {signal.SIGTSTP: self._suspend, signal.SIGCONT: self._resume}
        for number, handler in handlers.items():
            loop.add_signal_handler(number, handler)
            self._opened.callback(loop.remove_signal_handler, number)
        self.listen()

    def detach(self) -> None:
        asyncio.get_running_loop().remove_reader(_IN)
        if self._next_poll:
            self._next_poll.cancel()

    def listen(self) -> None:
        self.detach()
        if not self._watch_input():
            self._next_poll = asyncio.get_running_loop().call_soon(self._poll)
        self._opened.callback(self.detach)

    def deliver(self, data: bytes) -> None:
        """Passes input to the session. No bytes at all is its end."""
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
        # Only for this moment: whoever started us shares the descriptor, and its mode.
        blocking = os.get_blocking(_OUT)
        os.set_blocking(_OUT, False)
        try:
            while data and not self._lost:
                if not select.select([], [_OUT], [], _STALLED_SECONDS)[1]:
                    raise TimeoutError
                with suppress(BlockingIOError):
                    data = data[os.write(_OUT, data) :]
        except OSError as error:
            if error.errno and error.errno not in _LINE_CLOSED:  # such as a full disk
                log.error("cannot write the game's output: %s", error.strerror)
            self._lost = True
            asyncio.get_running_loop().call_soon(self._on_lost)
        finally:
            os.set_blocking(_OUT, blocking)

    def close(self, status: int) -> None:
        self.status = status
        self._opened.close()

    def _watch_input(self) -> bool:
        """Has the event loop wait for input, and returns whether it can."""
        if stat.S_ISREG(os.fstat(_IN).st_mode):  # macOS would wait for ever at the file's end
            return False
        try:
            asyncio.get_running_loop().add_reader(_IN, self._read)
        except OSError as error:
            # Linux refuses /dev/null with the first. macOS refuses it and /dev/tty with the second.
            if error.errno not in (errno.EPERM, errno.EINVAL):
                raise
            return False
        return True

    def _poll(self) -> None:
        """Reads input that the event loop cannot wait for. select() takes every kind."""
        self._next_poll = asyncio.get_running_loop().call_later(_SECONDS_BETWEEN_POLLS, self._poll)
        if select.select([_IN], [], [], 0)[0]:
            self._read()

    def _read(self) -> None:
        try:
            data = os.read(_IN, 4096)
        except BlockingIOError:
            return
        except OSError:  # a pty whose other end has closed
            data = b""
        if not data:
            self.detach()
        self.deliver(data)

    def _suspend(self) -> None:
        self.session.pause()
        self._restore_mode()
        signal.raise_signal(signal.SIGSTOP)

    def _resume(self) -> None:
        """The shell has had the terminal, and the window may have changed unannounced."""
        self._make_raw()
        self.session.resized(*self.window_size())
        self.session.resume()

    def _make_raw(self) -> None:
        if self._mode:
            with suppress(termios.error):  # the terminal has gone, as the next read will find
                tty.setraw(_IN, termios.TCSANOW)

    def _restore_mode(self) -> None:
        if self._mode:
            with suppress(termios.error):
                termios.tcsetattr(_IN, termios.TCSANOW, self._mode)
