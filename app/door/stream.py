"""A board's line as a stream: its time limit, its size, and what its terminal answers."""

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
_QUERY, _CLEAR = b"\x1b[6n", b"\x1b[2J\x1b[H"
# Each writes one character on a row of its own, and passes if that took one column.
# The suit is never the club: PuTTY answers that byte by typing its own name.
_TESTS = {"cp437": b"\x1b[1;1H\x06" + _QUERY, "utf-8": "\x1b[2;1Hé".encode() + _QUERY}
_PASSES = {b"1;2": "cp437", b"2;2": "utf-8"}


class BoardStream(StdioStream):
    is_local = False

    def __init__(self, line: Line, drop: DropFile, on_refusal: Callable[[str], None]) -> None:
        super().__init__()
        self.deadline = None if drop.seconds is None else time.monotonic() + drop.seconds
        self._line, self._stated_size, self._on_refusal = line, drop.size, on_refusal
        self._session = asyncio.Future[MeteredSession]()
        self._tests_open = self._silences = 0
        self._answers_queries = False
        self._recent_input = b""

    def window_size(self) -> tuple[int, int]:
        """The drop file's until the window changes, else the pty's, else COLUMNS and LINES."""
        stated = (0, 0) if self._session.done() else self._stated_size
        columns, rows = next(
            filter(all, (stated, super().window_size())), shutil.get_terminal_size((0, 0))
        )
        return columns, rows

    def test_terminal(self, charset: str | None) -> None:
        """Asks while the game loads. Nothing waits for the answers, which may never come."""
        tests = [test for name, test in _TESTS.items() if charset in (None, name)]
        self._tests_open = len(tests)
        self._ask((b"".join(tests) or _QUERY) + _CLEAR)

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
        (await self._session).end(message, 0)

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
        data, self._silences = self._line.unescaped(data), 0
        *reports, rest = CURSOR_REPORT.split(self._recent_input + data)
        self._recent_input = rest[-_LONGEST_REPORT:]
        for place in reports[1::2]:
            self._take_report(place)
        # A board that translates the output may still pass on a UTF-8 caller's typing as it is.
        is_utf8 = not data.isascii() and data.decode(errors="ignore").encode() == data
        self.input_encoding = "utf-8" if is_utf8 else None
        return data

    def _ask(self, queries: bytes) -> None:
        self.report_due_by = time.monotonic() + QUERY_SECONDS
        self.send(queries)

    def _take_report(self, place: bytes) -> None:
        self._answers_queries, session = True, self._session.result()
        if self._tests_open and isinstance(session, ScreenSession):
            self._tests_open -= 1
            if place in _PASSES:
                session.use_charset(_PASSES[place])
        if not self._tests_open:
            self.report_due_by = 0.0
