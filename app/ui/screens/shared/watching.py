"""A shared table for someone who has no seat at it."""

from textual.binding import Binding

from app.house.session import Session
from app.house.tables.shared.room import watching
from app.house.tables.shared.table import SharedTable
from app.ui.screens.shared.rail import CHAT_HELP, RailScreen
from app.ui.screens.shared.seated import join


class WatchingScreen(RailScreen):
    BINDINGS = [Binding("enter", "sit", "Take a seat")]
    HELP = f"""\
You see what the players see, and no more.

Enter :: Take a free seat, and bet in the next round.
{CHAT_HELP}
Esc :: Go back to the list of tables."""

    def __init__(self, session: Session, table: SharedTable) -> None:
        super().__init__(session, table)
        self.title, self.where = f"Table {table.number}", watching(table.number)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "sit" or None in self.table.view.seats

    async def action_sit(self) -> None:
        await join(self, self.table.number)

    async def leave_if_ended(self) -> None:
        if self.table.ended and self.is_attached:
            stack = self.app.screen_stack
            await self.back(str(self.table.ended), steps=len(stack) - stack.index(self))
