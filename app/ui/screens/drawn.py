"""Screens that every call passes through. Their widgets hand changed rows to the painter."""

from typing import Any

from textual import events
from textual.app import ComposeResult
from textual.geometry import NULL_OFFSET, NULL_SPACING, Offset, Region, Size
from textual.layout import ArrangeResult, Layout, WidgetPlacement
from textual.widget import Widget

from app.terminal.clicks import Target
from app.terminal.internals import UncomposedScreen
from app.terminal.painter import Painter
from app.ui.drawing import Ink, Line, Look, Panel, Regions, bars_and_body, paragraphs, too_small
from app.ui.screens.base import GameScreen
from app.ui.widgets.sheet import Sheet, Text


class _Placement(Layout):
    name = "drawn"

    def arrange(
        self, parent: Widget, children: list[Widget], size: Size, greedy: bool = True
    ) -> ArrangeResult:
        assert isinstance(parent, DrawnScreen)
        return [
            WidgetPlacement(region, NULL_OFFSET, NULL_SPACING, panel)
            for panel, region in parent.places(size)
        ]


class DrawnScreen(GameScreen, UncomposedScreen):
    """Each panel goes where `regions` puts its name, and is left out if that has none."""

    AUTO_FOCUS = ""
    # Here Esc ends something, so a reply that arrives in two parts is awaited.
    ESCAPE_SECONDS = 0.25
    OPENING_MS = 10

    def __init__(self, *panels: Panel[Any]) -> None:
        super().__init__()
        self.panels: tuple[Panel[Any], ...] = (self.title_bar, self.key_bar, *panels)
        self._painted: tuple[Size, Look, Regions] | None = None
        self._placed: list[tuple[Panel[Any], Region]] = []
        for panel in self.panels:
            panel.repaint = self.app.frame_soon

    def regions(self, body: Region) -> Regions:
        return {"sheet": body}

    @property
    def layout(self) -> Layout:
        return _Placement()

    def compose(self) -> ComposeResult:
        yield from self.panels

    def places(self, window: Size) -> list[tuple[Panel[Any], Region]]:
        if too_small(window):
            return []
        bars, body = bars_and_body(window)
        placed = {**bars, **self.regions(body)}
        return [
            (panel, placed[name]) for panel in self.panels if (name := panel.name or "") in placed
        ]

    async def entered(self) -> None:
        self._painted = None

    async def answer(self, event: events.Event) -> None:
        if isinstance(event, events.Key):
            await self.app.run_binding(event.key)

    def paint(self, painter: Painter, look: Look) -> None:
        if not self.is_ready:
            return
        window = self.app.size
        before, self._painted = (
            self._painted,
            (window, look, self.regions(bars_and_body(window)[1])),
        )
        same = before == self._painted and painter.is_covered
        if not same:
            painter.cover(Ink.TEXT)
            self._placed = self.places(window)
            for panel in self.panels:  # Textual arranges anew only when what is displayed changes
                panel.display = any(panel is placed for placed, _ in self._placed)
        for panel, region in self._placed:
            painter.put(panel.rows(region, look, changed_only=same))
            if panel.caret:
                painter.caret = region.offset + panel.caret

    def target_at(self, offset: Offset) -> Target:
        for panel, region in self._placed:
            if region.contains(*offset):
                return panel.target_at(offset - region.offset)
        return Target()


class SheetScreen(DrawnScreen):
    """One page of text."""

    def __init__(self) -> None:
        self.sheet = Sheet("sheet")
        super().__init__(self.sheet)

    def lines(self, width: int) -> list[Line]:
        raise NotImplementedError

    def place_to_proclaim(self) -> int | None:
        return None

    def keys_for(self, line: Line) -> str:
        return ""

    def present(self) -> None:
        super().present()
        self.sheet.content = Text(self._with_notice, self.place_to_proclaim(), self.keys_for)

    def _with_notice(self, width: int) -> list[Line]:
        notice = paragraphs(self.notices(), width)
        return [*notice, [], *self.lines(width)] if notice else self.lines(width)
