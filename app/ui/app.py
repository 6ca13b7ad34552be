"""The game's Textual app: one caller's arrival, their look, and their place in the house."""

import asyncio
import time
from collections.abc import Callable
from contextlib import AsyncExitStack
from dataclasses import replace
from typing import Literal, TypeAlias

from textual import events
from textual.screen import Screen

from app.errors import Refusal
from app.house import THEMES, AccountGone, Caller, RunningHouse, Session
from app.toolkit.app import ToolkitApp
from app.toolkit.drawing import Ink, Look, too_small
from app.toolkit.terminal.capabilities import Terminal
from app.ui.bookmarks import GUEST_MARK, return_to
from app.ui.looks import look_for
from app.ui.screens.base import GameScreen, Theme
from app.ui.screens.menu import MenuScreen
from app.ui.screens.reading import HelpScreen
from app.ui.screens.welcome import WelcomeScreen
from app.ui.widgets.sheet import too_small_note
from app.wording.outcomes import farewell

Sequel: TypeAlias = Literal["plain lines", "new call"]

_FLOODED_KEY_SECONDS = 0.5


class BlackjackApp(ToolkitApp):
    """The screens of one call. The main menu is always at the bottom of the stack."""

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
        self.session = Session(running, caller)
        self.strained = strained
        """Says whether the host is too busy. It is told whether the asker wants a costly extra."""
        self.sequel: Sequel | None = None
        """What follows this app on its stream, if the caller is not leaving."""
        self.look = self.choose_look()
        self._leaving = AsyncExitStack()

    def get_default_screen(self) -> Screen[None]:
        return MenuScreen()

    async def begin(self) -> None:
        session = self.session
        menu = self.screen
        assert isinstance(menu, MenuScreen)
        attending = session.attending(self.hang_up, self.notify, self.request_redraw)
        await self._leaving.enter_async_context(attending)
        menu.start_listening()
        bookmark = self.stream.page.take_bookmark() if self.stream.page else ""
        if not session.caller.way_in.can_play:
            await menu.choose("configure")
        elif await session.call(session.sign_in.on_arrival):
            await self._arrive(menu, bookmark)
        elif bookmark.startswith(GUEST_MARK):
            await session.call(session.sign_in.as_guest)
            await self._arrive(menu, bookmark.removeprefix(GUEST_MARK))
            self.notify("Guest play is not saved, so you are starting afresh.")
        else:
            await self.navigation.open(WelcomeScreen())

    async def _arrive(self, menu: MenuScreen, bookmark: str) -> None:
        """Loads the menu, which takes a player back to a shared seat, or follows the bookmark."""

        async def follow_bookmark() -> None:
            if self.screen is menu:
                await return_to(bookmark, menu)

        if bookmark:
            self.later(follow_bookmark, first=True)  # The menu's own turn goes ahead of this.
        await menu.reload()

    async def on_unmount(self) -> None:
        await self._leaving.aclose()

    def make_way_for(self, sequel: Sequel) -> None:
        """Ends the app, and leaves the call open for its sequel."""
        self.sequel = sequel
        self.end_and_keep_the_stream()

    def farewell(self) -> str:
        return farewell(self.session, has_emoji=self.look.terminal.is_modern)

    async def answer(self, event: events.Event) -> None:
        if self.is_flooded and self.strained(True):  # the keys ahead of a flood give way
            await asyncio.sleep(_FLOODED_KEY_SECONDS)
        if not too_small(self.size):
            await super().answer(event)
        elif isinstance(event, events.Key):
            self._answer_in_too_small_a_window(event.key)

    def _answer_in_too_small_a_window(self, key: str) -> None:
        """Lets no key play, since the caller cannot see the table."""
        if key == "escape" and self.session.unsaved_play():
            if self._may_use_plain_lines:
                self.make_way_for("plain lines")  # there is no room here to ask the guest
        elif key == "escape":
            self.hang_up()
        elif key == "p" and self._may_use_plain_lines:
            self.make_way_for("plain lines")

    @property
    def _may_use_plain_lines(self) -> bool:
        way_in = self.session.caller.way_in
        return way_in.can_play and way_in.has_terminal

    async def action_help(self) -> None:
        if self.top is not None:
            await self.navigation.open(HelpScreen(self.top))

    async def show_refusal(self, refusal: Refusal) -> None:
        if isinstance(refusal, AccountGone):
            self.hang_up(str(refusal))
        else:
            await super().show_refusal(refusal)

    def present(self) -> None:
        places = (screen.where for screen in self._game_screens() if screen.where)
        self.session.report_whereabouts(next(places, "menus"))
        if self.stream.page:
            self.stream.page.keep_bookmark(self._bookmark())
        super().present()

    def _bookmark(self) -> str:
        place = next((screen.bookmark for screen in self._game_screens() if screen.bookmark), "")
        return f"{GUEST_MARK}{place}" if self.session.me.guest else place

    def draw(self) -> None:
        if too_small(self.size):
            self.frames.painter.cover(Ink.TEXT)
            self.frames.painter.put(too_small_note(self.size, offer=self._may_use_plain_lines))
        else:
            super().draw()

    def wants_mouse(self) -> bool:
        has_pointer = self.session.caller.way_in.has_pointer
        return super().wants_mouse() or has_pointer or self.session.me.options.mouse

    def choose_look(self) -> Look:
        theme, edited_colours = self._theme()
        four_colours = self.session.me.options.four_colours
        return look_for(self._terminal_with_options(), theme, edited_colours, four_colours)

    def _theme(self) -> Theme:
        """Returns a screen's own theme, or else the player's, or else the house's."""
        for screen in self._game_screens():
            if theme := screen.theme:
                return theme
        if self.session.me.options.theme in THEMES:
            return self.session.me.options.theme, ()
        return self.session.config.theme, self.session.config.colours

    def _terminal_with_options(self) -> Terminal:
        """Returns the terminal as it was detected, corrected by the player's options."""
        terminal = self.terminal
        way_in = self.session.caller.way_in
        options = self.session.me.options
        if not way_in.has_terminal:
            return terminal
        if options.colours != "auto":
            terminal = replace(terminal, colours=options.colours)
        if options.charset in ("auto", terminal.charset):
            return terminal
        if options.charset == "cp437" and way_in.probes_terminal:
            # If this terminal could draw CP437's suits, the probe would have shown it.
            return replace(terminal, charset="cp437-letters")
        return replace(terminal, charset=options.charset)

    def _game_screens(self) -> list[GameScreen]:
        """Returns the game's screens from the top down."""
        return [each for each in reversed(self.screen_stack) if isinstance(each, GameScreen)]
