"""The one Textual screen. Its widgets are mounted once, and every game screen borrows them.

Mounting a Textual screen costs many times what a move does, and keys typed meanwhile would go to
the screen that is leaving.
"""

from textual.app import ComposeResult
from textual.geometry import NULL_OFFSET, NULL_SPACING, Region, Size
from textual.layout import ArrangeResult, Layout, WidgetPlacement
from textual.screen import Screen
from textual.strip import Strip
from textual.widget import Widget

from app.ui.inks import Ink
from app.ui.layout import Arrangement, regions
from app.ui.look import Look, strip_of
from app.ui.widgets.bars import KeyBar, TitleBar
from app.ui.widgets.coach import CoachPanel
from app.ui.widgets.counter import Counter
from app.ui.widgets.felt import Felt
from app.ui.widgets.sheet import Sheet, TooSmall
from app.ui.widgets.winners import WinnersPanel


class _Placement(Layout):
    name = "stage"

    def arrange(
        self, parent: Widget, children: list[Widget], size: Size, greedy: bool = True
    ) -> ArrangeResult:
        assert isinstance(parent, Stage)
        placed = regions(size, parent.arrangement)
        return [
            WidgetPlacement(placed[child.name], NULL_OFFSET, NULL_SPACING, child)
            for child in children
            if child.name in placed
        ]


class Stage(Screen[None], inherit_bindings=False):
    AUTO_FOCUS = ""

    def __init__(self, look: Look) -> None:
        super().__init__()
        self.styles.overflow_y = "hidden"
        self.look = look
        self.arrangement = Arrangement.SHEET
        self.title_bar = TitleBar("title")
        self.key_bar = KeyBar("keys")
        self.sheet = Sheet("sheet")
        self.felt = Felt("felt")
        self.counter = Counter("counter")
        self.coach = CoachPanel("coach")
        self.winners = WinnersPanel("winners")
        self._note = TooSmall("note")
        self._display_widgets()

    def compose(self) -> ComposeResult:
        yield from (self.title_bar, self.key_bar, self.sheet, self._note)
        yield from (self.felt, self.counter, self.coach, self.winners)

    @property
    def layout(self) -> Layout:
        return _Placement()

    def set_scene(self, look: Look, arrangement: Arrangement) -> None:
        if (look, arrangement) != (self.look, self.arrangement):
            self.look, self.arrangement = look, arrangement
            self._display_widgets()
            self.refresh(layout=True)

    def render_lines(self, crop: Region) -> list[Strip]:
        """The margin around the game in a large window."""
        return [strip_of(self.look, " " * crop.width, Ink.TEXT * crop.width)] * crop.height

    def _display_widgets(self) -> None:
        """Textual arranges anew only when the size or the set of displayed widgets changes."""
        self.sheet.display = self.arrangement is Arrangement.SHEET
        self.coach.display = self.arrangement is Arrangement.COACHED_TABLE
