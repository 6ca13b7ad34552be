"""The counting table: what cards are worth, one card at a time, or all that were dealt."""

from math import ceil
from typing import NamedTuple

from app.game.cards import DECK, Card, running_count
from app.ui.art.faces import HUGE, LARGE, MEDIUM, SMALL, TINY, CardSize
from app.ui.art.furniture import outline, pile, table_top
from app.ui.canvas import Canvas, Line, Span, paragraph
from app.ui.theme.inks import Ink
from app.ui.theme.look import Look
from app.ui.widgets.cards import draw_hand, draw_inline, step_of
from app.ui.widgets.panel import Panel

_KEY = (("2S", "3H", "4C", "5D", "6S"), ("7H", "8C", "9D"), ("TS", "JH", "QC", "KD", "AS"))
_IN_A_ROW, _WIDE = 13, 76
_NAME = CardSize(2, 1)


class Flash(NamedTuple):
    seen: tuple[Card, ...]
    """With none, the table shows what each rank is worth."""
    face_up: bool
    """The last of them is still showing."""
    laid_out: bool
    ladder: tuple[Span, ...]
    words: tuple[Span, ...]
    prompt: tuple[Span, ...]


def signed(count: float) -> str:
    return f"{round(count, 1):+g}" if round(count, 1) else "0"


class FlashCards(Panel[Flash]):
    def draw(self, canvas: Canvas, content: Flash, look: Look) -> None:
        roomy = canvas.height >= 20 and canvas.width >= _WIDE
        rows = canvas.height - (6 if roomy else 5)
        felt = Canvas(canvas.width, rows, Ink.FELT)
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
        lines = [
            line for text, ink in content.words for line in paragraph(text, felt.width - 2, ink)
        ]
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
            felt.put(x, y, tag, Ink.ROYAL)
            draw_inline(felt, x + 6, y, cards, 24, look)
        return
    size, gap = MEDIUM, 3 + (felt.width - _WIDE) // 20
    step = min(size.width + 1, (felt.width - 6 - 3 * size.width - 2 * gap) // 10)
    widths = [size.width + step * (len(cards) - 1) for cards in _KEY]
    x, y = (felt.width - sum(widths) - 2 * gap) // 2, (rows - size.height) // 2
    felt.centre(y - 2, "WHAT EACH CARD ADDS TO THE COUNT", Ink.FELT_MUTED)
    for cards, tag, width in zip(_KEY, tags, widths, strict=True):
        draw_hand(felt, x, y, cards, size, width, look)
        felt.centre_line(y + size.height + 1, [(tag, Ink.ROYAL)], x, width)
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
        label: Line = [(f"{cards} {name}", Ink.FELT_MUTED)]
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
    felt.centre(top - 1 - (top > 2), "THE COUNT AFTER EACH CARD", Ink.FELT_MUTED)
    for line in range(lines):
        y, first = top + line * (size.height + 1), line * _IN_A_ROW
        cards = seen[first : first + _IN_A_ROW]
        if size is not _NAME:
            draw_hand(felt, left, y, cards, size, size.width + step * (len(cards) - 1), look)
        for place, card in enumerate(cards):
            x, count = left + place * step, _worth(seen[: first + place + 1])
            if size is _NAME:
                draw_inline(felt, x, y, (card,), size.width, look)
            felt.put(x + (size is not _NAME), y + size.height, signed(count), Ink.FELT_ACCENT)
