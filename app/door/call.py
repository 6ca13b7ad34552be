"""One call from a board, from its first byte to its last."""

import asyncio
import logging
from contextlib import nullcontext
from dataclasses import replace
from pathlib import Path

from app.door.bulletins import posting
from app.door.dropfile import DropFile
from app.door.stream import BoardStream
from app.house.accounts.profile import prefers_plain_lines
from app.house.house import House
from app.house.identity.caller import Caller
from app.house.running import RunningHouse
from app.logs import LogFile
from app.terminal.capabilities import Terminal
from app.terminal.internals import ignore_server_environment
from app.terminal.session import TerminalSession
from app.terminal.stdio import window_size
from app.ui.app import BlackjackApp


def answer(
    house: House, drop: DropFile, caller: Caller, charset: str, bulletins: Path | None
) -> int:
    """Returns the exit status. The environment is the board's, and says nothing of the caller."""
    ignore_server_environment()
    logging.getLogger().addHandler(LogFile(house.folder, "door.log"))  # stderr may reach the caller
    logging.captureWarnings(True)
    live = RunningHouse(house)
    stream = BoardStream(live, drop.minutes)
    terminal = Terminal("16", "cp437-letters" if charset == "cp437" else charset)
    asyncio.run(_play(live, caller, terminal, stream, bulletins, ansi=drop.ansi))
    return stream.status


async def _play(
    live: RunningHouse,
    caller: Caller,
    terminal: Terminal,
    stream: BoardStream,
    bulletins: Path | None,
    *,
    ansi: bool,
) -> None:
    async with live, posting(live, bulletins) if bulletins else nullcontext():
        if ansi and not prefers_plain_lines(live.house, caller):
            await _show_screens(BlackjackApp(live, caller, terminal), stream)
        else:
            from app.plain.call import play_on_stdio

            await play_on_stdio(live, caller, terminal, stream)


async def _show_screens(app: BlackjackApp, stream: BoardStream) -> None:
    def send_suits() -> None:
        app.terminal = replace(app.terminal, charset="cp437")
        app.later(lambda: None)

    session = TerminalSession(app, stream, *window_size())
    stream.open(session)
    if app.terminal.encoding == "cp437":
        stream.test_suits(if_drawn=send_suits)
    await app.run_in(session)
