"""The way of a key, a paste or a click: from the queue, past the guards, to the top screen."""

from functools import partial
from typing import TYPE_CHECKING

from textual import events
from textual.geometry import Offset

from app.text import printable
from app.toolkit.terminal.clicks import Target
from app.toolkit.terminal.keyboard import clicked_key
from app.toolkit.terminal.page import Typed
from app.toolkit.text_boxes import type_into

if TYPE_CHECKING:
    from app.toolkit.app import ToolkitApp

WIDGET_KEY_MS = 3
"""About what a key costs the host when it takes Textual's way."""


async def take_input(app: "ToolkitApp", event: events.Event) -> None:
    """Answers the keys that work everywhere, and passes anything else that was meant to the app."""
    await app.turns.wait_for_budget()
    key = ""
    if isinstance(event, events.Key):
        app.guard.note_key(event)
        key = event.key
    elif isinstance(event, events.Paste):
        event = events.Paste(printable(event.text.strip("\r\n").replace("\r", "\n")))
    elif isinstance(event, Typed):
        if app.stream.page:
            app.stream.page.note_typed(event)
        event = Typed(event.name, printable(event.text), is_done=event.is_done)
    if key == "ctrl+c":
        app.hang_up()
    elif key == "ctrl+l":
        app.turns.charge(WIDGET_KEY_MS)
        app.frames.painter.forget()
    elif not app.guard.is_an_unmeant_click(event):
        await app.answer(event)


async def pass_to_top_screen(app: "ToolkitApp", event: events.Event) -> None:
    """Clears what was shown until the next key, and has the top screen answer the event."""
    if app.guard.is_leftover_typing(event):
        return
    screen = app.top
    if not isinstance(event, events.MouseUp):
        app.notification = ""
        if screen is not None:
            screen.say("")
    if isinstance(event, Typed):
        app.turns.charge(WIDGET_KEY_MS)
        await type_into(app.screen, event)
    elif screen is None:
        await app.forward(event)
    elif not _press_clicked_keys(app, event):
        await screen.answer(event)


def target_at(app: "ToolkitApp", place: Offset) -> Target:
    """Returns what a click on that place would do now."""
    return Target() if app.top is None else app.top.target_at(place)


def _press_clicked_keys(app: "ToolkitApp", event: events.Event) -> bool:
    """Presses the keys that a click on a panel stands for. Returns whether there were any."""
    if not isinstance(event, events.MouseDown):
        return False
    names = target_at(app, event.screen_offset).keys.split()
    for name in reversed(names):
        key = clicked_key(name)
        key.time = event.time  # the guards ask when the click came
        app.later(partial(take_input, app, key), first=True)
    return bool(names)
