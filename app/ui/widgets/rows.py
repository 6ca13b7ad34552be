"""Hands as rows, each with its label at the left, for windows too small for a table."""

from collections.abc import Sequence

from app.game.cards import Card
from app.ui.art.faces import CardSize
from app.ui.canvas import Canvas, Line, Span, first_that_fits, paragraph
from app.ui.theme.inks import Ink
from app.ui.theme.look import Look
from app.ui.widgets.cards import draw_hand, draw_inline, least_width

_CARDS_FROM, _LEAST_LABEL = 20, 10


def draw_row(
    canvas: Canvas,
    y: int,
    cards: Sequence[Card | None],
    labels: Sequence[Line],
    size: CardSize | None,
    look: Look,
) -> None:
    """Without a size, or with too many cards for it, they are only named."""
    end = canvas.width - 1
    if size and (x := min(_CARDS_FROM, end - least_width(len(cards), size))) >= _LEAST_LABEL:
        draw_hand(canvas, x, y, cards, size, end - x, look)
        rests = [[(text.removeprefix(" · "), ink) for text, ink in label[2:]] for label in labels]
        canvas.put_line(1, y, first_that_fits(x - 2, *(label[:2] for label in labels)))
        canvas.put_line(1, y + 1, first_that_fits(x - 2, *rests))
    else:
        x = min(_CARDS_FROM, end - 2 * len(cards))
        draw_inline(canvas, x, y, cards, end - x, look)
        canvas.put_line(1, y, first_that_fits(x - 2, *labels))


def draw_words(canvas: Canvas, top: int, words: Sequence[Span], prompt: Line, most: int) -> None:
    """Off the felt, from that row down. When they need more, up to `most` rows, they take it."""
    lines = [*fitted(words, canvas.width - 2, most), prompt]
    top = min(top, canvas.height - len(lines))
    canvas.paste(0, top, Canvas(canvas.width, canvas.height - top))
    for y, line in enumerate(lines, canvas.height - len(lines)):
        canvas.centre_line(y, line)


def fitted(sentences: Sequence[Span], width: int, rows: int) -> list[Line]:
    """Whole sentences give way, the quiet ones first and then the earlier ones."""
    kept = list(sentences)
    while True:
        lines = [line for text, ink in kept for line in paragraph(text, width, ink)]
        if len(lines) <= rows or len(kept) <= 1:
            return lines[:rows]
        kept.remove(min(kept, key=lambda sentence: sentence[1] is not Ink.MUTED))
