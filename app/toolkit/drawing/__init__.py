"""Cells, inks and looks: what each cell is for, and how each kind of terminal shows it."""

from app.toolkit.drawing.canvas import Canvas
from app.toolkit.drawing.css import CSS_VARIABLES, ink_of
from app.toolkit.drawing.inks import AnyInk, Ink
from app.toolkit.drawing.line_field import draw_field
from app.toolkit.drawing.look import Look, bare_look, glyphs_for
from app.toolkit.drawing.panel import ContentPanel, Panel
from app.toolkit.drawing.text import (
    Line,
    Span,
    beside,
    facts,
    first_that_fits,
    length,
    paragraph,
    paragraphs,
    prose,
    wrap,
)
from app.toolkit.drawing.window import (
    SMALLEST,
    Regions,
    bars_and_body,
    has_room_for_a_pad,
    is_tall_and_narrow,
    pad_is_beside,
    pad_width,
    too_small,
)
from app.toolkit.internals import QuickReactive
