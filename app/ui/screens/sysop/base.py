"""What the sysop's screens share."""

from datetime import datetime
from typing import ClassVar

from app.house import Topic
from app.ui.screens.base import WidgetGameScreen


class SysopScreen(WidgetGameScreen):
    where = "configure"

    def __init__(self) -> None:
        super().__init__()
        self._warning = ""
        self.sysop = self.session.sysop(lambda warning: setattr(self, "_warning", warning))
        self.in_thread = self.session.call

    FOLLOWS: ClassVar[tuple[Topic, ...]] = (
        Topic.ALLOWLIST,
    )  # so that a revoked key loses the screen

    async def load(self) -> None:
        await self.in_thread(self.sysop.enter)
        await self.session.reload_house()

    async def done(self, notice: str = "") -> None:
        await super().done(self.with_warning(notice))

    def with_warning(self, notice: str) -> str:
        warning, self._warning = self._warning, ""
        return f"{notice} {warning}".strip()

    def when(self, moment: datetime | None) -> str:
        return self.session.config.local_time(moment)
