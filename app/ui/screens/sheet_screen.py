"""A drawn screen that is one page of text."""

from app.toolkit.drawing import Line, paragraphs
from app.ui.screens.base import DrawnGameScreen
from app.ui.widgets.sheet import Sheet, Text


class SheetScreen(DrawnGameScreen):
    """Shows `lines` on one page, under the notice if there is one. It does not scroll."""

    def __init__(self) -> None:
        self.sheet = Sheet(name="sheet")
        super().__init__(self.sheet)

    def lines(self, width: int) -> list[Line]:
        raise NotImplementedError

    def place_to_proclaim(self) -> int | None:
        """Returns a place that the caller has won, to be shown in a ribbon above the text."""
        return None

    def keys_for(self, line: Line) -> str:
        """Returns the keys that a click on one of the lines presses."""
        return ""

    def present(self) -> None:
        super().present()
        self.sheet.content = Text(
            self._with_notice, self.place_to_proclaim(), self.keys_for, self.app.by_touch
        )

    def _with_notice(self, width: int) -> list[Line]:
        notice = paragraphs(self.notices(), width)
        return [*notice, [], *self.lines(width)] if notice else self.lines(width)
