"""The base of every widget that draws itself on a canvas."""

from collections.abc import Callable
from typing import Any, ClassVar, Generic, Self, TypeVar

from textual.geometry import NULL_REGION, Offset, Region, Size
from textual.reactive import Reactive
from textual.strip import Strip
from textual.widget import AwaitMount, Widget

from app.errors import NotInACall
from app.toolkit.drawing.canvas import Canvas
from app.toolkit.drawing.css import strip_of
from app.toolkit.drawing.inks import AnyInk, Ink
from app.toolkit.drawing.look import Look, bare_look
from app.toolkit.internals import QuickReactive
from app.toolkit.terminal.capabilities import Terminal
from app.toolkit.terminal.cells import Patch
from app.toolkit.terminal.clicks import Target
from app.toolkit.terminal.page import TextBox

Content = TypeVar("Content")


class Panel(Widget, inherit_bindings=False, inherit_css=False):
    """A widget that draws itself. Give it reactive attributes, and a `draw` that shows them.

    It is drawn again only when one of those attributes, its size or the look changes. Textual's
    `reactive` works here, and `QuickReactive` does the same for less CPU.
    """

    GROUND: ClassVar[AnyInk] = Ink.TEXT
    """The ink of the cells that `draw` leaves blank."""
    DEFAULT_LOOK: ClassVar[Look] = bare_look(Terminal())
    """The look in an ordinary Textual app, which has none of its own."""
    SMALLEST: ClassVar[Size] = Size(0, 0)
    """Given less room than this, the panel is drawn at this size and cut off."""

    def __init__(
        self, *, name: str | None = None, id: str | None = None, classes: str | None = None
    ) -> None:
        self.fast_repaint: Callable[[], None] | None = None
        """A drawn screen sets this, to be called in place of Textual's way of repainting."""
        self.targets: list[tuple[Region, str]] = []
        """The places that `draw` has made clickable, and the keys that a click there presses."""
        self.text_boxes: list[TextBox] = []
        """The places for typing that `draw` has made, for a page on a touch screen."""
        self.caret: Offset | None = None
        """Where `draw` wants the terminal's cursor."""
        self._is_stale = True
        self._canvas = Canvas(0, 0)
        self._look: Look | None = None
        super().__init__(name=name, id=id, classes=classes)

    def draw(self, canvas: Canvas, look: Look) -> None:
        raise NotImplementedError

    def refresh(
        self, *regions: Region, repaint: bool = True, layout: bool = False, recompose: bool = False
    ) -> Self:
        """Has the panel drawn again. Textual calls this when a reactive attribute changes."""
        self._is_stale = True
        if self.fast_repaint is None or layout:
            return super().refresh(*regions, repaint=repaint, layout=layout, recompose=recompose)
        self.fast_repaint()
        return self

    def mount(self, *widgets: Widget, **where: Any) -> AwaitMount:
        if widgets:
            raise NotInACall(
                f"{type(self).__name__} draws all of its own cells, so it can hold no widgets. "
                "Put them beside it, on a WidgetScreen or an ordinary Screen."
            )
        return super().mount(**where)

    def forget_picture(self) -> None:
        """Frees the last picture. The panel is drawn afresh when it is next wanted."""
        self._canvas = Canvas(0, 0)
        self.targets = []

    def target_at(self, place: Offset, corner: Offset) -> Target:
        """Returns the target at a place on the screen, given where the panel's corner is."""
        for region, keys in self.targets:
            if region.contains_point(place - corner):
                middle_row = region.y + (region.height - 1) // 2
                label = self._canvas.text[middle_row][region.x : region.right]
                area = region.translate(corner) if region.height > 1 else NULL_REGION
                return Target(keys, label, area=area)
        return Target()

    def rows(self, region: Region, look: Look, *, changed_only: bool) -> list[Patch]:
        """Returns the panel's rows for the painter. This is the fast path."""
        if changed_only and not self._is_stale:
            return []
        old = self._canvas
        new = self.drawn(region.size, look)
        return [
            (region.x, region.y + y, text, inks)
            for y, (text, inks) in enumerate(zip(new.text, new.inks, strict=True))
            if not changed_only or text != old.text[y] or inks != old.inks[y]
        ]

    def render_line(self, y: int) -> Strip:
        """Returns one row for Textual's compositor. This is the ordinary path."""
        look = getattr(self.app, "look", None)
        if not isinstance(look, Look):
            look = self.DEFAULT_LOOK
        width = max(self.size.width, self.SMALLEST.width)
        height = max(self.size.height, self.SMALLEST.height)
        canvas = self.drawn(Size(width, height), look)
        return strip_of(canvas.text[y], canvas.inks[y], look).crop(0, self.size.width)

    def drawn(self, size: Size, look: Look) -> Canvas:
        """Returns the panel as it is now, and draws it only if the last picture will not do."""
        last_size = Size(self._canvas.width, self._canvas.height)
        if self._is_stale or look is not self._look or size != last_size:
            self._is_stale = False
            self._look = look
            self._canvas = Canvas(*size, self.GROUND)
            self.targets = []
            self.text_boxes = []
            self.caret = None
            self.draw(self._canvas, look)
        return self._canvas


class ContentPanel(Panel, Generic[Content]):
    """A panel that shows one value, its `content`. It is blank until that is set."""

    content: Reactive[Content | None] = QuickReactive(None)

    def draw(self, canvas: Canvas, look: Look) -> None:
        if self.content is not None:
            self.draw_content(canvas, self.content, look)

    def draw_content(self, canvas: Canvas, content: Content, look: Look) -> None:
        raise NotImplementedError
