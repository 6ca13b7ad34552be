"""Carries inks through Textual's stylesheets and its compositor, which know only colours.

A stylesheet names an ink by a variable, such as `$ink-muted`. Each variable is a fixed colour that
only stands for its ink. When the compositor has rendered a cell, `ink_of` turns its colour back
into the ink, and the painter shows that as the caller's look has it. So a stylesheet is parsed once
for all callers, and Textual's own widgets work at every colour depth.

Any other colour becomes the ink that is nearest in meaning: red is `Ink.BAD`, green is `Ink.GOOD`.
"""

from functools import lru_cache

import rich.color
from rich.segment import Segment
from rich.style import Style
from textual.color import Color
from textual.strip import Strip

from app.toolkit.drawing.inks import Ink
from app.toolkit.drawing.look import Look
from app.toolkit.terminal.cells import RUN, spelled_out

BACKDROP = "backdrop"
"""What `ink_of` returns for a cell of the screen that lies behind a modal screen."""
HIDDEN = "hidden"
"""What `ink_of` returns for a cell that is to be left blank."""

_TEXT_INKS = {
    "#e6e6e1": Ink.TEXT,
    "#969691": Ink.MUTED,
    "#f0c846": Ink.ACCENT,
    "#6edc8c": Ink.GOOD,
    "#ff7873": Ink.BAD,
    "#50504b": Ink.LINE,
}
_GROUND_INKS = {"#f0c847": Ink.SELECTED, "#32322d": Ink.FIELD}
_GROUND = "#101412"
_HIDDEN = Color(32, 8, 20)
_BACKDROP = Color(20, 8, 32)
_BACKDROP_TOLERANCE = 4
"""A modal screen lets a hundredth of each colour behind it through, so each level is this near."""

CSS_VARIABLES = {
    **{f"ink-{ink.name.lower()}": colour for colour, ink in (_TEXT_INKS | _GROUND_INKS).items()},
    "ink-ground": _GROUND,
    "ink-hidden": _HIDDEN.hex,
    "ink-backdrop": _BACKDROP.hex,
    # These are Textual's own names. With them, its cursors show on an ordinary screen too.
    "block-cursor-background": "#f0c847",
    "input-cursor-background": "#f0c847",
    "input-selection-background": "#f0c847",
}

_LEAST_COLOURFUL = 48
"""A colour whose red, green and blue are nearer to each other than this counts as a grey."""


@lru_cache(maxsize=1024)
def ink_of(style: Style | None) -> str:
    """Returns the ink for a cell that the compositor has rendered in this style."""
    if style is None:
        return Ink.TEXT
    if named := style.meta.get("ink"):
        return str(named)
    if style.color and _parsed(style.color) == _HIDDEN:
        return HIDDEN
    if style.reverse:
        return Ink.SELECTED
    if style.bgcolor and (ink := _ink_for_ground(_parsed(style.bgcolor))):
        return ink
    if style.color is None:
        return Ink.TEXT
    colour = _parsed(style.color)
    if _is_backdrop(colour):
        return BACKDROP
    ink = _ink_for_text(colour)
    return Ink.STRONG if ink is Ink.TEXT and style.bold else ink


def strip_of(text: str, inks: str, look: Look) -> Strip:
    """Returns a panel's row for the compositor, in the look's colours and with its inks named."""
    segments = [
        Segment(spelled_out(text[run.start() : run.end()]), _style_naming(run[1], look))
        for run in RUN.finditer(inks)
    ]
    return Strip(segments, len(inks))


@lru_cache(maxsize=1024)
def _style_naming(ink: str, look: Look) -> Style:
    return look.styles[ink] + Style(meta={"ink": ink})


def _parsed(colour: rich.color.Color) -> Color:
    return Color(*colour.get_truecolor())


def _is_backdrop(colour: Color) -> bool:
    levels = zip(colour.rgb, _BACKDROP.rgb, strict=True)
    return all(abs(level - wanted) <= _BACKDROP_TOLERANCE for level, wanted in levels)


def _is_grey(colour: Color) -> bool:
    return max(colour.rgb) - min(colour.rgb) < _LEAST_COLOURFUL


def _ink_for_ground(ground: Color) -> Ink | None:
    """Returns None for a dark grey, which is taken for the usual background."""
    if ink := _GROUND_INKS.get(ground.hex.lower()):
        return ink
    if _is_grey(ground) and ground.brightness < 0.25:
        return None
    return Ink.FIELD


def _ink_for_text(colour: Color) -> Ink:
    if ink := _TEXT_INKS.get(colour.hex.lower()):
        return ink
    if _is_grey(colour):
        if colour.brightness > 0.7:
            return Ink.TEXT
        return Ink.MUTED if colour.brightness > 0.4 else Ink.LINE
    degrees = colour.hsl.h * 360
    if degrees < 20 or degrees >= 320:  # the reds
        return Ink.BAD
    if 80 <= degrees < 170:  # the greens
        return Ink.GOOD
    return Ink.ACCENT
