"""The deck counter: the unseen cards."""

from collections.abc import Iterable

from textual.geometry import Size
from textual.reactive import reactive

from app.game.cards import (
    DECK,
    RANKS,
    SUIT_SYMBOLS,
    SUITS,
    Card,
    count_by_rank,
    rank_name,
    running_count,
    true_count,
)
from app.game.position import Counts, counts_of
from app.toolkit.drawing import Canvas, Ink, Line, Look, Panel, Span, length
from app.ui.inks import CARD_INKS, UNSEEN_INKS, TableInk
from app.ui.looks import DEFAULT_LOOK
from app.wording.grades import FEWEST_FOR_A_TRUE_COUNT

SHUFFLED = " SHUFFLED "
_FEW_CARDS = 15
"""With fewer unseen than this, each card is shown in place of the counts."""
_ROWS_FOR_A_BOX = 6
_ROWS_FOR_EVERY_CARD = 8
_VALUES = (*RANKS[:9], "10")
_EVERY_CARD = frozenset(DECK)
_FRESH = counts_of(DECK)
_BARS = " ▂▄▆█"


class DeckCounter(Panel):
    """Shows the cards that have not been seen, and the count. It works in any Textual app.

    It needs three rows. In six it has a box, and in eight it shows every card.
    """

    DEFAULT_CSS = "DeckCounter { width: 34; height: 6; }"
    DEFAULT_LOOK = DEFAULT_LOOK
    SMALLEST = Size(24, 3)

    unseen: reactive[Iterable[Card]] = reactive(frozenset(DECK), init=False)
    """The unseen cards, such as "TS" for the ten of spades. They are kept as a frozen set."""
    was_shuffled = reactive(False, init=False)
    is_covered = reactive(False, init=False)
    """The counting drill hides everything but the number of cards."""
    is_pointed_out = reactive(False, init=False)
    """A newcomer is being shown the counter."""

    def __init__(
        self,
        unseen: Iterable[Card] = DECK,
        *,
        name: str | None = None,
        id: str | None = None,
        classes: str | None = None,
    ) -> None:
        super().__init__(name=name, id=id, classes=classes)
        self.set_reactive(DeckCounter.unseen, self.validate_unseen(unseen))

    def validate_unseen(self, cards: Iterable[Card]) -> frozenset[Card]:
        unseen = frozenset(cards)
        if strangers := unseen - _EVERY_CARD:
            raise ValueError(f'{min(strangers)!r} is not a card. The ten of spades is "TS".')
        return unseen

    def draw(self, canvas: Canvas, look: Look) -> None:
        unseen = frozenset(self.unseen)
        is_boxed = canvas.height >= _ROWS_FOR_A_BOX
        self._draw_title(canvas, f"{len(unseen)} unseen", is_boxed=is_boxed)
        if self.is_covered:
            canvas.centre(max(1, canvas.height // 2 - 1), "Keep the count yourself.", Ink.MUTED)
            canvas.centre(max(2, canvas.height // 2), "Tab peeks.", Ink.MUTED)
            return
        margin = 2 if is_boxed else 1
        width = canvas.width - 2 * margin
        if canvas.height >= _ROWS_FOR_EVERY_CARD:
            _draw_every_card(canvas, unseen, look)
        elif len(unseen) < _FEW_CARDS:
            canvas.put_lines(margin, 1, _in_order(unseen, width))
        else:
            rows = _by_value(counts_of(unseen), width)
            canvas.put_lines(margin, 1, rows if is_boxed else rows[:2])
        self._draw_count(canvas, _hi_lo(unseen), is_boxed=is_boxed)

    def _draw_title(self, canvas: Canvas, title: str, *, is_boxed: bool) -> None:
        if not is_boxed:
            canvas.put(1, 0, title, Ink.SELECTED if self.is_pointed_out else Ink.STRONG)
        elif self.is_pointed_out:
            canvas.box(Ink.ACCENT, f"Deck · {title}", Ink.SELECTED)
        else:
            canvas.box(Ink.LINE, f"Deck · {title}", Ink.TEXT)

    def _draw_count(self, canvas: Canvas, count: Line, *, is_boxed: bool) -> None:
        """The count goes in the box's last row, or else at the right of the title."""
        if is_boxed:
            canvas.put_line(3, canvas.height - 2, count)
            return
        if self.was_shuffled:  # the felt may be too small to say it
            count = [(SHUFFLED, TableInk.ROYAL), (" ", Ink.TEXT), *count[:2]]
        canvas.put_line(canvas.width - 1 - length(count), 0, count)


def _by_value(counts: Counts, width: int) -> list[Line]:
    """The values, their counts, and a bar for each against a fresh deck."""
    cell = min(4, width // len(counts))
    shares = (count * 4 // full for count, full in zip(counts, _FRESH, strict=True))
    return [
        [("".join(value.rjust(cell) for value in _VALUES), Ink.MUTED)],
        [(str(count or "·").rjust(cell), Ink.ACCENT) for count in counts],
        [("".join((_BARS[share] * 2).rjust(cell) for share in shares), Ink.LINE)],
    ]


def _in_order(unseen: frozenset[Card], width: int) -> list[Line]:
    """Small faces: a rank over its suit."""
    wide = 3 * len(unseen) <= width
    rows: list[list[Span]] = [[(" ", Ink.TEXT)], [(" ", Ink.TEXT)]]
    for card in sorted(unseen, key=lambda card: (RANKS.index(card[0]), SUITS.index(card[1]))):
        marks = rank_name(card) if wide else card[0], SUIT_SYMBOLS[card[1]]
        for row, mark in zip(rows, marks, strict=True):
            row += [(mark.ljust(1 + wide), CARD_INKS[card[1]]), (" ", Ink.TEXT)]
    return list(rows)


def _draw_every_card(canvas: Canvas, unseen: frozenset[Card], look: Look) -> None:
    gap = " " * (2 if canvas.width >= 46 else 1)
    for y, suit in enumerate(SUITS, 1):
        canvas.stamp(3, y, *_suit_row(suit, unseen, gap, look))
    canvas.put(4 + len(gap), 5, gap.join(map(str, count_by_rank(unseen).values())), Ink.ACCENT)


def _suit_row(suit: str, unseen: frozenset[Card], gap: str, look: Look) -> tuple[str, str]:
    symbol, ink = SUIT_SYMBOLS[suit], UNSEEN_INKS[suit]
    ranks = gap.join([rank if rank + suit in unseen else "·" for rank in RANKS])
    after_suit = " " if look.spell(symbol) == symbol else ":"  # there a suit is a letter too
    row = symbol + after_suit.ljust(len(gap)) + ranks
    return row, "".join([Ink.LINE if cell == "·" else ink for cell in row])


def _hi_lo(unseen: frozenset[Card]) -> Line:
    running = running_count(unseen)
    count = [("Hi-Lo ", Ink.MUTED), (f"{running:<+4}" if running else "0   ", Ink.TEXT)]
    if len(unseen) < FEWEST_FOR_A_TRUE_COUNT:
        return [*count, (" thin deck", Ink.MUTED)]
    true = f"{true_count(running, len(unseen)):+.1f}" if running else "0.0"
    return [*count, (" true ", Ink.MUTED), (true, Ink.TEXT)]
