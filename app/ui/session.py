"""What one caller's screens share."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from app.house.accounts import profile
from app.house.accounts.profile import Standing
from app.house.accounts.visit import Visit
from app.house.live import LiveHouse
from app.house.settings.config import Config
from app.store.records import Options
from app.terminal.capabilities import Terminal

_DEFAULT_OPTIONS = Options()


class Session:
    def __init__(self, live: LiveHouse, visit: Visit, strained: Callable[[], bool]) -> None:
        self.live = live
        self.in_thread = live.in_thread
        self.visit = visit
        self.strained = strained
        """Whether the host is too busy to animate."""
        self.standing: Standing | None = None
        """None until they sign in."""
        self.alert = ""
        self.parting_words: dict[str, str] = {}
        """What to leave in the terminal, by subject."""

    @property
    def config(self) -> Config:
        return self.live.snapshot.config

    @property
    def options(self) -> Options:
        return self.standing.account.options if self.standing else _DEFAULT_OPTIONS

    @property
    def handle(self) -> str:
        return self.standing.account.handle if self.standing else ""

    @property
    def is_sysop(self) -> bool:
        """For what to offer. The house checks every action for itself."""
        return self.visit.caller.is_sysop_by(self.live.allowlist) and not self.visit.guest

    def bar(self, name: str) -> str | None:
        """Why that kind of game is closed to this player."""
        now = self.live.house.clock()
        if self.standing is None:
            return None
        return self.standing.bar(name, self.config, now, sysop=self.is_sysop)

    async def refresh_standing(self) -> None:
        if self.visit.handle:
            self.standing = await self.in_thread(profile.standing, self.visit)

    async def set_option(self, name: str, value: Any) -> None:
        await self.in_thread(profile.set_option, self.visit, name, value)
        await self.refresh_standing()

    def as_chosen(self, terminal: Terminal) -> Terminal:
        options = self.options
        if options.colours != "auto":
            terminal = replace(terminal, colours=options.colours)
        return terminal if options.charset == "auto" else replace(terminal, charset=options.charset)
