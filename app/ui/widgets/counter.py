"""The deck counter: the unseen cards."""

from typing import NamedTuple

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
from app.ui.drawing import CARD_INKS, UNSEEN_INKS, Canvas, Ink, Line, Look, Panel, Span, length
from app.wording.grades import FEWEST_FOR_A_TRUE_COUNT

SHUFFLED = " SHUFFLED "
_FEW, _WHOLE_DECK = 15, 8
_VALUES, _FRESH, _BARS = (*RANKS[:9], "10"), counts_of(DECK), " ▂▄▆█"


class Deck(NamedTuple):
    unseen: frozenset[Card]
    shuffled: bool = False
    covered: bool = False
    """For the counting drill."""
    pointed_out: bool = False


class Counter(Panel[Deck]):
    def draw(self, canvas: Canvas, content: Deck, look: Look) -> None:
        """In three rows, or boxed in six. In eight it shows every card."""
        boxed, title = canvas.height >= 6, f"{len(content.unseen)} unseen"
        if boxed and content.pointed_out:
            canvas.box(Ink.ACCENT, f"Deck · {title}", Ink.SELECTED)
        elif boxed:
            canvas.box(Ink.LINE, f"Deck · {title}", Ink.TEXT)
        else:
            canvas.put(1, 0, title, Ink.SELECTED if content.pointed_out else Ink.STRONG)
        if content.covered:
            canvas.centre(max(1, canvas.height // 2 - 1), "Keep the count yourself.", Ink.MUTED)
            canvas.centre(max(2, canvas.height // 2), "Tab peeks.", Ink.MUTED)
            return
        x, width = 1 + boxed, canvas.width - 2 - 2 * boxed
        if canvas.height >= _WHOLE_DECK:
            _draw_every_card(canvas, content.unseen, look)
        elif len(content.unseen) < _FEW:
            canvas.put_lines(x, 1, _in_order(content.unseen, width))
        else:
            canvas.put_lines(x, 1, _by_value(counts_of(content.unseen), width)[: 2 + boxed])
        hi_lo = _hi_lo(content.unseen)
        if content.shuffled and not boxed:  # the felt may be too small to say it
            hi_lo = [(SHUFFLED, Ink.ROYAL), (" ", Ink.TEXT), *hi_lo[:2]]
        canvas.put_line(
            x + 1 if boxed else x + width - length(hi_lo), boxed * (canvas.height - 2), hi_lo
        )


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
