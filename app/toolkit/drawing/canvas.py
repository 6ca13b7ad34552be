"""A grid of cells to draw on."""

from collections.abc import Iterable

from app.toolkit.drawing.inks import AnyInk, Ink
from app.toolkit.drawing.text import Line, cells_of, length
from app.toolkit.terminal.cells import SECOND_HALF, cells


class Canvas:
    def __init__(self, width: int, height: int, ink: AnyInk = Ink.TEXT) -> None:
        self.width, self.height = width, height
        self.text = [" " * width] * height
        self.inks = [ink * width] * height

    def put(self, x: int, y: int, text: str, ink: AnyInk = Ink.TEXT) -> int:
        """Clips at the edges. Returns the column after the text."""
        text = cells(text)
        self.stamp(x, y, text, ink * len(text))
        return x + len(text)

    def put_line(self, x: int, y: int, line: Line) -> int:
        text, inks = cells_of(tuple(line))
        self.stamp(x, y, text, inks)
        return x + len(text)

    def put_lines(self, x: int, y: int, lines: Iterable[Line]) -> int:
        """Returns the row after the last."""
        for line in lines:
            self.put_line(x, y, line)
            y += 1
        return y

    def centre(self, y: int, text: str, ink: AnyInk = Ink.TEXT) -> None:
        self.put(max(0, (self.width - len(cells(text))) // 2), y, text, ink)

    def box(self, ink: AnyInk, title: str = "", title_ink: AnyInk = Ink.TEXT) -> None:
        """Call this first: it clears the inside."""
        inside = self.width - 2
        self.text = [f"╭{'─' * inside}╮", *[f"│{' ' * inside}│"] * (self.height - 2)]
        self.text.append(f"╰{'─' * inside}╯")
        self.inks = [ink * self.width, *[ink + self.inks[0][1:-1] + ink] * (self.height - 2)]
        self.inks.append(ink * self.width)
        if title:
            self.put(2, 0, f" {title} ", title_ink)

    def frame(self, ink: AnyInk) -> None:
        """A border around what is there."""
        inside = self.width - 2
        for y in range(1, self.height - 1):
            self.put(0, y, "│", ink)
            self.put(self.width - 1, y, "│", ink)
        self.put(0, 0, f"╭{'─' * inside}╮", ink)
        self.put(0, self.height - 1, f"╰{'─' * inside}╯", ink)

    def centre_line(self, y: int, line: Line, x: int = 0, width: int = 0) -> None:
        """Within some columns, or else all of them."""
        self.put_line(max(0, x + ((width or self.width) - length(line)) // 2), y, line)

    def cover(self, other: "Canvas") -> None:
        """Start from a picture of the same size."""
        self.text, self.inks = other.text.copy(), other.inks.copy()

    def paste(self, x: int, y: int, other: "Canvas") -> None:
        end, texts, all_inks = x + other.width, self.text, self.inks
        inside = min(x, y) >= 0 and end <= self.width and y + other.height <= self.height
        for row, (text, inks) in enumerate(zip(other.text, other.inks, strict=True), y):
            if inside and SECOND_HALF not in texts[row]:
                texts[row] = f"{texts[row][:x]}{text}{texts[row][end:]}"
                all_inks[row] = f"{all_inks[row][:x]}{inks}{all_inks[row][end:]}"
            else:
                self.stamp(x, row, text, inks)

    def stamp(self, x: int, y: int, text: str, inks: str) -> None:
        """Cells that are ready: one character and one ink each."""
        if not (0 <= y < self.height and 0 <= x < self.width):
            return
        end = x + len(text)
        if end > self.width:
            room, end = self.width - x, self.width
            text = text[: room - 1] + " " if text[room] == SECOND_HALF else text[:room]
            inks = inks[:room]
        old, old_inks = self.text[y], self.inks[y]
        before, after = old[:x], old[end:]
        if SECOND_HALF in old and text:  # never leave half of a wide character
            before = before[:-1] + " " if old[x] == SECOND_HALF else before
            after = " " + after[1:] if after.startswith(SECOND_HALF) else after
        self.text[y] = f"{before}{text}{after}"
        self.inks[y] = f"{old_inks[:x]}{inks}{old_inks[end:]}"
