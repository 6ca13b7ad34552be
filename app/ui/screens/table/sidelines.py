"""What is shown beside a table: the list, the game so far, and who else is on."""

from textual.binding import Binding

from app.game.view import leaving_terms
from app.game.winners import Entry, place
from app.house.runtime.topics import Topic
from app.house.session import Session
from app.house.tables.journal import curve
from app.house.tables.live import SoloTable
from app.ui.canvas import Line
from app.ui.layout import Arrangement
from app.ui.screens.drawn import DrawnScreen
from app.ui.screens.winners import WinnersScreen
from app.ui.widgets.counter import Counter, Deck
from app.ui.widgets.this_game import Story
from app.ui.widgets.winners import Leaders, Prospect, WinnersPanel


def leaders_for(session: Session, table: SoloTable) -> Leaders:
    entries = session.live.snapshot.winners[table.kind.name]
    if not table.update.opened:
        return Leaders(entries, session.handle)
    own = Entry(
        session.handle, leaving_terms(table.update.view).assured, session.live.house.clock()
    )
    journal, season = table.update.record.journal, session.live.snapshot.seasons[table.kind.name]
    unlisted = session.visit.guest or (journal and journal.season != season.number)
    after = () if unlisted else place(entries, own, session.config.winners_size).entries
    standing = after.index(own) + 1 if own in after else None
    return Leaders(entries, session.handle, Prospect(own.balance_cents, standing))


def story_of(table: SoloTable, others: str, lesson: tuple[Line, ...]) -> Story:
    update = table.update
    journal = update.record.journal if update.opened else None
    hands = zip(range(update.view.hands_played, 0, -1), reversed(table.recent), strict=False)
    return Story(tuple(curve(journal)) if journal else (), tuple(hands), others, lesson)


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

    def __init__(self, session: Session, table: SoloTable) -> None:
        self._counter, self._winners = Counter("counter"), WinnersPanel("winners")
        super().__init__(session, self._counter, self._winners)
        self._table = table

    @property
    def arrangement(self) -> Arrangement:
        return Arrangement.DECK

    def on_mount(self) -> None:
        self.listen(Topic.WINNERS)

    def present(self) -> None:
        super().present()
        update = self._table.update
        self._counter.content = Deck(update.view.unseen, covered=update.drill)
        self._winners.content = leaders_for(self.session, self._table)

    async def action_winners(self) -> None:
        await self.open(WinnersScreen(self.session, self._table.kind))
