"""Draws hands as rows, each with its label at the left, for windows too small for a table.

Alone, the dealer and each of the player's hands get a row of cards. In company the other seats
share three lines under the dealer, with a column each.
"""

from collections.abc import Sequence
from typing import NamedTuple

from app.game.cards import Card
from app.game.money import dollars, net_dollars, signed_dollars
from app.game.state import Status
from app.text import ordinal
from app.toolkit.drawing import Canvas, Ink, Line, Look, Span, first_that_fits, paragraphs
from app.ui.art.faces import FLAT, SMALL, TINY, CardSize
from app.ui.inks import TableInk
from app.ui.widgets.cards import dealer_labels, draw_hand, draw_inline, least_width
from app.ui.widgets.scene import MOTTO, Scene

_CARDS_X = 20
"""The column where a row's cards begin, unless they need more room."""
_LEAST_CARDS_X = 10
"""Cards that would have to begin before this column are only named, to leave room for a label."""
_NEIGHBOUR_ROWS = 3
# In company, the dealer's cards are drawn only where the player's own can be as large.
_HEIGHT_FOR_TINY_DEALER_CARDS = 14
_HEIGHT_FOR_SMALL_DEALER_CARDS = 19


class _Row(NamedTuple):
    """One hand's cards, and the forms of its label."""

    cards: Sequence[Card | None]
    labels: Sequence[Line]


def draw_rows(canvas: Canvas, scene: Scene, look: Look) -> None:
    """Draws the scene's hands and words, and leaves the last row for the prompt."""
    cards = scene.frame.cards
    dealer = _Row(cards.dealer, dealer_labels(cards.dealer))
    rows = [
        _Row(hand.cards, scene.labels(scene.own or 0, index, None))
        for index, hand in enumerate(scene.own_hands)
    ]
    neighbours = _neighbours(scene)
    if neighbours:
        top = _draw_company(canvas, scene, dealer, neighbours, look)
        count = max(1, len(rows))
    else:
        if cards.on_table:
            rows.insert(0, dealer)
        top = 0
        count = max(2, len(rows))
    size, pitch = _size_and_pitch(canvas.height - top, count)
    for number, row in enumerate(rows):
        _draw_row(canvas, top + number * pitch, row, size, look)
    if not rows and neighbours:
        _draw_own_wager(canvas, top, pitch, scene)
    elif not rows:
        canvas.centre(pitch, MOTTO, TableInk.FELT_MUTED)
    bottom = top + count * pitch
    if pitch > 1:
        bottom -= 1  # The last row needs no gap under it.
    words = [(scene.headline, Ink.ACCENT), *scene.words] if scene.headline else scene.words
    draw_words(canvas, max(canvas.height - 2, bottom), words, canvas.height - 1 - bottom)


def _size_and_pitch(height: int, count: int) -> tuple[CardSize | None, int]:
    """Returns the size of the cards, and the lines from one row of cards to the next.

    The size is None if there is room only to name the cards.
    """
    room = (height - 1) // count
    for size in (SMALL, TINY, FLAT):
        if size.height < room:
            return size, size.height + 1
    has_room_for_gaps = height >= 2 * count + 2
    return None, 2 if has_room_for_gaps else 1


def _draw_own_wager(canvas: Canvas, top: int, pitch: int, scene: Scene) -> None:
    """Draws the player's bet where their cards will be, or the motto if they have no bet."""
    wager = 0 if scene.own is None else scene.wagers[scene.own]
    if wager:
        canvas.put(1, top, f"You bet {dollars(wager)}", TableInk.FELT)
    else:
        canvas.centre(top + pitch // 3, MOTTO, TableInk.FELT_MUTED)


def _neighbours(scene: Scene) -> list[int]:
    """Returns the places of the other seats that have a player or cards."""
    hands = scene.frame.cards.hands
    return [
        place
        for place, plate in enumerate(scene.plates)
        if place != scene.own and (plate or hands[place])
    ]


def _draw_company(canvas: Canvas, scene: Scene, dealer: _Row, places: list[int], look: Look) -> int:
    """Draws the dealer, and the other seats underneath. Returns the first free row."""
    if canvas.height >= _HEIGHT_FOR_SMALL_DEALER_CARDS:
        _draw_row(canvas, 1, dealer, SMALL, look)
        y = 1 + SMALL.height + 1
    elif canvas.height >= _HEIGHT_FOR_TINY_DEALER_CARDS:
        _draw_row(canvas, 0, dealer, TINY, look)
        y = TINY.height + 1
    else:
        _draw_named_row(canvas, 0, dealer, look)
        y = 1
    width = (canvas.width - 1) // len(places)
    for number, place in enumerate(places):
        canvas.paste(1 + number * width, y, _neighbour(scene, place, width - 1, look))
    return y + _NEIGHBOUR_ROWS


def _neighbour(scene: Scene, place: int, width: int, look: Look) -> Canvas:
    """Returns another seat's column: a label over two lines of cards.

    After a split, the label is the first hand's while that hand is open, and then the second's.
    """
    canvas = Canvas(width, _NEIGHBOUR_ROWS, TableInk.FELT)
    plate = scene.plates[place]
    hands = scene.frame.cards.hands[place]
    name = plate.handle if plate else "(left)"
    if plate and plate.rank:
        standing = f"{ordinal(plate.rank)} {net_dollars(plate.net)}"
        canvas.put(0, 2, standing, TableInk.FELT_MUTED)
    elif plate and plate.net and not scene.frame.cards.in_round:
        canvas.put(0, 2, f"{signed_dollars(plate.net)} so far", TableInk.FELT_MUTED)
    if not hands:
        canvas.put(0, 0, name, TableInk.FELT)
        if wager := scene.wagers[place]:
            canvas.put(0, 1, f"bet {dollars(wager)}", TableInk.FELT_MUTED)
        elif plate:
            canvas.put(0, 1, plate.note, TableInk.FELT_MUTED)
        return canvas
    index = 0 if hands[0].status is Status.OPEN else len(hands) - 1
    canvas.put_line(0, 0, first_that_fits(width, *scene.labels(place, index, name)))
    per_line = width // 2
    lines = []
    for hand in hands:
        lines += [hand.cards[at : at + per_line] for at in range(0, len(hand.cards), per_line)]
    for y, line in enumerate(lines[-2:], 1):
        canvas.put(0, y, " " * width, TableInk.FELT)
        draw_inline(canvas, 0, y, line, width, look)
    return canvas


def _draw_row(canvas: Canvas, y: int, row: _Row, size: CardSize | None, look: Look) -> None:
    """Draws the cards at that size. With no size, or too many cards for it, only names them."""
    if size is None:
        _draw_named_row(canvas, y, row, look)
        return
    end = canvas.width - 1
    x = min(_CARDS_X, end - least_width(len(row.cards), size))
    if x < _LEAST_CARDS_X:
        _draw_named_row(canvas, y, row, look)
        return
    draw_hand(canvas, x, y, row.cards, size, end - x, look)
    # A label's first two spans say whose hand it is and its total. The rest go on a second line.
    totals = [label[:2] for label in row.labels]
    details = [_without_separator(label[2:]) for label in row.labels]
    canvas.put_line(1, y, first_that_fits(x - 2, *totals))
    canvas.put_line(1, y + 1, first_that_fits(x - 2, *details))


def _without_separator(line: Line) -> Line:
    return [(text.removeprefix(" · "), ink) for text, ink in line]


def _draw_named_row(canvas: Canvas, y: int, row: _Row, look: Look) -> None:
    end = canvas.width - 1
    x = min(_CARDS_X, end - 2 * len(row.cards))
    draw_inline(canvas, x, y, row.cards, end - x, look)
    canvas.put_line(1, y, first_that_fits(x - 2, *row.labels))


def draw_words(canvas: Canvas, top: int, words: Sequence[Span], most: int) -> None:
    """Draws the words off the felt, from that row down, and clears the last row for the prompt.

    When the words need more room, up to `most` rows, they take it from the felt.
    """
    lines = [*sentences_within(words, canvas.width - 2, most), ()]
    top = min(top, canvas.height - len(lines))
    canvas.paste(0, top, Canvas(canvas.width, canvas.height - top))
    for y, line in enumerate(lines, canvas.height - len(lines)):
        canvas.centre_line(y, line)


def sentences_within(sentences: Sequence[Span], width: int, rows: int) -> list[Line]:
    """Wraps the sentences into at most that many rows.

    Whole sentences give way: first those in the muted ink, and then the earliest. If the last
    sentence left is still too long, it is cut off.
    """
    kept = list(sentences)
    while True:
        lines = paragraphs(kept, width)
        if len(lines) <= rows or len(kept) <= 1:
            return lines[: max(0, rows)]
        muted = [(text, ink) for text, ink in kept if ink is Ink.MUTED]
        kept.remove(muted[0] if muted else kept[0])
