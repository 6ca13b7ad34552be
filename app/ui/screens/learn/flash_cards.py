"""The table of the counting levels.

It shows one of three things: what each card is worth, before the deal; one card at a time, during
the deal; and every card with the count after it, once the player has answered.
"""

from math import ceil
from typing import NamedTuple

from app.game.cards import DECK, Card, running_count
from app.toolkit.drawing import Canvas, ContentPanel, Line, Look, Span, paragraphs
from app.ui.art.faces import HUGE, LARGE, MEDIUM, SMALL, TINY, CardSize
from app.ui.art.furniture import outline, pile, table_top
from app.ui.inks import TableInk
from app.ui.widgets.cards import card_step, draw_hand, draw_inline
from app.wording.quizzes import signed

_GROUPS = (("2S", "3H", "4C", "5D", "6S"), ("7H", "8C", "9D"), ("TS", "JH", "QC", "KD", "AS"))
"""A card of each rank, grouped by what the rank adds to the count."""
_CARDS_IN_A_ROW = 13
_WIDTH_FOR_PICTURES = 76
_NAME_ONLY = CardSize(2, 1)
"""The size of a card that is written as its name, for want of room to draw it."""
_MOST_LINES_OF_WORDS = 3


class Flash(NamedTuple):
    """All that the counting table shows at one moment."""

    seen: tuple[Card, ...]
    """The cards dealt so far. While there are none, the table shows what each rank is worth."""
    face_up: bool
    """The last card that was dealt is still showing."""
    laid_out: bool
    """The player has answered, so all the cards are shown."""
    ladder: tuple[Span, ...]
    """The row of level numbers."""
    words: tuple[Span, ...]
    prompt: tuple[Span, ...]


class FlashCards(ContentPanel[Flash]):
    """The panel that draws the felt, with the levels, the words and the prompt beneath it."""

    def draw_content(self, canvas: Canvas, content: Flash, look: Look) -> None:
        is_roomy = canvas.height >= 20 and canvas.width >= _WIDTH_FOR_PICTURES
        felt = Canvas(canvas.width, canvas.height - (6 if is_roomy else 5), TableInk.FELT)
        rows = felt.height
        if is_roomy:
            felt.cover(table_top(felt.width, rows, rows, 2, look))
            rows -= 1  # The rail takes the last row.
        if content.laid_out:
            _draw_all(felt, rows, content.seen, look)
        elif content.seen:
            _draw_dealing(felt, rows, content, look)
        elif felt.width < _WIDTH_FOR_PICTURES or rows < 10:
            _draw_worths_as_text(felt, rows, look)
        else:
            _draw_worths_as_cards(felt, rows, look)
        canvas.paste(0, 0, felt)
        canvas.centre_line(felt.height, content.ladder)
        lines = paragraphs(content.words, felt.width - 2)
        words_top = felt.height + (2 if is_roomy else 1)
        for y, line in enumerate(lines[:_MOST_LINES_OF_WORDS], words_top):
            canvas.centre_line(y, line)
        canvas.centre_line(canvas.height - 1, content.prompt)


def _count_after(seen: tuple[Card, ...]) -> int:
    return running_count(card for card in DECK if card not in seen)


def _worth_tag(group: tuple[Card, ...]) -> str:
    """Returns the label that says what each card of the group adds to the count."""
    return f" {signed(_count_after(group[:1])):>2} "


def _draw_worths_as_text(felt: Canvas, rows: int, look: Look) -> None:
    pitch = 2 if rows >= 6 else 1
    x = (felt.width - 30) // 2
    top = (rows - 2 * pitch) // 2
    for index, group in enumerate(_GROUPS):
        y = top + index * pitch
        felt.put(x, y, _worth_tag(group), TableInk.ROYAL)
        draw_inline(felt, x + 6, y, group, 24, look)


def _draw_worths_as_cards(felt: Canvas, rows: int, look: Look) -> None:
    size = MEDIUM
    gap = 3 + (felt.width - _WIDTH_FOR_PICTURES) // 20
    # The last card of each group shows in full. The other cards share the width that is left.
    overlapped_cards = sum(len(group) - 1 for group in _GROUPS)
    width_left = felt.width - 6 - len(_GROUPS) * size.width - 2 * gap
    step = min(size.width + 1, width_left // overlapped_cards)
    widths = [size.width + step * (len(group) - 1) for group in _GROUPS]
    x = (felt.width - sum(widths) - 2 * gap) // 2
    y = (rows - size.height) // 2
    felt.centre(y - 2, "WHAT EACH CARD ADDS TO THE COUNT", TableInk.FELT_MUTED)
    for group, width in zip(_GROUPS, widths, strict=True):
        draw_hand(felt, x, y, group, size, width, look)
        felt.centre_line(y + size.height + 1, [(_worth_tag(group), TableInk.ROYAL)], x, width)
        x += width + gap


def _draw_dealing(felt: Canvas, rows: int, flash: Flash, look: Look) -> None:
    """Draws the latest card, between the piles of the seen and the unseen cards."""
    size = next(
        size
        for size in (HUGE, LARGE, MEDIUM, SMALL)
        if size.height + 2 <= rows and 2 * size.width <= felt.width
    )
    x = (felt.width - size.width) // 2
    y = (rows - size.height + 1) // 2
    discarded = len(flash.seen)
    if flash.face_up:
        draw_hand(felt, x, y, flash.seen[-1:], size, size.width, look)
        discarded -= 1
    else:
        felt.paste(x, y, outline(size))
    pile_size = MEDIUM if size >= LARGE else TINY
    piles = (
        ("seen", discarded, x // 2),
        ("unseen", len(DECK) - len(flash.seen), felt.width - x // 2),
    )
    for name, cards, middle in piles:
        label: Line = [(f"{cards} {name}", TableInk.FELT_MUTED)]
        felt.centre_line(y, label, middle - 6, 12)
        felt.paste(middle - (pile_size.width + 1) // 2, y + 1, pile(cards, pile_size, 2, look))


def _draw_all(felt: Canvas, rows: int, seen: tuple[Card, ...], look: Look) -> None:
    """Draws every card with the count so far beneath it, to show where a slip came."""
    lines = ceil(len(seen) / _CARDS_IN_A_ROW)
    across = min(len(seen), _CARDS_IN_A_ROW)
    sizes = (MEDIUM, SMALL, TINY) if felt.width >= _WIDTH_FOR_PICTURES else ()
    size = next((size for size in sizes if lines * (size.height + 1) < rows), _NAME_ONLY)
    step = card_step(across, size, felt.width - 6)
    left = (felt.width - size.width - step * (across - 1)) // 2
    top = (rows - lines * (size.height + 1) + 2) // 2
    heading_y = top - 2 if top > 2 else top - 1
    felt.centre(heading_y, "THE COUNT AFTER EACH CARD", TableInk.FELT_MUTED)
    count_indent = 0 if size is _NAME_ONLY else 1
    for line in range(lines):
        y = top + line * (size.height + 1)
        first = line * _CARDS_IN_A_ROW
        cards = seen[first : first + _CARDS_IN_A_ROW]
        if size is not _NAME_ONLY:
            draw_hand(felt, left, y, cards, size, size.width + step * (len(cards) - 1), look)
        for place, card in enumerate(cards):
            x = left + place * step
            if size is _NAME_ONLY:
                draw_inline(felt, x, y, (card,), size.width, look)
            count = _count_after(seen[: first + place + 1])
            felt.put(x + count_indent, y + size.height, signed(count), TableInk.FELT_ACCENT)
