"""Practice at counting: cards at a rising pace, and then the count against the clock."""

import asyncio
from collections.abc import Iterator
from math import ceil
from typing import NamedTuple

from textual import events
from textual.binding import Binding

from app.game.cards import DECK, Card, running_count
from app.house import ANSWER_SECONDS, LEVELS, Counting
from app.toolkit.drawing import Canvas, ContentPanel, Ink, Line, Look, Span, paragraphs
from app.toolkit.widgets.bars import Hint, Title
from app.ui.art.faces import HUGE, LARGE, MEDIUM, SMALL, TINY, CardSize
from app.ui.art.furniture import outline, pile, table_top
from app.ui.inks import TableInk
from app.ui.screens.base import DrawnGameScreen
from app.ui.screens.table.entry import NumberEntry
from app.ui.widgets.cards import draw_hand, draw_inline, step_of
from app.wording.practice import COUNTING, count_verdict_words, signed

_KEY = (("2S", "3H", "4C", "5D", "6S"), ("7H", "8C", "9D"), ("TS", "JH", "QC", "KD", "AS"))
_IN_A_ROW, _WIDE = 13, 76
_NAME = CardSize(2, 1)


class CountingScreen(DrawnGameScreen):
    TITLE = "Counting"
    BINDINGS = [
        Binding("enter", "answer", "Answer"),
        Binding("enter,space", "start", "Deal"),
        Binding("right,up", "level(1)", "Level", key_display="←→"),
        Binding("left,down", "level(-1)", show=False),
    ]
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
            self.counting = await self.session.practice.counting()
        elif self.counting.dealing:  # the help hid some cards
            self._stop_timer()
            self.counting.choose(self.counting.number)

    def on_unmount(self) -> None:
        self._stop_timer()

    async def answer(self, event: events.Event) -> None:
        counting = self.counting
        # A quick counter starts typing at the last card, and must not lose a minus sign.
        asked = counting.question or (counting.dealing and counting.all_seen)
        if (
            asked
            and isinstance(event, events.Key | events.Paste)
            and self._typed.take(event, commands=("question_mark",))
        ):
            return
        await super().answer(event)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        counting = self.counting
        if action in ("start", "level"):
            return not (counting.dealing or counting.question)
        return action != "answer" or bool(counting.question)

    def hints(self) -> Iterator[Hint]:
        yield from (Hint("0-9 -", "Count"),) if self.counting.question else ()
        yield from super().hints()

    def action_level(self, by: int) -> None:
        self.counting.choose(self.counting.number + by)

    def action_start(self) -> None:
        self.app.guard.check_not_repeated()
        self.counting.choose(self.counting.number + self.counting.passed)
        self.counting.start()
        self._typed = NumberEntry()
        self._await_card()

    async def action_answer(self) -> None:
        self.app.guard.check_not_repeated()
        self._typed.is_selected = True  # if this is refused, the next digit starts anew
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
        for verdict in counting.verdicts:
            yield count_verdict_words(verdict), Ink.GOOD if verdict.right else Ink.BAD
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
            return (" PASSED ", TableInk.WON), (" That was the top level.", Ink.STRONG)
        if counting.passed:
            return (" PASSED ", TableInk.WON), (
                f" Enter deals level {counting.number + 1}.",
                Ink.STRONG,
            )
        return (("Enter tries it again." if counting.verdicts else "Enter deals.", Ink.STRONG),)


class Flash(NamedTuple):
    seen: tuple[Card, ...]
    """With none, the table shows what each rank is worth."""
    face_up: bool
    """The last of them is still showing."""
    laid_out: bool
    ladder: tuple[Span, ...]
    words: tuple[Span, ...]
    prompt: tuple[Span, ...]


class FlashCards(ContentPanel[Flash]):
    def draw_content(self, canvas: Canvas, content: Flash, look: Look) -> None:
        roomy = canvas.height >= 20 and canvas.width >= _WIDE
        rows = canvas.height - (6 if roomy else 5)
        felt = Canvas(canvas.width, rows, TableInk.FELT)
        if roomy:
            felt.cover(table_top(felt.width, rows, rows, 2, look))
        rows -= roomy  # the rail
        if content.laid_out:
            _draw_all(felt, rows, content.seen, look)
        elif content.seen:
            _draw_dealing(felt, rows, content, look)
        else:
            _draw_key(felt, rows, look)
        canvas.paste(0, 0, felt)
        canvas.centre_line(felt.height, content.ladder)
        lines = paragraphs(content.words, felt.width - 2)
        for y, line in enumerate(lines[:3], felt.height + 1 + roomy):
            canvas.centre_line(y, line)
        canvas.centre_line(canvas.height - 1, content.prompt)


def _worth(cards: tuple[Card, ...]) -> int:
    return running_count(card for card in DECK if card not in cards)


def _draw_key(felt: Canvas, rows: int, look: Look) -> None:
    tags = [f" {signed(_worth(cards[:1])):>2} " for cards in _KEY]
    if felt.width < _WIDE or rows < 10:
        pitch = 1 + (rows >= 6)
        for row, (cards, tag) in enumerate(zip(_KEY, tags, strict=True)):
            x, y = (felt.width - 30) // 2, (rows - 2 * pitch) // 2 + row * pitch
            felt.put(x, y, tag, TableInk.ROYAL)
            draw_inline(felt, x + 6, y, cards, 24, look)
        return
    size, gap = MEDIUM, 3 + (felt.width - _WIDE) // 20
    step = min(size.width + 1, (felt.width - 6 - 3 * size.width - 2 * gap) // 10)
    widths = [size.width + step * (len(cards) - 1) for cards in _KEY]
    x, y = (felt.width - sum(widths) - 2 * gap) // 2, (rows - size.height) // 2
    felt.centre(y - 2, "WHAT EACH CARD ADDS TO THE COUNT", TableInk.FELT_MUTED)
    for cards, tag, width in zip(_KEY, tags, widths, strict=True):
        draw_hand(felt, x, y, cards, size, width, look)
        felt.centre_line(y + size.height + 1, [(tag, TableInk.ROYAL)], x, width)
        x += width + gap


def _draw_dealing(felt: Canvas, rows: int, flash: Flash, look: Look) -> None:
    size = next(size for size in (HUGE, LARGE, MEDIUM, SMALL) if size.height + 2 <= rows)
    x, y = (felt.width - size.width) // 2, (rows - size.height + 1) // 2
    if flash.face_up:
        draw_hand(felt, x, y, flash.seen[-1:], size, size.width, look)
    else:
        felt.paste(x, y, outline(size))
    top, seen = MEDIUM if size >= LARGE else TINY, len(flash.seen)
    piles = (
        ("seen", seen - flash.face_up, x // 2),
        ("unseen", len(DECK) - seen, felt.width - x // 2),
    )
    for name, cards, middle in piles:
        label: Line = [(f"{cards} {name}", TableInk.FELT_MUTED)]
        felt.centre_line(y, label, middle - 6, 12)
        felt.paste(middle - (top.width + 1) // 2, y + 1, pile(cards, top, 2, look))


def _draw_all(felt: Canvas, rows: int, seen: tuple[Card, ...], look: Look) -> None:
    """Under each card is the count so far, to show where a slip came."""
    lines, across = ceil(len(seen) / _IN_A_ROW), min(len(seen), _IN_A_ROW)
    sizes = (MEDIUM, SMALL, TINY) if felt.width >= _WIDE else ()
    size = next((size for size in sizes if lines * (size.height + 1) < rows), _NAME)
    step = step_of(across, size, felt.width - 6)
    left = (felt.width - size.width - step * (across - 1)) // 2
    top = (rows - lines * (size.height + 1) + 2) // 2
    felt.centre(top - 1 - (top > 2), "THE COUNT AFTER EACH CARD", TableInk.FELT_MUTED)
    for line in range(lines):
        y, first = top + line * (size.height + 1), line * _IN_A_ROW
        cards = seen[first : first + _IN_A_ROW]
        if size is not _NAME:
            draw_hand(felt, left, y, cards, size, size.width + step * (len(cards) - 1), look)
        for place, card in enumerate(cards):
            x, count = left + place * step, _worth(seen[: first + place + 1])
            if size is _NAME:
                draw_inline(felt, x, y, (card,), size.width, look)
            felt.put(x + (size is not _NAME), y + size.height, signed(count), TableInk.FELT_ACCENT)
