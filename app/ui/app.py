"""The Textual app: one caller's arrival, look and place in the house."""

import asyncio
import time
from collections.abc import Callable
from contextlib import AsyncExitStack
from dataclasses import replace
from functools import partial

from rich.style import Style
from textual import events
from textual.geometry import Offset
from textual.screen import Screen

from app.errors import Refusal
from app.house import THEMES, AccountGone, Caller, RunningHouse, Session
from app.terminal.app import Action
from app.terminal.capabilities import Terminal
from app.terminal.clicks import Target
from app.terminal.keyboard import PAUSE_SECONDS, clicked_key
from app.ui.drawing import CSS_VARIABLES, Ink, Look, ink_of, look_for, too_small
from app.ui.screens.base import GameApp, GameScreen, Theme
from app.ui.screens.menu import MenuScreen
from app.ui.screens.stock import HelpScreen, WidgetScreen
from app.ui.screens.welcome import WelcomeScreen
from app.ui.widgets.prompt_row import CHIP_KEY
from app.ui.widgets.sheet import too_small_note
from app.wording.outcomes import farewell

_FLOODED_KEY_SECONDS = 0.5
_ARROWS = ("up", "down", "left", "right")


class BlackjackApp(GameApp):
    TITLE = "Blackjack"

    def __init__(
        self,
        running: RunningHouse,
        caller: Caller,
        terminal: Terminal,
        strained: Callable[[bool], bool] = lambda _animating: False,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        super().__init__(terminal, clock)
        self.session, self.strained = Session(running, caller), strained
        self.look = self._look_under(None)
        self._leaving = AsyncExitStack()
        self._typed_until: float | None = None

    @property
    def top(self) -> GameScreen:
        assert isinstance(self.screen, GameScreen)
        return self.screen

    def get_theme_variable_defaults(self) -> dict[str, str]:
        return CSS_VARIABLES

    def get_default_screen(self) -> Screen[None]:
        return MenuScreen()

    async def begin(self) -> None:
        session, menu = self.session, self.top
        assert isinstance(menu, MenuScreen)
        attending = session.attending(self.hang_up, self.alert, self.request_redraw)
        await self._leaving.enter_async_context(attending)
        menu.start_listening()
        if not session.caller.way_in.can_play:
            await menu.action_open("configure")
        elif await session.call(session.sign_in.on_arrival):
            await menu.reload()
        else:
            await menu.open(WelcomeScreen())

    async def on_unmount(self) -> None:
        await self._leaving.aclose()

    async def take_turn(self, action: Action) -> None:
        """Do something, show a refusal where it belongs, and bring the widgets up to date."""
        try:
            await super().take_turn(action)
        except Refusal as refusal:
            await self._refused(refusal)
        if self.return_code is None and isinstance(self.screen, WidgetScreen):
            await self.settle()
        if self.return_code is None:
            self._present()

    async def answer(self, event: events.Event) -> None:
        if self.is_flooded and self.strained(True):  # the keys ahead of a flood give way
            await asyncio.sleep(_FLOODED_KEY_SECONDS)
        if too_small(self.size):  # then no key may play, and Esc keeps the game
            pressed = event.key if isinstance(event, events.Key) else ""
            if pressed == "escape":
                if self.session.unsaved_play():  # there is no room here to ask the guest
                    self.make_way_for("plain lines")
                else:
                    self.hang_up()
            elif pressed == "p" and self.session.caller.way_in.can_play:
                self.make_way_for("plain lines")
            return
        if self._typed_until is not None and isinstance(event, events.Key | events.Paste):
            is_pause, self._typed_until = (
                self.clock() - self._typed_until > PAUSE_SECONDS,
                self.clock(),
            )
            if not is_pause:
                return
            self._typed_until = None
        if not isinstance(event, events.MouseUp):
            self.alert_text = ""
            self.top.say("")
        if isinstance(event, events.MouseDown) and (
            keys := self.target_at(event.screen_offset).keys
        ):
            for key in map(clicked_key, reversed(keys.split())):
                key.time = event.time  # the guards ask when the click came
                self.later(partial(self.answer_now, key), first=True)
        else:
            await self.top.answer(event)

    def target_at(self, place: Offset) -> Target:
        target = self.top.target_at(place)
        return target._replace(
            is_a_move=target.keys in self.top.MOVE_KEYS,
            adds_up=target.keys in _ARROWS or target.keys.startswith(CHIP_KEY),
        )

    def ignore_keys_until_a_pause(self) -> None:
        self._typed_until = self.clock()
        self.alert("The screen changed while you were typing. Keys work again after a pause.")

    async def action_help(self) -> None:
        await self.top.open(HelpScreen(self.top))

    def on_resize(self) -> None:
        self.request_redraw()

    def alert(self, text: str) -> None:
        self.later(partial(setattr, self, "alert_text", text))

    def farewell(self) -> str:
        return farewell(self.session, has_emoji=self.look.terminal.is_modern)

    def ink_of(self, style: Style | None) -> str:
        return ink_of(style)

    def draw(self) -> None:
        self.fit_painter()
        self.painter.caret = None
        if too_small(self.size):
            self.painter.cover(Ink.TEXT)
            self.painter.put(too_small_note(self.size, offer=self.session.caller.way_in.can_play))
        else:
            self.top.paint(self.painter, self.look)

    async def _refused(self, refusal: Refusal) -> None:
        if isinstance(refusal, AccountGone) or not self.top.is_ready:
            self.hang_up(str(refusal))
        else:
            try:
                await self.top.refused(refusal)
            except Refusal as second:  # on the way out of a screen, the one below may refuse too
                self.alert(str(second))

    def _look_under(self, screens_theme: Theme | None) -> Look:
        options, config, terminal = self.session.me.options, self.session.config, self.terminal
        own = (options.theme, ()) if options.theme in THEMES else (config.theme, config.colours)
        theme, edited = screens_theme or own
        if (
            not self.session.caller.way_in.has_terminal
        ):  # what the account says of a terminal is not for here
            options = replace(options, colours="auto", charset="auto")
        if options.colours != "auto":
            terminal = replace(terminal, colours=options.colours)
        if options.charset not in ("auto", terminal.charset):
            # A board's terminal that draws CP437's suits would have shown it.
            unproven = options.charset == "cp437" and self.session.caller.way_in.probes_terminal
            terminal = replace(terminal, charset="cp437-letters" if unproven else options.charset)
        return look_for(terminal, theme, edited, options.four_colours)

    def _present(self) -> None:
        screen = self.top
        stack = [each for each in reversed(self.screen_stack) if isinstance(each, GameScreen)]
        self.look = self._look_under(next((each.theme for each in stack if each.theme), None))
        self.escape_seconds = screen.ESCAPE_SECONDS
        has_mouse = self.wants_mouse or self.session.caller.way_in.has_pointer
        self.set_mouse(screen.WANTS_MOUSE and (has_mouse or self.session.me.options.mouse))
        self.session.report_whereabouts(next((each.where for each in stack if each.where), "menus"))
        if screen.is_ready:
            screen.present()
