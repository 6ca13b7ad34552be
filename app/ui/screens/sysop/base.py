"""What the sysop's screens share."""

from datetime import datetime

from app.house.runtime.topics import Topic
from app.house.session import Session
from app.house.sysop.sysop import Sysop
from app.ui.screens.stock import WidgetScreen


class SysopScreen(WidgetScreen):
    where = "configure"

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._warning = ""
        self.sysop = Sysop(session.visit, lambda warning: setattr(self, "_warning", warning))
        self.in_thread = session.in_thread

    def on_mount(self) -> None:
        self.listen(Topic.ALLOWLIST, self.follow)  # so that a revoked key loses an open screen

    async def load(self) -> None:
        await self.in_thread(self.sysop.enter)
        await self.session.live.reload()

    async def follow(self) -> None:
        """Take in someone else's change."""
        await self.reload()
        self.fill()

    async def done(self, notice: str = "") -> None:
        await super().done(self.with_warning(notice))

    def with_warning(self, notice: str) -> str:
        warning, self._warning = self._warning, ""
        return f"{notice} {warning}".strip()

    def when(self, moment: datetime | None) -> str:
        return self.session.config.local_time(moment)
