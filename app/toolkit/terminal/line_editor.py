"""The one editor for a line of text, on a drawn screen or in plain lines."""

from textual import events

from app.errors import Refusal
from app.toolkit.terminal.cells import letters
from app.toolkit.terminal.keyboard import typed_by

_CARET_KEYS = ("left", "right", "home", "end")


class LineEditor:
    """A line of text with a caret in it. It is edited with the keys that a shell's line takes."""

    def __init__(self, longest: int, too_long: str = "") -> None:
        """What is typed past `longest` is left out, and refused with the words `too_long`."""
        self.before = ""
        """The text before the caret."""
        self.after = ""
        """The text after the caret."""
        self.is_selected = False
        """Typing will replace the whole text, because it was only suggested or was refused."""
        self._longest = longest
        self._too_long = too_long

    @property
    def text(self) -> str:
        return self.before + self.after

    def set_text(self, text: str, *, selected: bool = False) -> None:
        """Replaces the text, and puts the caret at its end."""
        self.before = text
        self.after = ""
        self.is_selected = selected

    def clear(self) -> None:
        self.set_text("")

    def edit(self, event: events.Key | events.Paste) -> None:
        key = event.key if isinstance(event, events.Key) else ""
        if self.is_selected and key not in _CARET_KEYS:
            self.clear()
        self.is_selected = False
        if isinstance(event, events.Paste):
            self.insert(event.text)
        elif not (self._move_caret(key) or self._delete(key)):
            self.insert(typed_by(event))

    def insert(self, typed: str) -> None:
        if self.is_selected:
            self.clear()
        room = max(0, self._longest - len(self.text))
        self.before += typed[:room]
        if len(typed) > room and self._too_long:
            raise Refusal(self._too_long)

    def backspace(self) -> None:
        self.before = self.before[:-1]
        self.is_selected = False

    def _move_caret(self, key: str) -> bool:
        match key:
            case "left" | "ctrl+b":
                place = len(self.before) - len(_last_letter(self.before))
            case "right" | "ctrl+f":
                place = len(self.before) + len(_first_letter(self.after))
            case "home" | "ctrl+a":
                place = 0
            case "end" | "ctrl+e":
                place = len(self.text)
            case _:
                return False
        text = self.text
        self.before = text[:place]
        self.after = text[place:]
        return True

    def _delete(self, key: str) -> bool:
        match key:
            case "backspace":
                self.backspace()
            case "delete" | "ctrl+d":
                self.after = self.after.removeprefix(_first_letter(self.after))
            case "ctrl+w":
                start_of_word = self.before.rstrip().rfind(" ") + 1
                self.before = self.before[:start_of_word]
            case "ctrl+u":
                self.before = ""
            case "ctrl+k":
                self.after = ""
            case _:
                return False
        return True


def _first_letter(text: str) -> str:
    return letters(text)[0] if text else ""


def _last_letter(text: str) -> str:
    return letters(text)[-1] if text else ""
