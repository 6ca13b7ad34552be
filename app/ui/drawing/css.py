"""Inks as Textual's stylesheet and compositor carry them.

Every caller's widgets are styled in the same few colours, each of which stands for an ink. The
painter then shows that ink as the caller's theme and terminal have it. So the stylesheet is parsed
once, and stock widgets reach every colour depth and character set.
"""

from functools import lru_cache
from pathlib import Path

from rich.color import Color
from rich.segment import Segment
from rich.style import Style
from textual.strip import Strip

from app.terminal.capabilities import Terminal
from app.terminal.cells import RUN, spelled_out
from app.ui.drawing.inks import Ink
from app.ui.drawing.look import look_for

STYLESHEET = Path(__file__).with_name("screens.tcss")

_STYLES = look_for(Terminal()).styles
_TEXTS = (Ink.TEXT, Ink.MUTED, Ink.ACCENT, Ink.GOOD, Ink.BAD, Ink.LINE)
_GROUNDS = (Ink.SELECTED, Ink.FIELD)


def _hex(colour: Color | None) -> str:
    return colour.get_truecolor().hex if colour else ""


_BY_COLOUR = {_hex(_STYLES[ink].color): ink for ink in _TEXTS}
_BY_GROUND = {_hex(_STYLES[ink].bgcolor): ink for ink in _GROUNDS}

CSS_VARIABLES = {
    "ink-ground": _hex(_STYLES[Ink.TEXT].bgcolor),
    **{f"ink-{ink.name.lower()}": colour for colour, ink in _BY_COLOUR.items()},
    **{f"ink-{ink.name.lower()}": ground for ground, ink in _BY_GROUND.items()},
}


@lru_cache(maxsize=1024)
def ink_of(style: Style | None) -> str:
    if style is None:
        return Ink.TEXT
    ink = style.meta.get("ink") or _BY_GROUND.get(_hex(style.bgcolor))
    ink = ink or _BY_COLOUR.get(_hex(style.color), Ink.TEXT)
    return Ink.STRONG if ink is Ink.TEXT and style.bold else str(ink)


def strip_of(text: str, inks: str) -> Strip:
    """A row that one of our widgets has drawn."""
    segments = [
        Segment(spelled_out(text[run.start() : run.end()]), _named_style(run[1]))
        for run in RUN.finditer(inks)
    ]
    return Strip(segments, len(inks))


@lru_cache(maxsize=1024)
def _named_style(ink: str) -> Style:
    return _STYLES[ink] + Style(meta={"ink": ink})
