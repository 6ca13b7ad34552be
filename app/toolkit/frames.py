"""Puts an app's screens on the painter, and decides when a frame is sent.

A frame is the bytes that bring the caller's terminal up to date.
"""

import asyncio
import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from app.toolkit.drawing import Canvas, Ink, Look, ink_of
from app.toolkit.drawing.css import BACKDROP, HIDDEN
from app.toolkit.internals import PlacedStrips
from app.toolkit.terminal.cells import cells
from app.toolkit.terminal.painter import Painter
from app.toolkit.text_boxes import text_boxes_on
from app.toolkit.widgets.bars import draw_notification

if TYPE_CHECKING:
    from app.toolkit.app import ToolkitApp

_BLOCKS = re.compile("[▀-▟]")
"""The characters that pictures are made of. In a single ink they would be only noise."""


class Frames:
    """Sends one frame for many changes, and none while a screen is half built."""

    def __init__(self, app: "ToolkitApp") -> None:
        self.painter = Painter(0, 0)
        self._app = app
        self._is_due = False
        self._is_held = False
        self._latency_is_due = False
        self._ordinary_drawn_as: tuple[Look, str] | None = None

    def send_now(self) -> None:
        app = self._app
        self._is_due = False
        if not (app.is_running and app.screen_stack) or app.return_code is not None:
            return
        self._fit_painter()
        self.painter.caret = None
        app.draw()
        if self._is_held or not self.painter.is_covered:
            return
        if changes := self.painter.frame(app.look):
            app.stream.send(changes)
            app.guard.note_frame(app.stream.round_trip)
        if app.stream.page and app.stream.has_touch_screen:
            app.stream.page.show_text_boxes(text_boxes_on(app.screen))
        if self._latency_is_due:
            self._latency_is_due = False
            app.stream.measure_round_trip()

    def send_soon(self) -> None:
        """Asks for a frame outside a turn. It is sent as soon as the event loop is free."""
        if not self._is_due:
            self._is_due = True
            asyncio.get_running_loop().call_soon(self._send_if_due)

    @contextmanager
    def held(self) -> Iterator[None]:
        """Keeps the caller from seeing what is drawn meanwhile."""
        was_held = self._is_held
        self._is_held = True
        try:
            yield
        finally:
            self._is_held = was_held

    def measure_latency(self) -> None:
        """Measures the round trip behind the next frame, so that the measure waits for it."""
        self._latency_is_due = True
        self.send_soon()

    def take_composed(self, strips: PlacedStrips) -> None:
        """Puts what Textual's compositor has rendered on the painter, in inks."""
        self._fit_painter()
        for x, y, strip in strips:
            text = ""
            inks = ""
            for segment in strip:
                part = cells(segment.text)
                ink = ink_of(segment.style)
                if ink == BACKDROP:
                    part = _BLOCKS.sub(" ", part)
                    ink = Ink.LINE
                elif ink == HIDDEN:
                    part = " " * len(part)
                    ink = Ink.TEXT
                text += part
                inks += ink * len(part)
            self.painter.put([(x, y, text, inks)])
        self.send_soon()

    def draw_top_screen(self) -> None:
        if screen := self._app.top:
            screen.paint(self.painter, self._app.look)
        else:
            self._draw_ordinary_screen()

    def _draw_ordinary_screen(self) -> None:
        """An ordinary screen has no key bar, so a notification or a tooltip lies over its foot."""
        app = self._app
        tooltip = app.focused.tooltip if app.focused else None
        note = app.notification or str(tooltip or "")
        if self._ordinary_drawn_as != (app.look, note) or not self.painter.is_covered:
            self._ordinary_drawn_as = (app.look, note)
            self.painter.is_covered = True
            app.screen.refresh()
        if note:
            foot = Canvas(*app.size)
            rows = min(draw_notification(foot, note), foot.height)
            top = foot.height - rows
            self.painter.put((0, top + y, foot.text[y], foot.inks[y]) for y in range(rows))

    def _fit_painter(self) -> None:
        if self.painter.size != self._app.size:
            self.painter.resize(*self._app.size)

    def _send_if_due(self) -> None:
        try:
            if self._is_due:
                self.send_now()
        except Exception as error:
            self._app.crash(error)
