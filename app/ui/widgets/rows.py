"""Hands as rows, each with its label at the left, for windows too small for a table."""

from collections.abc import Sequence

from app.game.cards import Card
from app.game.money import dollars, signed_dollars
from app.game.state import Status
from app.toolkit.drawing import Canvas, Ink, Line, Look, Span, first_that_fits, paragraphs
from app.ui.art.faces import FLAT, SMALL, TINY, CardSize
from app.ui.inks import TableInk
from app.ui.widgets.cards import dealer_labels, draw_hand, draw_inline, least_width
from app.ui.widgets.scene import MOTTO, Scene

_CARDS_FROM, _LEAST_LABEL = 20, 10


def draw_rows(canvas: Canvas, scene: Scene, look: Look) -> None:
    """In company the dealer gets one line, and the others a column each."""
    cards, own, top = scene.frame.cards, scene.own, 0
    rows = [(cards.dealer, dealer_labels(cards.dealer))] if cards.on_table else []
    others = [
        place
        for place, plate in enumerate(scene.plates)
        if place != own and (plate or cards.hands[place])
    ]
    if others:
        width, top = (canvas.width - 1) // len(others), 4
        _draw_row(canvas, 0, cards.dealer, dealer_labels(cards.dealer), None, look)
        for number, place in enumerate(others):
            canvas.paste(1 + number * width, 1, _neighbour(scene, place, width - 1, look))
        rows = []
    for index, hand in enumerate(scene.own_hands):
        rows.append((hand.cards, scene.labels(own or 0, index, None)))
    count = max(1 if others else 2, len(rows))
    room = (canvas.height - 1 - top) // count
    size = next((size for size in (SMALL, TINY, FLAT) if size.height < room), None)
    pitch = size.height + 1 if size else 1 + (canvas.height - top >= 2 * count + 2)
    for number, (held, labels) in enumerate(rows):
        _draw_row(canvas, top + number * pitch, held, labels, size, look)
    if not rows and others and own is not None and scene.wagers[own]:
        canvas.put(1, top, f"You bet {dollars(scene.wagers[own])}", TableInk.FELT)
    elif not rows:
        canvas.centre(top + (pitch // 3 if others else pitch), MOTTO, TableInk.FELT_MUTED)
    bottom = top + count * pitch - (pitch > 1)
    words = [(scene.headline, Ink.ACCENT), *scene.words] if scene.headline else scene.words
    first = max(canvas.height - 2, bottom)
    draw_words(canvas, first, words, canvas.height - 1 - bottom)


def _neighbour(scene: Scene, place: int, width: int, look: Look) -> Canvas:
    """A label over two lines of cards. Of a split, it is the first open hand's, or the last's."""
    canvas, plate = Canvas(width, 3, TableInk.FELT), scene.plates[place]
    name, hands = plate.handle if plate else "(left)", scene.frame.cards.hands[place]
    if plate and not scene.frame.cards.in_round:
        canvas.put(
            0, 2, f"{signed_dollars(plate.net)} so far" if plate.net else "", TableInk.FELT_MUTED
        )
    if not hands:
        wager, note = scene.wagers[place], plate.note if plate else ""
        canvas.put(0, 0, name, TableInk.FELT)
        canvas.put(0, 1, f"bet {dollars(wager)}" if wager else note, TableInk.FELT_MUTED)
        return canvas
    index = 0 if hands[0].status is Status.OPEN else len(hands) - 1
    canvas.put_line(0, 0, first_that_fits(width, *scene.labels(place, index, name)))
    each = width // 2
    lines = [hand.cards[at : at + each] for hand in hands for at in range(0, len(hand.cards), each)]
    for y, line in enumerate(lines[-2:], 1):
        canvas.put(0, y, " " * width, TableInk.FELT)
        draw_inline(canvas, 0, y, line, width, look)
    return canvas


def _draw_row(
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


def draw_words(canvas: Canvas, top: int, words: Sequence[Span], most: int) -> None:
    """Draws the words off the felt, from that row down, and clears the last row for the prompt.

    When the words need more room, up to `most` rows, they take it from the felt.
    """
    lines = [*fitted(words, canvas.width - 2, most), ()]
    top = min(top, canvas.height - len(lines))
    canvas.paste(0, top, Canvas(canvas.width, canvas.height - top))
    for y, line in enumerate(lines, canvas.height - len(lines)):
        canvas.centre_line(y, line)


def fitted(sentences: Sequence[Span], width: int, rows: int) -> list[Line]:
    """Whole sentences give way, the quiet ones first and then the earlier ones."""
    kept = list(sentences)
    while True:
        lines = paragraphs(kept, width)
        if len(lines) <= rows or len(kept) <= 1:
            return lines[: max(0, rows)]
        kept.remove(min(kept, key=lambda sentence: sentence[1] is not Ink.MUTED))
