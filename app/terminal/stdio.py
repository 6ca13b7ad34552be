"""This process's standard input and output as a stream."""

import asyncio
import os
import select
import signal
import termios
import tty
from collections.abc import Callable
from contextlib import ExitStack, suppress

from app.terminal.stream import MeteredSession, Stream

_IN, _OUT = 0, 1
_STALLED_SECONDS = 30


class StdioStream(Stream):
    is_local = True
    session: MeteredSession

    def __init__(self) -> None:
        self._opened = ExitStack()
        self._on_lost: Callable[[], None] = lambda: None
        self._mode = termios.tcgetattr(_IN) if os.isatty(_IN) else None
        self._lost = False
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

    def listen(self) -> None:
        loop = asyncio.get_running_loop()
        try:
            loop.add_reader(_IN, self._read)
        except PermissionError:  # a file or /dev/null, on which there is nothing to wait for
            loop.call_soon(self._read)
            loop.call_soon(self.deliver, b"")
        self._opened.callback(loop.remove_reader, _IN)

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
        except OSError:
            self._lost = True
            asyncio.get_running_loop().call_soon(self._on_lost)
        finally:
            os.set_blocking(_OUT, blocking)

    def close(self, status: int) -> None:
        self.status = status
        self._opened.close()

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
