"""Leaving the table: what it would give, and then what it gave."""

from collections.abc import Awaitable, Callable

from textual.binding import Binding

from app.errors import Refusal
from app.game.cards import card_name, total
from app.game.money import dollars
from app.game.state import Ending, Result
from app.game.view import View, leaving_terms
from app.game.winners import Order, Verdict, in_order
from app.game.words import result_sentence
from app.house.kinds import GameKind
from app.house.live import winners_topic
from app.house.play.closing import Closing
from app.house.play.table import SoloTable
from app.text import ordinal, plural
from app.ui.canvas import Line, paragraph
from app.ui.prose import facts, prose
from app.ui.reports import game_facts
from app.ui.screens.accounts import NewAccountScreen
from app.ui.screens.base import GameScreen, Theme
from app.ui.screens.drawn import SheetScreen
from app.ui.screens.table.guard import check_not_repeated
from app.ui.screens.winners import WinnersScreen
from app.ui.session import Session
from app.ui.theme.inks import Ink

_NEIGHBOURS = 5


def _banner(text: str, width: int) -> list[Line]:
    headline: Line = [(text.center(width), Ink.FELT_ACCENT)]
    edge: Line = [("─" * width, Ink.FELT_LINE)]
    return [edge, headline, edge, []] if width >= 60 else [headline, []]


def _against_start(balance: int, view: View) -> str:
    start = view.stakes.starting_cents
    if balance == start:
        return f"level with the {dollars(start)} you started with"
    way = "up" if balance > start else "down"
    return f"{way} {dollars(abs(balance - start))} from {dollars(start)}"


class CashOutScreen(SheetScreen):
    TITLE = ESCAPE_LABEL = "Cash out"
    BINDINGS = [
        Binding("enter", "escape", "Cash out"),
        Binding("b", "back", "Back"),
        Binding("m", "menu", "Menu"),
    ]
    HELP = """\
Cashing out ends the game and offers its balance to the winners list.

Enter :: Cash out. So does Esc.
B :: Go back to the table.
M :: Go to the menu, and keep the game for later."""

    def __init__(
        self, session: Session, table: SoloTable, leave: Callable[[], Awaitable[None]]
    ) -> None:
        super().__init__(session)
        self._table, self._leave = table, leave
        table.finish_grading()

    async def action_back(self) -> None:
        await self.back()

    async def action_menu(self) -> None:
        await self.home()

    async def action_escape(self) -> None:
        check_not_repeated(self.app)
        try:
            await self._leave()
        except Refusal as refusal:  # Esc always moves outwards, and the game is kept
            await self.home(str(refusal))

    def lines(self, width: int) -> list[Line]:
        update = self._table.update
        view, terms = update.view, leaving_terms(update.view)
        least = "at least " if terms.at_stake else ""
        named = {"Balance": dollars(view.balance)}
        if terms.forfeited:
            half = dollars(terms.forfeited)
            named["Open hand"] = f"is surrendered: {half} comes back and {half} is lost"
        if terms.at_stake:
            named["At stake"] = (
                f"{dollars(terms.at_stake)} stands against the {view.rules.dealer_name}, "
                f"so you leave with up to {dollars(terms.assured + 2 * terms.at_stake)}"
            )
        else:
            played = plural(view.hands_played + view.in_round, "hand")
            named["This game"] = f"{played}, {_against_start(terms.assured, view)}"
        if self.session.visit.guest:
            named["Winners"] = "guests are not listed"
        elif self.session.config.once_per_day:
            named["Tomorrow"] = "play is once a day, so this ends today's game here"
        lines = _banner(f"Cash out with {least}{dollars(terms.assured)}?", width) + facts(
            named, width
        )
        if width < 60:
            return lines + paragraph("M keeps the game for later.", width, Ink.MUTED)
        graded = {} if view.in_round else game_facts(update.record)
        return [*lines, *facts(graded, width), [], *prose(self.HELP, width)]


class ClosingScreen(SheetScreen):
    TITLE = "Game over"
    ESCAPE_LABEL = "Menu"
    BINDINGS = [
        Binding("p,y", "again", "Play again"),
        Binding("w", "winners", "Winners"),
        Binding("n", "claim", "New account"),
        Binding("n,m", "escape", show=False),  # not Enter: an impatient one would hide the total
    ]
    HELP = """\
The game is closed, and this is what came of it.

P :: Play another game at this table. Y does the same.
W :: See the winners list.
Esc :: Go to the menu, as M does."""

    def __init__(
        self,
        session: Session,
        table: SoloTable,
        theme: Theme | None,
        sit_down: Callable[[GameScreen, GameKind], Awaitable[None]],
    ) -> None:
        super().__init__(session)
        self._table, self._kind, self._theme, self._sit_down = table, table.kind, theme, sit_down
        assert table.update.closing is not None
        self._outcome = table.update.closing
        session.parting_words[self._kind.name] = _parting_words(self._kind, self._outcome)
        table.finish_grading()

    @property
    def theme(self) -> Theme | None:
        return self._theme

    def on_mount(self) -> None:
        self.listen(winners_topic(self._kind.name))

    def on_unmount(self) -> None:
        self._table.get_up()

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

    def lines(self, width: int) -> list[Line]:
        update, view = self._table.update, self._table.update.view
        headlines = {
            Ending.BROKE: f"You are broke, with {dollars(view.balance)}",
            Ending.LAST_HAND: f"You finish with {dollars(view.balance)}",
        }
        cashed_out = f"You cashed out with {dollars(view.balance)}"
        story = f"{plural(view.hands_played, 'hand')}, {_against_start(view.balance, view)}"
        if update.overdue:
            story += ". It was from an earlier day, so today's game is still to play."
        named = {"This game": story, "Winners": _verdict(self._outcome, self.session.visit.guest)}
        if update.steps and view.last_result:
            named["Last hand"] = _cards_of(view.last_result)
            named[""] = result_sentence(view.last_result, view.rules)
        offer = self.session.bar(self._kind.name) or "Another game? Press P."
        return [
            *_banner(headlines.get(view.ending or Ending.CASHED_OUT, cashed_out), width),
            *facts(named | game_facts(update.record), width),
            *([], *paragraph(offer, width, Ink.ACCENT), []),
            *self._neighbours(),
        ]

    def _neighbours(self) -> list[Line]:
        """The part of the list around the player's own place, or else its top."""
        handle = self.session.handle
        placed = in_order(self.session.live.snapshot.winners[self._kind.name], Order.BALANCE)
        own = next((place for place, entry in placed if entry.handle == handle), 0)
        first = max(0, min(own - 3, len(placed) - _NEIGHBOURS))
        return [
            [
                (f"{place:>2} ", Ink.MUTED),
                (
                    f"{entry.handle:<17}{dollars(entry.balance_cents):>14}",
                    Ink.ACCENT if entry.handle == handle else Ink.TEXT,
                ),
            ]
            for place, entry in placed[first : first + _NEIGHBOURS]
        ]


def _parting_words(kind: GameKind, closing: Closing) -> str:
    entry, placing = closing.entry, closing.placing
    words = f"You left the {kind.title} table with {dollars(entry.balance_cents)}"
    if placing and entry in placing.entries:
        return f"{words}, {ordinal(placing.entries.index(entry) + 1)} on the list."
    return f"{words}."


def _cards_of(result: Result) -> str:
    def shown(cards: tuple[str, ...]) -> str:
        return f"{' '.join(map(card_name, cards))} ({total(cards).points})"

    cards = " and ".join(shown(hand.cards) for hand in result.hands)
    against = f" against {shown(result.dealer)}" if result.dealer else ""
    return cards + against


def _verdict(closing: Closing, guest: bool) -> str:
    entry, placing = closing.entry, closing.placing
    if guest:
        return "Guests are not listed. Press N to make an account and claim this score."
    if placing is None:
        return "Your score is saved, and will reach the list as soon as it can be written."
    rival = placing.rival or entry
    theirs = dollars(rival.balance_cents)
    shortfall = rival.balance_cents - entry.balance_cents
    short = f"{dollars(shortfall)} short of" if shortfall else "level with, and had to beat,"
    if placing.verdict is Verdict.NOT_IMPROVED:
        return f"Your entry stands: you were {short} your own {theirs}."
    if placing.verdict is Verdict.FELL_SHORT:
        return f"Not this time: you were {short} the lowest entry, {theirs}."
    how = {
        Verdict.IMPROVED: f"beating your own {theirs}",
        Verdict.FREE_PLACE: "taking a free place",
        Verdict.BEAT_LOWEST: f"pushing out {rival.handle}'s {theirs}",
        Verdict.REPLACED_OLDEST: f"replacing {rival.handle}'s entry, which was over 30 days old",
    }[placing.verdict]
    return f"You are {ordinal(placing.entries.index(entry) + 1)} on the list, {how}."
