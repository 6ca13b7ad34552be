"""Asks before something is done that cannot be undone."""

from textual.app import ComposeResult
from textual.binding import Binding

from app.toolkit.turns import Action
from app.toolkit.widgets.bars import buttons_for
from app.toolkit.widgets.buttons import Pad, in_one_row
from app.toolkit.widgets.fields import Words
from app.ui.screens.base import WidgetGameScreen


class ConfirmScreen(WidgetGameScreen):
    """Shows a question. On a yes it closes, and the action runs on the screen below."""

    TITLE = "Are you sure?"
    MOVE_KEYS = ("y",)
    HELP = "Y goes ahead. N or Esc changes nothing."
    BINDINGS = [Binding("y", "agree", "Yes"), Binding("n", "escape", "No")]

    def __init__(self, question: str, action: Action) -> None:
        super().__init__()
        self._question = question
        self._action = action

    def body(self) -> ComposeResult:
        yield Words(self._question, classes="heading intro")
        if not self.app.by_touch:  # The buttons speak for themselves.
            yield Words(self.help_text())

    def buttons(self, width: int) -> Pad:
        return (in_one_row(buttons_for(self.hints()), width),)

    async def action_agree(self) -> None:
        self.attempt(self._action)
        await self.back()
