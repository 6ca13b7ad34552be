"""A corner of a table, to judge colours by."""

from app.ui.art.faces import SMALL
from app.ui.canvas import Canvas
from app.ui.theme.inks import Ink
from app.ui.theme.look import Look
from app.ui.widgets.cards import draw_hand
from app.ui.widgets.panel import Panel


class ThemePreview(Panel[bool]):
    def draw(self, canvas: Canvas, content: bool, look: Look) -> None:
        felt = Canvas(canvas.width - 2, 11, Ink.FELT)
        felt.box(Ink.FELT_LINE, "Preview", Ink.FELT_MUTED)
        felt.put_line(2, 1, [("You have 21 ", Ink.FELT), (" BLACKJACK ", Ink.WON)])
        draw_hand(felt, 2, 2, ("AS", "KH", None), SMALL, 26, look)
        felt.put(2, 8, "You won $150.", Ink.FELT_ACCENT)
        felt.put_line(2, 9, [("Your bet ", Ink.FELT_STRONG), (" $100 ", Ink.SELECTED)])
        canvas.paste(2, 0, felt)
        canvas.put_line(
            3, 12, [("Text  ", Ink.TEXT), ("Quiet  ", Ink.MUTED), ("Highlight", Ink.ACCENT)]
        )
        canvas.put_line(3, 13, [("+$150  ", Ink.GOOD), ("-$100", Ink.BAD)])
