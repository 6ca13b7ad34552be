"""A widget for a long text that is scrolled."""

from collections.abc import Callable, Iterable

from textual.content import Content
from textual.geometry import Size
from textual.reactive import reactive
from textual.style import Style

from app.toolkit.drawing import Canvas, Line, Look, Panel


class Lines(Panel):
    """A panel that is as tall as its text. Put it in a container that scrolls."""

    lines_for: reactive[Callable[[int], list[Line]] | None] = reactive(
        None, init=False, layout=True, always_update=True
    )
    """A function that returns the lines for a given width."""

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return len(self._lines(width))

    def draw(self, canvas: Canvas, look: Look) -> None:
        canvas.put_lines(0, 0, self._lines(canvas.width))

    def watch_lines_for(self) -> None:
        self.clear_cached_dimensions()

    def _lines(self, width: int) -> list[Line]:
        """Leaves the last column free, as a gap before the scroll bar."""
        return self.lines_for(width - 1) if self.lines_for else []


def as_content(lines: Iterable[Line]) -> Content:
    """Returns lines in a form that Textual's own widgets can show, each span in its own ink."""
    return Content("\n").join(
        Content.assemble(*((text, Style.from_meta({"ink": str(ink)})) for text, ink in line))
        for line in lines
    )
