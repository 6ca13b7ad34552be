"""What leaving the table would give."""

from collections.abc import Awaitable, Callable, Iterator

from textual.binding import Binding

from app.game.money import dollars
from app.game.view import leaving_terms
from app.house import Gone, LiveTable, TableView, Topic
from app.text import plural
from app.toolkit.drawing import Ink, Line, facts, paragraph, prose
from app.toolkit.widgets.bars import Hint
from app.ui.screens.sheet_screen import SheetScreen
from app.ui.widgets.sheet import banner
from app.wording.bets import rare_edge_warning
from app.wording.outcomes import against_start, cash_out_question

_WIDTH_FOR_DETAILS = 60
"""A narrower page leaves out the help."""


class CashOutScreen(SheetScreen):
    """The question before a game is cashed out, with what the player would leave with."""

    TITLE = "Cash out"
    MOVE_KEYS = ("enter",)
    BINDINGS = [
        Binding("enter", "cash_out", "Cash out"),
        Binding("b", "back", "Back"),
        Binding("m", "escape", show=False),
    ]
    FOLLOWS = (Topic.SOLVER, Topic.WINNERS)

    def __init__(self, table: LiveTable, cash_out: Callable[[], Awaitable[None]]) -> None:
        super().__init__()
        self._table = table
        self._cash_out = cash_out
        self._can_wait = table.view.kind.seats == 1
        """A solo game can be kept for later. A shared table plays on."""
        table.finish_grading()  # The grades are then saved as the game closes.

    def help_text(self) -> str:
        keys = "B :: Go back to your seat, as Esc does."
        if self._can_wait:
            keys = "B :: Go back to the table.\nEsc :: Go to the menu, and keep the game for later."
        offer = "" if self._why_unlisted else " and offers its balance to the winners list"
        return f"Cashing out ends the game{offer}.\n\nEnter :: Cash out.\n{keys}"

    def hints(self) -> Iterator[Hint]:
        for hint in super().hints():
            is_same_as_escape = hint.key == "b" and not self._can_wait
            if not (is_same_as_escape and self.app.by_touch):
                yield hint

    def usual_hints(self) -> tuple[Hint, ...]:
        help_key, escape = super().usual_hints()
        if self._can_wait:
            escape = escape._replace(label="Menu")
        return help_key, escape

    async def follow(self) -> None:
        self._table.finish_grading()

    async def action_back(self) -> None:
        await self.back()

    async def action_escape(self) -> None:
        if self._can_wait:
            await self.home()
        else:
            await self.back()

    async def action_cash_out(self) -> None:
        self.app.guard.check_not_repeated()
        await self._cash_out()
        if self.app.screen is self:  # A hand that stood waits for the round to end.
            await self.back()

    @property
    def _why_unlisted(self) -> str:
        prospect = self.session.prospect(self._table.view)
        return prospect.why_unlisted if prospect else ""

    def lines(self, width: int) -> list[Line]:
        view = self._table.view
        if isinstance(view.prompt, Gone):
            return []
        game = view.game
        is_ahead = leaving_terms(game).assured > game.stakes.starting_cents
        lines = [
            *banner(f"{cash_out_question(game)}?", width, ahead=is_ahead),
            *facts(self._terms(view), width),
        ]
        if warning := rare_edge_warning(view.coach):
            lines += [[], *paragraph(warning, width, Ink.ACCENT)]
        if width < _WIDTH_FOR_DETAILS:
            keys = self.for_keys_or_touch("Esc goes back to your seat.", "")
            if self._can_wait:
                keys = f"{self.for_keys_or_touch('Esc', 'Menu')} keeps the game for later."
            return lines + paragraph(keys, width, Ink.MUTED)
        return [*lines, [], *prose(self.help_text(), width)]

    def _terms(self, view: TableView) -> dict[str, str]:
        """Returns the facts about leaving now, by their labels."""
        game = view.game
        terms = leaving_terms(game)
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
            hands = game.hands_played + 1 if game.in_round else game.hands_played
            played = plural(hands, "hand")
            named["This game"] = f"{played}, {against_start(terms.assured, game)}"
        if self._why_unlisted:
            named["Winners"] = self._why_unlisted
        if self.session.config.once_per_day:
            named["Tomorrow"] = "play is once a day, so this ends today's game here"
        if view.deadline:
            named["The table"] = "plays on, and its clock is running"
        return named
