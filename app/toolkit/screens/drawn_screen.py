"""The fast path: a screen whose panels hand their changed rows straight to the painter."""

from typing import Any

from textual import events
from textual.app import ComposeResult
from textual.geometry import NULL_OFFSET, NULL_SPACING, Offset, Region, Size
from textual.layout import ArrangeResult, Layout, WidgetPlacement
from textual.widget import AwaitMount, Widget

from app.errors import NotInACall
from app.toolkit.drawing import Ink, Look, Panel, Regions, too_small
from app.toolkit.internals import UncomposedScreen
from app.toolkit.screens.base import ToolkitScreen
from app.toolkit.terminal.clicks import Target
from app.toolkit.terminal.page import TextBox
from app.toolkit.terminal.painter import Painter


class _Placement(Layout):
    """Tells Textual where the panels are, for its Pilot and for a modal screen's backdrop."""

    name = "drawn"

    def arrange(
        self, parent: Widget, children: list[Widget], size: Size, greedy: bool = True
    ) -> ArrangeResult:
        assert isinstance(parent, DrawnScreen)
        return [
            WidgetPlacement(region, NULL_OFFSET, NULL_SPACING, panel)
            for panel, region in parent.places(size)
        ]


class DrawnScreen(ToolkitScreen, UncomposedScreen):
    """A screen of panels. Each goes where `regions` puts its name, or else is left out."""

    AUTO_FOCUS = ""
    # Here Esc often ends something, so the rest of a sequence is awaited for longer.
    ESCAPE_SECONDS = 0.25
    OPENING_MS = 10

    def __init__(self, *panels: Panel) -> None:
        super().__init__()
        self.panels: list[Panel] = []
        self._painted_as: tuple[Size, Region, Look, Regions] | None = None
        self._placed: list[tuple[Panel, Region]] = []
        bars: tuple[Panel, ...] = (self.title_bar, self.key_bar)
        for panel in bars + panels:
            self.add_panel(panel)

    def add_panel(self, panel: Panel) -> None:
        """Gives the screen one more panel, even if the screen is already open."""
        panel.fast_repaint = self.app.frames.send_soon
        self.panels.append(panel)
        self._painted_as = None
        if self.is_mounted:
            self.mount(panel)

    def regions(self, body: Region) -> Regions:
        """Shares out the room between the bars, by the panels' names."""
        return {"sheet": body}

    @property
    def layout(self) -> Layout:
        return _Placement()

    def compose(self) -> ComposeResult:
        yield from self.panels

    def mount(self, *widgets: Widget, **where: Any) -> AwaitMount:
        for widget in widgets:
            if widget not in self.panels:
                raise NotInACall(
                    f"{type(self).__name__} is drawn, so it cannot show {type(widget).__name__}. "
                    "Give its constructor a Panel, or use a WidgetScreen or an ordinary Screen."
                )
        return super().mount(*widgets, **where)

    def places(self, window: Size) -> list[tuple[Panel, Region]]:
        if too_small(window):
            return []
        bars, body = self.bars_and_body(window)
        regions = {**bars, **self.regions(body)}
        return [
            (panel, regions[panel.name])
            for panel in self.panels
            if panel.name and panel.name in regions
        ]

    def become_a_backdrop(self) -> None:
        """Tells Textual what it has missed, since it draws whatever lies behind a modal screen."""
        for panel in self.panels:
            panel.refresh(layout=True)

    def on_screen_suspend(self) -> None:
        """Frees the pictures of a screen that is covered, as the menu is for most of a call."""
        if not self.is_active:
            self._painted_as = None
            for panel in self.panels:
                panel.forget_picture()

    async def entered(self) -> None:
        self._painted_as = None

    async def answer(self, event: events.Event) -> None:
        if isinstance(event, events.Key):
            await self.app.run_binding(event.key)

    def paint(self, painter: Painter, look: Look) -> None:
        if not self.is_ready:
            return
        window = self.app.size
        _, body = self.bars_and_body(window)
        painted_as = (window, body, look, self.regions(body))
        is_laid_out = painted_as == self._painted_as and painter.is_covered
        if not is_laid_out:
            self._painted_as = painted_as
            self._lay_out(window)
            painter.cover(Ink.TEXT)
        for panel, region in self._placed:
            painter.put(panel.rows(region, look, changed_only=is_laid_out))
            if panel.caret:
                painter.caret = region.offset + panel.caret

    def panel_target_at(self, place: Offset) -> Target:
        for panel, region in self._placed:
            if region.contains(*place):
                return panel.target_at(place, region.offset)
        return Target()

    def text_boxes(self) -> list[TextBox]:
        return [
            box.moved_by(*region.offset)
            for panel, region in self._placed
            for box in panel.text_boxes
        ]

    def _lay_out(self, window: Size) -> None:
        self._placed = self.places(window)
        shown = [panel for panel, _ in self._placed]
        for panel in self.panels:  # Textual arranges anew only when what is displayed changes
            panel.display = panel in shown
