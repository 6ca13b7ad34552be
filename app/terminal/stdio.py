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

    def __init__(self) -> None:
        self._opened = ExitStack()
        self._on_lost: Callable[[], None] = lambda: None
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
        if os.isatty(_IN):
            self._opened.callback(_restore, termios.tcgetattr(_IN))
            tty.setraw(_IN, termios.TCSANOW)
        handlers = dict.fromkeys((signal.SIGHUP, signal.SIGTERM, signal.SIGINT), self.hang_up)
        handlers[signal.SIGWINCH] = lambda: session.resized(*self.window_size())
        for number, handler in handlers.items():
            loop.add_signal_handler(number, handler)
            self._opened.callback(loop.remove_signal_handler, number)

        def read() -> None:
            try:
                data = os.read(_IN, 4096)
            except BlockingIOError:
                return
            except OSError:  # a pty whose other end has closed
                data = b""
            if data:
                session.received(self.filter_input(data))
            else:
                loop.remove_reader(_IN)
                session.input_ended()

        try:
            loop.add_reader(_IN, read)
        except PermissionError:  # a file or /dev/null, on which there is nothing to wait for
            loop.call_soon(read)
            loop.call_soon(session.input_ended)
        self._opened.callback(loop.remove_reader, _IN)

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
            asyncio.get_running_loop().call_soon(self.hang_up)
        finally:
            os.set_blocking(_OUT, blocking)

    def close(self, status: int) -> None:
        self.status = status
        self._opened.close()


def _restore(mode: list[int | list[bytes | int]]) -> None:
    with suppress(termios.error):
        termios.tcsetattr(_IN, termios.TCSANOW, mode)
