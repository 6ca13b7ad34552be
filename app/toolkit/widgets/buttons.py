"""Buttons that are large enough for a finger. They are drawn in cells, so any terminal has them.

A button only presses a key. So a screen that answers its keys can be played by touch, and needs no
second set of actions.
"""

import math
from collections.abc import Iterable, Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple, TypeAlias

from textual.geometry import Region

from app.toolkit.drawing import Canvas, Ink, Look

BUTTON_ROWS = 3
"""A row of text on a phone is about 20 pixels, and a finger wants 44."""
_NARROWEST_BUTTON = 7
_ROOM_AROUND_A_LABEL = 3
"""The gap between two buttons, and a space at each side of the label."""


class Paint(NamedTuple):
    """The inks of a button."""

    label: str
    note: str
    edge: str
    """The ink whose text is in the button's colour, on the background of the screen."""


PLAIN = Paint(Ink.BUTTON, Ink.BUTTON_NOTE, Ink.BUTTON_EDGE)
LEADING = Paint(Ink.SELECTED, Ink.SELECTED, Ink.SELECTED_EDGE)
"""The paint of the button that a caller most likely wants."""


class TouchButton(NamedTuple):
    """One button. With no key it is drawn in outline, and with no label it only keeps its place."""

    label: str
    key: str = ""
    """The names of the keys that a tap presses."""
    note: str = ""
    """A line under the label, such as the key that the manual and the help speak of."""
    paint: Paint = PLAIN
    share: int = 1
    """The button's part of its row's width, against the shares of the row's other buttons."""


ButtonRow: TypeAlias = tuple[TouchButton, ...]
Pad: TypeAlias = tuple[ButtonRow, ...]


def flowed(buttons: Sequence[TouchButton], width: int) -> Pad:
    """Puts the buttons in as few rows as hold their labels, with about as many in each row."""
    for row_count in range(1, len(buttons) + 1):
        per_row = math.ceil(len(buttons) / row_count)
        rows = [buttons[first : first + per_row] for first in range(0, len(buttons), per_row)]
        if all(sum(map(_width_wanted, row)) <= width for row in rows):
            break
    else:
        rows = [[button] for button in buttons]
    return tuple(in_one_row(row, width) for row in rows)


def in_one_row(buttons: Iterable[TouchButton], width: int) -> ButtonRow:
    """Gives the buttons equal shares if their labels allow, or else shares that suit the labels."""
    row = tuple(buttons)
    if all(_width_wanted(button) <= width // len(row) for button in row):
        return row
    return tuple(button._replace(share=len(button.label) + 2) for button in row)


def draw_pad(canvas: Canvas, pad: Pad, look: Look) -> list[tuple[Region, str]]:
    """Draws the rows at the foot of the canvas, and returns the places that can be tapped.

    The buttons keep to the foot, so that a notice above them moves none of them.
    """
    targets = []
    y = canvas.height - BUTTON_ROWS * len(pad)
    for row in pad:
        for button, (left, right) in zip(row, _columns(row, canvas.width), strict=True):
            place = Region(left, y, right - left, BUTTON_ROWS)
            draw_button(canvas, place.shrink((0, 1, 0, 0)), button, look)
            if button.key and y >= 0:
                targets.append((place, button.key))
        y += BUTTON_ROWS
    return targets


def draw_button(canvas: Canvas, place: Region, button: TouchButton, look: Look) -> None:
    """Draws a button of two rows or more."""
    would_look_alive = not button.key and look.terminal.colours == "none"
    if not button.label or would_look_alive:
        return
    can_be_filled = look.terminal.colours in ("truecolor", "256") and look.spell("▆") == "▆"
    if button.key and can_be_filled:
        face = _filled(place.width, place.height, button)
    else:
        face = _outlined(place.width, place.height, button)
    canvas.paste(place.x, place.y, face)


def _filled(width: int, height: int, button: TouchButton) -> Canvas:
    """Returns a solid button. A row of partial blocks parts it from the next button."""
    face = Canvas(width, height)
    paint = button.paint
    rows = [("", paint.label)] * height
    if height < BUTTON_ROWS:
        rows[0] = (_on_one_line(button, width), paint.label)
        rows[1] = ("▀" * width, paint.edge)
    else:
        rows[0] = ("▆" * width, paint.edge)
        rows[height // 2] = (button.label, paint.label)
        rows[height // 2 + 1] = (button.note, paint.note)
    for y, (text, ink) in enumerate(rows):
        face.stamp(0, y, text[:width].center(width), ink * width)
    return face


def _outlined(width: int, height: int, button: TouchButton) -> Canvas:
    face = Canvas(width, height)
    edge_ink = Ink.ACCENT if button.paint == LEADING else Ink.MUTED
    label_ink = Ink.STRONG
    if not button.key:
        edge_ink = Ink.BUTTON_EDGE
        label_ink = Ink.LINE
    if height < BUTTON_ROWS:
        face.centre(0, _on_one_line(button, width), label_ink)
        face.put(0, 1, "─" * width, edge_ink)
        return face
    face.box(edge_ink)
    face.centre(height // 2, button.label, label_ink)
    if button.key and button.note:
        face.centre(height // 2 + 1, button.note, Ink.MUTED)
    return face


def _on_one_line(button: TouchButton, width: int) -> str:
    both = f"{button.label} · {button.note}"
    return both if button.note and len(both) <= width else button.label


def _columns(row: ButtonRow, width: int) -> Iterable[tuple[int, int]]:
    """Yields each button's first column and the column after its gap. The row has a left margin."""
    total = sum(button.share for button in row)
    shares_so_far = accumulate((button.share for button in row), initial=0)
    return pairwise(1 + (width - 1) * shares // total for shares in shares_so_far)


def _width_wanted(button: TouchButton) -> int:
    return max(_NARROWEST_BUTTON, len(button.label) + _ROOM_AROUND_A_LABEL)
