"""One caller's way through the screens: the stack, and the order in which things happen to it."""

import asyncio
from collections.abc import Awaitable, Callable, Coroutine
from functools import partial
from typing import Any, TypeVar

from rich.text import Text
from textual.app import App

from app.errors import Refusal
from app.house.accounts.access import BANNED
from app.house.accounts.visit import AccountGone, HangUp, Notice, Standing, Visit
from app.house.lobby import Lobby
from app.house.play.seat import TakenOver
from app.house.settings.config import Config
from app.house.sysop.sysop import NotSysop
from app.store.records import Options
from app.terminal.capabilities import Terminal
from app.ui.keys import Press
from app.ui.layout import too_small
from app.ui.screens.page import Page
from app.ui.stage import Stage
from app.ui.theme.inks import Ink
from app.ui.theme.look import Look, look_for
from app.ui.widgets.bars import Footer

Answer = TypeVar("Answer")


class Session:
    """The app feeds it one event at a time, so keys act in order however fast they come."""

    def __init__(
        self,
        app: App[str],
        lobby: Lobby,
        visit: Visit,
        terminal: Terminal,
        strained: Callable[[], bool],
    ) -> None:
        self.app = app
        self.lobby = lobby
        self.call = lobby.call
        self.visit = visit
        self.terminal = terminal
        self.strained = strained
        """Whether the host is too busy to animate."""
        self.pages: list[Page] = []
        self.standing: Standing | None = None
        self.alert = ""
        self.stage = Stage(self._look())
        self._revision = lobby.revision
        self._tasks: set[asyncio.Task[Any]] = set()

    @property
    def config(self) -> Config:
        return self.lobby.board.config

    @property
    def options(self) -> Options:
        return self.standing.options if self.standing else Options()

    @property
    def handle(self) -> str:
        return self.standing.handle if self.standing else ""

    async def open(self, page: Page, *, replacing: int = 0) -> None:
        """Put a screen on top, in place of so many. A refusal leaves the stack as it was."""
        await page.load()
        self._drop_to(len(self.pages) - replacing)
        self.pages.append(page)

    async def back(self, notice: str = "", *, steps: int = 1) -> None:
        if len(self.pages) <= steps:
            self.hang_up()
            return
        self._drop_to(len(self.pages) - steps)
        self.pages[-1].say(notice)
        await self.pages[-1].load()

    async def home(self, complaint: str = "") -> None:
        self._drop_to(1)
        self.pages[0].say(complaint, Ink.BAD)
        await self.pages[0].load()

    def hang_up(self, reason: str | None = None) -> None:
        """A reason makes the exit status 1."""
        self._drop_to(0)
        self.app.exit(reason, int(reason is not None), Text(reason) if reason else None)

    def close(self) -> None:
        self._drop_to(0)
        self.lobby.leave(self.visit)
        for task in self._tasks:
            task.cancel()

    def spawn(self, work: Coroutine[Any, Any, Answer]) -> asyncio.Task[Answer]:
        """Run something in the background, for no longer than the visit."""
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._reap)
        return task

    def soon(self, action: Callable[[], Awaitable[None]]) -> None:
        """Queue an action behind the keys that have already come."""
        self.app.call_later(self.attempt, action)

    async def refresh_standing(self) -> None:
        before, self.standing = self.standing, await self.call(self.visit.standing)
        if before and before.handle == self.handle and self.standing.banned and not before.banned:
            self.hang_up(BANNED)

    async def set_option(self, name: str, value: Any) -> None:
        await self.call(self.visit.set_option, name, value)
        await self.refresh_standing()

    async def press(self, key: Press) -> None:
        self.alert = ""
        blind = too_small(self.app.size)  # then no key may play, and Esc keeps the game
        if key.name == "ctrl+c" or (blind and key.name == "escape"):
            self.hang_up()
        elif self.pages and not blind:
            self.pages[-1].say("")
            await self.attempt(partial(self.pages[-1].press, key))

    async def house_changed(self) -> None:
        if self._revision == self.lobby.revision:
            self.show()  # only the winners changed, and the lobby has those
        else:
            self._revision = self.lobby.revision
            await self.attempt(self._reconsider)

    async def told(self, notice: Notice) -> None:
        if isinstance(notice, HangUp):
            self.hang_up(notice.reason)
        elif any(page.seated_at is notice.table for page in self.pages):
            await self.attempt(partial(self.home, str(TakenOver())))

    async def attempt(self, action: Callable[[], Awaitable[None]]) -> None:
        """Do something, show a refusal where it belongs, and draw the result."""
        try:
            await action()
        except Refusal as refusal:
            if isinstance(refusal, AccountGone) or not self.pages:
                self.hang_up(str(refusal))
            elif isinstance(refusal, TakenOver | NotSysop) and len(self.pages) > 1:
                await self.attempt(partial(self.home, str(refusal)))
            else:
                self.pages[-1].refused(refusal)
        self.show()

    def show(self) -> None:
        if not self.pages:
            return
        page, stage = self.pages[-1], self.stage
        stage.set_scene(self._look(), page.arrangement)
        stage.title_bar.content = page.heading()
        left, right = (
            tuple((key.cap, key.label) for key in keys if key.cap)
            for keys in (page.keys(), page.standard_keys())
        )
        stage.key_bar.content = Footer(left, right, self.alert)
        page.present(stage)
        stage.repaint_stale()

    async def _reconsider(self) -> None:
        if self.standing:
            await self.refresh_standing()
        if self.pages:
            await self.pages[-1].house_changed()

    def _reap(self, task: asyncio.Task[Any]) -> None:
        self._tasks.discard(task)
        if not task.cancelled() and task.exception():
            self.app.call_later(task.result)  # raises it where the app handles crashes

    def _drop_to(self, depth: int) -> None:
        while len(self.pages) > depth:
            self.pages.pop().close()

    def _look(self) -> Look:
        options = self.options
        terminal = self.terminal.with_options(options)
        themes = (page.theme for page in reversed(self.pages) if page.theme)
        theme, edited = next(themes, (self.config.theme, self.config.colours))
        return look_for(terminal, theme, edited, options.four_colours)
