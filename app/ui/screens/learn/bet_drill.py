"""The course's fourth step: see what is unseen, and choose a bet."""

from collections.abc import Iterator

from textual import events
from textual.binding import Binding

from app.game.money import CHIPS, DOLLAR, dollars, signed_dollars
from app.house import DRILL_STAKES, SET_LENGTH, Bet, BetDrill, BetVerdict, Step
from app.toolkit.drawing import Ink, Span
from app.toolkit.screens.base import ARROW_KEYS
from app.toolkit.widgets.bars import Hint, Title, buttons_for
from app.toolkit.widgets.buttons import Pad
from app.ui.screens.learn.page import PageScreen
from app.ui.screens.learn.quiz import mark_of
from app.ui.screens.position import Exhibit, PositionScreen, before_the_deal
from app.ui.screens.table.entry import BetEntry
from app.ui.screens.table.pad import betting_rows
from app.ui.screens.table.style import BET_STEPPING_KEYS
from app.ui.widgets.notes import GAP, Note
from app.ui.widgets.prompt_row import chip_key
from app.ui.widgets.scene import Prompt
from app.wording.bets import SWINGS, drill_edge_words, drill_verdict_words
from app.wording.course import BETTING_RULE, PASS_MARKS, bets_summary
from app.wording.own_edge import STEP_NAMES
from app.wording.quizzes import signed

_LIMITS = Bet(usual=DOLLAR, highest=DRILL_STAKES.limit_cents)
_COLUMNS = "{:<6}{:>7}{:>9}{:>8}"


class BetDrillScreen(PositionScreen):
    """One set of decks. The player bets on each as at a table, and is then shown the edge."""

    TITLE = STEP_NAMES[Step.BET]
    BINDINGS = [
        *BET_STEPPING_KEYS,
        Binding("enter", "bet", "Bet"),
        Binding("enter,space", "next", "Next"),
    ]
    MOVE_KEYS = ("enter",)
    ADDING_KEYS = (*ARROW_KEYS, *map(chip_key, CHIPS))
    HELP = f"""\
{BETTING_RULE}

A sound bet is from half of the coach's bet up to twice it. {SWINGS} {PASS_MARKS[Step.BET]}

Digits :: Type a bet, or step it with the arrows.
Enter :: Make the bet, and then go on."""

    drill: BetDrill

    async def load(self) -> None:
        if not self.is_ready:
            self.drill = self.session.course.bet_drill()
            self._entry = BetEntry()

    def heading(self) -> Title:
        asked = self.drill.marks.asked
        number = asked if self.drill.verdict else asked + 1
        return super().heading()._replace(progress=f"{number} of {SET_LENGTH}")

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "next":
            return self.drill.verdict is not None
        return action not in ("bet", "step", "add_chip") or self.drill.verdict is None

    def hints(self) -> Iterator[Hint]:
        if self.drill.verdict is None:
            yield Hint("0-9", "Amount")
        yield from super().hints()

    def buttons(self, width: int) -> Pad:
        (going_on,) = (button for button in buttons_for(self.hints()) if button.key == "enter")
        rows = betting_rows(CHIPS, going_on, takes_bets=self.drill.verdict is None)
        return *rows, self.usual_buttons(width)

    async def answer(self, event: events.Event) -> None:
        if isinstance(event, events.Key | events.Paste) and self.drill.verdict is None:
            is_for_the_bet = self._entry.take(event, commands=("question_mark",))
            if is_for_the_bet:
                return
        await super().answer(event)

    def action_step(self, by: int) -> None:
        self._entry.step(_LIMITS, by)

    def action_add_chip(self, cents: int) -> None:
        self._entry.add(_LIMITS, cents)

    async def action_bet(self) -> None:
        self.app.guard.check_not_repeated()
        await self.drill.answer(self._entry.cents(_LIMITS))

    async def action_next(self) -> None:
        self.app.guard.check_not_repeated()
        self._entry = BetEntry()
        if not self.drill.ask():
            summary = bets_summary(self.drill.marks, self.session.course.standing)
            await self.open(PageScreen(summary, BetDrillScreen), replacing=1)

    def exhibit(self) -> Exhibit:
        cards = before_the_deal(self.drill.unseen)
        verdict = self.drill.verdict
        if verdict:
            said = f" {dollars(verdict.bet)} is {verdict.fault or 'sound'}.", Ink.TEXT
            prompt = Prompt((mark_of(right=not verdict.fault), said))
            return Exhibit(cards, _note_on(verdict), prompt, verdict.bet)
        money = dollars(DRILL_STAKES.starting_cents)
        question = f"The true count is {signed(self.drill.true_count)}, and you have {money}."
        note = Note("How much do you bet?", ((question, Ink.TEXT), GAP, (BETTING_RULE, Ink.MUTED)))
        amount = self._entry.text.removeprefix("$") or "1"
        prompt = Prompt(
            (("Your bet ", Ink.TEXT), (f" ${amount:<5} ", Ink.SELECTED)),
            tray=() if self.app.by_touch else CHIPS,
            is_betting=not self.app.by_touch,
            has_pointer=self.app.mouse_is_on,
        )
        return Exhibit(cards, note, prompt, self._entry.so_far(_LIMITS) or DOLLAR)


def _note_on(verdict: BetVerdict) -> Note:
    def row(name: str, bet: int) -> Span:
        gain = signed_dollars(verdict.gain(bet), always_cents=True)
        return _COLUMNS.format(name, dollars(bet), gain, dollars(verdict.swing(bet))), Ink.TEXT

    said = (
        (drill_edge_words(verdict), Ink.GOOD if verdict.edge > 0 else Ink.BAD),
        (_COLUMNS.format("", "bet", "gains", "swings"), Ink.MUTED),
        row("You", verdict.bet),
        row("Coach", verdict.coachs_bet),
        (drill_verdict_words(verdict), Ink.STRONG),
    )
    return Note("The edge", said, ((SWINGS, Ink.MUTED),))
