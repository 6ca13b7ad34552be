"""One call from a board, on the standard input and output that it hands to a door."""

import logging
import re
import time
from contextlib import nullcontext
from pathlib import Path

from app.call import run_call
from app.door.bulletins import keeping_bulletins
from app.door.dropfile import DropFile
from app.house import House, RunningHouse
from app.house.identity.caller import Caller
from app.logs import LogFile
from app.terminal.capabilities import Terminal
from app.terminal.internals import ignore_server_environment
from app.terminal.running import ScreenSession
from app.terminal.stdio import StdioStream
from app.terminal.stream import MeteredSession

# A spade in the corner, and the question of where the cursor now is. Never the club: PuTTY answers
# that byte by typing its own name.
_SUIT_TEST = b"\x1b[H\x06\x1b[6n"
_CURSOR_REPORT = re.compile(rb"\x1b\[[0-9]{1,4};([0-9]{1,4})R")
_LONGEST_REPORT = 12


async def answer(
    house: House, drop: DropFile, caller: Caller, charset: str, bulletins: Path | None
) -> int:
    """Plays the board's caller, and returns the exit status."""
    ignore_server_environment()  # it is the board's, and says nothing of the caller
    logging.getLogger().addHandler(LogFile(house.folder, "door.log"))  # stderr may reach the caller
    logging.captureWarnings(True)
    running, stream = RunningHouse(house), BoardStream(drop.minutes)
    terminal = Terminal("16", "cp437-letters" if charset == "cp437" else charset)
    async with running, keeping_bulletins(running, bulletins) if bulletins else nullcontext():
        await run_call(running, caller, stream, terminal, plain=not drop.ansi)
    return stream.status


class BoardStream(StdioStream):
    """A board's line. It keeps the board's time limit, and tests whether CP437's suits show."""

    is_local = False

    def __init__(self, minutes: int | None) -> None:
        super().__init__()
        self.deadline = None if minutes is None else time.monotonic() + 60 * minutes
        self._under_test: ScreenSession | None = None
        self._recent_input = b""

    def attach(self, session: MeteredSession) -> None:
        super().attach(session)
        if isinstance(session, ScreenSession) and session.encoding == "cp437":
            self._under_test = session
            self.send(_SUIT_TEST)  # nothing waits for the answer, which may never come

    def inspect_input(self, data: bytes) -> None:
        if session := self._under_test:
            self._recent_input = self._recent_input[-_LONGEST_REPORT:] + data
            if report := _CURSOR_REPORT.search(self._recent_input):
                self._under_test = None
                if int(report[1]) == 2:  # the spade took a column
                    session.use_charset("cp437")
