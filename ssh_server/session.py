"""One SSH session: a game, a remote command, or one sentence saying why not."""

from contextlib import suppress

import asyncssh

from app.errors import logging_errors
from app.house.identity.caller import Caller
from app.house.runtime.limits import NoPlace
from app.toolkit.terminal.capabilities import detect, is_too_plain
from app.toolkit.terminal.stream import MeteredSession
from ssh_server.calls import HostedCall, Sessions
from ssh_server.commands import run_command
from ssh_server.connection import SshConnection
from ssh_server.metered import LEFT_UNREAD


class SshSession(asyncssh.SSHServerSession[bytes], HostedCall):
    """One SSH channel. To asyncssh it is a session, and to the game it is the caller's stream."""

    _channel: asyncssh.SSHServerChannel[bytes]

    def __init__(self, sessions: Sessions, connection: SshConnection, caller: Caller) -> None:
        super().__init__(sessions, connection, caller)
        self._connection = connection
        self._input_ended = False

    def connection_made(self, chan: asyncssh.SSHServerChannel[bytes]) -> None:
        self._channel = chan
        self._connection.channels.add(self)

    def shell_requested(self) -> bool:
        return True

    def exec_requested(self, command: str) -> bool:
        return True

    def session_started(self) -> None:
        self.start()

    def data_received(self, data: bytes, datatype: asyncssh.DataType) -> None:
        self.take_keys(data)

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
            self.abandon()

    def window_size(self) -> tuple[int, int]:
        return self._channel.get_terminal_size()[:2]

    def attach(self, session: MeteredSession) -> None:
        super().attach(session)
        if self._input_ended:
            session.input_ended()

    def send(self, data: bytes) -> None:
        with suppress(BrokenPipeError):
            self._channel.write(data)
        # Output can pile up in two queues. This one waits for the client's SSH window, and the
        # connection watches the other, which waits for the socket.
        if self._channel.get_write_buffer_size() > self._running.config.unread_kb * 1024:
            self._connection.drop(LEFT_UNREAD)

    def close(self, status: int) -> None:
        with suppress(BrokenPipeError):
            self._channel.exit(status)
        self.mark_closed()

    @property
    def round_trip(self) -> float:
        return self._connection.round_trip.seconds

    def measure_round_trip(self) -> None:
        self._connection.measure_round_trip()

    def say_outside_a_game(self, message: str, *, is_error: bool) -> None:
        """Writes a line. Only a client with no pty gets errors on standard error."""
        text = f"{message}\n"
        if self._has_pty:
            self.send(text.replace("\n", "\r\n").encode())
        elif is_error:
            with suppress(BrokenPipeError):
                self._channel.write_stderr(text.encode())
        else:
            self.send(text.encode())

    async def answer(self) -> None:
        """Runs the remote command or the game. The command `plain` is the game in plain lines."""
        command = self._channel.get_command()
        if command is not None and command.strip().lower() != "plain":
            await self._run_command(command)
        elif not self._has_pty:
            raise NoPlace("Blackjack needs a terminal: please call again with ssh -t.")
        else:
            await self._play_on_the_terminal(plain=command is not None)

    async def _run_command(self, command: str) -> None:
        text, status = await run_command(self._running, self._caller, command)
        if status:
            self.log_refusal("A remote command that could not be run.")
        self.end(text, status, is_error=bool(status))

    async def _play_on_the_terminal(self, *, plain: bool) -> None:
        term = self._channel.get_terminal_type() or ""
        variables = {
            name.decode(): value.decode("ascii", "replace")
            for name, value in self._channel.get_environment_bytes().items()
        }
        await self.play(detect(term, variables), plain=plain or is_too_plain(term))

    @property
    def _has_pty(self) -> bool:
        return self._channel.get_terminal_type() is not None
