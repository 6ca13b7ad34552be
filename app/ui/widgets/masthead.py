"""The title art."""

from app.ui.art.faces import SMALL
from app.ui.canvas import Canvas
from app.ui.theme.inks import Ink
from app.ui.theme.look import Look
from app.ui.widgets.cards import draw_hand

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


def draw_masthead(canvas: Canvas, house_name: str, look: Look) -> int:
    """Returns the first free row."""
    if canvas.width < 72 or canvas.height < 20:
        band = Canvas(canvas.width, 1 if canvas.height < 16 else 3, Ink.FELT)
        band.centre(band.height // 2, house_name, Ink.FELT_ACCENT)
    else:
        band = Canvas(canvas.width, 7, Ink.FELT)
        x = (canvas.width - 68) // 2
        draw_hand(band, x, 1, ("AS", "JH"), SMALL, 12, look)
        letters = _ASCII_LETTERS if look.terminal.charset == "ascii" else _LETTERS
        for y in range(3):
            band.put(x + 15, 1 + y, " ".join(letters[c][y] for c in "BLACKJACK"), Ink.FELT_ACCENT)
        after = band.put(x + 15, 5, house_name, Ink.FELT_STRONG)
        for motto in (" · one deck, dealt to the end", " · one deck"):
            if after + len(motto) <= x + 68:
                band.put(after, 5, motto, Ink.FELT_MUTED)
                break
    canvas.paste(0, 0, band)
    return band.height + (canvas.height >= 16)
