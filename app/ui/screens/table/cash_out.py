"""What leaving the table would give."""

from collections.abc import Awaitable, Callable

from textual.binding import Binding

from app.errors import Refusal
from app.game.money import dollars
from app.game.view import leaving_terms
from app.house import Gone, LiveTable, Topic
from app.text import plural
from app.ui.drawing import Ink, Line, banner, facts, paragraph, prose
from app.ui.screens.drawn import SheetScreen
from app.ui.screens.table.guard import check_not_repeated
from app.wording.grades import game_facts
from app.wording.outcomes import against_start, cash_out_question


class CashOutScreen(SheetScreen):
    TITLE = ESCAPE_LABEL = "Cash out"
    BINDINGS = [
        Binding("enter", "escape", "Cash out"),
        Binding("b", "back", "Back"),
        Binding("m", "menu", "Menu"),
    ]
    FOLLOWS = (Topic.SOLVER,)

    def __init__(self, table: LiveTable, cash_out: Callable[[], Awaitable[None]]) -> None:
        super().__init__()
        self._table, self._cash_out = table, cash_out
        self._can_wait = table.view.kind.seats == 1
        table.finish_grading()

    def help_text(self) -> str:
        keeping = "\nM :: Go to the menu, and keep the game for later." if self._can_wait else ""
        return f"""\
Cashing out ends the game and offers its balance to the winners list.

Enter :: Cash out. So does Esc.
B :: Go back to the table.{keeping}"""

    async def follow(self) -> None:
        self._table.finish_grading()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "menu" or self._can_wait

    async def action_back(self) -> None:
        await self.back()

    async def action_menu(self) -> None:
        await self.home()

    async def action_escape(self) -> None:
        check_not_repeated(self.app)
        try:
            await self._cash_out()
        except Refusal as refusal:  # Esc always moves outwards, and the game is kept
            await self.home(str(refusal))
        if self.app.screen is self:  # a hand that stood waits for the round to end
            await self.back()

    def lines(self, width: int) -> list[Line]:
        view = self._table.view
        if isinstance(view.prompt, Gone):
            return []
        game, terms = view.game, leaving_terms(view.game)
        named = {"Balance": dollars(game.balance)}
        if terms.forfeited:
            half = dollars(terms.forfeited)
            named["Open hand"] = f"is surrendered: {half} comes back and {half} is lost"
        if terms.at_stake:
            named["At stake"] = (
                f"{dollars(terms.at_stake)} stands against the {game.rules.dealer_name}, "
                f"so you leave with up to {dollars(terms.assured + 2 * terms.at_stake)}"
            )
        else:
            played = plural(game.hands_played + game.in_round, "hand")
            named["This game"] = f"{played}, {against_start(terms.assured, game)}"
        if self.session.me.guest:
            named["Winners"] = "guests are not listed"
        elif self.session.config.once_per_day:
            named["Tomorrow"] = "play is once a day, so this ends today's game here"
        if view.deadline:
            named["The table"] = "plays on, and its clock is running"
        ahead = terms.assured > game.stakes.starting_cents
        lines = [*banner(f"{cash_out_question(game)}?", width, ahead=ahead), *facts(named, width)]
        if width < 60:
            keys = "M keeps the game for later." if self._can_wait else "B goes back to your seat."
            return lines + paragraph(keys, width, Ink.MUTED)
        graded = {} if game.in_round else game_facts(view)
        return [*lines, *facts(graded, width), [], *prose(self.help_text(), width)]
