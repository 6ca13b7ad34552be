"""Joins a screen's places for typing to the real inputs that a page lays over them on a phone."""

from typing import Any

from textual.screen import Screen
from textual.widgets import Input

from app.toolkit.screens.drawn_screen import DrawnScreen
from app.toolkit.terminal.page import LONGEST_TEXT, Purpose, TextBox, Typed
from app.toolkit.widgets.fields import Field

_ROW_ABOVE_AND_BELOW = (1, 0, 1, 0)


def text_boxes_on(screen: Screen[Any]) -> list[TextBox]:
    """Returns a box for each of the screen's inputs that can be seen."""
    if isinstance(screen, DrawnScreen):
        return screen.text_boxes()
    boxes = []
    for name, field in _inputs_by_name(screen).items():
        if not (field.region and screen.can_view_entire(field)):
            continue
        region = field.region
        if region.height == 1:
            region = region.grow(_ROW_ABOVE_AND_BELOW)
        longest = field.max_length or LONGEST_TEXT
        if isinstance(field, Field):
            boxes.append(TextBox(name, field.purpose, region, field.value, longest))
        else:
            purpose: Purpose = "password" if field.password else "text"
            boxes.append(TextBox(name, purpose, region, field.value, longest))
    return boxes


async def type_into(screen: Screen[Any], typed: Typed) -> None:
    """Gives the text to the box that it was typed in, or drops it if that box has gone.

    Text can arrive after its screen has closed. A password must not then land in the chat.
    """
    if all(box.name != typed.name for box in text_boxes_on(screen)):
        return
    if isinstance(screen, DrawnScreen):
        await screen.answer(typed)
        return
    field = _inputs_by_name(screen)[typed.name]
    screen.set_focus(field)
    field.value = typed.text[: field.max_length or LONGEST_TEXT]
    if typed.is_done:
        await field.action_submit()


def _inputs_by_name(screen: Screen[Any]) -> dict[str, Input]:
    return {
        field.name or f"input {number}": field for number, field in enumerate(screen.query(Input))
    }
