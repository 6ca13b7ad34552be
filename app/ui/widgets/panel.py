"""The base of every widget here."""

from typing import TYPE_CHECKING, ClassVar, Generic, TypeVar, cast

from textual.geometry import Region
from textual.reactive import reactive
from textual.strip import Strip
from textual.widget import Widget

from app.ui.canvas import Canvas
from app.ui.inks import Ink
from app.ui.look import Look, strip_of

if TYPE_CHECKING:
    from app.ui.stage import Stage

Content = TypeVar("Content")


class Panel(Widget, Generic[Content]):
    """Draws its `content` on a canvas, and again only when that, the size or the look changes."""

    GROUND: ClassVar[Ink] = Ink.TEXT

    content: reactive[Content | None] = reactive(None, init=False)

    def __init__(self, name: str) -> None:
        super().__init__(name=name)
        self._drawn_from: object = None
        self._strips: list[Strip] = []

    def draw(self, canvas: Canvas, content: Content, look: Look) -> None:
        raise NotImplementedError

    def render_lines(self, crop: Region) -> list[Strip]:
        size, look, content = self.outer_size, cast("Stage", self.parent).look, self.content
        if self._drawn_from != (size, look, content):
            self._drawn_from = (size, look, content)
            canvas = Canvas(*size, self.GROUND)
            if content is not None:
                self.draw(canvas, content, look)
            rows = zip(canvas.text, canvas.inks, strict=True)
            self._strips = [strip_of(look, text, inks) for text, inks in rows]
        strips = self._strips[crop.y : crop.bottom]
        if crop.width == size.width:
            return strips
        return [strip.crop(crop.x, crop.right) for strip in strips]
