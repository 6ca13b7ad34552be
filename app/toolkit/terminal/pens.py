"""Pens, and the escape codes that take a terminal from one pen to another.

A terminal writes each character in its present colours and attributes, which are called its *pen*
here. The code `ESC [ numbers m` changes the pen. The painter remembers the terminal's pen, so that
it sends only the numbers that differ.
"""

from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from rich.style import Style

_RESET = "0"
_BOLD = "1"
_UNDERLINE = "4"
_REVERSE = "7"
_DEFAULT_COLOUR = "39"
_DEFAULT_GROUND = "49"


class Pen(NamedTuple):
    """The colours and attributes in which a terminal writes, as the numbers that select them."""

    colour: str = _DEFAULT_COLOUR
    ground: str = _DEFAULT_GROUND
    """The background colour."""
    bold: bool = False
    marks: str = ""
    """The numbers for underline and reverse, which show even on a space."""


PLAIN = Pen()
"""The pen of a terminal that has just been reset."""
UNKNOWN_INK = "\1"
"""An ink that nothing is drawn in. So a cell in this ink differs from every cell that is drawn."""


class Pens(dict[str, Pen]):
    """The pen for each ink. A pen is made from its ink's style when it is first looked up."""

    def __init__(self, styles: Mapping[str, Style]) -> None:
        super().__init__({UNKNOWN_INK: PLAIN})
        self._styles = styles

    def __missing__(self, ink: str) -> Pen:
        pen = _pen_for(self._styles[ink])
        self[ink] = pen
        return pen


@lru_cache(maxsize=1024)
def _pen_for(style: Style) -> Pen:
    """Makes a pen from a style's own colours: the codes that Rich caches on a style are shared."""
    colour = _DEFAULT_COLOUR
    if style.color:
        colour = ";".join(style.color.get_ansi_codes())
    if len(colour) == 2 and colour.startswith("9"):
        # Old terminals lack the bright colours 90 to 97, and brighten 30 to 37 with bold instead.
        colour = f"3{colour[1]};{colour}"
    ground = _DEFAULT_GROUND
    if style.bgcolor:
        ground = ";".join(style.bgcolor.get_ansi_codes(foreground=False))
    marks = []
    if style.underline:
        marks.append(_UNDERLINE)
    if style.reverse:
        marks.append(_REVERSE)
    return Pen(colour, ground, bool(style.bold), ";".join(marks))


@lru_cache(maxsize=4096)
def change_pen(old: Pen, new: Pen) -> str:
    """Returns the escape code that takes a terminal from the old pen to the new pen."""
    numbers = []
    if _needs_reset(old, new):
        numbers.append(_RESET)
        old = PLAIN
    if new.bold and not old.bold:
        # SyncTERM's bold discards the colour. So bold comes first, and the colour is sent again.
        numbers.append(_BOLD)
        old = old._replace(colour=_DEFAULT_COLOUR)
    if new.colour != old.colour:
        numbers.append(new.colour)
    if new.ground != old.ground:
        numbers.append(new.ground)
    if new.marks != old.marks:
        numbers.append(new.marks)
    return f"\x1b[{';'.join(numbers)}m" if numbers else ""


def _needs_reset(old: Pen, new: Pen) -> bool:
    """Says whether the change turns an attribute off, or returns to a default colour.

    Old terminals can do either only by resetting the whole pen.
    """
    drops_bold = old.bold and not new.bold
    drops_marks = old.marks not in ("", new.marks)
    drops_colour = old.colour != _DEFAULT_COLOUR and new.colour == _DEFAULT_COLOUR
    drops_ground = old.ground != _DEFAULT_GROUND and new.ground == _DEFAULT_GROUND
    return drops_bold or drops_marks or drops_colour or drops_ground


@lru_cache(maxsize=4096)
def change_pen_for_spaces(old: Pen, new: Pen) -> tuple[str, Pen]:
    """Returns a code that makes spaces look as in the new pen, and the pen that the code leaves.

    A space with no marks shows only its ground, so the colour and the bold can stay as they are.
    """
    if not old.marks and not new.marks:
        new = old._replace(ground=new.ground)
    return change_pen(old, new), new
