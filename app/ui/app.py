"""The Textual app: one caller's arrival, look and place in the house."""

import asyncio
import time
from collections.abc import Callable
from contextlib import AsyncExitStack, suppress
from dataclasses import replace
from functools import partial

from rich.style import Style
from textual import events
from textual.screen import Screen

from app.errors import Refusal
from app.house.accounts import sign_in
from app.house.accounts.access import BANNED
from app.house.accounts.visit import AccountGone, Visit
from app.house.identity.caller import Caller
from app.house.running import RunningHouse
from app.house.runtime.topics import Topic, player_topic
from app.house.session import Session
from app.house.settings.colours import THEMES
from app.terminal.app import Action
from app.terminal.capabilities import Terminal
from app.terminal.running import RunnableApp
from app.ui import layout
from app.ui.screens.base import GameScreen, Theme
from app.ui.screens.menu import MenuScreen
from app.ui.screens.reading import HelpScreen
from app.ui.screens.stock import WidgetScreen
from app.ui.theme import css
from app.ui.theme.inks import Ink
from app.ui.theme.look import Look, look_for
from app.ui.widgets.sheet import too_small_note
from app.wording.farewell import parting_words

_FLOODED_KEY_SECONDS = 0.1


class BlackjackApp(RunnableApp):
    TITLE = "Blackjack"

    look: Look

    def __init__(
        self,
        live: RunningHouse,
        caller: Caller,
        terminal: Terminal,
        strained: Callable[[], bool] = lambda: False,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        super().__init__(terminal, clock)
        self.session = Session(live, Visit(live.house, caller), strained)
        self.look = self._look_under(None)
        self._leaving = AsyncExitStack()
        self._followed_handle = ""

    @property
    def top(self) -> GameScreen:
        assert isinstance(self.screen, GameScreen)
        return self.screen

    def get_theme_variable_defaults(self) -> dict[str, str]:
        return css.VARIABLES

    def get_default_screen(self) -> Screen[None]:
        return MenuScreen(self.session)

    async def begin(self) -> None:
        session = self.session
        visit = session.visit
        if self.is_web:  # a browser's visitor is not whoever ran `textual serve`
            visit.caller = replace(visit.caller, identity=None, console=False, username="")
        await self._leaving.enter_async_context(session.attending(self.hang_up, self.alert))
        for topic in (Topic.SETTINGS, Topic.ALLOWLIST):
            self._listen(topic, lambda: None)
        if visit.caller.console:
            from app.ui.screens.sysop.console import ConfigureScreen

            await self.top.open(ConfigureScreen(session))
            return
        known = await session.in_thread(sign_in.on_arrival, visit)
        if known:
            await self.top.reload()
        else:
            from app.ui.screens.welcome import WelcomeScreen

            await self.top.open(WelcomeScreen(session))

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
        if self.is_flooded and self.session.strained():  # the keys ahead of a flood give way
            await asyncio.sleep(_FLOODED_KEY_SECONDS)
        if layout.too_small(self.size):  # then no key may play, and Esc keeps the game
            if isinstance(event, events.Key) and event.key == "escape":
                self.hang_up()
            return
        if not isinstance(event, events.MouseUp):
            self.session.alert = ""
            self.top.say("")
        if isinstance(event, events.MouseDown) and (keys := self.top.keys_at(event.screen_offset)):
            for key in reversed(keys):
                self.later(partial(self.answer_now, key), first=True)
        else:
            await self.top.answer(event)

    async def action_help(self) -> None:
        await self.top.open(HelpScreen(self.top))

    def on_resize(self) -> None:
        self.request_redraw()

    def alert(self, text: str) -> None:
        self.later(partial(setattr, self.session, "alert", text))

    def farewell(self) -> str:
        return parting_words(self.session)

    def ink_of(self, style: Style | None) -> str:
        return css.ink_of(style)

    def draw(self) -> None:
        self.fit_painter()
        if layout.too_small(self.size):
            self.painter.cover(Ink.TEXT)
            self.painter.put(too_small_note(self.size))
        else:
            self.top.paint(self.painter, self.look)

    def _listen(self, topic: str, action: Action) -> None:
        self._leaving.callback(
            self.session.live.bus.subscribe(topic, lambda _: self.later(action), 0.003)
        )

    async def _refused(self, refusal: Refusal) -> None:
        if isinstance(refusal, AccountGone) or not self.top.is_ready:
            self.hang_up(str(refusal))
        else:
            with suppress(Refusal):  # on the way out of a screen, the one below may refuse too
                await self.top.refused(refusal)

    async def _account_changed(self) -> None:
        if await self.session.newly_banned():
            self.hang_up(BANNED)

    def _look_under(self, screens_theme: Theme | None) -> Look:
        options, config = self.session.options, self.session.config
        own = (options.theme, ()) if options.theme in THEMES else (config.theme, config.colours)
        theme, edited = screens_theme or own
        return look_for(self.session.as_chosen(self.terminal), theme, edited, options.four_colours)

    def _present(self) -> None:
        session, screen = self.session, self.top
        visit, options = session.visit, session.options
        if session.handle != self._followed_handle and not visit.guest:
            self._followed_handle = session.handle
            self._listen(player_topic(session.handle), self._account_changed)
        stack = [each for each in reversed(self.screen_stack) if isinstance(each, GameScreen)]
        self.look = self._look_under(next((each.theme for each in stack if each.theme), None))
        self.escape_seconds = screen.ESCAPE_SECONDS
        self.set_mouse(self.wants_mouse or options.mouse)
        if not (visit.caller.console or visit.caller.is_self_call):
            session.show(next((each.where for each in stack if each.where), "menus"))
        if screen.is_ready:
            screen.present()
