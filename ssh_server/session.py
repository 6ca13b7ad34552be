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

    def __init__(self, running: RunningHouse, keystroke_clock: Callable[[], float]) -> None:
        self.running = running
        self.tasks: dict[SshSession, asyncio.Task[None]] = {}
        """The task that answers each session, for as long as it runs."""
        self.departures = 0
        """The number of calls that have ended, by which `collect_garbage` judges its work."""
        strain = Strain(lambda: len(self.tasks))
        self.run_call = partial(run_call, running, strained=strain, clock=keystroke_clock)


class SshSession(asyncssh.SSHServerSession[bytes], Stream):
    """One SSH channel. To asyncssh it is a session, and to the game it is the caller's stream."""

    _channel: asyncssh.SSHServerChannel[bytes]

    def __init__(self, sessions: Sessions, connection: MeteredConnection, caller: Caller) -> None:
        self._sessions = sessions
        self._running = sessions.running
        self._connection = connection
        self._caller = caller
        self.front_end: MeteredSession | None = None
        """The front end that takes the caller's input. While there is none, input is kept."""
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
        # The context is fresh, because Textual finds "the" app through a context variable.
        tasks[self] = asyncio.create_task(self._answer(), context=Context())
        tasks[self].add_done_callback(lambda _task: tasks.pop(self))

    def data_received(self, data: bytes, datatype: asyncssh.DataType) -> None:
        if self.front_end:
            self.front_end.received(data)
        elif len(self._typed_ahead) < _MOST_TYPED_AHEAD:
            self._typed_ahead += data

    def eof_received(self) -> bool:
        self._input_ended = True
        if self.front_end:
            self.front_end.input_ended()
        return True  # the channel stays open for output

    def terminal_size_changed(self, width: int, height: int, pixwidth: int, pixheight: int) -> None:
        if self.front_end:
            self.front_end.resized(width, height)

    def connection_lost(self, exc: Exception | None) -> None:
        self._connection.channels.discard(self)
        with logging_errors("the end of a call"):  # asyncssh would swallow an error here
            if self.front_end:
                self.front_end.abandon()
            self._closed()

    def window_size(self) -> tuple[int, int]:
        return self._channel.get_terminal_size()[:2]

    def attach(self, session: MeteredSession) -> None:
        self.front_end = session
        session.received(self._typed_ahead)
        if self._input_ended:
            session.input_ended()

    def detach(self) -> None:
        self.front_end = None
        self._typed_ahead = b""

    def send(self, data: bytes) -> None:
        with suppress(BrokenPipeError):
            self._channel.write(data)
        # Output can pile up in two queues. This one waits for the client's SSH window, and the
        # connection watches the other, which waits for the socket.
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
        """Ends the session with a last message, whether or not a game has begun."""
        if self.front_end:
            self.front_end.end(message, status)
        elif self.is_open:
            with suppress(BrokenPipeError):
                self._print(f"{message}\n", is_error=is_error)
            self.close(status)

    def _print(self, text: str, *, is_error: bool) -> None:
        """Writes text outside a game. Only a client with no pty gets errors on standard error."""
        if self._has_pty:
            self.send(text.replace("\n", "\r\n").encode())
        elif is_error:
            self._channel.write_stderr(text.encode())
        else:
            self.send(text.encode())

    def _closed(self) -> None:
        config = self._running.config
        is_left_pending = self._connection.gate.end(self, config)
        if is_left_pending:  # the client may keep the connection for another call, but not for long
            self._connection.set_deadline(config.login_seconds)
        self.is_open = False
        self.front_end = None

    async def _answer(self) -> None:
        """Runs the remote command or the game. The command `plain` is the game in plain lines."""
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
        terminal = detect(term, variables)
        plain = plain or is_too_plain(term)
        await self._sessions.run_call(self._caller, self, terminal, plain=plain)
        self._sessions.departures += 1

    @property
    def _is_connected(self) -> bool:
        return self.is_open and not self._connection.transport.is_closing()

    @property
    def _has_pty(self) -> bool:
        return self._channel.get_terminal_type() is not None

    def _place(self) -> AbstractAsyncContextManager[None]:
        """Returns a context that holds the caller's place in the house, if they need a place."""
        if not self._has_pty:
            raise NoPlace("Blackjack needs a terminal: please call again with ssh -t.")
        if self._caller.way_in.is_listed:
            return self._running.place_for(self._caller)
        return nullcontext()
