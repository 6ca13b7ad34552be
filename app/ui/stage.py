"""The one Textual screen. Its widgets are mounted once, and every game screen borrows them.

Mounting a Textual screen costs many times what a move does, and keys typed meanwhile would go to
the screen that is leaving.
"""

from collections.abc import Callable
from typing import Any

from textual.app import ComposeResult
from textual.geometry import NULL_OFFSET, NULL_SPACING, Region, Size
from textual.layout import ArrangeResult, Layout, WidgetPlacement
from textual.screen import Screen
from textual.strip import Strip
from textual.widget import Widget

from app.terminal.cells import Patch
from app.ui.layout import Arrangement, regions
from app.ui.theme.inks import Ink
from app.ui.theme.look import Look, strip_of
from app.ui.widgets.bars import KeyBar, TitleBar
from app.ui.widgets.coach import CoachPanel
from app.ui.widgets.counter import Counter
from app.ui.widgets.felt import Felt
from app.ui.widgets.panel import Panel
from app.ui.widgets.sheet import Sheet, TooSmall
from app.ui.widgets.winners import WinnersPanel


class _Placement(Layout):
    name = "stage"

    def arrange(
        self, parent: Widget, children: list[Widget], size: Size, greedy: bool = True
    ) -> ArrangeResult:
        assert isinstance(parent, Stage)
        return [
            WidgetPlacement(region, NULL_OFFSET, NULL_SPACING, panel)
            for panel, region in parent.places(size)
        ]


class Stage(Screen[None], inherit_bindings=False, inherit_css=False):
    AUTO_FOCUS = ""

    def __init__(self, look: Look) -> None:
        super().__init__()
        self.look = look
        self.arrangement = Arrangement.SHEET
        self.title_bar = TitleBar("title")
        self.key_bar = KeyBar("keys")
        self.sheet = Sheet("sheet")
        self.felt = Felt("felt")
        self.counter = Counter("counter")
        self.coach = CoachPanel("coach")
        self.winners = WinnersPanel("winners")
        self._panels: list[Panel[Any]] = [
            *(self.title_bar, self.key_bar, self.sheet, TooSmall("note")),
            *(self.felt, self.counter, self.coach, self.winners),
        ]
        self._window = Size()
        self._placed: list[tuple[Panel[Any], Region]] = []
        self._shortcut: Callable[[list[Patch], Look], None] | None = None
        self._display_widgets()

    def compose(self) -> ComposeResult:
        yield from self._panels

    @property
    def layout(self) -> Layout:
        return _Placement()

    def set_scene(self, look: Look, arrangement: Arrangement) -> None:
        if (look, arrangement) != (self.look, self.arrangement):
            self.look, self.arrangement, self._shortcut = look, arrangement, None
            self._display_widgets()
            self.refresh(layout=True)

    def use_shortcut(self, shortcut: Callable[[list[Patch], Look], None]) -> None:
        """Until the scene changes, hand changed rows straight to the caller's terminal.

        A host offers this after each whole frame, because on a move Textual's queues and
        compositor cost more than all the rest.
        """
        self._shortcut, self._window = shortcut, self.outer_size
        self._placed = self.places(self._window)

    def repaint_stale(self) -> None:
        if self._shortcut and self._window == self.outer_size:
            stale = [(panel, region) for panel, region in self._placed if panel.stale]
            rows = [row for panel, region in stale for row in panel.changed_rows(region, self.look)]
            self._shortcut(rows, self.look)
        else:
            for panel in self._panels:
                if panel.stale:
                    panel.refresh()

    def render_lines(self, crop: Region) -> list[Strip]:
        """The margin around the game in a large window."""
        return [strip_of(self.look, " " * crop.width, Ink.TEXT * crop.width)] * crop.height

    def places(self, window: Size) -> list[tuple[Panel[Any], Region]]:
        placed = regions(window, self.arrangement)
        return [(panel, placed[panel.name]) for panel in self._panels if panel.name in placed]

    def _display_widgets(self) -> None:
        """Textual arranges anew only when the size or the set of displayed widgets changes."""
        self.sheet.display = self.arrangement is Arrangement.SHEET
        self.coach.display = self.arrangement is Arrangement.COACHED_TABLE
