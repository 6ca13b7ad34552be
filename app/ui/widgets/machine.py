"""Draws the Timex game as its machine showed it: 32 columns of paper, inside a border.

A larger window gets a larger scale, at which each of the machine's columns is several cells wide.
The paper is drawn from the top down: each part returns the first row that it leaves free.
"""

from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from textual.geometry import Region

from app.game.cards import SUIT_SYMBOLS, Card, total
from app.game.money import dollars
from app.game.table_view import Cards
from app.toolkit.drawing import Canvas, ContentPanel, Ink, Line, Look, length
from app.ui.art.faces import made_odd, suit_pigment
from app.ui.art.figures import ACES, PIPS
from app.ui.art.lettering import lettering, stencil
from app.ui.art.pixels import coloured, enlarged, overlaid, painted
from app.ui.inks import BLENDS, CARD_INKS, TableInk
from app.ui.widgets.animation import Frame
from app.ui.widgets.prompt_row import draw_prompt_row
from app.ui.widgets.rows import sentences_within
from app.ui.widgets.scene import Scene

_COLUMNS = 32

# A card's height in rows decides how it is drawn.
_TINY_CARD_ROWS = 3
_PIXEL_CARD_ROWS = 8


class _Scale(NamedTuple):
    """The measures of the machine at one size."""

    cells: int
    """The width of one of the machine's columns."""
    paper_rows: int
    card_rows: int
    margin: int
    gap: int
    """The blank rows under the title's lettering, and under each hand."""
    # The rest say how many times each piece of pixel art is enlarged.
    title_times: int = 1
    suits_times: int = 1
    points_times: int = 1
    balance_times: int = 1


_SMALLEST = _Scale(cells=1, paper_rows=16, card_rows=_TINY_CARD_ROWS, margin=0, gap=0)
"""The scale that has no pixel art. Its paper is cut down to fit a lower window."""
# fmt: off
_LARGER_SCALES = (
    #      cells paper card margin gap title suits points balance
    _Scale(5,    50,   16,  2,     1,  2,    2,    3,     3),
    _Scale(3,    30,   8,   1,     1,  1,    2,    2,     2),
    _Scale(2,    20,   5,   1,     0,  1,    1,    1,     2),
)
# fmt: on


class Machine(ContentPanel[Scene]):
    """The face of the Timex table. It takes the same scenes as a `CardTable`."""

    def show(self, scene: Scene) -> None:
        self.content = scene

    def show_motion(self, frame: Frame) -> None:
        if self.content is not None:
            self.content = replace(self.content, frame=frame)

    def draw_content(self, canvas: Canvas, content: Scene, look: Look) -> None:
        scale = _scale_for(canvas.width, canvas.height)
        width = _COLUMNS * scale.cells
        height = min(canvas.height, scale.paper_rows)
        area = Region((canvas.width - width) // 2, (canvas.height - height) // 2, width, height)
        canvas.cover(_border(canvas.width, canvas.height, area, look))
        canvas.paste(area.x, area.y, _paper(width, height, content, scale, look))
        last_row = Region(area.x + scale.margin, area.bottom - 1, width - 2 * scale.margin, 1)
        self.targets += draw_prompt_row(canvas, last_row, content.prompt, look, centred=False)


def _scale_for(width: int, height: int) -> _Scale:
    """Returns the largest scale that leaves a border of two columns and one row on each side."""
    for scale in _LARGER_SCALES:
        if _COLUMNS * scale.cells + 4 <= width and scale.paper_rows + 2 <= height:
            return scale
    return _SMALLEST


def _has_pixel_art(scale: _Scale, look: Look) -> bool:
    return scale is not _SMALLEST and look.pictures


@lru_cache(maxsize=16)
def _border(width: int, height: int, paper: Region, look: Look) -> Canvas:
    """Returns the border. Without colour it is dotted, and stops a column short of the paper."""
    canvas = Canvas(width, height)
    is_dotted = look.terminal.colours == "none"
    fill = ":" if is_dotted else " "
    for y in range(height):
        canvas.stamp(0, y, fill * width, BLENDS["w", "w"] * width)
        if is_dotted and y in paper.line_range:
            canvas.put(paper.x - 1, y, " " * (paper.width + 2))
    return canvas


def _paper(width: int, height: int, scene: Scene, scale: _Scale, look: Look) -> Canvas:
    """Returns the paper with everything on it but the prompt, which takes its last row."""
    paper = Canvas(width, height)
    top = _draw_heading(paper, scene, scale, look)
    if scene.is_total:
        top = _draw_balance(paper, top, scene.frame.balances[0], scale, look)
    elif scene.notes:
        top = _draw_notes(paper, top, scene.notes, scale, look)
    else:
        top = _draw_hands(paper, top, scene.frame.cards, scale, look)
    words = list(scene.words)
    if scene.headline and not scene.notes:
        words.insert(0, (scene.headline, Ink.TEXT))
    prompt_y = height - 1
    lines = sentences_within(words, width - 2 * scale.margin, prompt_y - top)
    paper.put_lines(scale.margin, top if scene.is_total else prompt_y - len(lines), lines)
    return paper


def _draw_heading(paper: Canvas, scene: Scene, scale: _Scale, look: Look) -> int:
    """Draws the title, with the cash and the number of unseen cards at its right."""
    margin = scale.margin
    bottom = _draw_title(paper, scale, look)
    cash: Line = [("Cash ", Ink.TEXT), (dollars(scene.frame.balances[0]), Ink.STRONG)]
    unseen = f"{len(scene.frame.cards.unseen)} unseen"
    unseen_ink = Ink.MUTED if _has_pixel_art(scale, look) else Ink.TEXT
    right = paper.width - margin
    paper.put_line(right - length(cash), margin, cash)
    paper.put(right - len(unseen), margin + 1, unseen, unseen_ink)
    return bottom


def _draw_title(paper: Canvas, scale: _Scale, look: Look) -> int:
    margin = scale.margin
    if scale is _SMALLEST:
        paper.put(margin, margin, " BLACK JACK ", Ink.SELECTED)
        return 2
    if not look.pictures:
        paper.put(margin, margin, " B L A C K   J A C K ", Ink.SELECTED)
        return 4
    black = lettering("BLACK", "k", " ", look, scale.title_times, drop=1)
    jack = lettering("JACK", "r", " ", look, scale.title_times, drop=1)
    word_gap = 3 * scale.title_times
    paper.paste(margin, margin - 1, black)
    paper.paste(margin + black.width + word_gap, margin - 1, jack)
    return margin + black.height + scale.gap


def _draw_notes(paper: Canvas, top: int, notes: tuple[str, ...], scale: _Scale, look: Look) -> int:
    sentences = [(note, Ink.TEXT) for note in notes]
    lines = sentences_within(sentences, paper.width - 2 * scale.margin, paper.height)
    bottom = paper.put_lines(scale.margin, top + 1, lines)
    if _has_pixel_art(scale, look):
        suits = _suits(scale.suits_times, look)
        x = (paper.width - suits.width) // 2
        y = paper.height * 2 // 3 - suits.height // 2
        paper.paste(x, y, suits)
    return bottom


@lru_cache(maxsize=16)
def _suits(times: int, look: Look) -> Canvas:
    """Returns the four suits in a row."""
    aces = [coloured(ACES[suit], suit_pigment(suit, look)) for suit in "SHCD"]
    pixels = ["....".join(row) for row in zip(*aces, strict=True)]
    return painted(enlarged(pixels, times), " ", look)


def _draw_hands(paper: Canvas, top: int, table: Cards, scale: _Scale, look: Look) -> int:
    hand = table.hands[0][0]
    house = tuple(card for card in table.dealer if card)
    pitch = 1 + scale.card_rows + scale.gap
    if hand.cards:
        _draw_hand(paper, top, "You have", hand.cards, hand.bet, scale, look)
    if house:
        _draw_hand(paper, top + pitch, "House has", house, None, scale, look)
    return top + 2 * pitch


def _draw_hand(
    paper: Canvas,
    top: int,
    lead: str,
    cards: tuple[Card, ...],
    bet: int | None,
    scale: _Scale,
    look: Look,
) -> None:
    """Draws a hand's label, with its cards and its points under the label."""
    count = total(cards)
    label = [(f"{lead} ", Ink.TEXT), (str(count), Ink.STRONG)]
    if bet is not None:
        label.append((f" · bet {dollars(bet)}", Ink.TEXT))
    if count.points > 21:
        label += [(" ", Ink.TEXT), (" BUST ", Ink.SELECTED)]
    paper.put_line(scale.margin, top, label)
    room = paper.width - 2 * scale.margin
    if _has_pixel_art(scale, look):
        points = _points_art(count.points, scale.points_times, look)
        x = paper.width - scale.margin - points.width
        y = top + 1 + (scale.card_rows - points.height + 1) // 2
        paper.paste(x, y, points)
        room -= points.width + 1
    _draw_cards(paper, scale.margin, top + 1, cards, scale.card_rows, room, look)


def _points_art(points: int, times: int, look: Look) -> Canvas:
    if points > 21:
        return _bust_sign(times, look)
    return lettering(str(points), "b", " ", look, times)


@lru_cache(maxsize=16)
def _bust_sign(times: int, look: Look) -> Canvas:
    word = enlarged(coloured(stencil("BUST"), "c"), times)
    plate = ["k" * (len(word[0]) + 2 * times)] * (len(word) + 2 * times)
    return painted(overlaid(plate, times, times, word), " ", look)


def _draw_cards(
    paper: Canvas, x: int, y: int, cards: tuple[Card, ...], rows: int, room: int, look: Look
) -> None:
    faces = [_card_face(card, rows, look) for card in cards]
    width = faces[0].width
    gap = 1 if rows >= _PIXEL_CARD_ROWS else 0
    step = min(width + gap, (room - width) // max(1, len(cards) - 1))
    for index, face in enumerate(faces):
        paper.paste(x + index * step, y, face)


@lru_cache(maxsize=256)
def _card_face(card: Card, rows: int, look: Look) -> Canvas:
    if rows >= _PIXEL_CARD_ROWS and look.pictures:
        return _pixel_card(card, rows // _PIXEL_CARD_ROWS, look)
    rank = card[0]
    symbol = SUIT_SYMBOLS[card[1]]
    ink = CARD_INKS[card[1]]
    if rows == _TINY_CARD_ROWS:
        face = Canvas(4, rows)
        face.box(TableInk.CARD_EDGE)
        face.put(1, 1, rank + symbol, ink)
        return face
    face = Canvas(made_odd(rows * 7 // 5), rows)
    face.box(TableInk.CARD_EDGE)
    face.put(1, 1, rank, ink)
    face.centre(rows // 2, symbol, ink)
    face.put(face.width - 2, rows - 2, rank, ink)
    return face


def _pixel_card(card: Card, times: int, look: Look) -> Canvas:
    """Returns a card of 12 by 16 pixels, enlarged: a black edge around a rank and one pip."""
    pigment = suit_pigment(card[1], look)
    edge = "k" * 12
    inside = "k" + "c" * 10 + "k"
    pixels = [edge, *[inside] * 14, edge]
    pixels = overlaid(pixels, 2, 2, coloured(stencil(card[0]), pigment))
    pixels = overlaid(pixels, 5, 8, coloured(PIPS[card[1]], pigment))
    return painted(enlarged(pixels, times), " ", look)


def _draw_balance(paper: Canvas, top: int, balance: int, scale: _Scale, look: Look) -> int:
    """Draws the balance in large figures, where the scale and the look allow them."""
    if scale is _SMALLEST:
        return top
    if not look.pictures:
        return top + 1
    figures = dollars(balance)[1:]  # The large letters have no dollar sign.
    art = lettering(figures, "b", " ", look, scale.balance_times)
    x = (paper.width - art.width) // 2
    paper.paste(x, top + 1, art)
    paper.put(x - 2, top + 1, "$", Ink.STRONG)
    return top + 2 + art.height
