"""The one app class. The package's docstring explains turns, inks, the fast path and touch."""

import asyncio
import base64
import inspect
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
from textual.screen import Screen
from textual.widget import MountError

from app.errors import CRASHED, NotInACall, Refusal, log_error
from app.toolkit import internals
from app.toolkit.drawing import (
    CSS_VARIABLES,
    Look,
    bare_look,
    has_room_for_a_pad,
    is_tall_and_narrow,
)
from app.toolkit.frames import Frames
from app.toolkit.input_guard import InputGuard
from app.toolkit.inputs import WIDGET_KEY_MS, pass_to_top_screen, take_input, target_at
from app.toolkit.navigation import Navigation, check_is_ordinary
from app.toolkit.screen_session import ScreenSession, StreamDriver
from app.toolkit.screens.base import ToolkitScreen
from app.toolkit.screens.drawn_screen import DrawnScreen
from app.toolkit.terminal.capabilities import Terminal
from app.toolkit.terminal.keyboard import ALT_SECONDS, key_for
from app.toolkit.terminal.painter import MOUSE_OFF, MOUSE_ON
from app.toolkit.terminal.stream import Stream
from app.toolkit.turns import Action, Turns, settle

_REFUSED_OUTSIDE_A_TURN = (
    "A Refusal can be shown only in a turn. Hand this work to `self.app.later(action)`."
)
_ROWS_A_TURN_OF_THE_WHEEL = 2
_ERRORS_OF_CLOSING = (NoMatches, NoScreen, ScreenStackError, MountError)
"""What a turn meets when the call ends in the middle of it."""


class ToolkitApp(App[str], inherit_bindings=False):
    """A Textual app that runs on any stream, and does one thing at a time.

    Its result is the line that is left in the caller's terminal when the call ends.
    """

    ALLOW_SELECT = False
    ENABLE_COMMAND_PALETTE = False
    CSS = """
    ModalScreen { background: $ink-backdrop 99%; }
    /* Textual tells a box that is ticked from one that is not by colour alone. */
    ToggleButton > .toggle--button { color: $ink-hidden; }
    ToggleButton.-on > .toggle--button { color: $ink-good; }
    """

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
        self.guard = InputGuard(clock, partial(target_at, self))
        self.frames = Frames(self)
        self.navigation = Navigation(self)
        self.notification = ""
        """What `notify` is showing now."""
        self.mouse_is_on = False
        self.by_touch = False
        """The caller plays with a finger, so every target is large and the key bar has buttons."""
        self.is_flooded = False
        """The caller is sending more keys than the limits allow."""
        self._turn_loop: asyncio.Task[None] | None = None
        self._given_stream: Stream | None = None
        self._screen_session: ScreenSession | None = None
        internals.make_quick_to_start(self)
        internals.keep_tasks_lazy(self)
        internals.divert_output(self, self.frames.take_composed)
        internals.divert_errors(self, self._crash_in_a_handler)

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
        self.by_touch = self._is_played_by_touch()
        self.scroll_sensitivity_y = 1 if self.by_touch else _ROWS_A_TURN_OF_THE_WHEEL
        if screen is not None and screen.is_ready:
            screen.present()

    def draw(self) -> None:
        """Puts the top screen on the painter."""
        self.frames.draw_top_screen()

    async def answer(self, event: events.Event) -> None:
        """Answers a key, a paste or a click that has passed the guards."""
        await pass_to_top_screen(self, event)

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

    def _crash_in_a_handler(self, error: Exception) -> None:
        if isinstance(error, Refusal):
            error = NotInACall(_REFUSED_OUTSIDE_A_TURN).with_traceback(error.__traceback__)
        self.crash(error)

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
        self.navigation.entered_screen = self.screen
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
            result = action()
            if inspect.isawaitable(result):
                await result
        except Refusal as refusal:
            await self.show_refusal(refusal)
        if self.return_code is None and not isinstance(self.screen, DrawnScreen):
            await settle(self)
        if self.return_code is not None:
            return
        if self.screen is self.navigation.entered_screen:
            self.present()
            self.frames.send_now()
        else:
            await self._take_turn(self.navigation.enter_top_screen)

    # Keys and clicks.

    @property
    def escape_seconds(self) -> float:
        """Says how long a lone ESC waits for the rest of a sequence."""
        return self.top.ESCAPE_SECONDS if self.screen_stack and self.top else ALT_SECONDS

    def receive(self, event: events.Event) -> None:
        self.later(partial(take_input, self, event))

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
        self.turns.charge(WIDGET_KEY_MS)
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

    def _is_played_by_touch(self) -> bool:
        """Goes by the page's word, or else by the shape of an SSH app's window on a phone."""
        if self.stream.has_touch_screen:
            return has_room_for_a_pad(self.size)
        return self.mouse_is_on and is_tall_and_narrow(self.size)

    def set_mouse(self, wanted: bool) -> None:
        if wanted != self.mouse_is_on:
            self.stream.send(MOUSE_ON if wanted else MOUSE_OFF)
        self.mouse_is_on = wanted

    # Screens.

    @property
    def top(self) -> ToolkitScreen | None:
        """Returns the top screen, or None if that is an ordinary Textual screen."""
        screen = self.screen
        return screen if isinstance(screen, ToolkitScreen) else None

    def push_screen(
        self,
        screen: Screen[Any] | str,
        callback: Callable[..., Any] | None = None,
        wait_for_dismiss: bool = False,
        *,
        mode: str | None = None,
    ) -> Any:
        """Shows an ordinary screen, as Textual does. The callback is given a turn."""
        check_is_ordinary(screen)
        if wait_for_dismiss and self.turns.is_in_a_turn:
            raise NotInACall("A turn cannot wait for a key. Give `push_screen` a callback instead.")

        def give_a_turn(result: object) -> None:
            if callback is not None:
                # As in Textual, a callback may leave out the parameter for the result.
                arguments = [result] if inspect.signature(callback).parameters else []
                self.later(partial(callback, *arguments), first=True)

        if isinstance(self.screen, DrawnScreen):
            self.screen.become_a_backdrop()
        self.request_redraw()
        return super().push_screen(screen, give_a_turn, wait_for_dismiss, mode=mode)  # type: ignore[call-overload]

    def switch_screen(self, screen: Screen[Any] | str) -> AwaitComplete:
        check_is_ordinary(screen)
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
        if self.stream.page:
            self.stream.page.share(text)
        else:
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


def _is_on_an_event_loop() -> bool:
    try:
        asyncio.get_running_loop()
    except RuntimeError:
        return False
    return True
