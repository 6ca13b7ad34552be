"""Cells, inks and looks: what each cell is for, and how each kind of terminal shows it."""

from app.ui.drawing.canvas import (
    Canvas,
    Line,
    Span,
    banner,
    beside,
    facts,
    first_that_fits,
    length,
    paragraph,
    paragraphs,
    prose,
    wrap,
)
from app.ui.drawing.css import CSS_VARIABLES, STYLESHEET, ink_of
from app.ui.drawing.inks import BLENDS, CARD_INKS, PIGMENTS, UNSEEN_INKS, Ink
from app.ui.drawing.layout import (
    COUNTER_ROWS,
    SMALLEST,
    Regions,
    bars_and_body,
    deck_regions,
    table_regions,
    too_small,
    with_side_column,
)
from app.ui.drawing.look import Look, look_for
from app.ui.drawing.panel import Panel
