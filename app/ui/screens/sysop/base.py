"""What the sysop's screens share."""

from datetime import datetime
from typing import TYPE_CHECKING

from app.house.sysop.sysop import Sysop
from app.ui.keys import Action
from app.ui.screens.page import ConfirmPage, Page
from app.ui.screens.rows import RowsPage

if TYPE_CHECKING:
    from app.ui.session import Session


class SysopPage(Page):
    def __init__(self, session: "Session") -> None:
        super().__init__(session)
        self.sysop = Sysop(session.visit)

    async def load(self) -> None:
        """Runs when the allowlist changes too, so a revoked key loses an open screen."""
        await self.session.call(self.sysop.enter)
        await self.session.lobby.look()

    def when(self, moment: datetime | None) -> str:
        return self.session.config.local_time(moment)


class SysopRows(SysopPage, RowsPage):
    def confirmed(self, question: str, action: Action) -> Action:
        return self.opens(ConfirmPage(self.session, question, action))

    async def done(self, notice: str) -> None:
        await self.load()
        self.say(notice)
