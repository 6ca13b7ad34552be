"""One SSH session: a game, the winners list, or one sentence saying why not."""

from collections.abc import Iterable
from contextlib import suppress
from typing import TYPE_CHECKING

import asyncssh
from textual.messages import ExitApp
from textual.strip import Strip

from app.game.tables import Table
from app.game.winners import Order
from app.house.play.bulletin import as_text
from app.terminal.capabilities import TOO_PLAIN, detect, is_too_plain
from app.terminal.cells import Patch
from app.terminal.painter import ENTER, LEAVE, Painter
from app.ui.theme.look import Look
from ssh_server.internals import CRASHED, Channel, HostedApp, log_crash
from ssh_server.typist import Typist, clamped

if TYPE_CHECKING:
    from ssh_server.sign_in import SignIn

GOODBYE = "Thanks for calling."
USAGE = "usage: ssh HOST (to play), or ssh HOST winners [--table timex]"
_COMMANDS = {"winners": Table.NASHVILLE} | {f"winners --table {table}": table for table in Table}
_SECONDS_TO_HANG_UP = 3.0
_MOST_TYPED_AHEAD = 4096


class Call(asyncssh.SSHServerSession[bytes]):
    def __init__(self, sign_in: "SignIn", channel: Channel) -> None:
        self._sign_in, self._channel = sign_in, channel
        self._wire, self._host = sign_in.wire, sign_in.wire.host
        self.size = (80, 24)
        self._app: HostedApp | None = None
        self._typist: Typist | None = None
        self._painter: Painter | None = None
        self._typed_ahead = b""
        self._input_ended = self._ended = False

    def shell_requested(self) -> bool:
        return True

    def exec_requested(self, command: str) -> bool:
        return True

    def session_started(self) -> None:
        self._host.start(self, self._answer())

    def data_received(self, data: bytes, datatype: asyncssh.DataType) -> None:
        if self._typist:
            self._typist.received(data)
        elif len(self._typed_ahead) < _MOST_TYPED_AHEAD:
            self._typed_ahead += data

    def eof_received(self) -> bool:
        self._input_ended = True
        if self._typist:
            self._typist.finished()
        return True

    def terminal_size_changed(self, width: int, height: int, pixwidth: int, pixheight: int) -> None:
        if self._typist:
            self._typist.resized(width, height)

    def connection_lost(self, exc: Exception | None) -> None:
        self._sign_in.calls.discard(self)
        self._stop()

    def send(self, data: bytes) -> None:
        if self._ended or not data:
            return
        with suppress(BrokenPipeError):
            self._channel.write(data)
        # This is the queue behind the SSH window. The wire watches the one behind the socket.
        if self._channel.get_write_buffer_size() > self._host.lobby.board.config.unread_kb * 1024:
            self._wire.drop("Too much output was left unread.")

    def paint(self, strips: Iterable[tuple[int, int, Strip]], charset: str) -> None:
        if self._painter:
            self.send(self._painter.paint_strips(strips, charset))

    def patch(self, patches: list[Patch], look: Look) -> None:
        if self._painter:
            self.send(self._painter.paint_patches(patches, look))

    def resize(self, size: tuple[int, int]) -> None:
        self.size = size
        if self._painter:
            self._painter.forget(*size)

    def end(self, message: str, status: int, *, complaint: bool = False) -> None:
        """Restore the terminal, say a last word and close. This never waits for the app."""
        if self._ended:
            return
        has_terminal = self._channel.get_terminal_type() is not None
        charset = self._app.output_charset() if self._app else "ascii"
        text = f"{message}\n".replace("\n", "\r\n" if has_terminal else "\n").encode(
            charset, "replace"
        )
        with suppress(BrokenPipeError):
            if complaint and not has_terminal:
                self._channel.write_stderr(text)
            else:
                self._channel.write(LEAVE + text if self._painter else text)
            self._channel.exit(status)
        self._stop()

    def log_refusal(self, reason: str) -> None:
        self._wire.log_refusal(reason)

    def say_goodbye(self) -> None:
        self.end(GOODBYE, 0)

    def _stop(self) -> None:
        self._ended, self._painter = True, None
        if self._typist:
            self._typist.stop()
        if self._app:
            self._app.post_message(ExitApp())
            self._wire.set_deadline(_SECONDS_TO_HANG_UP)
        self._app = self._typist = None

    async def _answer(self) -> None:
        try:
            await self._host.lobby.look()
            if (command := self._channel.get_command()) is not None:
                self._run_command(command)
            elif self._ended or self._wire.transport.is_closing():
                return
            elif reason := self._reason_not_to_play():
                self.log_refusal(reason)
                self.end(reason, 1)
            else:
                await self._play()
        except Exception as error:
            log_crash(error)
            self.end(CRASHED, 1)

    def _run_command(self, command: str) -> None:
        if table := _COMMANDS.get(" ".join(command.split())):
            self.end(as_text(self._host.lobby.board, table, Order.BALANCE), 0)
        else:
            self.log_refusal("An unknown remote command.")
            self.end(USAGE, 2, complaint=True)

    def _reason_not_to_play(self) -> str | None:
        term, lobby, caller = (
            self._channel.get_terminal_type(),
            self._host.lobby,
            self._sign_in.caller,
        )
        if term is None:
            return "Blackjack needs a terminal: please call again with ssh -t."
        if is_too_plain(term):
            return TOO_PLAIN
        if self._sign_in.has_had_game:
            return "There is one game to a connection: please open another."
        sysop = lobby.allowlist.admits(caller.identity, caller.address)
        return self._host.gate.admit(self._wire, lobby.board.config, sysop=sysop)

    async def _play(self) -> None:
        self._sign_in.has_had_game = True
        self._wire.set_deadline(None)
        lobby = self._host.lobby
        terminal = detect(self._channel.get_terminal_type() or "", self._channel.variables)
        self.size = clamped(*self._channel.get_terminal_size()[:2], lobby.board.config)
        app = self._app = self._host.make_app(self._sign_in.caller, terminal)
        self._painter, self._typist = Painter(*self.size), Typist(app, self, lobby)
        self.send(ENTER)
        self._typist.received(self._typed_ahead)
        if self._input_ended:
            self._typist.finished()
        reason = await app.run_on(self)
        self._host.departures += 1
        self.end(reason or GOODBYE, app.return_code or 0)
