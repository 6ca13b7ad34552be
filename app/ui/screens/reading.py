"""Screens of text that scrolls: the help and the instructions."""

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import VerticalScroll

from app.toolkit.drawing import Line, prose
from app.toolkit.screens.base import ToolkitScreen
from app.toolkit.widgets.bars import Hint, buttons_for
from app.toolkit.widgets.buttons import Pad, flowed
from app.toolkit.widgets.lines import Lines
from app.ui.screens.base import WidgetGameScreen
from app.wording.instructions import instructions

_REDRAW = "Ctrl+L :: Draw the screen again."
_HANG_UP = "\nCtrl+C :: Hang up, from anywhere. An account's open game is kept."
_ON_THE_PAGE = "You may close or reload this page at any time. An account's open game is kept."
_BUTTONS_AND_KEYS = "This help names keys. Each button shows its key under its name."


class ReadingScreen(WidgetGameScreen):
    """A screen of text that scrolls. A subclass supplies the text in `lines`."""

    BINDINGS = [Binding("space", "page_on", show=False)]
    HINTS = (Hint("↑↓", "Scroll"), Hint("Space", "Page", "space"))
    HELP = "Arrows :: Scroll a line.\nSpace :: Scroll a page, as Page Down does."

    def lines(self, width: int) -> list[Line]:
        raise NotImplementedError

    def buttons(self, width: int) -> Pad:
        """Leaves out the hint for a page, since a finger scrolls."""
        hints = [hint for hint in self.hints() if hint not in self.HINTS]
        return flowed(buttons_for([*hints, *self.usual_hints()]), width)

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
        if self.app.stream.page:
            anywhere = _ON_THE_PAGE
        self._text = f"# {about.title}\n{about.help_text()}\n\n{anywhere}"
        if self.app.by_touch and " :: " in self._text:
            self._text = f"{_BUTTONS_AND_KEYS}\n\n{self._text}"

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
