"""The whole deck and the winners list, a key away from a table."""

from textual.binding import Binding
from textual.geometry import Region

from app.house import LiveTable, Session, TableView, Topic
from app.toolkit.drawing import Regions
from app.toolkit.widgets.bars import Title
from app.ui.layout import deck_regions
from app.ui.screens.base import DrawnGameScreen
from app.ui.screens.winners import WinnersScreen
from app.ui.widgets.deck_counter import DeckCounter
from app.ui.widgets.winners_list import WinnersList


def show_winners(winners: WinnersList, session: Session, view: TableView) -> None:
    """Fills in a table's winners list, and where cashing out now would place the player."""
    winners.entries = session.snapshot.winners[view.kind.name]
    winners.own_handle = session.me.handle
    winners.prospect = session.prospect(view)


class DeckScreen(DrawnGameScreen):
    """The unseen cards and the winners list, for a table that has no room to show them."""

    TITLE = "Deck and winners"
    BINDINGS = [
        Binding("w", "winners", "Whole list"),
        Binding("tab,enter,space", "escape", show=False),
    ]
    HELP = """\
The cards that you have not seen, and where cashing out now would place you.

W :: See the whole winners list.
Esc :: Go back to the table, as Tab and Enter do."""

    FOLLOWS = (Topic.WINNERS,)

    def __init__(self, table: LiveTable) -> None:
        self._table = table
        self._counter = DeckCounter(name="counter")
        self._winners = WinnersList(name="winners")
        super().__init__(self._counter, self._winners)

    def regions(self, body: Region) -> Regions:
        regions = deck_regions(body)
        return regions if self._table.view.kind.listed else {"counter": regions["counter"]}

    def heading(self) -> Title:
        title = super().heading()
        return title if self._table.view.kind.listed else title._replace(screen="Deck")

    def present(self) -> None:
        super().present()
        view = self._table.view
        self._counter.unseen = view.cards.unseen
        self._counter.is_covered = view.coach is not None and view.coach.drill
        if view.kind.listed:
            show_winners(self._winners, self.session, view)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "winners" or self._table.view.kind.listed

    async def action_winners(self) -> None:
        await self.open(WinnersScreen(self._table.view.kind))
