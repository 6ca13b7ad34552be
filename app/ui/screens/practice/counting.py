"""Practice at counting: cards at a rising pace, and then the count against the clock."""

import asyncio
from collections.abc import Iterator

from textual import events
from textual.binding import Binding

from app.game.cards import DECK
from app.house.coach.practice import ANSWER_SECONDS, LEVELS, Counting, CountVerdict
from app.house.session import Session
from app.store.records import Progress
from app.ui.canvas import Span
from app.ui.screens.drawn import DrawnScreen
from app.ui.screens.table.betting import Typed
from app.ui.screens.table.guard import check_not_repeated
from app.ui.theme.inks import Ink
from app.ui.widgets.bars import Hint, Title
from app.ui.widgets.flash_cards import Flash, FlashCards, signed


class CountingScreen(DrawnScreen):
    TITLE = "Counting"
    BINDINGS = [
        Binding("enter", "answer", "Answer"),
        Binding("enter,space", "start", "Deal"),
        Binding("right,up", "level(1)", "Level", key_display="←→"),
        Binding("left,down", "level(-1)", show=False),
    ]
    HELP = f"""\
Cards come off a fresh deck. Start at 0, add 1 for each 2 to 6, and take 1 for each ten-value card \
or ace. That is the running count.

Later levels go on to ask for the true count: the running count times 52, divided by the number \
of unseen cards. With 26 unseen, double it. Round either way.

You have {ANSWER_SECONDS} seconds for each answer. Pass a level to open the next, which is quicker.

Enter :: Deal, or give the number that you have typed.
Arrows :: Choose a level."""

    def __init__(self, session: Session, progress: Progress) -> None:
        self.table = FlashCards("sheet")
        super().__init__(session, self.table)
        self.counting = Counting(session.live.solver, session.visit, progress)
        self._typed = Typed()
        self._timer: asyncio.TimerHandle | None = None

    async def load(self) -> None:
        if self.counting.dealing:  # the help hid some cards
            self._stop_timer()
            self.counting.choose(self.counting.number)

    def on_unmount(self) -> None:
        self._stop_timer()

    async def answer(self, event: events.Event) -> None:
        counting = self.counting
        # A quick counter starts typing at the last card, and must not lose a minus sign.
        asked = counting.question or (counting.dealing and counting.all_seen)
        if not (asked and isinstance(event, events.Key | events.Paste) and self._typed.take(event)):
            await super().answer(event)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        counting = self.counting
        if action in ("start", "level"):
            return not (counting.dealing or counting.question)
        return action != "answer" or bool(counting.question)

    def hints(self) -> Iterator[Hint]:
        yield from (Hint("0-9 -", "Count"),) * bool(self.counting.question)
        yield from super().hints()

    def action_level(self, by: int) -> None:
        self.counting.choose(self.counting.number + by)

    def action_start(self) -> None:
        check_not_repeated(self.app)
        self.counting.choose(self.counting.number + self.counting.passed)
        self.counting.start()
        self._typed = Typed()
        self._await_card()

    async def action_answer(self) -> None:
        check_not_repeated(self.app)
        self._typed.replaceable = True  # if this is refused, the next digit starts anew
        await self.counting.answer(self._typed.text)
        self._typed = Typed()

    def heading(self) -> Title:
        return super().heading()._replace(hand=f"level {self.counting.number} of {len(LEVELS)}")

    def present(self) -> None:
        super().present()
        counting = self.counting
        self.table.content = Flash(
            seen=tuple(counting.seen),
            face_up=counting.dealing,
            laid_out=bool(counting.verdicts) and not counting.question,
            ladder=tuple(self._ladder()),
            words=((self.notice, Ink.BAD),) if self.notice else tuple(self._words()),
            prompt=self._prompt(),
        )

    def _await_card(self) -> None:
        app = self.app

        def deal() -> None:
            if self._timer is timer and app.screen is self:
                self.counting.deal()
                if self.counting.dealing:
                    self._await_card()

        seconds = self.counting.level.seconds
        timer = self._timer = asyncio.get_running_loop().call_later(seconds, app.later, deal)

    def _stop_timer(self) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer = None

    def _ladder(self) -> Iterator[Span]:
        counting = self.counting
        yield "Level ", Ink.MUTED
        for number in range(1, len(LEVELS) + 1):
            if number == counting.number:
                yield f" {number} ", Ink.SELECTED
            elif number <= counting.highest_open:
                yield f" {number} ", Ink.GOOD if number <= counting.best else Ink.TEXT
            else:
                yield " · ", Ink.MUTED

    def _words(self) -> Iterator[Span]:
        counting, level = self.counting, self.counting.level
        yield from map(_judged, counting.verdicts)
        if not counting.seen:
            asked = "running count and the true count" if level.asks_true_count else "running count"
            yield f"{level.cards} cards, {level.seconds:g} seconds each.", Ink.TEXT
            yield f"Then give the {asked}.", Ink.MUTED
        elif counting.question and counting.verdicts:
            running, unseen = signed(counting.verdicts[0].truth), len(DECK) - len(counting.seen)
            yield f"Now {running} x {len(DECK)} / {unseen} unseen.", Ink.MUTED
        elif counting.question:
            yield f"You have {ANSWER_SECONDS} seconds.", Ink.MUTED

    def _prompt(self) -> tuple[Span, ...]:
        counting = self.counting
        if counting.dealing:
            return ((f"Card {len(counting.seen)} of {counting.level.cards}", Ink.MUTED),)
        if counting.question:
            asked = f"What is the {counting.question}? "
            return (asked, Ink.STRONG), (f" {self._typed.text:<4} ", Ink.SELECTED)
        if counting.passed and counting.number == len(LEVELS):
            return (" PASSED ", Ink.WON), (" That was the top level.", Ink.STRONG)
        if counting.passed:
            return (" PASSED ", Ink.WON), (f" Enter deals level {counting.number + 1}.", Ink.STRONG)
        return (("Enter tries it again." if counting.verdicts else "Enter deals.", Ink.STRONG),)


def _judged(verdict: CountVerdict) -> Span:
    truth = f"{verdict.name.capitalize()} {signed(verdict.truth)}"
    if verdict.right:
        return f"{truth}: right, in {verdict.seconds:.1f} s.", Ink.GOOD
    if verdict.accurate:
        return f"{truth}: too slow, {verdict.seconds:.1f} s.", Ink.BAD
    return f"{truth}, not {signed(verdict.given)}.", Ink.BAD
