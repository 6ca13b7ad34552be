"""The whole deck and the winners list, a key away from a table."""

from textual.binding import Binding
from textual.geometry import Region

from app.house import LiveTable, Session, TableView, Topic
from app.ui.drawing import Regions, deck_regions
from app.ui.screens.drawn import DrawnScreen
from app.ui.screens.winners import WinnersScreen
from app.ui.widgets.counter import Counter, Deck
from app.ui.widgets.winners import Leaders, WinnersPanel


def leaders_for(session: Session, view: TableView) -> Leaders:
    entries = session.snapshot.winners[view.kind.name]
    return Leaders(entries, session.me.handle, session.prospect(view))


class DeckScreen(DrawnScreen):
    """For a table that has no room for them."""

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
        self._table, self._counter, self._winners = (
            table,
            Counter("counter"),
            WinnersPanel("winners"),
        )
        super().__init__(self._counter, self._winners)

    def regions(self, body: Region) -> Regions:
        regions = deck_regions(body)
        return regions if self._table.view.kind.listed else {"counter": regions["counter"]}

    def present(self) -> None:
        super().present()
        view = self._table.view
        self._counter.content = Deck(
            view.cards.unseen, covered=bool(view.coach and view.coach.drill)
        )
        if view.kind.listed:
            self._winners.content = leaders_for(self.session, view)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "winners" or self._table.view.kind.listed

    async def action_winners(self) -> None:
        await self.open(WinnersScreen(self._table.view.kind))
