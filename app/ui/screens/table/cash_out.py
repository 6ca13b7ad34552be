"""What leaving the table would give."""

from collections.abc import Awaitable, Callable

from textual.binding import Binding

from app.errors import Refusal
from app.game.money import dollars
from app.game.view import leaving_terms
from app.house.session import Session
from app.house.tables.live import SoloTable
from app.text import plural
from app.ui.canvas import Line, paragraph
from app.ui.prose import facts, prose
from app.ui.screens.drawn import SheetScreen
from app.ui.screens.table.guard import check_not_repeated
from app.ui.theme.inks import Ink
from app.wording.grades import game_facts
from app.wording.outcomes import against_start


def banner(text: str, width: int, *, ahead: bool) -> list[Line]:
    """On the felt and in gold only for a player who is ahead."""
    ink, edge_ink = (Ink.FELT_ACCENT, Ink.FELT_LINE) if ahead else (Ink.STRONG, Ink.LINE)
    headline: Line = [(text.center(width), ink)]
    edge: Line = [("─" * width, edge_ink)]
    return [edge, headline, edge, []] if width >= 60 else [headline, []]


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
            named["This game"] = f"{played}, {against_start(terms.assured, view)}"
        if self.session.visit.guest:
            named["Winners"] = "guests are not listed"
        elif self.session.config.once_per_day:
            named["Tomorrow"] = "play is once a day, so this ends today's game here"
        ahead = terms.assured > view.stakes.starting_cents
        lines = banner(f"Cash out with {least}{dollars(terms.assured)}?", width, ahead=ahead)
        lines += facts(named, width)
        if width < 60:
            return lines + paragraph("M keeps the game for later.", width, Ink.MUTED)
        graded = {} if view.in_round else game_facts(self._table)
        return [*lines, *facts(graded, width), [], *prose(self.HELP, width)]
