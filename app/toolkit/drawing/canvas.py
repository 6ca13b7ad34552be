"""A grid of cells to draw on."""

from collections.abc import Iterable

from app.toolkit.drawing.inks import AnyInk, Ink
from app.toolkit.drawing.text import Line, cells_of, length
from app.toolkit.terminal.cells import SECOND_HALF, cells


class Canvas:
    """A grid of cells, each with a character and an ink. Column 0 of row 0 is at the top left.

    Each row is a string in `text` and a string of the same length in `inks`. Text that runs past
    the right edge is clipped. Text that starts outside the canvas is not drawn at all.
    """

    def __init__(self, width: int, height: int, ink: AnyInk = Ink.TEXT) -> None:
        self.width = width
        self.height = height
        self.text = [" " * width] * height
        self.inks = [ink * width] * height

    def put(self, x: int, y: int, text: str, ink: AnyInk = Ink.TEXT) -> int:
        """Draws text in one ink, and returns the column after the text."""
        text = cells(text)
        self.stamp(x, y, text, ink * len(text))
        return x + len(text)

    def put_line(self, x: int, y: int, line: Line) -> int:
        """Draws a line of spans, and returns the column after the line."""
        text, inks = cells_of(tuple(line))
        self.stamp(x, y, text, inks)
        return x + len(text)

    def put_lines(self, x: int, y: int, lines: Iterable[Line]) -> int:
        """Draws lines one below another, and returns the row after the last line."""
        for line in lines:
            self.put_line(x, y, line)
            y += 1
        return y

    def centre(self, y: int, text: str, ink: AnyInk = Ink.TEXT) -> None:
        self.put(max(0, (self.width - len(cells(text))) // 2), y, text, ink)

    def box(self, ink: AnyInk, title: str = "", title_ink: AnyInk = Ink.TEXT) -> None:
        """Draws a border with a title, and clears the inside. So call this before drawing there."""
        inside = self.width - 2
        middle_rows = self.height - 2
        edge_inks = ink * self.width
        middle_inks = ink + self.inks[0][1:-1] + ink
        middle = f"│{' ' * inside}│"
        self.text = [f"╭{'─' * inside}╮", *[middle] * middle_rows, f"╰{'─' * inside}╯"]
        self.inks = [edge_inks, *[middle_inks] * middle_rows, edge_inks]
        if title:
            self.put(2, 0, f" {title} ", title_ink)

    def frame(self, ink: AnyInk) -> None:
        """Draws a border on the outermost cells, and keeps what is inside."""
        inside = self.width - 2
        for y in range(1, self.height - 1):
            self.put(0, y, "│", ink)
            self.put(self.width - 1, y, "│", ink)
        self.put(0, 0, f"╭{'─' * inside}╮", ink)
        self.put(0, self.height - 1, f"╰{'─' * inside}╯", ink)

    def centre_line(self, y: int, line: Line, x: int = 0, width: int = 0) -> None:
        """Centres a line in the `width` columns from `x`. The width defaults to the canvas's."""
        spare = (width or self.width) - length(line)
        self.put_line(max(0, x + spare // 2), y, line)

    def cover(self, other: "Canvas") -> None:
        """Replaces the whole picture with a copy of another canvas of the same size."""
        self.text = other.text.copy()
        self.inks = other.inks.copy()

    def paste(self, x: int, y: int, other: "Canvas") -> None:
        """Draws another canvas with its top left corner at this column and row."""
        end = x + other.width
        fits = x >= 0 and y >= 0 and end <= self.width and y + other.height <= self.height
        for row, (text, inks) in enumerate(zip(other.text, other.inks, strict=True), y):
            if fits and SECOND_HALF not in self.text[row]:
                # Nothing needs clipping or mending, so this skips the checks of `stamp`, for speed.
                old_text = self.text[row]
                old_inks = self.inks[row]
                self.text[row] = f"{old_text[:x]}{text}{old_text[end:]}"
                self.inks[row] = f"{old_inks[:x]}{inks}{old_inks[end:]}"
            else:
                self.stamp(x, row, text, inks)

    def stamp(self, x: int, y: int, text: str, inks: str) -> None:
        """Draws cells that are ready, with one character and one ink each.

        Where a wide character would be cut in two, a space replaces the half that is left.
        """
        if not (0 <= y < self.height and 0 <= x < self.width):
            return
        end = x + len(text)
        if end > self.width:
            end = self.width
            text = _clipped(text, end - x)
            inks = inks[: end - x]
        old_text = self.text[y]
        old_inks = self.inks[y]
        before = old_text[:x]
        after = old_text[end:]
        if SECOND_HALF in old_text and text:
            if old_text[x] == SECOND_HALF:
                before = before[:-1] + " "
            if after.startswith(SECOND_HALF):
                after = " " + after[1:]
        self.text[y] = f"{before}{text}{after}"
        self.inks[y] = f"{old_inks[:x]}{inks}{old_inks[end:]}"


def _clipped(text: str, room: int) -> str:
    """Cuts cells that are too many for the room, and never keeps half of a wide character."""
    if text[room] == SECOND_HALF:
        return text[: room - 1] + " "
    return text[:room]
