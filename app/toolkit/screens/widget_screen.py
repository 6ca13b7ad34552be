"""A screen made of Textual's own widgets, for whatever has fields, lists or scrolling."""

from functools import partial
from pathlib import Path

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Vertical
from textual.errors import NoWidget
from textual.geometry import Offset
from textual.widget import Widget
from textual.widgets import Button, Input

from app.errors import Refusal
from app.toolkit.drawing import Look, Panel, pad_is_beside
from app.toolkit.screens.base import ToolkitScreen
from app.toolkit.terminal.clicks import Target
from app.toolkit.terminal.painter import Painter
from app.toolkit.turns import Action, settle
from app.toolkit.widgets.bars import Hint
from app.toolkit.widgets.fields import Form, Words


class WidgetScreen(ToolkitScreen):
    """Shows the widgets of `body` between the bars, and the focused widget's tooltip below them."""

    BINDINGS = [
        Binding("up,shift+tab", "app.focus_previous", show=False),
        Binding("down,tab", "app.focus_next", show=False),
    ]
    CSS_PATH = Path(__file__).with_suffix(".tcss")
    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (80, "-wide")]
    VERTICAL_BREAKPOINTS = [(0, "-short"), (22, "-tall")]
    OPENING_MS = 60

    def __init__(self) -> None:
        super().__init__()
        self._notice = Words(id="notice")
        self._hint = Words(id="hint")
        self._has_form = False
        self._look: Look | None = None

    def body(self) -> ComposeResult:
        """Yields the screen's own widgets, as `compose` does on an ordinary screen."""
        raise NotImplementedError

    def fill(self) -> None:
        """Puts what `load` fetched into the widgets."""

    def compose(self) -> ComposeResult:
        yield self.title_bar
        with Vertical(id="sheet"):
            yield from self.body()
            if not self._has_form:
                yield self._notice
            yield self._hint
        yield self.key_bar

    def form(self, *rows: tuple[str, Widget] | Widget, roomy: bool = False) -> Form:
        """Returns a form for `body` to yield. The notice then appears under the focused field."""
        self._has_form = True
        return Form(*rows, self._notice, roomy=roomy)

    def attempt(self, action: Action) -> None:
        """Runs a message handler's work as the next turn, so that a refusal in it is shown."""
        self.app.later(action, first=True)

    async def entered(self) -> None:
        self.fill()
        self.present()
        await settle(self.app)

    async def answer(self, event: events.Event) -> None:
        if isinstance(event, events.MouseDown) and not self.get_focusable_widget_at(*event.offset):
            return  # Textual would take the focus away, and leave Enter nothing to do
        await self.app.forward(event)

    def current_hint(self) -> str:
        if self.focused is None or self.focused.tooltip is None:
            return ""
        return str(self.focused.tooltip)

    def present(self) -> None:
        super().present()
        self._make_room_for_buttons()
        self._hint.show(self.current_hint())
        self._notice.set_class(self.notice_is_bad, "bad")
        self._notice.show(self.notice)
        if self.notice and isinstance(self._notice.parent, Form):
            self._notice.parent.put_under_focus(self._notice)

    def _make_room_for_buttons(self) -> None:
        """Gives the key bar its size. The stylesheet puts it in its place."""
        by_touch = self.app.by_touch
        self.set_class(by_touch, "-touch")
        self.set_class(by_touch and pad_is_beside(self.app.size), "-sideways")
        bars, _ = self.bars_and_body(self.app.size)
        self.key_bar.styles.width = bars["keys"].width if by_touch else None
        self.key_bar.styles.height = bars["keys"].height if by_touch else None

    def usual_hints(self) -> tuple[Hint, ...]:
        help_key, escape = super().usual_hints()
        if self.focused and self.focused.check_consume_key("question_mark", "?"):
            help_key = help_key._replace(cap="F1")  # the field would type the question mark
        return help_key, escape

    async def refused(self, refusal: Refusal) -> None:
        for field in self.query(Input):
            if field.name == refusal.field:
                self.set_focus(field)
            elif field.has_focus and not refusal.field:
                field.select_all()  # so that typing starts over
        await super().refused(refusal)

    def paint(self, painter: Painter, look: Look) -> None:
        """Has the compositor render everything again, if the look or the window has changed."""
        if look is not self._look or not painter.is_covered:
            self._look = look
            painter.is_covered = True
            for panel in self.query(Panel):
                panel.refresh()
            self.refresh()

    def panel_target_at(self, place: Offset) -> Target:
        try:
            widget, region = self.get_widget_at(*place)
        except NoWidget:
            return Target()
        if isinstance(widget, Panel):
            return widget.target_at(place, region.offset)
        return Target()

    def on_button_pressed(self, event: Button.Pressed) -> None:
        """Runs the action that a button's name gives, if it has a name."""
        if event.button.name:
            self.attempt(partial(self.run_action, event.button.name))
