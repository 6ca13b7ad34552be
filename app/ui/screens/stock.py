"""Screens with fields, lists or scrolling, made of Textual's own widgets."""

from functools import partial

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Vertical, VerticalScroll
from textual.errors import NoWidget
from textual.geometry import Offset
from textual.widget import Widget
from textual.widgets import Button, Input, Static

from app.errors import Refusal
from app.terminal.app import Action
from app.terminal.clicks import Target
from app.terminal.painter import Painter
from app.text import plain
from app.ui.drawing import STYLESHEET, Line, Look, Panel, prose
from app.ui.screens.base import GameScreen
from app.ui.widgets.bars import Hint
from app.ui.widgets.fields import Form
from app.ui.widgets.sheet import Lines, Text
from app.wording.instructions import instructions

MOVE = Hint("↑↓", "Move")
_REDRAW = "Ctrl+L :: Draw the screen again."
_HANG_UP = "\nCtrl+C :: Hang up, from anywhere. An account's open game is kept."


class Words(Static):
    """Never read as markup, so users' text stays text."""

    def __init__(self, text: str = "", *, id: str | None = None, classes: str = "") -> None:
        super().__init__(plain(text), markup=False, id=id, classes=classes)
        if not text:  # not `display = True`, which would override the stylesheet
            self.display = False

    def show(self, text: str) -> None:
        if plain(text) != self.content:
            self.update(plain(text))
            self.display = bool(text)


class WidgetScreen(GameScreen):
    BINDINGS = [
        Binding("up,shift+tab", "app.focus_previous", show=False),
        Binding("down,tab", "app.focus_next", show=False),
    ]
    CSS_PATH = STYLESHEET
    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (80, "-wide")]
    VERTICAL_BREAKPOINTS = [(0, "-short"), (22, "-tall")]
    OPENING_MS = 60

    def __init__(self) -> None:
        super().__init__()
        self._notice, self._hint = Words(id="notice"), Words(id="hint")
        self._has_form = False
        self._look: Look | None = None

    def body(self) -> ComposeResult:
        raise NotImplementedError

    def fill(self) -> None:
        """Put what `load` fetched into the widgets."""

    def compose(self) -> ComposeResult:
        yield self.title_bar
        with Vertical(id="sheet"):
            yield from self.body()
            if not self._has_form:
                yield self._notice
            yield self._hint
        yield self.key_bar

    def form(self, *rows: tuple[str, Widget] | Widget, roomy: bool = False) -> Form:
        self._has_form = True
        return Form(*rows, self._notice, roomy=roomy)

    def attempt(self, action: Action) -> None:
        """For a message handler: in a turn, a refusal is shown and keys keep their order."""
        self.app.later(action, first=True)

    async def follow(self) -> None:
        await self.reload()
        self.fill()

    async def done(self, notice: str = "") -> None:
        await self.follow()
        self.say(notice)

    async def entered(self) -> None:
        self.fill()
        self.present()
        await self.app.settle()

    async def answer(self, event: events.Event) -> None:
        if isinstance(event, events.MouseDown) and not self.get_focusable_widget_at(*event.offset):
            return  # Textual would take the focus away, and leave Enter nothing to do
        await self.app.forward(event)

    def current_hint(self) -> str:
        return str(getattr(self.focused, "hint", ""))

    def present(self) -> None:
        super().present()
        self._hint.show(self.current_hint())
        self._notice.set_class(self.notice_is_bad, "bad").show(self.notice)
        if self.notice and isinstance(form := self._notice.parent, Form):
            form.put_under_focus(self._notice)

    def usual_hints(self) -> tuple[Hint, ...]:
        help_key, escape = super().usual_hints()
        typed = self.focused and self.focused.check_consume_key("question_mark", "?")
        return help_key._replace(cap="F1") if typed else help_key, escape

    async def refused(self, refusal: Refusal) -> None:
        for field in self.query(Input):
            if field.name == refusal.field:
                self.set_focus(field)
            elif field.has_focus and not refusal.field:
                field.select_all()  # so that typing starts over
        await super().refused(refusal)

    def paint(self, painter: Painter, look: Look) -> None:
        if look is not self._look or not painter.is_covered:
            self._look, painter.is_covered = look, True
            for panel in self.query(Panel):
                panel.refresh()
            self.refresh()

    def target_at(self, offset: Offset) -> Target:
        try:
            widget, region = self.get_widget_at(*offset)
        except NoWidget:
            return Target()
        return widget.target_at(offset - region.offset) if isinstance(widget, Panel) else Target()

    def on_button_pressed(self, event: Button.Pressed) -> None:
        self.attempt(partial(self.run_action, event.button.name or ""))

    async def confirm(self, question: str, action: Action) -> None:
        await self.open(ConfirmScreen(question, action))


class ConfirmScreen(WidgetScreen):
    TITLE = "Are you sure?"
    MOVE_KEYS = ("y",)
    HELP = "Y goes ahead. N or Esc changes nothing."
    BINDINGS = [Binding("y", "agree", "Yes"), Binding("n", "escape", "No")]

    def __init__(self, question: str, action: Action) -> None:
        super().__init__()
        self._question, self._action = question, action

    def body(self) -> ComposeResult:
        yield Words(self._question, classes="heading intro")
        yield Words(self.help_text())

    async def action_agree(self) -> None:
        self.attempt(self._action)
        await self.back()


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
        super().__init__()
        anywhere = _REDRAW + _HANG_UP if self.session.caller.way_in.has_terminal else _REDRAW
        self._text = f"# {about.title}\n{about.help_text()}\n\n{anywhere}"

    def lines(self, width: int) -> list[Line]:
        return prose(self._text, width)

    def usual_hints(self) -> tuple[Hint, ...]:
        return super().usual_hints()[1:]


class InstructionsScreen(ReadingScreen):
    TITLE = "Instructions"

    def lines(self, width: int) -> list[Line]:
        return prose(instructions(self.session.config), width)
