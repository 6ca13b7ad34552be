"""The deck counter: every unseen card."""

from typing import NamedTuple

from app.game.cards import (
    RANKS,
    SUIT_SYMBOLS,
    SUITS,
    Card,
    count_by_rank,
    running_count,
    true_count,
)
from app.ui.canvas import Canvas, Line, length
from app.ui.theme.inks import UNSEEN_INKS, Ink
from app.ui.theme.look import Look
from app.ui.widgets.panel import Panel

SHUFFLED = " SHUFFLED "


class Deck(NamedTuple):
    unseen: frozenset[Card]
    shuffled: bool
    covered: bool
    """For the counting drill."""


class Counter(Panel[Deck]):
    def draw(self, canvas: Canvas, content: Deck, look: Look) -> None:
        unseen, boxed = content.unseen, canvas.height >= 8
        title = f"{len(unseen)} unseen"
        if boxed:
            canvas.box(Ink.LINE, f"Deck · {title}", Ink.STRONG)
        else:
            canvas.put(1, 0, title, Ink.STRONG)
        if content.shuffled and not boxed:  # the felt may be too small to say it
            canvas.put(canvas.width - 1 - len(SHUFFLED), canvas.height - 1, SHUFFLED, Ink.SELECTED)
        if content.covered:
            canvas.centre(canvas.height // 2 - 1, "Keep the count yourself.", Ink.MUTED)
            canvas.centre(canvas.height // 2, "Tab peeks.", Ink.MUTED)
            return
        counts, hi_lo = map(str, count_by_rank(unseen).values()), _hi_lo(unseen)
        if boxed:
            gap = " " * (2 if canvas.width >= 46 else 1)
            x = (canvas.width - 1 - 13 * (len(gap) + 1)) // 2
            for y, suit in enumerate(SUITS, 1):
                _draw_suit(canvas, x, y, _row(suit, unseen, gap, look), suit)
            canvas.put(x + 1 + len(gap), 5, gap.join(counts), Ink.ACCENT)
            canvas.put_line(x + 1 + len(gap), 6, hi_lo)
        else:
            canvas.put_line(canvas.width - 1 - length(hi_lo), 0, hi_lo)
            gap = " " * (canvas.width >= 60)
            for index, suit in enumerate(SUITS):
                x = 1 + index % 2 * (19 + 11 * len(gap))
                _draw_suit(canvas, x, 1 + index // 2, _row(suit, unseen, gap, look), suit)
            canvas.put_line(3, 3, [(gap.join(counts), Ink.ACCENT), (" of each rank", Ink.MUTED)])


def _row(suit: str, unseen: frozenset[Card], gap: str, look: Look) -> str:
    ranks = gap.join([rank if rank + suit in unseen else "·" for rank in RANKS])
    after_suit = ":" if look.terminal.charset == "ascii" else " "  # there a suit is a letter too
    return SUIT_SYMBOLS[suit] + after_suit.ljust(len(gap)) + ranks


def _draw_suit(canvas: Canvas, x: int, y: int, row: str, suit: str) -> None:
    ink = UNSEEN_INKS[suit]
    canvas.stamp(x, y, row, "".join([Ink.LINE if cell == "·" else ink for cell in row]))


def _hi_lo(unseen: frozenset[Card]) -> Line:
    running = running_count(unseen)
    true = true_count(running, len(unseen))
    return [
        ("Hi-Lo ", Ink.MUTED),
        (f"{running:<+4}" if running else "0   ", Ink.STRONG),
        (" true ", Ink.MUTED),
        (f"{true:+.1f}" if running else "0.0", Ink.STRONG),
    ]
