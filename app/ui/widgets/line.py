"""A line of text that is typed on a drawn screen."""

from textual import events
from textual.geometry import Offset, Region

from app.errors import Refusal
from app.terminal.cells import SECOND_HALF, cells, letters
from app.terminal.keyboard import typed_by
from app.ui.drawing import Canvas, Ink


class EditedLine:
    """It is edited as a shell's line is."""

    def __init__(self, longest: int, too_long: str) -> None:
        self.before = self.after = ""
        """The text on each side of the caret."""
        self._longest, self._too_long = longest, too_long

    @property
    def text(self) -> str:
        return self.before + self.after

    def clear(self) -> None:
        self.before = self.after = ""

    def edit(self, event: events.Key | events.Paste) -> None:
        before, after = self.before, self.after
        last, first = "".join(letters(before)[-1:]), "".join(letters(after)[:1])
        match event.key if isinstance(event, events.Key) else "":
            case "left" | "ctrl+b":
                self.before, self.after = before.removesuffix(last), last + after
            case "right" | "ctrl+f":
                self.before, self.after = before + first, after.removeprefix(first)
            case "home" | "ctrl+a":
                self.before, self.after = "", self.text
            case "end" | "ctrl+e":
                self.before, self.after = self.text, ""
            case "backspace":
                self.before = before[:-1]
            case "delete" | "ctrl+d":
                self.after = after.removeprefix(first)
            case "ctrl+w":
                self.before = before[: before.rstrip().rfind(" ") + 1]
            case "ctrl+u":
                self.before = ""
            case "ctrl+k":
                self.after = ""
            case _:
                self._insert(typed_by(event) if isinstance(event, events.Key) else event.text)

    def _insert(self, typed: str) -> None:
        room = self._longest - len(self.text)
        self.before += typed[:room]
        if len(typed) > room:
            raise Refusal(self._too_long)


def draw_field(canvas: Canvas, place: Region, before: str, after: str, lead: str = "") -> Offset:
    """Returns where the caret is. The text scrolls to keep it in view."""
    before, after = cells(before), cells(after) or "_"
    before = lead + before[-(place.width - len(lead) - min(len(after), 8)) :].lstrip(SECOND_HALF)
    field = Canvas(place.width, 1, Ink.FIELD)
    field.stamp(0, 0, before + after, Ink.FIELD * len(before + after))
    canvas.paste(place.x, place.y, field)
    return place.offset + Offset(len(before), 0)
