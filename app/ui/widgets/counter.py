"""The deck counter: every unseen card."""

from functools import lru_cache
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
from app.ui.drawing import UNSEEN_INKS, Canvas, Ink, Line, Look, Panel, length
from app.wording.grades import FEWEST_FOR_A_TRUE_COUNT

SHUFFLED = " SHUFFLED "


class Deck(NamedTuple):
    unseen: frozenset[Card]
    shuffled: bool = False
    covered: bool = False
    """For the counting drill."""
    pointed_out: bool = False


class Counter(Panel[Deck]):
    def draw(self, canvas: Canvas, content: Deck, look: Look) -> None:
        """Every card, in eight rows. In fewer, how many there are of each rank."""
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
        elif boxed:
            _draw_in_box(canvas, content, look)
        else:
            hi_lo, counts = _hi_lo(content.unseen), " ".join(_counts(content))
            canvas.put_line(canvas.width - 1 - length(hi_lo), 0, hi_lo)
            canvas.put(1, 1, " ".join(RANKS))
            canvas.put_line(1, 2, [(counts, Ink.ACCENT), (" of each rank", Ink.MUTED)])
        if content.shuffled and not boxed:  # the felt may be too small to say it
            canvas.put(canvas.width - 1 - len(SHUFFLED), 1, SHUFFLED, Ink.ROYAL)


def _draw_in_box(canvas: Canvas, deck: Deck, look: Look) -> None:
    gap = " " * (2 if canvas.width >= 46 else 1)
    x = (canvas.width - 1 - 13 * (len(gap) + 1)) // 2
    ranks_x, counts_y = x + 1 + len(gap), 5 if canvas.height >= 8 else 2
    if canvas.height >= 8:
        for y, suit in enumerate(SUITS, 1):
            canvas.stamp(x, y, *_suit_row(suit, deck.unseen & _SUITED[suit], gap, look))
    else:
        canvas.put(ranks_x, 1, gap.join(RANKS))
    canvas.put(ranks_x, counts_y, gap.join(_counts(deck)), Ink.ACCENT)
    canvas.put_line(ranks_x, canvas.height - 2, _hi_lo(deck.unseen))


_SUITED = {suit: frozenset(rank + suit for rank in RANKS) for suit in SUITS}


def _counts(deck: Deck) -> list[str]:
    return [str(count) for count in count_by_rank(deck.unseen).values()]


@lru_cache(maxsize=256)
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
