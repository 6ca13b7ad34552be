"""The two sides of a card, at every size."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from app.game.cards import SUIT_SYMBOLS, Card, rank_name
from app.toolkit.drawing import Canvas, Look
from app.ui.art import figures
from app.ui.art.lettering import stencil
from app.ui.art.pixels import Pixels, coloured, enlarged, overlaid, painted
from app.ui.inks import CARD_INKS, TableInk


class CardSize(NamedTuple):
    """A card's size in cells. Sizes compare by width first, so a larger size is the greater."""

    width: int
    height: int


HUGE = CardSize(30, 20)
LARGE = CardSize(15, 11)
MEDIUM = CardSize(9, 7)
SMALL = CardSize(7, 5)
TINY = CardSize(5, 3)
FLAT = CardSize(5, 2)

_TWO_COLOUR_PIGMENTS = {"S": "k", "H": "r", "D": "r", "C": "k"}
_FOUR_COLOUR_PIGMENTS = {"S": "k", "H": "r", "D": "b", "C": "g"}
_WIDEST_FIGURE = max(figures.FIGURES)
# A pip in the middle of the largest card has its top left corner at this pixel.
_MIDDLE_PIP_X = 13
_MIDDLE_PIP_Y = 17


def made_odd(cells: int) -> int:
    """Rounds up to an odd number, so that a shape of that many cells has a middle cell."""
    return cells if cells % 2 else cells + 1


@lru_cache(maxsize=256)
def card_back(size: CardSize, look: Look) -> Canvas:
    """Returns a card's back. Unless boxed, it is in one ink, so it is cheap to send in flight."""
    back = Canvas(*size, TableInk.CARD_BACK)
    inside = size.width - 2
    if _has_box(size, look):
        back.box(TableInk.CARD_EDGE)
        back.put_lines(1, 1, [[("╳" * inside, TableInk.CARD_BACK)]] * (size.height - 2))
    elif look.pictures and size.height > FLAT.height:
        middle = [f"▌{'╳' * inside}▐"] * (size.height - 2)
        back.text = [f"▛{'▀' * inside}▜", *middle, f"▙{'▄' * inside}▟"]
    else:
        back.text = ["╳" * size.width] * size.height
    return back


@lru_cache(maxsize=2048)
def card_face(card: Card, size: CardSize, showing: int, touching: bool, look: Look) -> Canvas:
    """Returns a card's face, of which only the first `showing` columns will be seen.

    A card that is `touching` the card at its left gets an edge, to part the two.
    """
    if size == HUGE and look.pictures:
        face = painted(_poster(card, look), "c", look)
        if _has_box(size, look):
            face.frame(TableInk.CARD_EDGE)
    else:
        face = _printed_face(card, size, showing, look)
    if touching and not look.boxed:
        for y in range(size.height):
            face.put(0, y, "▏", TableInk.SPADE)
    return face


def suit_pigment(suit: str, look: Look) -> str:
    pigments = _FOUR_COLOUR_PIGMENTS if look.has_extra_colours else _TWO_COLOUR_PIGMENTS
    return pigments[suit]


def _has_box(size: CardSize, look: Look) -> bool:
    return look.boxed and size.height > FLAT.height


def _printed_face(card: Card, size: CardSize, showing: int, look: Look) -> Canvas:
    """Returns a face whose rank and suit are characters, around any pips or figure that fit."""
    # Blank cells have the spade's ink in every suit, so that one card replaces another cheaply.
    face = Canvas(*size, TableInk.SPADE)
    rows_for_pips = SMALL.height + 1 if look.boxed else SMALL.height
    has_room_for_pips = size.height >= rows_for_pips
    if has_room_for_pips and showing > size.width // 2:
        _draw_middle(face, card, look)
    has_box = _has_box(size, look)
    if has_box:
        face.frame(TableInk.CARD_EDGE)
    if has_box and not has_room_for_pips:
        _draw_indices_within_box(face, card, showing)
    else:
        _draw_indices(face, card, showing)
    return face


def _draw_indices_within_box(face: Canvas, card: Card, showing: int) -> None:
    """Draws the rank and suit inside the box. A ten that is mostly covered is written as T."""
    rank = rank_name(card)
    ink = CARD_INKS[card[1]]
    first_rank = rank if showing > 3 else card[0]
    face.put(1, 1, first_rank + SUIT_SYMBOLS[card[1]], ink)
    if showing == face.width and face.height > TINY.height:
        face.put(face.width - 1 - len(rank), face.height - 2, rank, ink)


def _draw_indices(face: Canvas, card: Card, showing: int) -> None:
    """Draws the rank and suit at the top left, and the rank again at the bottom right."""
    rank = rank_name(card)
    suit = SUIT_SYMBOLS[card[1]]
    ink = CARD_INKS[card[1]]
    if len(rank) + 1 < showing:
        face.put(1, 0, rank + suit, ink)
    else:
        face.put_lines(1, 0, [[(rank, ink)], [(suit, ink)]])
    if showing == face.width and face.height > FLAT.height:
        face.put(face.width - 1 - len(rank), face.height - 1, rank, ink)


def _draw_middle(face: Canvas, card: Card, look: Look) -> None:
    """Draws a court card's figure, a large ace or the pips."""
    rank = card[0]
    is_court = rank not in figures.LAYOUTS
    if is_court and look.pictures:
        _draw_picture(face, figures.figure(card, min(face.width - 2, _WIDEST_FIGURE)), look)
    elif is_court:
        _draw_line_figure(face, card)
    elif rank == "A" and look.pictures and face.height > SMALL.height:
        ace = coloured(figures.ACES[card[1]], suit_pigment(card[1], look))
        blank_row = "." * len(ace[0])
        _draw_picture(face, [blank_row, *ace], look)
    else:
        _draw_pips(face, card, look)


def _draw_picture(face: Canvas, picture: Pixels, look: Look) -> None:
    art = painted(picture, "c", look)
    face.paste((face.width - art.width) // 2, (face.height - art.height) // 2, art)


def _draw_line_figure(face: Canvas, card: Card) -> None:
    """Draws a figure in characters. A small card has room only for every other line."""
    lines: Sequence[str] = figures.LINE_FIGURES[card[0]]
    if face.height <= SMALL.height:
        lines = lines[::2]
    for y, line in enumerate(lines, (face.height - len(lines)) // 2):
        face.centre(y, line, CARD_INKS[card[1]])


def _draw_pips(face: Canvas, card: Card, look: Look) -> None:
    rank = card[0]
    ink = CARD_INKS[card[1]]
    pip = SUIT_SYMBOLS[card[1]]
    if look.spell(pip) != pip:
        pip = figures.LINE_PIPS[card[1]]
    if face.height == SMALL.height and rank in figures.CROWDED:
        for row, line in enumerate(figures.CROWDED[rank], 1):
            face.centre(row, line.replace("#", pip), ink)
        return
    middle_x = face.width // 2
    middle_y = face.height // 2
    for x, y in figures.pip_places(rank, across=max(2, face.width // 5), down=middle_y - 1):
        face.put(middle_x + x, middle_y + y, pip, ink)


def _poster(card: Card, look: Look) -> Pixels:
    """Returns the face of the largest card, which is all pixels. Its measures are in pixels too."""
    rank = card[0]
    suit = card[1]
    pigment = suit_pigment(suit, look)
    pixels: Pixels = ["." * HUGE.width] * (2 * HUGE.height)
    if rank not in figures.LAYOUTS:
        pixels = overlaid(pixels, 4, 2, enlarged(figures.figure(card, _WIDEST_FIGURE), 2))
    elif rank == "A":
        pixels = overlaid(pixels, 4, 9, enlarged(coloured(figures.ACES[suit], pigment), 3))
    else:
        pip = coloured(figures.PIPS[suit], pigment)
        for x, y in figures.pip_places(rank, across=6, down=13):
            pixels = overlaid(pixels, _MIDDLE_PIP_X + x, _MIDDLE_PIP_Y + y, pip)
    # A ten's 1 is a bare stroke, narrower than the font's.
    index = ["#." + row for row in stencil("0")] if rank == "T" else stencil(rank)
    return overlaid(pixels, 1, 2, coloured(index, pigment))
