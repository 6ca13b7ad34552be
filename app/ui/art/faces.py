"""The two sides of a card, at every size."""

from functools import lru_cache
from typing import NamedTuple

from app.game.cards import SUIT_SYMBOLS, Card, rank_name
from app.toolkit.drawing import Canvas, Look
from app.ui.art import figures
from app.ui.art.lettering import stencil
from app.ui.art.pixels import Pixels, coloured, enlarged, overlaid, painted
from app.ui.inks import CARD_INKS, TableInk


class CardSize(NamedTuple):
    width: int
    height: int


HUGE, LARGE, MEDIUM = CardSize(30, 20), CardSize(15, 11), CardSize(9, 7)
SMALL, TINY, FLAT = CardSize(7, 5), CardSize(5, 3), CardSize(5, 2)


@lru_cache(maxsize=256)
def card_back(size: CardSize, look: Look) -> Canvas:
    """In one ink, so that it is cheap to send and can afford to fly."""
    back, inside = Canvas(*size, TableInk.CARD_BACK), size.width - 2
    if look.boxed and size.height > 2:
        back.box(TableInk.CARD_EDGE)
        back.put_lines(1, 1, [[("╳" * inside, TableInk.CARD_BACK)]] * (size.height - 2))
    elif look.pictures and size.height > 2:
        middle = [f"▌{'╳' * inside}▐"] * (size.height - 2)
        back.text = [f"▛{'▀' * inside}▜", *middle, f"▙{'▄' * inside}▟"]
    else:
        back.text = ["╳" * size.width] * size.height
    return back


@lru_cache(maxsize=2048)
def card_face(card: Card, size: CardSize, showing: int, touching: bool, look: Look) -> Canvas:
    """Only its first `showing` columns will be seen. An edge parts it from one it is touching."""
    face = Canvas(
        *size, TableInk.SPADE
    )  # for every suit, so that one card replaces another cheaply
    named = size.height < SMALL.height + look.boxed  # too small for pips
    if size == HUGE and look.pictures:
        face = painted(_poster(card, look), "c", look)
    elif not named and showing > size.width // 2:
        _draw_middle(face, card, look)
    if look.boxed and size.height > 2:
        face.frame(TableInk.CARD_EDGE)
    if named and look.boxed and size.height > 2:
        _draw_within_box(face, card, showing)
    elif size != HUGE or not look.pictures:
        _draw_indices(face, card, showing)
    if touching and not look.boxed:
        for y in range(size.height):
            face.put(0, y, "▏", TableInk.SPADE)
    return face


def suit_pigment(suit: str, look: Look) -> str:
    return dict(zip("SHDC", "krbg" if look.has_extra_colours else "krrk", strict=True))[suit]


def _draw_within_box(face: Canvas, card: Card, showing: int) -> None:
    rank, ink = rank_name(card), CARD_INKS[card[1]]
    face.put(1, 1, (rank if showing > 3 else card[0]) + SUIT_SYMBOLS[card[1]], ink)
    if showing == face.width and face.height > 3:
        face.put(face.width - 1 - len(rank), face.height - 2, rank, ink)


def _draw_indices(face: Canvas, card: Card, showing: int) -> None:
    rank, suit, ink = rank_name(card), SUIT_SYMBOLS[card[1]], CARD_INKS[card[1]]
    if len(rank) + 1 < showing:
        face.put(1, 0, rank + suit, ink)
    else:
        face.put_lines(1, 0, [[(rank, ink)], [(suit, ink)]])
    if showing == face.width and face.height > 2:
        face.put(face.width - 1 - len(rank), face.height - 1, rank, ink)


def _draw_middle(face: Canvas, card: Card, look: Look) -> None:
    rank, suit = card[0], card[1]
    picture: Pixels = ()
    if look.pictures and rank not in figures.LAYOUTS:
        picture = figures.figure(card, min(face.width - 2, 11))
    elif look.pictures and rank == "A" and face.height > SMALL.height:
        ace = coloured(figures.ACES[suit], suit_pigment(suit, look))
        picture = ["." * len(ace[0]), *ace]
    if picture:
        art = painted(picture, "c", look)
        face.paste((face.width - art.width) // 2, (face.height - art.height) // 2, art)
    elif rank in figures.LAYOUTS:
        _draw_pips(face, card, look)
    else:
        lines = figures.LINE_FIGURES[rank][:: 1 if face.height > SMALL.height else 2]
        for y, line in enumerate(lines, (face.height - len(lines)) // 2):
            face.centre(y, line, CARD_INKS[suit])


def _draw_pips(face: Canvas, card: Card, look: Look) -> None:
    pip = SUIT_SYMBOLS[card[1]]
    pip = pip if look.spell(pip) == pip else figures.LINE_PIPS[card[1]]
    x, y, ink = face.width // 2, face.height // 2, CARD_INKS[card[1]]
    if face.height == SMALL.height and card[0] in figures.CROWDED:
        for row, line in enumerate(figures.CROWDED[card[0]], 1):
            face.centre(row, line.replace("#", pip), ink)
        return
    for across, down in figures.pip_places(card[0], max(2, face.width // 5), y - 1):
        face.put(x + across, y + down, pip, ink)


def _poster(card: Card, look: Look) -> Pixels:
    """The largest card is all pixels."""
    rank, suit = card[0], card[1]
    pigment = suit_pigment(suit, look)
    width, height = HUGE.width, 2 * HUGE.height
    pixels: Pixels = ["." * width] * height
    pip = coloured(figures.PIPS[suit], pigment)
    if rank not in figures.LAYOUTS:
        pixels = overlaid(pixels, 4, 2, enlarged(figures.figure(card, 11), 2))
    elif rank == "A":
        pixels = overlaid(pixels, 4, 9, enlarged(coloured(figures.ACES[suit], pigment), 3))
    else:
        for across, down in figures.pip_places(rank, 6, 13):
            pixels = overlaid(pixels, 13 + across, 17 + down, pip)
    index = ["#." + row for row in stencil("0")] if rank == "T" else stencil(rank)
    return overlaid(pixels, 1, 2, coloured(index, pigment))
