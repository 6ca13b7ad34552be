"""Screens that every call passes through. Their widgets hand changed rows to the painter."""

from typing import Any

from textual import events
from textual.app import ComposeResult
from textual.geometry import NULL_OFFSET, NULL_SPACING, Offset, Region, Size
from textual.layout import ArrangeResult, Layout, WidgetPlacement
from textual.widget import Widget

from app.house.session import Session
from app.terminal.internals import UncomposedScreen
from app.terminal.painter import Painter
from app.ui.canvas import Line, paragraph
from app.ui.layout import Arrangement, regions
from app.ui.screens.base import GameScreen
from app.ui.theme.inks import Ink
from app.ui.theme.look import Look
from app.ui.widgets.bars import KeyBar, TitleBar
from app.ui.widgets.panel import Panel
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
    """Each panel goes where `layout.regions` puts its name, and is left out if that has none."""

    AUTO_FOCUS = ""
    ESCAPE_SECONDS = (
        0.25  # here Esc ends something, so a reply that arrives in two parts is awaited
    )
    OPENING_MS = 10

    def __init__(self, session: Session, *panels: Panel[Any]) -> None:
        super().__init__(session)
        self._scene: tuple[Size, Look, Arrangement] | None = None
        self._placed: list[tuple[Panel[Any], Region]] = []
        self._adopt(panels)

    def _adopt(self, panels: tuple[Panel[Any], ...]) -> None:
        self.panels: tuple[Panel[Any], ...] = (self.title_bar, self.key_bar, *panels)
        for panel in self.panels:
            panel.repaint = self.app.frame_soon

    async def put_away(self) -> None:
        """For a screen that stays covered for long. Its `load` must `bring_back` new panels."""
        self.stop_listening()
        self.panels, self._placed = (), []
        del self.title_bar, self.key_bar
        await self.release_children()

    async def bring_back(self, *panels: Panel[Any]) -> None:
        self.title_bar, self.key_bar = TitleBar("title"), KeyBar("keys")
        self._adopt(panels)
        await self.mount_all(self.panels)

    @property
    def arrangement(self) -> Arrangement:
        return Arrangement.SHEET

    @property
    def layout(self) -> Layout:
        return _Placement()

    def compose(self) -> ComposeResult:
        yield from self.panels

    def places(self, window: Size) -> list[tuple[Panel[Any], Region]]:
        placed = regions(window, self.arrangement)
        return [
            (panel, placed[name]) for panel in self.panels if (name := panel.name or "") in placed
        ]

    async def entered(self) -> None:
        self._scene = None

    async def answer(self, event: events.Event) -> None:
        if isinstance(event, events.Key):
            await self.app.run_binding(event.key)

    def paint(self, painter: Painter, look: Look) -> None:
        if not self.is_ready:
            return
        window = self.app.size
        scene = (window, look, self.arrangement)
        same, self._scene = scene == self._scene and painter.is_covered, scene
        if not same:
            painter.cover(Ink.TEXT)
            self._placed = self.places(window)
            for panel in self.panels:  # Textual arranges anew only when what is displayed changes
                panel.display = any(panel is placed for placed, _ in self._placed)
        for panel, region in self._placed:
            painter.put(panel.rows(region, look, changed_only=same))

    def clicked(self, offset: Offset) -> str:
        hit = ((panel, region) for panel, region in self._placed if region.contains(*offset))
        return next((panel.keys_at(offset - region.offset) for panel, region in hit), "")


class SheetScreen(DrawnScreen):
    """One page of text."""

    def __init__(self, session: Session) -> None:
        self.sheet = Sheet("sheet")
        super().__init__(session, self.sheet)

    def lines(self, width: int) -> list[Line]:
        raise NotImplementedError

    def present(self) -> None:
        super().present()
        self.sheet.content = Text(self._with_notice)

    def _with_notice(self, width: int) -> list[Line]:
        ink = Ink.BAD if self.notice_is_bad else Ink.GOOD
        notice = [*paragraph(self.notice, width, ink), []] if self.notice else []
        return [*notice, *self.lines(width)]
