"""The course's third step: cards at a rising pace, and then the count against the clock."""

import asyncio
from collections.abc import Iterator

from textual import events
from textual.binding import Binding

from app.game.cards import DECK
from app.house import ANSWER_SECONDS, COUNTING_LEVEL_TO_PASS, LEVELS, Counting, Step
from app.toolkit.drawing import Ink, Span
from app.toolkit.screens.base import ARROW_KEYS
from app.toolkit.widgets.bars import Hint, Title
from app.toolkit.widgets.buttons import LEADING, Pad, TouchButton
from app.ui.inks import TableInk
from app.ui.screens.base import DrawnGameScreen
from app.ui.screens.learn.flash_cards import Flash, FlashCards
from app.ui.screens.table.entry import NumberEntry
from app.ui.screens.table.pad import KEYPAD_KEYS, keypad
from app.wording.course import passed_words
from app.wording.own_edge import STEP_NAMES
from app.wording.quizzes import COUNTING, count_verdict_words, signed


class CountingScreen(DrawnGameScreen):
    """The screen that deals a level's cards on a timer and then asks for the count."""

    TITLE = STEP_NAMES[Step.COUNT]
    BINDINGS = [
        Binding("enter", "answer", "Answer"),
        Binding("enter,space", "start", "Deal"),
        Binding("right,up", "level(1)", "Level", key_display="←→"),
        Binding("left,down", "level(-1)", show=False),
    ]
    ADDING_KEYS = (*ARROW_KEYS, *KEYPAD_KEYS)
    HELP = f"""\
{COUNTING}

Enter :: Deal, or give the number that you have typed.
Arrows :: Choose a level."""

    counting: Counting

    def __init__(self) -> None:
        self.table = FlashCards(name="sheet")
        super().__init__(self.table)
        self._typed = NumberEntry()
        self._timer: asyncio.TimerHandle | None = None

    async def load(self) -> None:
        if not self.is_ready:
            self.counting = await self.session.course.counting()
        elif self.counting.dealing:  # The help hid some cards, so the level begins again.
            self._stop_timer()
            self.counting.choose(self.counting.number)

    def on_unmount(self) -> None:
        self._stop_timer()

    async def answer(self, event: events.Event) -> None:
        if not self._take_as_count(event):
            await super().answer(event)

    def _take_as_count(self, event: events.Event) -> bool:
        """Puts a key or a paste into the answer. Returns False if it is not for the answer."""
        # A quick counter starts typing at the last card, and must not lose a minus sign.
        is_at_last_card = self.counting.dealing and self.counting.all_seen
        may_type = self.counting.question or is_at_last_card
        if may_type and isinstance(event, events.Key | events.Paste):
            return self._typed.take(event, commands=("question_mark",))
        return False

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        counting = self.counting
        if action in ("start", "level"):
            return not (counting.dealing or counting.question)
        return action != "answer" or bool(counting.question)

    def hints(self) -> Iterator[Hint]:
        if self.counting.question:
            yield Hint("0-9 -", "Count")
        yield from super().hints()

    def buttons(self, width: int) -> Pad:
        """Shows the keypad from the first card on, so that the cards stay where they are."""
        if not (self.counting.dealing or self.counting.question):
            return super().buttons(width)
        answer = TouchButton("Answer", "enter" if self.counting.question else "", "Enter", LEADING)
        return *keypad(answer), self.usual_buttons(width)

    def action_level(self, by: int) -> None:
        self.counting.choose(self.counting.number + by)

    def action_start(self) -> None:
        self.app.guard.check_not_repeated()
        level = self.counting.number
        self.counting.choose(level + 1 if self.counting.passed else level)
        self.counting.start()
        self._typed = NumberEntry()
        self._await_card()

    async def action_answer(self) -> None:
        self.app.guard.check_not_repeated()
        self._typed.is_selected = True  # If the answer is refused, the next digit starts a new one.
        await self.counting.answer(self._typed.text)
        self._typed = NumberEntry()

    def heading(self) -> Title:
        return super().heading()._replace(progress=f"level {self.counting.number} of {len(LEVELS)}")

    def present(self) -> None:
        super().present()
        counting = self.counting
        self.table.content = Flash(
            seen=tuple(counting.seen),
            face_up=counting.dealing,
            laid_out=bool(counting.verdicts) and not counting.question,
            ladder=tuple(self._ladder()),
            words=self.notices(Ink.BAD) or tuple(self._words()),
            prompt=self._prompt(),
        )

    def _await_card(self) -> None:
        """Sets the timer that deals the next card."""
        app = self.app

        def deal() -> None:
            # The timer may have been stopped or replaced while this call waited for its turn.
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
        counting = self.counting
        level = counting.level
        for verdict in counting.verdicts:
            yield count_verdict_words(verdict), Ink.GOOD if verdict.right else Ink.BAD
        if counting.passed and counting.number == COUNTING_LEVEL_TO_PASS:
            yield passed_words(Step.COUNT, self.session.course.standing), Ink.ACCENT
        elif not counting.seen:
            asked = "running count and the true count" if level.asks_true_count else "running count"
            yield f"{level.cards} cards, {level.seconds:g} seconds each.", Ink.TEXT
            yield f"Then give the {asked}.", Ink.MUTED
        elif counting.question and counting.verdicts:
            running = signed(counting.verdicts[0].truth)
            unseen = len(DECK) - len(counting.seen)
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
            return (" PASSED ", TableInk.WON), (" That was the top level.", Ink.STRONG)
        if counting.passed:
            deal = self.for_keys_or_touch("Enter deals", "Tap Deal for")
            next_step = f" {deal} level {counting.number + 1}."
            return (" PASSED ", TableInk.WON), (next_step, Ink.STRONG)
        deal = "Enter tries it again." if counting.verdicts else "Enter deals."
        return ((self.for_keys_or_touch(deal, "Tap Deal when you are ready."), Ink.STRONG),)
