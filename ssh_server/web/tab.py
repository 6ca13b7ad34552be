"""One browser's tab, as a caller's stream."""

import asyncio
import secrets
from contextlib import suppress

from app.errors import Refusal
from app.house.identity.caller import Caller
from app.house.runtime.bus import hang_up_topic
from app.house.runtime.limits import NoPlace
from app.house.runtime.tasks import in_thread
from app.toolkit.terminal.capabilities import Terminal
from app.toolkit.terminal.page import Typed
from app.toolkit.terminal.painter import ENTER
from app.toolkit.terminal.stream import CTRL_C
from ssh_server.calls import UPGRADED, HostedCall, Sessions
from ssh_server.web.connection import WebConnection
from ssh_server.web.line import Line
from ssh_server.web.messages import Greeting, Message, Resize, TypedText
from ssh_server.web.page import TabPage

_LINGER_SECONDS = 2.0
_TRIES_FOR_THE_OLD_PLACE = 4
_SECONDS_BETWEEN_TRIES = 0.4
_IN_A_BROWSERS_WORDS = {
    "Thanks for calling": "Thanks for playing",
    "call again": "try again",
    "calls from": "visits from",
    "your call": "your visit",
    "this call": "this visit",
}
"""The house speaks of calls, as a bulletin board did. Nobody thinks of opening a link as a call."""


class Tab(HostedCall):
    """A call from the page. It lasts as long as one WebSocket."""

    page: TabPage

    def __init__(
        self,
        sessions: Sessions,
        connection: WebConnection,
        caller: Caller,
        line: Line,
        greeting: Greeting,
    ) -> None:
        super().__init__(sessions, connection, caller)
        self.page = TabPage(line, greeting)
        self._line = line
        self._size = (greeting.columns, greeting.rows)
        self._replaces = greeting.replaces
        self._id = secrets.token_hex(12)
        """Only this tab is told the id, so only this tab can replace the call."""

    async def serve(self) -> None:
        """Runs the call, and returns when its socket has closed."""
        tasks = self._running.tasks
        writing = tasks.spawn(self._line.write_until_closed())
        probing = tasks.spawn(self._line.keep_alive())
        stop_listening = self._running.bus.subscribe(
            _replacement_topic(self._id), lambda _text: self._metered.drop()
        )
        self.start()
        try:
            async for message in self._line.messages():
                self._take(message)
        except Refusal as refusal:
            self.log_refusal(str(refusal))
            self.end(str(refusal), 1)
        finally:
            stop_listening()
            probing.cancel()
            self.abandon()
            self._line.close()
            await asyncio.wait([writing])

    async def answer(self) -> None:
        if reason := self._metered.gate.begin_call(self._metered, self._running.config):
            raise NoPlace(reason)
        self._line.send("call", self._id)
        if self._replaces:
            # After a change of network, the old call would hold its place for minutes.
            await in_thread(self._running.house.feed.publish, _replacement_topic(self._replaces))
            for _ in range(_TRIES_FOR_THE_OLD_PLACE):
                with suppress(NoPlace):  # The old call may be in another process, and slow to end.
                    return await self.play(Terminal())
                await asyncio.sleep(_SECONDS_BETWEEN_TRIES)
        return await self.play(Terminal())

    def window_size(self) -> tuple[int, int]:
        return self._size

    def send(self, data: bytes) -> None:
        self._line.send_bytes(data)

    @property
    def round_trip(self) -> float:
        return self._line.round_trip.seconds

    def measure_round_trip(self) -> None:
        self._line.measure_round_trip()

    def say_outside_a_game(self, message: str, *, is_error: bool) -> None:
        self.page.keep_last_words(message)

    def close(self, status: int) -> None:
        """Tells the page why the call has ended. If it is told nothing, the page connects again."""
        if self.page.last_words != UPGRADED:
            self._line.send("ended", _in_a_browsers_words(self.page.last_words))
        self._line.close()
        self.mark_closed()
        self._metered.set_deadline(_LINGER_SECONDS)

    def _take(self, message: bytes | Message) -> None:
        if isinstance(message, bytes):
            self.take_keys(message.replace(CTRL_C, b""))  # In a browser, Ctrl+C means copy.
        elif isinstance(message, Resize):
            self._size = (message.columns, message.rows)
            if self.front_end:
                self.send(ENTER)  # To change the size of its text, the page starts a new emulator.
                self.front_end.resized(*self._size)
        elif isinstance(message, TypedText) and self.front_end:
            self.front_end.typed(Typed(message.name, message.text, is_done=message.is_done))


def _replacement_topic(call_id: str) -> str:
    return hang_up_topic(f"tab-{call_id}")


def _in_a_browsers_words(words: str) -> str:
    for ours, theirs in _IN_A_BROWSERS_WORDS.items():
        words = words.replace(ours, theirs)
    return words
