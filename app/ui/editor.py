"""One line of text being typed."""

from app.terminal.cells import cells
from app.text import plain
from app.ui.canvas import Line
from app.ui.keys import Press
from app.ui.theme.inks import Ink


class Editor:
    def __init__(
        self, text: str = "", *, longest: int = 40, secret: bool = False, refuses: str = ""
    ) -> None:
        """Text that it starts with is a suggestion, which typing replaces."""
        self.text = text
        self.cursor = len(text)
        self.suggested = bool(text)
        self._longest = longest
        self._secret = secret
        self.refuses = refuses

    def press(self, key: Press) -> bool:
        """Whether the key was one for editing."""
        before, after = self.text[: self.cursor], self.text[self.cursor :]
        if key.text and key.text not in self.refuses:
            if self.suggested:
                before = after = ""
            typed = plain(key.text.strip("\r\n"))
            before += typed[: self._longest - len(before) - len(after)]
        elif key.name == "backspace":
            before = before[:-1]
        elif key.name == "delete":
            after = after[1:]
        elif key.name == "ctrl+u":
            before = after = ""
        elif key.name == "left":
            before, after = before[:-1], before[-1:] + after
        elif key.name == "right":
            before, after = before + after[:1], after[1:]
        elif key.name in ("home", "ctrl+a"):
            before, after = "", self.text
        elif key.name in ("end", "ctrl+e"):
            before, after = self.text, ""
        else:
            return False
        self.text, self.cursor, self.suggested = before + after, len(before), False
        return True

    def line(self, width: int, *, focused: bool) -> Line:
        """Scrolled so that the cursor is in view."""
        shown = "•" * len(self.text) if self._secret else self.text
        before, after = shown[: self.cursor], shown[self.cursor :] + " "
        while len(cells(before + after[0])) > width and before:
            before = before[1:]
        while len(cells(before + after)) > width and len(after) > 1:
            after = after[:-1]
        padding = " " * (width - len(cells(before + after)))
        if focused and self.suggested:
            return [(before, Ink.SELECTED), (after + padding, Ink.FIELD)]
        cursor = Ink.SELECTED if focused else Ink.FIELD
        return [(before, Ink.FIELD), (after[0], cursor), (after[1:] + padding, Ink.FIELD)]
