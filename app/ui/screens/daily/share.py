"""The text to share, on a page of its own so that it can be selected."""

from textual.binding import Binding

from app.toolkit.drawing import Ink, Line, paragraph, paragraphs
from app.ui.screens.sheet_screen import SheetScreen


class ShareScreen(SheetScreen):
    """A page that shows a result to share, and offers that text to the terminal's clipboard.

    No terminal says whether it took the text, so the page also asks the caller to copy by hand.
    """

    TITLE = "Share"
    BINDINGS = [Binding("enter,c", "escape", show=False)]
    HELP = """\
Select the text with the mouse, and copy it as you copy anything in this window. It names no card \
and no move, so it spoils nobody's deal.

Esc :: Go back, as Enter does."""
    WANTS_MOUSE = False  # The terminal keeps the mouse, so that the caller can select the text.

    def __init__(self, text: list[str]) -> None:
        super().__init__()
        self._text = text

    async def load(self) -> None:
        if self.app.look.terminal.is_modern and not self.is_ready:
            self.app.copy_to_clipboard("\n".join(self._text))

    def lines(self, width: int) -> list[Line]:
        advice = "Select this and copy it."
        if self.app.look.terminal.is_modern:
            advice += " Some terminals have put it on the clipboard too."
        text = paragraphs([(line, Ink.TEXT) for line in self._text], width)
        return [*paragraph(advice, width, Ink.MUTED), [], *text]
