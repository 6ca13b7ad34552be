"""The title art, with the house's name, at the top of Welcome and of the main menu."""

from functools import lru_cache

from textual.geometry import Region

from app.toolkit.drawing import Canvas, Look
from app.ui.art.faces import LARGE, MEDIUM, SMALL
from app.ui.inks import TableInk
from app.ui.widgets.cards import draw_hand

_BLACKJACK = ("AS", "JH")
# The masthead is one row, three rows, or a picture with two cards and large letters.
_USUAL_ROWS_BELOW = 12
_THREE_ROWS_AND_A_GAP = 4
_WIDTH_FOR_THE_PICTURE = 72
_PICTURE_ROWS = 7
_PICTURE_WIDTH = 68
_PICTURE_CARDS_WIDTH = 12
_LETTERS = {
    "B": ("█▀▀▀▄", "█▀▀▀▄", "█▄▄▄▀"),
    "L": ("█    ", "█    ", "█▄▄▄▄"),
    "A": ("▄▀▀▀▄", "█▄▄▄█", "█   █"),
    "C": ("▄▀▀▀▀", "█    ", "▀▄▄▄▄"),
    "K": ("█  ▄▀", "█▄▀  ", "█ ▀▄▄"),
    "J": ("    █", "    █", "▀▄▄▄▀"),
}
_ASCII_LETTERS = {
    "B": (" ___ ", "|___)", "|___)"),
    "L": ("     ", "|    ", "|____"),
    "A": (" ___ ", "|___|", "|   |"),
    "C": (" ____", "|    ", "|____"),
    "K": ("     ", "|__/ ", "|  \\ "),
    "J": ("    _", "    |", "\\___|"),
}


def draw_masthead(
    canvas: Canvas, house_name: str, look: Look, spare_rows: int | None = None
) -> int:
    """Draws the house's name on a strip of felt at the top, and returns the first free row.

    `spare_rows` says how many rows the masthead may take. By default that depends on the canvas.
    """
    if spare_rows is None:
        spare_rows = canvas.height - _USUAL_ROWS_BELOW
    if spare_rows < _THREE_ROWS_AND_A_GAP:
        canvas.paste(0, 0, _plain_masthead(canvas.width, 1, house_name))
        return 1
    if canvas.width >= _WIDTH_FOR_THE_PICTURE and spare_rows > _PICTURE_ROWS:
        masthead = _picture_masthead(canvas.width, house_name, look)
    else:
        masthead = _plain_masthead(canvas.width, 3, house_name)
    canvas.paste(0, 0, masthead)
    return masthead.height + 1


@lru_cache(maxsize=32)
def _plain_masthead(width: int, rows: int, house_name: str) -> Canvas:
    masthead = Canvas(width, rows, TableInk.FELT)
    masthead.centre(rows // 2, house_name, TableInk.FELT_ACCENT)
    return masthead


@lru_cache(maxsize=32)
def _picture_masthead(width: int, house_name: str, look: Look) -> Canvas:
    masthead = Canvas(width, _PICTURE_ROWS, TableInk.FELT)
    left = (width - _PICTURE_WIDTH) // 2
    draw_hand(masthead, left, 1, _BLACKJACK, SMALL, _PICTURE_CARDS_WIDTH, look)
    x = left + _PICTURE_CARDS_WIDTH + 3
    font = _ASCII_LETTERS if look.terminal.charset == "ascii" else _LETTERS
    letters = [font[letter] for letter in "BLACKJACK"]
    for y, row in enumerate(zip(*letters, strict=True), 1):
        masthead.put(x, y, " ".join(row), TableInk.FELT_ACCENT)
    name_y = _PICTURE_ROWS - 2
    end = masthead.put(x, name_y, house_name, TableInk.FELT_STRONG)
    for motto in (" · one deck, dealt to the end", " · one deck"):
        if end + len(motto) <= left + _PICTURE_WIDTH:
            masthead.put(end, name_y, motto, TableInk.FELT_MUTED)
            break
    return masthead


def draw_emblem(canvas: Canvas, room: Region, look: Look) -> None:
    """Draws a blackjack in the middle of the room, in the largest cards that fit, if any do."""
    for size in (LARGE, MEDIUM, SMALL):
        width = 2 * size.width + 1
        if width <= room.width and size.height < room.height:
            x = room.x + (room.width - width) // 2
            y = room.y + (room.height - size.height) // 2
            draw_hand(canvas, x, y, _BLACKJACK, size, width, look)
            return
