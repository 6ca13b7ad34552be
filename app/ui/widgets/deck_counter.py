"""The deck counter, which shows the unseen cards and their Hi-Lo count."""

from collections.abc import Iterable

from textual.geometry import Size
from textual.reactive import Reactive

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
from app.toolkit.drawing import Canvas, Ink, Line, Look, Panel, QuickReactive, Span, length
from app.ui.inks import CARD_INKS, UNSEEN_INKS, TableInk
from app.ui.looks import DEFAULT_LOOK
from app.wording.grades import FEWEST_FOR_A_TRUE_COUNT

SHUFFLED = " SHUFFLED "
_FEW_CARDS = 15
"""With fewer unseen cards than this, each card is shown in place of the counts."""
_ROWS_FOR_A_BOX = 6
_ROWS_FOR_EVERY_CARD = 8
_WIDTH_FOR_WIDE_GAPS = 46
_WIDEST_COLUMN = 4
_VALUES = (*RANKS[:9], "10")
_EVERY_CARD = frozenset(DECK)
_FRESH = counts_of(DECK)
_BARS = " ▂▄▆█"
_FULL_BAR = len(_BARS) - 1


class DeckCounter(Panel):
    """A panel of the cards that have not been seen, and the count. It works in any Textual app.

    It needs three rows. In six it has a box, and in eight it shows every card.
    """

    DEFAULT_CSS = "DeckCounter { width: 34; height: 6; }"
    DEFAULT_LOOK = DEFAULT_LOOK
    SMALLEST = Size(24, 3)

    unseen: Reactive[Iterable[Card]] = QuickReactive(frozenset(DECK))
    """The unseen cards, such as "TS" for the ten of spades. They are kept as a frozen set."""
    was_shuffled: Reactive[bool] = QuickReactive(False)
    is_covered: Reactive[bool] = QuickReactive(False)
    """The counting drill hides everything but the number of cards."""
    is_pointed_out: Reactive[bool] = QuickReactive(False)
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
        if not_cards := unseen - _EVERY_CARD:
            raise ValueError(f'{min(not_cards)!r} is not a card. The ten of spades is "TS".')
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
        """Draws the count in the box's last row, or else at the right of the title."""
        if is_boxed:
            canvas.put_line(3, canvas.height - 2, count)
            return
        if self.was_shuffled:  # The felt may be too small to say so.
            running_count_only = count[:2]
            count = [(SHUFFLED, TableInk.ROYAL), (" ", Ink.TEXT), *running_count_only]
        canvas.put_line(canvas.width - 1 - length(count), 0, count)


def _by_value(counts: Counts, width: int) -> list[Line]:
    """Returns three rows: the values, their counts, and bars that are full for a fresh deck."""
    column = min(_WIDEST_COLUMN, width // len(counts))
    pairs = zip(counts, _FRESH, strict=True)
    bars = [_BARS[count * _FULL_BAR // full] * 2 for count, full in pairs]
    numbers = [str(count or "·") for count in counts]
    return [
        [("".join([entry.rjust(column) for entry in row]), ink)]
        for row, ink in ((_VALUES, Ink.MUTED), (numbers, Ink.ACCENT), (bars, Ink.LINE))
    ]


def _in_order(unseen: frozenset[Card], width: int) -> list[Line]:
    """Returns two rows that show each card as its rank over its suit, in order of rank."""
    is_wide = 3 * len(unseen) <= width
    face_width = 2 if is_wide else 1
    gap = (" ", Ink.TEXT)
    ranks: list[Span] = [gap]
    suits: list[Span] = [gap]
    for card in sorted(unseen, key=lambda card: (RANKS.index(card[0]), SUITS.index(card[1]))):
        rank = rank_name(card) if is_wide else card[0]
        ink = CARD_INKS[card[1]]
        ranks += [(rank.ljust(face_width), ink), gap]
        suits += [(SUIT_SYMBOLS[card[1]].ljust(face_width), ink), gap]
    return [ranks, suits]


def _draw_every_card(canvas: Canvas, unseen: frozenset[Card], look: Look) -> None:
    """Draws a row for each suit, and under those rows how many of each rank are unseen."""
    gap = "  " if canvas.width >= _WIDTH_FOR_WIDE_GAPS else " "
    x = 3
    for y, suit in enumerate(SUITS, 1):
        canvas.stamp(x, y, *_suit_row(suit, unseen, gap, look))
    counts = gap.join(map(str, count_by_rank(unseen).values()))
    canvas.put(x + 1 + len(gap), 1 + len(SUITS), counts, Ink.ACCENT)


def _suit_row(suit: str, unseen: frozenset[Card], gap: str, look: Look) -> tuple[str, str]:
    """Returns the text and the inks of one suit's row, with a dot for each card that was seen."""
    symbol = SUIT_SYMBOLS[suit]
    ink = UNSEEN_INKS[suit]
    ranks = gap.join([rank if rank + suit in unseen else "·" for rank in RANKS])
    # A terminal that spells the suit as a letter needs a colon to part it from the ranks.
    after_suit = " " if look.spell(symbol) == symbol else ":"
    row = symbol + after_suit.ljust(len(gap)) + ranks
    return row, "".join([Ink.LINE if cell == "·" else ink for cell in row])


def _hi_lo(unseen: frozenset[Card]) -> Line:
    """Returns the running count in two spans, followed by the true count."""
    running = running_count(unseen)
    count = [("Hi-Lo ", Ink.MUTED), (f"{running:<+4}" if running else "0   ", Ink.TEXT)]
    if len(unseen) < FEWEST_FOR_A_TRUE_COUNT:
        return [*count, (" thin deck", Ink.MUTED)]
    true = f"{true_count(running, len(unseen)):+.1f}" if running else "0.0"
    return [*count, (" true ", Ink.MUTED), (true, Ink.TEXT)]
