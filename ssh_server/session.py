"""One SSH session: a game, a remote command, or one sentence saying why not."""

import asyncio
from collections.abc import Callable
from contextlib import AbstractAsyncContextManager, nullcontext, suppress
from contextvars import Context
from functools import partial

import asyncssh

from app.call import run_call
from app.errors import CRASHED, logging_errors
from app.house import RunningHouse
from app.house.identity.caller import Caller
from app.house.runtime.limits import NoPlace
from app.toolkit.terminal.capabilities import detect, is_too_plain
from app.toolkit.terminal.stream import MeteredSession, Stream
from ssh_server.commands import run_command
from ssh_server.connection import MeteredConnection
from ssh_server.load import Strain

_MOST_TYPED_AHEAD = 4096


class Sessions:
    """What all of a host's sessions share."""

    def __init__(self, running: RunningHouse, key_clock: Callable[[], float]) -> None:
        self.running = running
        self.tasks: dict[SshSession, asyncio.Task[None]] = {}
        self.departures = 0
        strain = Strain(lambda: len(self.tasks))
        self.run_call = partial(run_call, running, strained=strain, clock=key_clock)


class SshSession(asyncssh.SSHServerSession[bytes], Stream):
    _channel: asyncssh.SSHServerChannel[bytes]

    def __init__(self, sessions: Sessions, connection: MeteredConnection, caller: Caller) -> None:
        self._sessions, self._running = sessions, sessions.running
        self._connection, self._caller = connection, caller
        self.terminal: MeteredSession | None = None
        self._typed_ahead = b""
        self._input_ended = False

    def connection_made(self, chan: asyncssh.SSHServerChannel[bytes]) -> None:
        self._channel = chan
        self._connection.channels.add(self)

    def shell_requested(self) -> bool:
        return True

    def exec_requested(self, command: str) -> bool:
        return True

    def session_started(self) -> None:
        tasks = self._sessions.tasks
        # A fresh context, because Textual finds "the" app through a context variable.
        tasks[self] = asyncio.create_task(self._answer(), context=Context())
        tasks[self].add_done_callback(lambda _task: tasks.pop(self))

    def data_received(self, data: bytes, datatype: asyncssh.DataType) -> None:
        if self.terminal:
            self.terminal.received(data)
        elif len(self._typed_ahead) < _MOST_TYPED_AHEAD:
            self._typed_ahead += data

    def eof_received(self) -> bool:
        self._input_ended = True
        if self.terminal:
            self.terminal.input_ended()
        return True

    def terminal_size_changed(self, width: int, height: int, pixwidth: int, pixheight: int) -> None:
        if self.terminal:
            self.terminal.resized(width, height)

    def connection_lost(self, exc: Exception | None) -> None:
        self._connection.channels.discard(self)
        with logging_errors("the end of a call"):  # asyncssh would swallow them
            if self.terminal:
                self.terminal.abandon()
            self._closed()

    def window_size(self) -> tuple[int, int]:
        return self._channel.get_terminal_size()[:2]

    def attach(self, session: MeteredSession) -> None:
        self.terminal = session
        session.received(self._typed_ahead)
        if self._input_ended:
            session.input_ended()

    def detach(self) -> None:
        self.terminal, self._typed_ahead = None, b""

    def send(self, data: bytes) -> None:
        with suppress(BrokenPipeError):
            self._channel.write(data)
        # This is the queue behind the SSH window. The connection watches the one behind the socket.
        if self._channel.get_write_buffer_size() > self._running.config.unread_kb * 1024:
            self._connection.drop("Too much output was left unread.")

    def close(self, status: int) -> None:
        with suppress(BrokenPipeError):
            self._channel.exit(status)
        self._closed()

    @property
    def round_trip(self) -> float:
        return self._connection.round_trip

    def measure_round_trip(self) -> None:
        self._connection.measure_round_trip()

    def log_refusal(self, reason: str) -> None:
        self._connection.log_refusal(reason)

    def end(self, message: str, status: int, *, is_error: bool = False) -> None:
        if self.terminal:
            self.terminal.end(message, status)
        elif self.is_open:
            has_terminal = self._channel.get_terminal_type() is not None
            text = f"{message}\n".replace("\n", "\r\n" if has_terminal else "\n").encode()
            write = self._channel.write_stderr if is_error and not has_terminal else self.send
            with suppress(BrokenPipeError):
                write(text)
            self.close(status)

    def _closed(self) -> None:
        config = self._running.config
        if self._connection.gate.end(self, config):  # the client may keep the line to call back on
            self._connection.set_deadline(config.login_seconds)
        self.is_open, self.terminal = False, None

    async def _answer(self) -> None:
        try:
            command = self._channel.get_command()
            if command is not None and command.strip().lower() != "plain":
                await self._run_command(command)
            elif self._is_connected:
                async with self._place():
                    await self._play(plain=command is not None)
        except NoPlace as refusal:
            self.log_refusal(str(refusal))
            self.end(str(refusal), 1)
        except Exception as error:
            self._connection.log_crash(error)
            self.end(CRASHED, 1)

    async def _run_command(self, command: str) -> None:
        text, status = await run_command(self._running, self._caller, command)
        if status:
            self.log_refusal("A remote command that could not be run.")
        self.end(text, status, is_error=bool(status))

    async def _play(self, *, plain: bool) -> None:
        if not self._is_connected:  # the caller left while a place was found
            return
        if reason := self._connection.gate.admit(self, self._connection, self._running.config):
            raise NoPlace(reason)
        self._connection.set_deadline(None)
        term = self._channel.get_terminal_type() or ""
        variables = {
            name.decode(): value.decode("ascii", "replace")
            for name, value in self._channel.get_environment_bytes().items()
        }
        terminal, plain = detect(term, variables), plain or is_too_plain(term)
        await self._sessions.run_call(self._caller, self, terminal, plain=plain)
        self._sessions.departures += 1

    @property
    def _is_connected(self) -> bool:
        return self.is_open and not self._connection.transport.is_closing()

    def _place(self) -> AbstractAsyncContextManager[None]:
        if self._channel.get_terminal_type() is None:
            raise NoPlace("Blackjack needs a terminal: please call again with ssh -t.")
        if self._caller.way_in.is_listed:
            return self._running.place_for(self._caller)
        return nullcontext()
