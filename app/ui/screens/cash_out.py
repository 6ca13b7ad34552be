"""Leaving the table: what it would give, and then what it gave."""

from typing import TYPE_CHECKING

from app.errors import Refusal
from app.game.cards import card_name, total
from app.game.money import dollars
from app.game.state import Ending, Result
from app.game.tables import Move
from app.game.view import View, leaving_terms
from app.game.winners import Order, Verdict, in_order
from app.game.words import result_sentence
from app.house.play.closing import Closing
from app.text import ordinal, plural
from app.ui.canvas import Line, paragraph
from app.ui.keys import Action, Key
from app.ui.screens.coaching import skill_report
from app.ui.screens.page import ReadingPage, hanging, prose
from app.ui.screens.winners import WinnersPage, entry_lines
from app.ui.theme.inks import Ink
from app.ui.theme.look import Look

if TYPE_CHECKING:
    from app.ui.screens.table import TablePage

_NEIGHBOURS = 5


def _banner(text: str, width: int, look: Look) -> list[Line]:
    headline: Line = [(text.center(width), Ink.FELT_ACCENT)]
    edge: Line = [(("─" if look.boxed else " ") * width, Ink.FELT_LINE)]
    return [edge, headline, edge, []] if width >= 60 else [headline, []]


def _against_start(balance: int, view: View) -> str:
    start = view.stakes.starting_cents
    if balance == start:
        return f"level with the {dollars(start)} you started with"
    way = "up" if balance > start else "down"
    return f"{way} {dollars(abs(balance - start))} from {dollars(start)}"


class CashOutPage(ReadingPage):
    title = "Cash out"
    escape_label = "Cash out"
    help = """\
Cashing out ends the game and offers its balance to the winners list.

Enter :: Cash out. So does Esc.
B :: Go back to the table.
M :: Go to the menu, and keep the game for later."""

    def __init__(self, table: "TablePage") -> None:
        super().__init__(table.session)
        self._table = table

    def keys(self) -> list[Key]:
        return [
            Key("enter", self.escape, "Enter", "Cash out"),
            Key("b", self.session.back, "B", "Back"),
            Key("m", self.session.home, "M", "Menu"),
            *super().keys(),
        ]

    async def escape(self) -> None:
        try:
            await self._table.make(Move.LEAVE)
        except Refusal as refusal:  # Esc always moves outwards, and the game is kept
            await self.session.home(str(refusal))

    def lines(self, width: int) -> list[Line]:
        view = self._table.update.view
        terms = leaving_terms(view)
        least = "at least " if terms.at_stake else ""
        lines = _banner(
            f"Cash out with {least}{dollars(terms.assured)}?", width, self.session.stage.look
        )
        facts = {"Balance": dollars(view.balance)}
        if terms.forfeited:
            half = dollars(terms.forfeited)
            facts["Open hand"] = f"is surrendered: {half} comes back and {half} is lost"
        if terms.at_stake:
            facts["At stake"] = (
                f"{dollars(terms.at_stake)} stands against the {view.rules.dealer_name}, "
                f"so you leave with up to {dollars(terms.assured + 2 * terms.at_stake)}"
            )
        if not terms.at_stake:
            played = plural(view.hands_played + view.in_round, "hand")
            facts["This game"] = f"{played}, {_against_start(terms.assured, view)}"
        if self.session.visit.guest:
            facts["Winners"] = "guests are not listed"
        elif self.session.config.once_per_day:
            facts["Tomorrow"] = "play is once a day, so this ends today's game here"
        for term, text in facts.items():
            lines += hanging(term, text, width, 11)
        net = terms.assured + terms.forfeited + terms.at_stake - view.stakes.starting_cents
        lines += skill_report(self._table.coaching.skill, net, width)
        hint = paragraph("M keeps the game for later.", width, Ink.MUTED)
        return [*lines, [], *prose(self.help, width)] if width >= 60 else lines + hint


class ClosingPage(ReadingPage):
    title = "Game over"
    escape_label = "Menu"
    help = """\
The game is closed, and this is what came of it.

P :: Play another game at this table. Y does the same.
W :: See the winners list.
Esc :: Go to the menu, as M and N do."""

    def __init__(self, table: "TablePage", again: Action) -> None:
        super().__init__(table.session)
        self.theme, self._forfeited = table.theme, table.forfeited
        self._update, self._coaching, self._again = table.update, table.coaching, again

    async def load(self) -> None:
        await self.session.lobby.look()
        await self.session.refresh_standing()

    def keys(self) -> list[Key]:
        again = [] if self._bar else [Key("p y", self._again, "P", "Play again")]
        winners = WinnersPage(self.session)
        winners.table = self._update.view.table
        menu = Key("n m", self.escape)  # not Enter: an impatient one would hide the total
        return [*again, Key("w", self.opens(winners), "W", "Winners"), menu, *super().keys()]

    def lines(self, width: int) -> list[Line]:
        update, view = self._update, self._update.view
        assert update.closing is not None
        headlines = {
            Ending.BROKE: f"You are broke, with {dollars(view.balance)}",
            Ending.LAST_HAND: f"You finish with {dollars(view.balance)}",
        }
        cashed_out = f"You cashed out with {dollars(view.balance)}"
        lines = _banner(
            headlines.get(view.ending or Ending.CASHED_OUT, cashed_out),
            width,
            self.session.stage.look,
        )
        story = f"{plural(view.hands_played, 'hand')}, {_against_start(view.balance, view)}"
        if update.overdue:
            story += ". It was from an earlier day, so today's game is still to play."
        lines += hanging("This game", story, width, 11)
        lines += hanging("Winners", _verdict(update.closing, self.session.visit.guest), width, 11)
        if update.steps and view.last_result:
            lines += hanging("Last hand", _cards_of(view.last_result), width, 11)
            lines += hanging("", result_sentence(view.last_result, view.rules), width, 11)
        net = view.balance + self._forfeited - view.stakes.starting_cents
        lines += skill_report(self._coaching.skill, net, width)
        offer = self._bar or "Another game? Press P."
        lines += [[], *paragraph(offer, width, Ink.ACCENT)]
        return [*lines, [], *self._neighbours(width)] if width >= 60 else lines

    def _neighbours(self, width: int) -> list[Line]:
        """The part of the list around the player's own place, or else its top."""
        placed = in_order(self.session.lobby.board.winners[self._update.view.table], Order.BALANCE)
        own = next((place for place, entry in placed if entry.handle == self.session.handle), 0)
        first = max(0, min(own - 3, len(placed) - _NEIGHBOURS))
        return entry_lines(placed[first : first + _NEIGHBOURS], self.session, width)

    @property
    def _bar(self) -> str | None:
        standing = self.session.standing
        return standing.bars.get(self._update.view.table) if standing else None


def _cards_of(result: Result) -> str:
    def shown(cards: tuple[str, ...]) -> str:
        return f"{' '.join(map(card_name, cards))} ({total(cards).points})"

    cards = " and ".join(shown(hand.cards) for hand in result.hands)
    against = f" against {shown(result.dealer)}" if result.dealer else ""
    return cards + against


def _verdict(closing: Closing, guest: bool) -> str:
    entry, placing = closing.entry, closing.placing
    if guest:
        return "Guests are not listed. N on the menu makes an account."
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
