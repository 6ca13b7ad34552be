"""One caller's place in the house, whether they are shown screens or plain lines."""

from collections.abc import AsyncIterator, Callable
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import replace
from typing import Any

from app.house.accounts import profile
from app.house.accounts.profile import Standing
from app.house.accounts.visit import Visit
from app.house.running import RunningHouse
from app.house.runtime.presence import Presence
from app.house.runtime.tasks import in_thread
from app.house.runtime.topics import Topic, hang_up_topic
from app.house.settings.config import Config
from app.store.records import Options
from app.terminal.capabilities import Terminal

_DEFAULT_OPTIONS = Options()


class Session:
    def __init__(self, live: RunningHouse, visit: Visit, strained: Callable[[], bool]) -> None:
        self.live = live
        self.in_thread = in_thread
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
        return self.live.config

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

    @asynccontextmanager
    async def attending(
        self, hang_up: Callable[[str], None], alert: Callable[[str], None]
    ) -> AsyncIterator[None]:
        """For the length of the call, in which the sysop can reach the caller."""
        live, visit = self.live, self.visit
        async with AsyncExitStack() as leaving:
            if not live.process.is_running:  # local play, with no host to do it
                await leaving.enter_async_context(live)
            leaving.callback(live.process.hide, visit.id)
            leaving.callback(visit.end)
            leaving.callback(live.bus.subscribe(hang_up_topic(visit.id), hang_up))
            leaving.callback(
                live.bus.subscribe(Topic.ANNOUNCEMENT, lambda text: alert(f"Sysop: {text}"))
            )
            yield

    def show(self, where: str) -> None:
        """On the list of who is on."""
        visit, hidden = self.visit, self.options.hidden
        self.live.process.show(
            Presence(visit.id, visit.caller.address, visit.since, visit.handle, where, hidden)
        )

    def bar(self, name: str) -> str | None:
        """Why that kind of game is closed to this player."""
        now = self.live.house.clock()
        if self.standing is None:
            return None
        return self.standing.bar(name, self.config, now, sysop=self.is_sysop)

    async def refresh_standing(self) -> None:
        if self.visit.handle:
            self.standing = await self.in_thread(profile.standing, self.visit)

    async def newly_banned(self) -> bool:
        """Reads the account again."""
        before = self.standing
        await self.refresh_standing()
        banned = self.standing and self.standing.account.banned and not self.is_sysop
        return bool(banned and before and not before.account.banned)

    async def set_option(self, name: str, value: Any) -> None:
        await self.in_thread(profile.set_option, self.visit, name, value)
        await self.refresh_standing()

    def as_chosen(self, terminal: Terminal) -> Terminal:
        options = self.options
        if options.colours != "auto":
            terminal = replace(terminal, colours=options.colours)
        charset = terminal.charset if options.charset == "auto" else options.charset
        if charset == "cp437" != terminal.charset and self.visit.caller.from_board:
            charset = "cp437-letters"  # the terminal has not shown that it draws the suits
        return replace(terminal, charset=charset)
