"""Screens of text that scrolls: the help and the instructions."""

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import VerticalScroll

from app.toolkit.drawing import Line, prose
from app.toolkit.screens.base import ToolkitScreen
from app.toolkit.widgets.bars import Hint
from app.toolkit.widgets.lines import Lines
from app.ui.screens.base import WidgetGameScreen
from app.wording.instructions import instructions

_REDRAW = "Ctrl+L :: Draw the screen again."
_HANG_UP = "\nCtrl+C :: Hang up, from anywhere. An account's open game is kept."


class ReadingScreen(WidgetGameScreen):
    """A screen of text that scrolls. A subclass supplies the text in `lines`."""

    BINDINGS = [Binding("space", "page_on", show=False)]
    HINTS = (Hint("↑↓", "Scroll"), Hint("Space", "Page", "space"))
    HELP = "Arrows :: Scroll a line.\nSpace :: Scroll a page, as Page Down does."

    def lines(self, width: int) -> list[Line]:
        raise NotImplementedError

    def body(self) -> ComposeResult:
        yield VerticalScroll(Lines())

    def fill(self) -> None:
        self.query_one(Lines).lines_for = self.lines

    def action_page_on(self) -> None:
        self.query_one(VerticalScroll).scroll_page_down()


class HelpScreen(ReadingScreen):
    """The help for another screen, followed by the keys that work everywhere."""

    TITLE = "Help"
    BINDINGS = [Binding("question_mark,f1,enter,q", "escape", show=False, priority=True)]

    def __init__(self, about: ToolkitScreen) -> None:
        super().__init__()
        anywhere = _REDRAW + _HANG_UP if self.session.caller.way_in.has_terminal else _REDRAW
        self._text = f"# {about.title}\n{about.help_text()}\n\n{anywhere}"

    def lines(self, width: int) -> list[Line]:
        return prose(self._text, width)

    def usual_hints(self) -> tuple[Hint, ...]:
        _help_key, *others = super().usual_hints()
        return tuple(others)


class InstructionsScreen(ReadingScreen):
    """The rules of the games, worded to suit this house's settings."""

    TITLE = "Instructions"

    def lines(self, width: int) -> list[Line]:
        return prose(instructions(self.session.config), width)
