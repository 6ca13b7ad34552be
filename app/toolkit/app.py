"""The one app class. The package's docstring explains turns, inks and the fast path."""

import asyncio
import base64
import sys
import time
import traceback
from collections.abc import Callable, Mapping
from functools import partial
from typing import Any, ClassVar, NoReturn, Self, cast

from textual import events
from textual.actions import ActionParseResult
from textual.app import App, ScreenStackError
from textual.await_complete import AwaitComplete
from textual.css.query import NoMatches
from textual.dom import DOMNode, NoScreen
from textual.driver import Driver
from textual.geometry import Offset
from textual.screen import Screen
from textual.widget import MountError

from app.errors import CRASHED, Refusal, log_error
from app.text import printable
from app.toolkit import internals
from app.toolkit.drawing import CSS_VARIABLES, Look, bare_look
from app.toolkit.errors import NotInACall
from app.toolkit.frames import Frames
from app.toolkit.input_guard import InputGuard
from app.toolkit.screen_session import ScreenSession, StreamDriver
from app.toolkit.screens.base import ToolkitScreen
from app.toolkit.screens.drawn_screen import DrawnScreen
from app.toolkit.terminal.capabilities import Terminal
from app.toolkit.terminal.clicks import Target
from app.toolkit.terminal.keyboard import ALT_SECONDS, clicked_key, key_for
from app.toolkit.terminal.painter import MOUSE_OFF, MOUSE_ON
from app.toolkit.terminal.stream import Stream
from app.toolkit.turns import Action, Turns

_WIDGET_KEY_MS = 3
"""About what a key costs the host when it takes Textual's way."""
_ERRORS_OF_CLOSING = (NoMatches, NoScreen, ScreenStackError, MountError)
"""What a turn meets when the call ends in the middle of it."""


class ToolkitApp(App[str], inherit_bindings=False):
    """A Textual app that runs on any stream, and does one thing at a time.

    Its result is the line that is left in the caller's terminal when the call ends.
    """

    ALLOW_SELECT = False
    ENABLE_COMMAND_PALETTE = False
    CSS = "ModalScreen { background: $ink-backdrop 99%; }"

    _css_variables: ClassVar[dict[str, str]] = {}

    def __init__(self, terminal: Terminal, clock: Callable[[], float] = time.monotonic) -> None:
        """`clock` times the keys and frames that the guards compare, in seconds."""
        super().__init__()
        self.animation_level = "none"
        self.clock = clock
        self.terminal = terminal
        self.look: Look = bare_look(terminal)
        self.stream = Stream()
        self.turns = Turns()
        self.guard = InputGuard(clock, self._target_at)
        self.frames = Frames(self)
        self.notification = ""
        """What `notify` is showing now."""
        self.mouse_is_on = False
        self.is_flooded = False
        """The caller is sending more keys than the limits allow."""
        self._turn_loop: asyncio.Task[None] | None = None
        self._given_stream: Stream | None = None
        self._screen_session: ScreenSession | None = None
        self._entered_screen: Screen[Any] | None = None
        internals.make_quick_to_start(self)
        internals.keep_tasks_lazy(self)
        internals.divert_output(self, self.frames.take_composed)
        internals.divert_errors(self, self.crash)

    # A subclass may override these.

    async def begin(self) -> None:
        """Takes the first turn."""

    def choose_look(self) -> Look:
        """Returns how the next frame is to look. This is asked at the end of every turn."""
        return self.look

    def wants_mouse(self) -> bool:
        return self.stream.is_local

    def farewell(self) -> str:
        return "Thanks for calling."

    async def show_refusal(self, refusal: Refusal) -> None:
        if self.top is None:
            self.notify(str(refusal))
        elif not self.top.is_ready:
            self.hang_up(str(refusal))
        else:
            try:
                await self.top.refused(refusal)
            except Refusal as second:  # on the way out of a screen, the one below may refuse too
                self.notify(str(second))

    def present(self) -> None:
        """Brings the look, the mouse and the top screen's widgets up to date, after a turn."""
        screen = self.top
        self.look = self.choose_look()
        self.set_mouse(self.wants_mouse() and (screen is None or screen.WANTS_MOUSE))
        if screen is not None and screen.is_ready:
            screen.present()

    def draw(self) -> None:
        """Puts the top screen on the painter."""
        self.frames.draw_top_screen()

    async def answer(self, event: events.Event) -> None:
        """Answers a key, a paste or a click that has passed the guards."""
        if self.guard.is_leftover_typing(event):
            return
        screen = self.top
        if not isinstance(event, events.MouseUp):
            self.notification = ""
            if screen is not None:
                screen.say("")
        if screen is None:
            await self.forward(event)
        elif not self._press_clicked_keys(event):
            await screen.answer(event)

    # Starting and ending a call.

    async def run_on(self, stream: Stream) -> None:
        self._given_stream = stream
        if not stream.is_local:
            internals.leave_output_uncaptured(self)
        await self.run_async()

    def hang_up(self, reason: str | None = None, *, status: int = 1) -> None:
        """Ends the call. Without a reason, the exit status is 0."""
        self.turns.clear()
        self.exit(reason or self.farewell(), 0 if reason is None else status)

    def end_and_keep_the_stream(self) -> None:
        """Ends the app without a word, so that something else can take over the call."""
        if self._screen_session:
            self.stream.detach()
            self._screen_session.sign_off("")
            self._screen_session.abandon()
        self.hang_up()

    def crash(self, error: Exception) -> None:
        """Logs the error, and ends the call with an apology."""
        log_error(error, "a call")
        self.hang_up(CRASHED)
        if self._screen_session:
            self._screen_session.end(CRASHED, 1)
        if self._given_stream and self._given_stream.is_local:
            traceback.print_exception(error, file=sys.__stderr__)
        internals.stop_after(self, error)

    def get_driver_class(self) -> type[Driver]:
        """Returns a method in place of a class. Textual only calls it, so that will do."""
        return cast(type[Driver], self._make_driver)

    def _make_driver(self, app: Self, **_options: Any) -> Driver:
        if self._given_stream is None:
            raise NotInACall("This app needs a stream. Start it with `await app.run_on(stream)`.")
        self._screen_session = ScreenSession(self, self._given_stream)
        self._given_stream.attach(self._screen_session)
        self._screen_session.begin()
        return StreamDriver(self, self._screen_session)

    def on_mount(self) -> None:
        self._entered_screen = self.screen
        self.turns.add(self.begin, first=True)
        self._turn_loop = asyncio.create_task(self._take_turns())

    async def on_unmount(self) -> None:
        if self._turn_loop:
            self._turn_loop.cancel()

    # Turns.

    def later(self, action: Action, *, first: bool = False) -> None:
        """Gives the action a turn: after those that are waiting, or before them if `first`."""
        if self.return_code is None:
            self.turns.add(action, first=first)

    def request_redraw(self) -> None:
        self.later(lambda: None)  # every turn ends with a frame

    def on_resize(self) -> None:
        self.request_redraw()

    async def _take_turns(self) -> None:
        try:
            await self.turns.run(self._take_turn)
        except Exception as error:
            if self.is_running:
                self.crash(error)
            elif not isinstance(error, _ERRORS_OF_CLOSING):
                log_error(error, "a call that was ending")

    async def _take_turn(self, action: Action) -> None:
        try:
            if (unfinished := action()) is not None:
                await unfinished
        except Refusal as refusal:
            await self.show_refusal(refusal)
        if self.return_code is None and not isinstance(self.screen, DrawnScreen):
            await self.settle()
        if self.return_code is None and self.screen is not self._entered_screen:
            await self._take_turn(self._enter_top_screen)
        elif self.return_code is None:
            self.present()
            self.frames.send_now()

    async def settle(self) -> None:
        """Waits for a key to bubble up, and then for the messages that it caused."""
        path: list[DOMNode] = []
        quiet_passes = 0
        while quiet_passes < 2 and self.is_running:
            last_path = path
            path = (self.focused or self.screen).ancestors_with_self
            quiet_passes = quiet_passes + 1 if path == last_path else 1
            for node in path:
                reached = asyncio.Event()
                if node.call_later(reached.set):
                    await reached.wait()

    # Keys and clicks.

    @property
    def escape_seconds(self) -> float:
        """Says how long a lone ESC waits for the rest of a sequence."""
        return self.top.ESCAPE_SECONDS if self.screen_stack and self.top else ALT_SECONDS

    def receive(self, event: events.Event) -> None:
        self.later(partial(self._check_and_answer, event))

    async def on_event(self, event: events.Event) -> None:
        """Queues the input that Textual's Pilot posts, as a caller's own input is queued."""
        if not isinstance(event, events.InputEvent | events.Paste) or event.is_forwarded:
            await super().on_event(event)
        elif isinstance(event, events.Key) and event.character and event.is_printable:
            self.receive(key_for(event.character))
        elif not isinstance(event, events.MouseMove):
            self.receive(event)

    def ignore_keys_until_a_pause(self) -> None:
        """Protects a caller who is typing while the screen changes under them."""
        self.guard.ignore_typing()
        self.notify("The screen changed while you were typing. Keys work again after a pause.")

    async def forward(self, event: events.Event) -> None:
        """Passes an event on in Textual's way: to the focused widget, and up from there."""
        self.turns.charge(_WIDGET_KEY_MS)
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
        if self.turns.is_in_a_turn or default_namespace is not self.screen:
            return await run()
        self.later(run, first=True)
        return True

    def set_mouse(self, wanted: bool) -> None:
        if wanted != self.mouse_is_on:
            self.stream.send(MOUSE_ON if wanted else MOUSE_OFF)
        self.mouse_is_on = wanted

    async def _check_and_answer(self, event: events.Event) -> None:
        await self.turns.wait_for_budget()
        key = ""
        if isinstance(event, events.Key):
            self.guard.note_key(event)
            key = event.key
        elif isinstance(event, events.Paste):
            event = events.Paste(printable(event.text.strip("\r\n").replace("\r", "\n")))
        if key == "ctrl+c":
            self.hang_up()
        elif key == "ctrl+l":
            self.turns.charge(_WIDGET_KEY_MS)
            self.frames.painter.forget()
        elif not self.guard.is_an_unmeant_click(event):
            await self.answer(event)

    def _target_at(self, place: Offset) -> Target:
        return self.top.target_at(place) if self.top else Target()

    def _press_clicked_keys(self, event: events.Event) -> bool:
        """Presses the keys that a click stands for. Returns whether it stood for any."""
        if not isinstance(event, events.MouseDown):
            return False
        names = self._target_at(event.screen_offset).keys.split()
        for name in reversed(names):
            key = clicked_key(name)
            key.time = event.time  # the guards ask when the click came
            self.later(partial(self._check_and_answer, key), first=True)
        return bool(names)

    # Screens.

    @property
    def top(self) -> ToolkitScreen | None:
        """Returns the top screen, or None if that is an ordinary Textual screen."""
        screen = self.screen
        return screen if isinstance(screen, ToolkitScreen) else None

    async def open_screen(self, screen: ToolkitScreen, *, replacing: int = 0) -> None:
        """Loads a screen and puts it on top, in place of the top `replacing` screens.

        If loading is refused, the screens stay as they were.
        """
        self.turns.charge(screen.OPENING_MS)
        await screen.prepare()
        with self.frames.held():
            for _ in range(replacing):
                await super().pop_screen()
            await super().push_screen(screen)
            self._entered_screen = screen
            await screen.entered()

    async def close_screens(self, count: int, notice: str = "", *, bad: bool = False) -> None:
        """Closes the top screens, and shows the notice on the one below. With none, hangs up."""
        if count >= len(self.screen_stack):
            self.hang_up()
            return
        with self.frames.held():
            for _ in range(count):
                await super().pop_screen()
            if self.top:
                self.top.say(notice, bad=bad)
            await self._enter_top_screen()

    async def _enter_top_screen(self) -> None:
        self._entered_screen = self.screen
        if screen := self.top:
            try:
                await screen.reload()
            finally:
                await screen.entered()

    def push_screen(
        self,
        screen: Screen[Any] | str,
        callback: Callable[[Any], Any] | None = None,
        wait_for_dismiss: bool = False,
        *,
        mode: str | None = None,
    ) -> Any:
        """Shows an ordinary screen, as Textual does. The callback is given a turn."""
        _check_needs_no_loading(screen)
        if wait_for_dismiss and self.turns.is_in_a_turn:
            raise NotInACall("A turn cannot wait for a key. Give `push_screen` a callback instead.")

        def give_a_turn(result: object) -> None:
            if callback is not None:
                self.later(partial(callback, result), first=True)

        if isinstance(self.screen, DrawnScreen):
            self.screen.become_a_backdrop()
        self.request_redraw()
        return super().push_screen(screen, give_a_turn, wait_for_dismiss, mode=mode)  # type: ignore[call-overload]

    def switch_screen(self, screen: Screen[Any] | str) -> AwaitComplete:
        _check_needs_no_loading(screen)
        self.request_redraw()
        return super().switch_screen(screen)

    def pop_screen(self) -> AwaitComplete:
        self.request_redraw()
        return super().pop_screen()

    # Textual's own services, as a call provides them.

    def notify(
        self, message: str, *, title: str = "", timeout: float | None = None, **_style: object
    ) -> None:
        """Shows the message in the bottom bar, until the next key or the timeout.

        The message is never read as markup, so users' text stays text.
        """
        text = f"{title}: {message}" if title else message
        if not _is_on_an_event_loop():  # Textual lets a thread notify
            self.call_later(self.notify, text, timeout=timeout)
            return
        self.later(partial(setattr, self, "notification", text))
        if timeout is not None:
            self.set_timer(timeout, partial(self._expire_notification, text))

    def clear_notifications(self) -> None:
        self.notify("")

    def _expire_notification(self, text: str) -> None:
        if self.notification == text:
            self.clear_notifications()

    def bell(self) -> None:
        self.stream.send(b"\a")

    def copy_to_clipboard(self, text: str) -> None:
        self.stream.send(b"\x1b]52;c;" + base64.b64encode(text.encode()) + b"\a")

    def get_css_variables(self) -> dict[str, str]:
        """Works the variables out once, since they are the same for every caller."""
        if not self._css_variables:
            self._css_variables.update(super().get_css_variables() | CSS_VARIABLES)
        return self._css_variables

    def get_line_filters(self) -> tuple[()]:
        """Gives no filters. The one for NO_COLOR would repaint the colours that stand for inks."""
        return ()

    def open_url(self, url: str, *, new_tab: bool = True) -> NoReturn:
        raise NotInACall("A browser would open on the host. Show the address as text instead.")

    def _refuse_to_write_a_file(self, *_args: object, **_options: object) -> NoReturn:
        raise NotInACall("The file would land on the host. Use `copy_to_clipboard` instead.")

    save_screenshot = deliver_screenshot = deliver_text = deliver_binary = _refuse_to_write_a_file


def _check_needs_no_loading(screen: Screen[Any] | str) -> None:
    if isinstance(screen, ToolkitScreen):
        name = type(screen).__name__
        raise NotInACall(f"{name} must load first. Use `await app.open_screen(screen)` instead.")


def _is_on_an_event_loop() -> bool:
    try:
        asyncio.get_running_loop()
    except RuntimeError:
        return False
    return True
