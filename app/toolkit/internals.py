"""Every reach into Textual's private parts, each with its reason.

tests/toolkit/test_internals.py fails when an upgrade moves one of them.
"""

import asyncio
import os
import sys
from collections.abc import Callable, Iterator
from typing import Any, TypeAlias, TypeVar

from rich.console import RenderableType
from textual import constants
from textual._compositor import ChopsUpdate, LayoutUpdate
from textual.app import App
from textual.cache import LRUCache
from textual.reactive import Reactive
from textual.screen import Screen
from textual.strip import Strip

PlacedStrips: TypeAlias = Iterator[tuple[int, int, Strip]]
"""Parts of rows that Textual has rendered, each after its column and row."""

Value = TypeVar("Value")

_UNSET = object()
_PARSED_CSS: LRUCache[Any, Any] = LRUCache(256)


def ignore_server_environment() -> None:
    """Clears the variables by which Textual would press keys, log or save files for any caller."""
    for name in ("TEXTUAL", "NO_COLOR"):
        os.environ.pop(name, None)
    defaults = {"PRESS": "", "SCREENSHOT_DELAY": -1, "LOG_FILE": None, "SHOW_RETURN": False}
    vars(constants).update(defaults, DEBUG=False, FILTERS="")


def make_quick_to_start(app: App[Any]) -> None:
    # Every screen would otherwise carry a widget for each of these. The key bar shows both.
    app._disable_tooltips = True
    app._disable_notifications = True
    # Every caller has the same stylesheets, and parsing them is most of the cost of starting.
    app.stylesheet._parse_cache = _PARSED_CSS
    # A screen's own stylesheet has them all parsed again, and not through the cache.
    app.stylesheet.reparse = app.stylesheet.parse  # type: ignore[method-assign]


def divert_output(app: App[Any], paint: Callable[[PlacedStrips], None]) -> None:
    """Hands what the compositor renders to `paint`. Textual would send whole rows, restyled."""

    def display(screen: Screen[Any], renderable: RenderableType | None) -> None:
        if app.is_running and renderable is not None:
            paint(_placed_strips(renderable))

    app._display = display  # type: ignore[method-assign]


def divert_errors(app: App[Any], crash: Callable[[Exception], None]) -> None:
    """Hands errors to `crash`. Textual would print every local variable, passwords included."""

    def print_nothing() -> None:
        """An app's last words are for its caller, and not for the host's terminal."""

    app._handle_exception = crash  # type: ignore[method-assign,assignment]
    app._print_error_renderables = print_nothing  # type: ignore[method-assign]


def stop_after(app: App[Any], error: Exception) -> None:
    """Stops the app's message loop, and keeps the first error for Textual's Pilot to raise."""
    app._exception = app._exception or error
    app._exception_event.set()
    app._close_messages_no_wait()


def keep_tasks_lazy(app: App[Any]) -> None:
    """Undoes the eager tasks that Textual turns on from Python 3.12. They hang asyncssh's login."""
    process_messages = app._process_messages

    async def process_messages_lazily(*args: Any, **kwargs: Any) -> None:
        asyncio.get_running_loop().set_task_factory(None)
        await process_messages(*args, **kwargs)

    app._process_messages = process_messages_lazily  # type: ignore[method-assign]


def leave_output_uncaptured(app: App[Any]) -> None:
    """Keeps Textual from capturing the process's output, which would swallow the host's log."""
    app._capture_stdout = sys.stdout  # type: ignore[assignment]
    app._capture_stderr = sys.stderr  # type: ignore[assignment]


class QuickReactive(Reactive[Value]):
    """A reactive attribute that costs little to read, or to set to the value that it already has.

    A screen sets all of its panels' attributes at every turn, and few of them have changed. Textual
    would first look for a compute method and for validators. So this kind has no compute method.
    """

    def __get__(self, obj: Any, obj_type: Any = None) -> Any:
        if obj is not None and self.internal_name in obj.__dict__:
            return obj.__dict__[self.internal_name]
        return super().__get__(obj, obj_type)

    def __set__(self, obj: Any, value: Value) -> None:
        if obj.__dict__.get(self.internal_name, _UNSET) != value:
            super().__set__(obj, value)


class UncomposedScreen(Screen[None], inherit_bindings=False, inherit_css=False):
    """A screen that hands its rows to the painter itself."""

    def _compositor_refresh(self) -> None:
        """Renders nothing. Textual would render every widget, for a frame that nobody uses."""
        self._dirty_widgets.clear()
        self._compositor._dirty_regions.clear()
        if self.app.screen.is_modal:  # That screen does render this one, as its backdrop.
            self.app.screen.refresh()

    async def _message_loop_exit(self) -> None:
        """Breaks the cycles that would keep a closed screen in memory until a full collection."""
        closing = [node.styles for node in self.walk_children(with_self=True)]
        await super()._message_loop_exit()
        self._compositor.root = None
        self._Screen__update_timer = None
        for styles in closing:
            styles.base.node = None
            styles.inline.node = None


def _placed_strips(update: RenderableType) -> PlacedStrips:
    if isinstance(update, LayoutUpdate):
        return _whole_screen(update)
    if isinstance(update, ChopsUpdate):
        return _changed_parts(update)
    return iter(())


def _whole_screen(update: LayoutUpdate) -> PlacedStrips:
    for y, strips in enumerate(update.strips):
        x = 0
        for strip in strips:
            yield x, y, strip
            x += strip.cell_length


def _changed_parts(update: ChopsUpdate) -> PlacedStrips:
    for y, left, right in update.spans:
        for end, (x, strip) in zip(update.chop_ends[y], update.chops[y].items(), strict=True):
            if strip is not None and x < right and end > left:
                yield x, y, strip
