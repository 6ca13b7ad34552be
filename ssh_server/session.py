"""One SSH session: a game, a remote command, or one sentence saying why not."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from contextvars import Context
from dataclasses import dataclass, field

import asyncssh

from app.errors import CRASHED, logging_errors
from app.house.accounts.profile import prefers_plain_lines
from app.house.identity.caller import Caller
from app.house.running import RunningHouse
from app.house.runtime.tasks import in_thread
from app.plain.call import PlainCall
from app.terminal.capabilities import Terminal, detect, is_too_plain
from app.terminal.lines import LineSession
from app.terminal.metered import MeteredSession
from app.terminal.running import RunnableApp
from app.terminal.session import TerminalSession
from app.terminal.stream import Limits, Stream
from app.ui.limits import limits_of
from ssh_server.commands import run_command
from ssh_server.connection import MeteredConnection

_MOST_TYPED_AHEAD = 4096


@dataclass
class Sessions:
    """What all of a host's sessions share."""

    live: RunningHouse
    make_app: Callable[[Caller, Terminal], RunnableApp]
    running: dict["SshSession", asyncio.Task[None]] = field(default_factory=dict)
    departures: int = 0


class SshSession(asyncssh.SSHServerSession[bytes], Stream):
    _channel: asyncssh.SSHServerChannel[bytes]

    def __init__(self, sessions: Sessions, connection: MeteredConnection, caller: Caller) -> None:
        self._sessions, self._live = sessions, sessions.live
        self._connection, self._caller = connection, caller
        self.is_open = True
        self.terminal: MeteredSession | None = None
        self._typed_ahead = b""
        self._input_ended = False

    def connection_made(self, chan: asyncssh.SSHServerChannel[bytes]) -> None:
        self._channel = chan

    def shell_requested(self) -> bool:
        return True

    def exec_requested(self, command: str) -> bool:
        return True

    def session_started(self) -> None:
        running = self._sessions.running
        # A fresh context, because Textual finds "the" app through a context variable.
        running[self] = asyncio.create_task(self._answer(), context=Context())
        running[self].add_done_callback(lambda _task: running.pop(self))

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
        with logging_errors("the end of a call"):  # asyncssh would swallow them
            if self.terminal:
                self.terminal.abandon()
            self._closed()

    def send(self, data: bytes) -> None:
        with suppress(BrokenPipeError):
            self._channel.write(data)
        # This is the queue behind the SSH window. The connection watches the one behind the socket.
        if self._channel.get_write_buffer_size() > self._live.config.unread_kb * 1024:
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

    def limits(self) -> Limits:
        return limits_of(self._live.config)

    def log_refusal(self, reason: str) -> None:
        self._connection.log_refusal(reason)

    def end(self, message: str, status: int, *, complaint: bool = False) -> None:
        if self.terminal:
            self.terminal.end(message, status)
        elif self.is_open:
            has_terminal = self._channel.get_terminal_type() is not None
            text = f"{message}\n".replace("\n", "\r\n" if has_terminal else "\n").encode()
            write = self._channel.write_stderr if complaint and not has_terminal else self.send
            with suppress(BrokenPipeError):
                write(text)
            self.close(status)

    def _closed(self) -> None:
        config = self._live.config
        if self._connection.gate.end(self, config):  # the client may keep the line to call back on
            self._connection.set_deadline(config.login_seconds)
        self.is_open, self.terminal = False, None

    async def _answer(self) -> None:
        try:
            command = self._channel.get_command()
            if command is not None and command.strip().lower() != "plain":
                await self._run_command(command)
                return
            in_lines = command is not None or await self._needs_plain_lines()
            if not self.is_open or self._connection.transport.is_closing():
                return
            if reason := self._reason_not_to_play():
                self.log_refusal(reason)
                self.end(reason, 1)
            else:
                await self._play(in_lines=in_lines)
        except Exception as error:
            self._connection.log_crash(error)
            self.end(CRASHED, 1)

    async def _run_command(self, command: str) -> None:
        text, status = await run_command(self._live, self._caller, command)
        if status:
            self.log_refusal("A remote command that could not be run.")
        self.end(text, status, complaint=bool(status))

    async def _needs_plain_lines(self) -> bool:
        if is_too_plain(self._channel.get_terminal_type() or ""):
            return True
        return await in_thread(prefers_plain_lines, self._live.house, self._caller)

    def _reason_not_to_play(self) -> str | None:
        term, live, gate = self._channel.get_terminal_type(), self._live, self._connection.gate
        if term is None:
            return "Blackjack needs a terminal: please call again with ssh -t."
        sysop = live.allowlist.admits(self._caller.identity, self._caller.address)
        return gate.admit(self, self._connection, live.config, sysop=sysop)

    async def _play(self, *, in_lines: bool) -> None:
        self._connection.set_deadline(None)
        variables = {
            name.decode(): value.decode("ascii", "replace")
            for name, value in self._channel.get_environment_bytes().items()
        }
        terminal = detect(self._channel.get_terminal_type() or "", variables)
        size = self._channel.get_terminal_size()[:2]
        if in_lines:
            self._attach(lines := LineSession(self, terminal, *size))
            await PlainCall(self._live, self._caller, lines).run()
        else:
            app = self._sessions.make_app(self._caller, terminal)
            self._attach(screens := TerminalSession(app, self, *size))
            await app.run_in(screens)
        self._sessions.departures += 1

    def _attach(self, session: MeteredSession) -> None:
        self.terminal = session
        session.received(self._typed_ahead)
        if self._input_ended:
            session.input_ended()
