"""A Textual app that paints on any stream, and does one thing at a time."""

import asyncio
import base64
import math
import time
from collections import deque
from collections.abc import Awaitable, Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from typing import TypeAlias

from rich.style import Style
from textual import events
from textual.actions import ActionParseResult
from textual.app import ScreenStackError
from textual.css.query import NoMatches
from textual.dom import DOMNode, NoScreen
from textual.geometry import Offset
from textual.strip import Strip
from textual.widget import MountError

from app.errors import CRASHED, Refusal, log_error
from app.terminal.capabilities import Terminal
from app.terminal.cells import cells
from app.terminal.clicks import Click, Clicks, Target
from app.terminal.internals import OpenApp
from app.terminal.keyboard import ALT_SECONDS, key_for
from app.terminal.painter import MOUSE_OFF, MOUSE_ON, Appearance, Painter
from app.terminal.stream import Stream
from app.text import plain
from app.throttle import Bucket

Action: TypeAlias = Callable[[], Awaitable[object] | None]

REPEAT_SECONDS = 0.15

_CPU_MS_A_SECOND, _CPU_MS_AT_ONCE = 80, 2500
_WIDGET_KEY_MS = 3
_ERRORS_OF_CLOSING = (NoMatches, NoScreen, ScreenStackError, MountError)
"""What a turn meets when the call ends in the middle of it."""


class TerminalApp(OpenApp):
    """An app that takes turns, and whose result is the line left in the caller's terminal.

    Keys, clicks, timers and news all wait in one queue, and each *turn* ends before the next
    begins. So keys typed while a screen opens, or while a move is saved, arrive in order.
    """

    ALLOW_SELECT = False
    ENABLE_COMMAND_PALETTE = False

    look: Appearance

    def __init__(self, terminal: Terminal, clock: Callable[[], float] = time.monotonic) -> None:
        """`clock` times the keys and frames that the guards compare, in seconds."""
        super().__init__()
        self.clock = clock
        self.animation_level = "none"
        self.terminal = terminal
        self.stream = Stream()
        self.painter = Painter(0, 0)
        self.escape_seconds = ALT_SECONDS
        self.key, self.key_time = "", -math.inf
        """The name of the key that is being answered, and when it arrived."""
        self.key_repeats = False
        """Whether it is the last one again, so soon that it may be held down or have bounced."""
        self.mouse_is_on = self.is_flooded = False
        self._clicks = Clicks()
        self._last_click = Click.COUNTS
        self._turns: deque[Action] = deque()
        self._turn_loop: asyncio.Task[None] | None = None
        self._turn_queued = asyncio.Event()
        self._cpu_budget = Bucket(_CPU_MS_A_SECOND, _CPU_MS_AT_ONCE)
        self._frame_due = self._frames_held = self._latency_due = False

    async def begin(self) -> None:
        """Takes the first turn."""

    async def answer(self, event: events.Event) -> None:
        """Answers a key, a paste or a click."""
        await self.forward(event)

    async def take_turn(self, action: Action) -> None:
        if (waiting := action()) is not None:
            await waiting

    def draw(self) -> None:
        """Puts on the painter whatever Textual's compositor does not."""

    def ink_of(self, style: Style | None) -> str:
        raise NotImplementedError

    def target_at(self, place: Offset) -> Target:
        """Returns what a click on that place would do now."""
        return Target()

    def alert(self, text: str) -> None:
        """Shows words from the host until the next key."""

    def hang_up(self, reason: str | None = None, *, status: int = 1) -> None:
        """Ends the call. Without a reason, the exit status is 0."""
        self._turns.clear()
        self.exit(reason or self.farewell(), 0 if reason is None else status)

    def farewell(self) -> str:
        return "Thanks for calling."

    @property
    def turns_waiting(self) -> int:
        return len(self._turns)

    def later(self, action: Action, *, first: bool = False) -> None:
        if self.return_code is None:
            self._turns.insert(0 if first else len(self._turns), action)
            self._turn_queued.set()

    def request_redraw(self) -> None:
        self.later(lambda: None)  # every turn ends with a frame

    def charge(self, cpu_ms: float) -> None:
        """Counts work against the caller, so that one who asks too much waits, and nobody else."""
        self._cpu_budget.spend(cpu_ms)

    def received(self, event: events.Event) -> None:
        self.later(partial(self.answer_now, event))

    def note_key(self, event: events.Key) -> None:
        arrived = self._arrival_of(event)
        self.key_repeats = event.key == self.key and arrived - self.key_time < REPEAT_SECONDS
        self.key, self.key_time = event.key, arrived

    def _arrival_of(self, event: events.Event) -> float:
        return self.clock() - (time.monotonic() - event.time)

    def _is_an_unmeant_click(self, event: events.Event) -> bool:
        if isinstance(event, events.MouseDown):
            place = event.screen_offset
            arrived = self._arrival_of(event)
            self._last_click = self._clicks.judge(place, self.target_at(place), arrived)
            if self._last_click is Click.TOO_SOON:
                raise Refusal(
                    "That had just changed under the pointer. Click again if you mean it."
                )
        is_a_click = isinstance(event, events.MouseDown | events.MouseUp)
        return is_a_click and self._last_click is not Click.COUNTS

    def _watch_the_pointer(self) -> None:
        if (place := self._clicks.place) is not None:
            target = self.target_at(place)
            if self._clicks.has_changed(target):
                self._clicks.note_change(target, self.clock() + self.stream.round_trip)

    async def forward(self, event: events.Event) -> None:
        """Passes an event on in Textual's way: to the focused widget, and up from there."""
        self.charge(_WIDGET_KEY_MS)
        await super().on_event(event)

    async def run_binding(self, key: str) -> bool:
        """Runs a key's binding at once. Textual's way leads through three message queues."""
        bound = self.active_bindings.get(key)
        return bound is not None and await self.run_action(bound.binding.action, bound.node)

    async def run_action(
        self,
        action: "str | ActionParseResult",
        default_namespace: DOMNode | None = None,
        namespaces: Mapping[str, DOMNode] | None = None,
    ) -> bool:
        """Gives a screen's action a turn, even when its key has bubbled up from a widget."""
        run = partial(super().run_action, action, default_namespace, namespaces)
        if asyncio.current_task() is self._turn_loop or default_namespace is not self.screen:
            return await run()
        self.later(run, first=True)
        return True

    async def settle(self) -> None:
        """Waits for a key to bubble up, and then for the messages that it caused."""
        path: list[DOMNode] = []
        passes = 0
        while passes < 2 and self.is_running:
            before, path = path, (self.focused or self.screen).ancestors_with_self
            passes = passes + 1 if path == before else 1
            for node in path:
                reached = asyncio.Event()
                if node.call_later(reached.set):
                    await reached.wait()

    def set_mouse(self, wanted: bool) -> None:
        if wanted != self.mouse_is_on:
            self.stream.send(MOUSE_ON if wanted else MOUSE_OFF)
        self.mouse_is_on = wanted

    def encode(self, text: str) -> bytes:
        return self.look.spell(text).encode(self.look.terminal.encoding, "replace")

    def bell(self) -> None:
        self.stream.send(b"\a")

    def copy_to_clipboard(self, text: str) -> None:
        self.stream.send(b"\x1b]52;c;" + base64.b64encode(text.encode()) + b"\a")

    def frame_soon(self) -> None:
        if not self._frame_due:
            self._frame_due = True
            asyncio.get_running_loop().call_soon(self._frame_if_due)

    def measure_latency(self) -> None:
        """Measures the round trip behind the next frame, so that the measure waits for it."""
        self._latency_due = True
        self.frame_soon()

    def frame(self) -> None:
        self._frame_due = False
        if self.is_running and self.screen_stack and self.return_code is None:
            self.draw()
            if self._frames_held or not self.painter.is_covered:
                return
            if changes := self.painter.frame(self.look):
                self.stream.send(changes)
                self._watch_the_pointer()
            if self._latency_due:
                self._latency_due = False
                self.stream.measure_round_trip()

    @contextmanager
    def holding_frames(self) -> Iterator[None]:
        """Sends no frame meanwhile, so that a screen that is half built is never seen."""
        before, self._frames_held = self._frames_held, True
        try:
            yield
        finally:
            self._frames_held = before

    def composed(self, strips: Iterator[tuple[int, int, Strip]]) -> None:
        self.fit_painter()
        for x, y, strip in strips:
            parts = [(cells(text), self.ink_of(style)) for text, style, _ in strip]
            inks = "".join([ink * len(text) for text, ink in parts])
            self.painter.put([(x, y, "".join([text for text, _ in parts]), inks)])
        self.frame_soon()

    def fit_painter(self) -> None:
        if self.painter.size != self.size:
            self.painter.resize(*self.size)

    def crashed(self, error: Exception) -> None:
        log_error(error, "a call")
        self.hang_up(CRASHED)

    def get_line_filters(self) -> tuple[()]:
        """Gives no filters: NO_COLOR's would repaint the colours by which we know our inks."""
        return ()

    def action_screenshot(self, filename: str | None = None, path: str | None = None) -> None:
        """Does nothing. Textual would write a file on the host."""

    async def on_event(self, event: events.Event) -> None:
        """Queues the input that Pilot posts."""
        if not isinstance(event, events.InputEvent | events.Paste) or event.is_forwarded:
            await super().on_event(event)
        elif isinstance(event, events.Key) and event.character and event.is_printable:
            self.received(key_for(event.character))
        elif not isinstance(event, events.MouseMove):
            self.received(event)

    def on_mount(self) -> None:
        self._turns.appendleft(self.begin)
        self._turn_loop = asyncio.create_task(self._take_turns())

    async def on_unmount(self) -> None:
        if self._turn_loop:
            self._turn_loop.cancel()

    async def _take_turns(self) -> None:
        try:
            while True:
                while self._turns:
                    await self.take_turn(self._turns.popleft())
                    self.frame()
                    if self._turns:  # even a wait of 0 lets other callers in during a burst
                        await asyncio.sleep(0)
                self._turn_queued.clear()
                await self._turn_queued.wait()
        except Exception as error:
            if self.is_running:
                self.crash(error)
            elif not isinstance(error, _ERRORS_OF_CLOSING):
                log_error(error, "a call that was ending")

    async def answer_now(self, event: events.Event) -> None:
        if wait := self._cpu_budget.spend(0):
            await asyncio.sleep(wait)
        if isinstance(event, events.Key):
            self.note_key(event)
        elif isinstance(event, events.Paste):
            event = events.Paste(plain(event.text.strip("\r\n").replace("\r", "\n")))
        key = event.key if isinstance(event, events.Key) else ""
        if key == "ctrl+c":
            self.hang_up()
        elif key == "ctrl+l":
            self.charge(_WIDGET_KEY_MS)
            self.painter.forget()
        elif not self._is_an_unmeant_click(event):
            await self.answer(event)

    def _frame_if_due(self) -> None:
        try:
            if self._frame_due:
                self.frame()
        except Exception as error:
            self.crash(error)
