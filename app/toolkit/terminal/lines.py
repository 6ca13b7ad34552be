"""A conversation on a stream: lines out and answers in, with no escape codes."""

import asyncio
import time
from collections import deque
from collections.abc import Awaitable, Callable
from contextlib import suppress

from rich.cells import cell_len
from textual import events

from app.errors import CRASHED, log_error
from app.text import JOINERS, printable, wrapped
from app.toolkit.terminal.capabilities import Terminal
from app.toolkit.terminal.keyboard import PAUSE_SECONDS, READING_SECONDS, typed_by
from app.toolkit.terminal.line_editor import LineEditor
from app.toolkit.terminal.stream import MeteredSession, Stream

LONGEST_ANSWER = 200
_NARROWEST = 20
"""Lines are never wrapped to fewer columns than this."""
_RUB_OUT = "\b \b"


class HungUp(Exception):
    """The sign that no more answers will come, since the caller has left or the call has ended."""


class LineSession(MeteredSession):
    """A call that is held in plain lines, as questions and answers.

    The terminal is raw, so the echo is done here. A key is echoed only when a question reads it,
    which keeps a password that was typed ahead off the screen.
    """

    def __init__(
        self,
        stream: Stream,
        terminal: Terminal,
        width: int,
        height: int,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        """Starts a session. `clock` times the questions and their answers, in seconds."""
        super().__init__(stream, width, height, bbs=False)
        self._clock = clock
        self.was_hasty = False
        """Whether the last answer was begun before its question could have been read."""
        self.minutes_left = stream.minutes_left
        self.parting_words: Callable[[], str] = lambda: ""
        self.on_key: Callable[[], None] = lambda: None
        self.terminal = terminal
        self._ignored_until = 0.0
        self._typed_ahead: deque[tuple[events.Event, float]] = deque()
        """Each key or paste that no question has read yet, and when it arrived."""
        self._arrived = 0.0
        """When the key or paste that was read last had arrived."""
        self._wake_up = asyncio.Event()
        self._input_ended = False
        self._interruption: Exception | None = None
        self.unfinished = ""
        """What had been typed when the last question was interrupted."""
        self._open_line = ""
        """The question that waits, and what has been echoed after it."""

    @property
    def encoding(self) -> str:
        return self.terminal.encoding

    @property
    def backlog(self) -> int:
        return len(self._typed_ahead)

    async def converse(self, conversation: Callable[[], Awaitable[None]]) -> None:
        """Runs the conversation, and ends the call however the conversation ends."""
        self.begin()
        try:
            with suppress(HungUp):
                await conversation()
            self.say_goodbye()
        except Exception as error:
            log_error(error, "a call")
            self.end(CRASHED, 1)

    def say(self, *lines: str) -> None:
        """Prints the lines. A question that waits is asked again below them."""
        rows = [row for line in lines for row in self._wrapped(line)]
        if rows:
            line_break = "\r\n" if self._open_line else ""
            self._send(line_break + "\r\n".join([*rows, self._open_line]))

    async def ask(self, question: str, *, secret: bool = False, typed: str = "") -> str:
        """Asks a question, and returns the answer.

        A `secret` answer is not echoed. `typed` is the answer's beginning, from a question that was
        interrupted.
        """
        await asyncio.sleep(0)  # This lets other callers in during a burst.
        *rows, last = self._wrapped(question)
        self.say(*rows)
        editor = LineEditor(LONGEST_ANSWER)
        editor.set_text(typed)
        self.unfinished = ""
        self._open_line = f"{last} {typed}"
        self._send(self._open_line)
        try:
            await self._read_answer(editor, echo_after=None if secret else last)
        except Exception:
            self.unfinished = "" if secret else editor.text
            raise
        finally:
            self._close_line()
        if secret:
            return "".join(character for character in editor.text if character not in JOINERS)
        return editor.text.strip()

    async def _read_answer(self, editor: LineEditor, echo_after: str | None) -> None:
        """Reads keys until Enter, and echoes them after the question `echo_after`, if given."""
        readable_at = self._clock() + self._stream.round_trip + READING_SECONDS
        while True:
            event = await self._next_event()
            if isinstance(event, events.Key) and event.key == "enter":
                return
            before = editor.text
            _edit_at_the_end(editor, event)
            if not before:
                self.was_hasty = self._arrived < readable_at
            if echo_after is not None:
                self._echo(before, editor.text)
                self._open_line = f"{echo_after} {editor.text}"

    def _echo(self, before: str, after: str) -> None:
        """Shows an edit at the end of the answer: rubs out what went, and prints what was added."""
        removed = before[len(after) :]
        added = after[len(before) :]
        self._send(_RUB_OUT * cell_len(removed) + added)

    def bell(self) -> None:
        self._send("\a")

    def interrupt(self, error: Exception | None) -> None:
        """Makes the waiting question, or else the next, raise the error. None cancels that."""
        self._interruption = error
        self._close_line()
        self._wake_up.set()

    def ignore_keys_until_a_pause(self) -> None:
        """Drops keys until the caller stops typing, for when a question goes away under them."""
        self._ignored_until = self._loop.time() + PAUSE_SECONDS

    def take(self, event: events.Event) -> None:
        if self._loop.time() < self._ignored_until:
            self.ignore_keys_until_a_pause()
            return
        self.on_key()
        self._typed_ahead.append((event, self._clock()))
        self._wake_up.set()

    def notify(self, text: str) -> None:
        self.say(text)

    def farewell(self) -> str:
        return self.parting_words()

    def sign_off(self, message: str) -> None:
        self._close_line()
        self.say(*message.splitlines())

    def pause(self) -> None:
        self._send("\r\n")

    def resume(self) -> None:
        self._send(self._open_line)

    def abandon(self) -> None:
        super().abandon()
        self._wake_up.set()

    def input_ended(self) -> None:
        super().input_ended()
        self._input_ended = True
        self._wake_up.set()

    async def _next_event(self) -> events.Event:
        """Waits for the next key or paste. Raises an interruption, or `HungUp`, in its place."""
        while not self._ended:
            if error := self._interruption:
                self._interruption = None
                self._typed_ahead.clear()  # Those keys were meant for something else.
                raise error
            if self._typed_ahead:
                event, self._arrived = self._typed_ahead.popleft()
                return event
            if self._input_ended:
                break
            self._wake_up.clear()
            await self._wake_up.wait()
        raise HungUp

    def _wrapped(self, line: str) -> list[str]:
        width = max(_NARROWEST, self.size[0] - 1)
        return wrapped(printable(line), width)

    def _close_line(self) -> None:
        if self._open_line:
            self._open_line = ""
            self._send("\r\n")

    def _send(self, text: str) -> None:
        if text and not self._ended:
            self._stream.send(text.encode(self.encoding, "replace"))


def _edit_at_the_end(editor: LineEditor, event: events.Event) -> None:
    """Applies a key or a paste. The caret stays at the end, as moving it takes escape codes."""
    if isinstance(event, events.Paste):
        editor.insert(printable(event.text.strip("\r\n")))
        return
    assert isinstance(event, events.Key)
    if event.key == "ctrl+c":
        raise HungUp
    if event.key in ("backspace", "delete"):
        editor.backspace()
    elif event.key == "ctrl+u":
        editor.clear()
    else:
        editor.insert(typed_by(event))
