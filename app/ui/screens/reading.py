"""Screens of text that scrolls."""

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import VerticalScroll

from app.ui.canvas import Line
from app.ui.prose import prose
from app.ui.screens.base import GameScreen
from app.ui.screens.stock import WidgetScreen
from app.ui.widgets.bars import Hint
from app.ui.widgets.sheet import Lines, Text

_ANYWHERE = """\
Ctrl+L :: Draw the screen again.
Ctrl+C :: Hang up, from anywhere. An open game is kept."""


class ReadingScreen(WidgetScreen):
    BINDINGS = [Binding("space", "page_on", show=False)]
    HINTS = (Hint("↑↓", "Scroll"), Hint("Space", "Page", "space"))
    HELP = "Arrows :: Scroll a line.\nSpace :: Scroll a page, as Page Down does."

    def lines(self, width: int) -> list[Line]:
        raise NotImplementedError

    def body(self) -> ComposeResult:
        yield VerticalScroll(Lines())

    def fill(self) -> None:
        self.query_one(Lines).content = Text(self.lines)

    def action_page_on(self) -> None:
        self.query_one(VerticalScroll).scroll_page_down()


class HelpScreen(ReadingScreen):
    TITLE = "Help"
    BINDINGS = [Binding("question_mark,f1,enter,q", "escape", show=False, priority=True)]

    def __init__(self, about: GameScreen) -> None:
        super().__init__(about.session)
        self._text = f"# {about.title}\n{about.help_text()}\n\n{_ANYWHERE}"

    def lines(self, width: int) -> list[Line]:
        return prose(self._text, width)

    def usual_hints(self) -> tuple[Hint, ...]:
        return super().usual_hints()[1:]
