"""Draws a line that is being edited."""

from textual.geometry import Offset, Region

from app.toolkit.drawing.canvas import Canvas
from app.toolkit.drawing.inks import Ink
from app.toolkit.terminal.cells import SECOND_HALF, cells

_SHOWN_AFTER_THE_CARET = 8


def draw_field(canvas: Canvas, place: Region, before: str, after: str, lead: str = "") -> Offset:
    """Draws the text on each side of the caret, scrolled to keep the caret in view.

    Returns where the caret is.
    """
    after = cells(after) or "_"
    room_before = place.width - len(lead) - min(len(after), _SHOWN_AFTER_THE_CARET)
    before = lead + cells(before)[-room_before:].lstrip(SECOND_HALF)
    field = Canvas(place.width, 1, Ink.FIELD)
    field.stamp(0, 0, before + after, Ink.FIELD * len(before + after))
    canvas.paste(place.x, place.y, field)
    return place.offset + Offset(len(before), 0)
