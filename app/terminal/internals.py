"""Every reach into Textual's private parts, each with its reason.

tests/terminal/test_internals.py fails when an upgrade moves one of them.
"""

import asyncio
import os
import sys
from collections.abc import Iterator
from typing import Any, ClassVar

from rich.console import RenderableType
from textual import constants
from textual._compositor import ChopsUpdate, LayoutUpdate
from textual.app import App
from textual.cache import LRUCache
from textual.screen import Screen
from textual.strip import Strip


def ignore_server_environment() -> None:
    """Clears the variables by which Textual would press keys, log or save files for any caller."""
    for name in ("TEXTUAL", "NO_COLOR"):
        os.environ.pop(name, None)
    defaults = {"PRESS": "", "SCREENSHOT_DELAY": -1, "LOG_FILE": None, "SHOW_RETURN": False}
    vars(constants).update(defaults, DEBUG=False, FILTERS="")


class UncomposedScreen(Screen[None], inherit_bindings=False, inherit_css=False):
    """A screen that hands its rows to the painter itself."""

    def _compositor_refresh(self) -> None:
        """Renders nothing. Textual would render every widget, for a frame that nobody uses."""
        self._dirty_widgets.clear()
        self._compositor._dirty_regions.clear()

    async def _message_loop_exit(self) -> None:
        """Breaks the cycles that would keep a closed screen in memory until a full collection."""
        closing = [node.styles for node in self.walk_children(with_self=True)]
        await super()._message_loop_exit()
        self._compositor.root = self._Screen__update_timer = None
        for styles in closing:
            styles.base.node = styles.inline.node = None


class OpenApp(App[str], inherit_bindings=False):
    """Turns the private methods that we must replace into hooks with public names."""

    _css_variables: ClassVar[dict[str, str]] = {}
    _parsed_css: ClassVar[LRUCache[Any, Any]] = LRUCache(256)

    def __init__(self) -> None:
        super().__init__()
        # Two widgets that every screen would otherwise carry.
        self._disable_tooltips = self._disable_notifications = True
        # Every caller has the same stylesheets, and parsing them is most of the cost of starting.
        self.stylesheet._parse_cache = self._parsed_css
        # A screen's own stylesheet has them all parsed again, and not through the cache.
        self.stylesheet.reparse = self.stylesheet.parse  # type: ignore[method-assign]

    def composed(self, strips: Iterator[tuple[int, int, Strip]]) -> None:
        raise NotImplementedError

    def crashed(self, error: Exception) -> None:
        raise NotImplementedError

    def share_the_process(self) -> None:
        """Keeps Textual from capturing the process's output, which would swallow the host's log."""
        self._capture_stdout, self._capture_stderr = sys.stdout, sys.stderr  # type: ignore[assignment]

    def get_css_variables(self) -> dict[str, str]:
        if not self._css_variables:
            self._css_variables.update(super().get_css_variables())
        return self._css_variables

    async def _process_messages(self, *args: Any, **kwargs: Any) -> None:
        """Undoes Textual's eager tasks, from Python 3.12, which hang asyncssh's sign-in."""
        asyncio.get_running_loop().set_task_factory(None)
        await super()._process_messages(*args, **kwargs)

    def _display(self, screen: Screen[Any], renderable: RenderableType | None) -> None:
        """Hands the update to the painter. Textual would send whole rows, restyled throughout."""
        if self.is_running and renderable is not None:
            self.composed(_placed_strips(renderable))

    def _handle_exception(self, error: Exception) -> None:
        """Ends the call quietly. Textual would print every local variable, passwords included."""
        self.crash(error)

    def crash(self, error: Exception) -> None:
        self._exception = self._exception or error  # for Pilot to raise
        self._exception_event.set()
        self.crashed(error)
        self._close_messages_no_wait()

    def _print_error_renderables(self) -> None:
        """Prints nothing: an app's last words are for its caller, not the host's terminal."""


def _placed_strips(update: RenderableType) -> Iterator[tuple[int, int, Strip]]:
    if isinstance(update, LayoutUpdate):
        for y, strips in enumerate(update.strips):
            x = 0
            for whole in strips:
                yield x, y, whole
                x += whole.cell_length
    elif isinstance(update, ChopsUpdate):
        for y, left, right in update.spans:
            for end, (x, strip) in zip(update.chop_ends[y], update.chops[y].items(), strict=True):
                if strip is not None and x < right and end > left:
                    yield x, y, strip
