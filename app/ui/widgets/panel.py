"""The base of every widget here."""

from typing import TYPE_CHECKING, ClassVar, Generic, TypeVar, cast

from textual.geometry import Region, Size
from textual.reactive import reactive
from textual.strip import Strip
from textual.widget import Widget

from app.terminal.cells import Patch
from app.ui.canvas import Canvas
from app.ui.theme.inks import Ink
from app.ui.theme.look import Look, strip_of

if TYPE_CHECKING:
    from app.ui.stage import Stage

Content = TypeVar("Content")


class Panel(Widget, Generic[Content], inherit_bindings=False, inherit_css=False):
    """Draws its `content` on a canvas, and again only when that, the size or the look changes."""

    GROUND: ClassVar[Ink] = Ink.TEXT

    content: reactive[Content | None] = reactive(None, init=False, repaint=False)

    def __init__(self, name: str) -> None:
        super().__init__(name=name)
        self.stale = True
        self._canvas = Canvas(0, 0)
        self._look: Look | None = None

    def draw(self, canvas: Canvas, content: Content, look: Look) -> None:
        raise NotImplementedError

    def watch_content(self) -> None:
        self.stale = True  # the stage repaints all that is stale in one frame

    def render_lines(self, crop: Region) -> list[Strip]:
        size, look = self.region.size, cast("Stage", self.parent).look
        if (
            self.stale
            or look is not self._look
            or size != (self._canvas.width, self._canvas.height)
        ):
            self._redraw(size, look)
        canvas = self._canvas
        strips = [strip_of(look, canvas.text[y], canvas.inks[y]) for y in crop.line_range]
        if crop.width == size.width:
            return strips
        return [strip.crop(crop.x, crop.right) for strip in strips]

    def changed_rows(self, region: Region, look: Look) -> list[Patch]:
        """Redraw in the same place as last time, and return what differs."""
        old = self._canvas
        new = self._redraw(region.size, look)
        rows = enumerate(zip(new.text, new.inks, old.text, old.inks, strict=True), region.y)
        return [
            (region.x, y, text, inks)
            for y, (text, inks, old_text, old_inks) in rows
            if text != old_text or inks != old_inks
        ]

    def _redraw(self, size: Size, look: Look) -> Canvas:
        canvas = self._canvas = Canvas(*size, self.GROUND)
        self.stale, self._look = False, look
        if (content := self.content) is not None:
            self.draw(canvas, content, look)
        return canvas
