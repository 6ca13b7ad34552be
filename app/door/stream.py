"""A board's line as a stream: its time limit, its size, and what its terminal answers.

A board says little about its caller's terminal, so the door asks the terminal where its cursor is.
The answer, called a report, serves twice. After a test character, it shows whether the terminal
drew that character in one column. After a silence, it shows that the caller is still there.
"""

import asyncio
import shutil
import time
from collections.abc import Callable

from app.door.dropfile import DropFile
from app.door.line import CURSOR_REPORT, Line
from app.toolkit.screen_session import ScreenSession
from app.toolkit.terminal.stdio import StdioStream
from app.toolkit.terminal.stream import MeteredSession

QUERY_SECONDS = 12
_MOST_UNANSWERED = 2
_LONGEST_REPORT = 12
_QUERY = b"\x1b[6n"
_CLEAR = b"\x1b[2J\x1b[H"
# Each test writes one character on a row of its own, and passes if that took one column.
# The test of CP437 writes a spade and never a club, which PuTTY answers by typing its own name.
_TESTS = {"cp437": b"\x1b[1;1H\x06" + _QUERY, "utf-8": "\x1b[2;1Hé".encode() + _QUERY}
_PASSES = {b"1;2": "cp437", b"2;2": "utf-8"}
"""The character set that is proved by a report of the cursor at each "row;column"."""


class BoardStream(StdioStream):
    """The stream of a door's call, which tests the terminal and notices when the line is dead."""

    is_local = False

    def __init__(self, line: Line, drop: DropFile, on_refusal: Callable[[str], None]) -> None:
        super().__init__()
        self.deadline = None if drop.seconds is None else time.monotonic() + drop.seconds
        self._line = line
        self._stated_size = drop.size
        self._on_refusal = on_refusal
        self._session = asyncio.Future[MeteredSession]()
        """The front end's session, which is pending while the game loads."""
        self._unanswered_tests = 0
        self._silences = 0
        """How many of `watch`'s waits have begun since the last input."""
        self._answers_queries = False
        """Whether the terminal has ever sent a report. If not, its silence means nothing."""
        self._recent_input = b""
        """The end of the input so far, which may be the start of a report."""

    def window_size(self) -> tuple[int, int]:
        """Returns the drop file's size, or else the pty's, or else COLUMNS and LINES.

        The drop file's size counts only as the call begins, since the window may change later.
        """
        if not self._session.done() and 0 not in self._stated_size:
            return self._stated_size
        pty_size = super().window_size()
        if 0 not in pty_size:
            return pty_size
        columns, rows = shutil.get_terminal_size((0, 0))
        return columns, rows

    def test_terminal(self, charset: str | None) -> None:
        """Sends the test of the given character set, or every test if none is given.

        The terminal answers while the game loads. Nothing waits for the answers, which may never
        come. If there is no test to send, a bare query finds out whether the terminal answers.
        """
        tests = [test for name, test in _TESTS.items() if charset in (None, name)]
        self._unanswered_tests = len(tests)
        queries = b"".join(tests) if tests else _QUERY
        self._ask(queries + _CLEAR)

    async def watch(self) -> None:
        """Hangs up when the terminal stops answering, as a board may not say that it has gone."""
        await self._session
        while self._silences <= _MOST_UNANSWERED:
            if self._silences:
                self._ask(_QUERY)
            if self._answers_queries:
                self._silences += 1
            await asyncio.sleep(QUERY_SECONDS)
        self.hang_up()

    async def end(self, message: str) -> None:
        """Ends the call with a message, as soon as the game has loaded."""
        session = await self._session
        session.end(message, 0)

    def attach(self, session: MeteredSession) -> None:
        super().attach(session)
        if self._session.done():  # the call goes on in plain lines
            self._session = asyncio.Future()
        self._session.set_result(session)

    def hang_up(self) -> None:
        self._line.is_dead = True
        super().hang_up()

    def log_refusal(self, reason: str) -> None:
        self._on_refusal(reason)

    def send(self, data: bytes) -> None:
        super().send(self._line.escaped(data))

    def filter_input(self, data: bytes) -> bytes:
        """Drops telnet's commands from the input, and takes note of the reports in it."""
        data = self._line.unescaped(data)
        self._silences = 0
        # Splitting gives other input and the reports' places by turns, and ends with other input.
        *pieces, rest = CURSOR_REPORT.split(self._recent_input + data)
        self._recent_input = rest[-_LONGEST_REPORT:]
        for place in pieces[1::2]:
            self._take_report(place)
        # A board that translates the output may still pass on a UTF-8 caller's typing as it is.
        is_utf8 = not data.isascii() and data.decode(errors="ignore").encode() == data
        self.input_encoding = "utf-8" if is_utf8 else None
        return data

    def _ask(self, queries: bytes) -> None:
        self.report_due_by = time.monotonic() + QUERY_SECONDS
        self.send(queries)

    def _take_report(self, place: bytes) -> None:
        """Notes that the terminal answers, and changes the character set if a test has passed."""
        self._answers_queries = True
        session = self._session.result()
        if self._unanswered_tests and isinstance(session, ScreenSession):
            self._unanswered_tests -= 1
            if place in _PASSES:
                session.use_charset(_PASSES[place])
        if not self._unanswered_tests:
            self.report_due_by = 0.0
