"""The base of every widget that draws itself."""

from collections.abc import Callable
from typing import ClassVar, Generic, TypeVar, cast

from textual.geometry import Offset, Region, Size
from textual.reactive import reactive
from textual.strip import Strip
from textual.widget import Widget

from app.terminal.app import TerminalApp
from app.terminal.cells import Patch
from app.terminal.clicks import Target
from app.ui.drawing.canvas import Canvas
from app.ui.drawing.css import strip_of
from app.ui.drawing.inks import Ink
from app.ui.drawing.look import Look

Content = TypeVar("Content")


class Panel(Widget, Generic[Content], inherit_bindings=False, inherit_css=False):
    """Set `content`, and it repaints. It draws again only if that, the size or the look changes."""

    GROUND: ClassVar[Ink] = Ink.TEXT

    content: reactive[Content | None] = reactive(None, init=False, repaint=False)

    def __init__(self, name: str = "", content: Content | None = None) -> None:
        super().__init__(name=name)
        self.set_reactive(Panel.content, content)  # type: ignore[misc]
        self.repaint: Callable[[], object] = self.refresh
        """A drawn screen has a quicker way than Textual's."""
        self.targets: list[tuple[Region, str]] = []
        """What `draw` has made clickable, and the keys that a click there presses."""
        self.caret: Offset | None = None
        """Where `draw` wants the terminal's cursor."""
        self._stale = True
        self._canvas = Canvas(0, 0)
        self._look: Look | None = None

    def draw(self, canvas: Canvas, content: Content, look: Look) -> None:
        raise NotImplementedError

    def watch_content(self) -> None:
        self._stale = True
        self.repaint()

    def target_at(self, offset: Offset) -> Target:
        for region, keys in self.targets:
            if region.contains(*offset):
                return Target(keys, self._canvas.text[region.y][region.x : region.right])
        return Target()

    def rows(self, region: Region, look: Look, *, changed_only: bool) -> list[Patch]:
        if changed_only and not self._stale:
            return []
        old, new = self._canvas, self._drawn(region.size, look)
        return [
            (region.x, region.y + y, text, inks)
            for y, (text, inks) in enumerate(zip(new.text, new.inks, strict=True))
            if not changed_only or text != old.text[y] or inks != old.inks[y]
        ]

    def render_lines(self, crop: Region) -> list[Strip]:
        canvas = self._drawn(self.outer_size, cast(Look, cast(TerminalApp, self.app).look))
        rows = (strip_of(canvas.text[y], canvas.inks[y]) for y in crop.line_range)
        return [strip.crop(crop.x, crop.right) for strip in rows]

    def _drawn(self, size: Size, look: Look) -> Canvas:
        canvas = self._canvas
        if self._stale or look is not self._look or size != (canvas.width, canvas.height):
            canvas = self._canvas = Canvas(*size, self.GROUND)
            self._stale, self._look, self.targets, self.caret = False, look, [], None
            if (content := self.content) is not None:
                self.draw(canvas, content, look)
        return canvas
