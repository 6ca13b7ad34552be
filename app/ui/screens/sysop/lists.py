"""Editing the winners lists."""

from functools import partial

from textual.binding import Binding

from app.house import Topic
from app.toolkit.widgets.bars import Hint
from app.toolkit.widgets.fields import Rows
from app.ui.screens.confirm import ConfirmScreen
from app.ui.screens.sysop.base import SysopScreen
from app.ui.screens.winners import NEXT_TABLE, WinnersScreen


class ListsScreen(WinnersScreen, SysopScreen):
    """The winners lists as a sysop sees them, with keys to remove an entry or end a season."""

    TITLE = "Winners lists"
    BINDINGS = [Binding("c", "end_season", "End season"), *NEXT_TABLE]
    FOLLOWS = (*SysopScreen.FOLLOWS, Topic.WINNERS)
    HINTS = (Hint("Enter", "Remove", "enter"),)
    HELP = """\
T :: Change table.
Enter :: Remove the entry marked.
C :: End the season: the list is cleared, and kept for viewing."""

    def on_data_table_row_selected(self, event: Rows.RowSelected) -> None:
        if self.past:  # The list of an ended season cannot be edited.
            return
        _, entry = self.placed[event.cursor_row]
        handle = entry.handle
        question = f"Remove {handle} from the {self.kind.title} winners list?"
        self.attempt(partial(self.open, ConfirmScreen(question, partial(self._remove, handle))))

    async def action_end_season(self) -> None:
        question = f"End the {self.kind.title} season? Its list is kept, and a new one starts."
        await self.open(ConfirmScreen(question, self._end_season))

    async def _end_season(self) -> None:
        ended = await self.in_thread(self.sysop.lists.end_season, self.kind.name)
        await self.show_change(
            "The season is ended." if ended else "It is empty, so its season goes on."
        )

    async def _remove(self, handle: str) -> None:
        await self.in_thread(self.sysop.lists.remove_winner, self.kind.name, handle)
        await self.show_change(f"{handle} is off the list.")
