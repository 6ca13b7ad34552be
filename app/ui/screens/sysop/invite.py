"""The invitation that a sysop pastes to friends."""

from textual.binding import Binding

from app.house import Reach, Topic
from app.toolkit.drawing import Ink, Line, paragraph
from app.ui.screens.reading import ReadingScreen
from app.ui.screens.sysop.base import SysopScreen
from app.ui.screens.sysop.settings import SettingsScreen
from app.wording.invitation import invitation, invitation_advice


class InviteScreen(ReadingScreen, SysopScreen):
    """The message that "blackjack invite" prints, and what the house needs before it will work."""

    TITLE = "Invite"
    BINDINGS = [*ReadingScreen.BINDINGS, Binding("h", "settings", "House settings")]
    HELP = """\
Select the message with the mouse, and paste it to your friends. The command "blackjack invite" \
prints the same.

H :: Set the house's address and web address here, instead of by command."""
    FOLLOWS = (*SysopScreen.FOLLOWS, Topic.SETTINGS)
    WANTS_MOUSE = False  # The terminal keeps the mouse, so that the sysop can select the text.

    _reach: Reach

    async def load(self) -> None:
        self._reach = await self.in_thread(self.sysop.reach)

    def lines(self, width: int) -> list[Line]:
        lines = []
        for text in invitation(self._reach):
            lines += paragraph(text, width, Ink.ACCENT)
        if lines:
            lines = [*paragraph("Select this and copy it.", width, Ink.MUTED), [], *lines, []]
        for text in invitation_advice(self._reach):
            is_a_command = text.startswith(" ")
            lines += paragraph(text, width, Ink.STRONG if is_a_command else Ink.MUTED)
        return lines

    async def action_settings(self) -> None:
        await self.open(SettingsScreen(group="house"))
