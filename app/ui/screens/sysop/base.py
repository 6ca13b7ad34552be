"""What the sysop's screens share."""

from datetime import datetime
from typing import ClassVar

from app.house import Topic
from app.ui.screens.base import WidgetGameScreen


class SysopScreen(WidgetGameScreen):
    """The base of the console's screens. It gives each the sysop's actions, as `self.sysop`.

    Those actions block on the disk, so a screen runs them with `self.in_thread`. An action can
    succeed with a warning, such as a gap in the audit log, which is added to the next notice.
    """

    # News of the allowlist reloads the screen, so that a revoked key loses the console at once.
    FOLLOWS: ClassVar[tuple[Topic, ...]] = (Topic.ALLOWLIST,)

    where = "configure"

    def __init__(self) -> None:
        super().__init__()
        self._warning = ""
        self.sysop = self.session.sysop(self._keep_warning)
        self.in_thread = self.session.call

    async def load(self) -> None:
        """Refuses a caller who is not a sysop, and reads the house's files."""
        await self.in_thread(self.sysop.enter)
        await self.session.reload_house()

    async def show_change(self, notice: str = "") -> None:
        await super().show_change(self.with_warning(notice))

    def with_warning(self, notice: str) -> str:
        """Returns the notice followed by any warning that waits, and forgets that warning."""
        warning = self._warning
        self._warning = ""
        return f"{notice} {warning}".strip()

    def when(self, moment: datetime | None) -> str:
        """Returns the date and time in the house's time zone, or "never" for None."""
        return self.session.config.local_time(moment)

    def _keep_warning(self, warning: str) -> None:
        self._warning = warning
