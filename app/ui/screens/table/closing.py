"""The end of a game, and what came of it."""

from collections.abc import Awaitable, Callable
from typing import Any, TypeAlias

from textual.binding import Binding

from app.game.cards import card_name, total
from app.game.money import dollars
from app.game.state import Ending, Result
from app.game.winners import Order, in_order
from app.game.words import result_sentence
from app.house.kinds import GameKind
from app.house.runtime.topics import Topic
from app.house.session import Session
from app.house.tables.live import SoloTable
from app.text import plural
from app.ui.canvas import Line, paragraph
from app.ui.prose import facts
from app.ui.screens.accounts import NewAccountScreen
from app.ui.screens.base import GameScreen
from app.ui.screens.drawn import DrawnScreen
from app.ui.screens.table.cash_out import banner
from app.ui.screens.winners import WinnersScreen
from app.ui.theme.inks import Ink
from app.ui.widgets.finale import Finale, Honours
from app.ui.widgets.panel import Panel
from app.ui.widgets.sheet import Text
from app.ui.widgets.winners import ranked_line
from app.wording.grades import game_facts
from app.wording.outcomes import against_start, leaving_words, place_won, verdict_of

SitDown: TypeAlias = Callable[[GameScreen, GameKind], Awaitable[None]]

_NEIGHBOURS = 5


class ClosingScreen(DrawnScreen):
    TITLE = "Game over"
    ESCAPE_LABEL = "Menu"
    OTHER_KEYS = (
        Binding("w", "winners", "Winners"),
        Binding("n", "claim", "New account"),
        Binding("n,m", "escape", show=False),
    )

    def __init__(
        self, session: Session, table: SoloTable, sit_down: SitDown, panel: Panel[Any]
    ) -> None:
        super().__init__(session, panel)
        self.table, self._kind, self._sit_down = table, table.kind, sit_down
        assert table.update.closing is not None
        self.outcome = table.update.closing
        session.parting_words[self._kind.name] = leaving_words(self._kind, self.outcome)
        table.finish_grading()

    def on_mount(self) -> None:
        self.listen(Topic.WINNERS)

    def on_unmount(self) -> None:
        self.table.get_up()

    async def load(self) -> None:
        await self.session.live.reload()
        await self.session.refresh_standing()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        session = self.session
        if action == "claim":
            return session.visit.guest and session.config.signups_open
        return action != "again" or not session.bar(self._kind.name)

    async def action_again(self) -> None:
        await self._sit_down(self, self._kind)

    async def action_winners(self) -> None:
        await self.open(WinnersScreen(self.session, self._kind))

    async def action_claim(self) -> None:
        await self.open(NewAccountScreen(self.session))

    def headline(self) -> str:
        view = self.table.update.view
        leads = {Ending.BROKE: "You are broke, with", Ending.LAST_HAND: "You finish with"}
        lead = leads.get(view.ending or Ending.CASHED_OUT, "You cashed out with")
        return f"{lead} {dollars(view.balance)}"

    def story(self) -> str:
        update, view = self.table.update, self.table.update.view
        story = f"{plural(view.hands_played, 'hand')}, {against_start(view.balance, view)}"
        if update.overdue:
            story += ". It was from an earlier day, so today's game is still to play."
        return story

    def verdict(self) -> str:
        return verdict_of(self.outcome, self.session.visit.guest)


class NashvilleClosing(ClosingScreen):
    # Enter does nothing: an impatient one would hide the total.
    BINDINGS = [Binding("p,y", "again", "Play again"), *ClosingScreen.OTHER_KEYS]
    HELP = """\
The game is closed, and this is what came of it.

P :: Play another game at this table. Y does the same.
W :: See the winners list.
Esc :: Go to the menu, as M does."""

    def __init__(self, session: Session, table: SoloTable, sit_down: SitDown) -> None:
        self._finale = Finale("sheet")
        super().__init__(session, table, sit_down, self._finale)
        view = table.update.view
        self._ahead = view.balance > view.stakes.starting_cents

    def present(self) -> None:
        super().present()
        place = place_won(self.outcome) if self._ahead else None
        self._finale.content = Honours(Text(self._lines), place)

    def _lines(self, width: int) -> list[Line]:
        update, view = self.table.update, self.table.update.view
        named = {"This game": self.story(), "Winners": self.verdict()}
        if update.steps and view.last_result:
            named["Last hand"] = _cards_of(view.last_result)
            named[""] = result_sentence(view.last_result, view.rules)
        offer = self.notice or self.session.bar(self._kind.name) or "Another game? Press P."
        return [
            *banner(self.headline(), width, ahead=self._ahead),
            *facts(named | game_facts(self.table), width),
            *([], *paragraph(offer, width, Ink.BAD if self.notice_is_bad else Ink.ACCENT), []),
            *self._neighbours(),
        ]

    def _neighbours(self) -> list[Line]:
        """The part of the list around the player's own place, or else its top."""
        handle = self.session.handle
        placed = in_order(self.session.live.snapshot.winners[self._kind.name], Order.BALANCE)
        own = next((place for place, entry in placed if entry.handle == handle), 0)
        first = max(0, min(own - 3, len(placed) - _NEIGHBOURS))
        return [
            ranked_line(
                place,
                entry.handle,
                f"{dollars(entry.balance_cents):>14}",
                own=entry.handle == handle,
            )
            for place, entry in placed[first : first + _NEIGHBOURS]
        ]


def _cards_of(result: Result) -> str:
    def shown(cards: tuple[str, ...]) -> str:
        return f"{' '.join(map(card_name, cards))} ({total(cards).points})"

    cards = " and ".join(shown(hand.cards) for hand in result.hands)
    against = f" against {shown(result.dealer)}" if result.dealer else ""
    return cards + against
