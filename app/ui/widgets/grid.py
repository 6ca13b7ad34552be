"""A deal's hands as marks, by how each was played."""

from typing import NamedTuple

from app.game.daily import HANDS
from app.game.grades import Skill
from app.toolkit.drawing import AnyInk, Canvas, ContentPanel, Ink, Line, Look, Span, beside, length
from app.ui.inks import TableInk
from app.wording.daily import ROW

_GAP = " ", Ink.TEXT


class _Mark(NamedTuple):
    """How a hand is shown. The shapes differ, so that nobody has to tell colours apart."""

    meaning: str
    ink: AnyInk
    small: str
    large: tuple[str, str]


_MARKS = {
    "G": _Mark("best", TableInk.BEST_MARK, "■", ("███", "▀▀▀")),
    "Y": _Mark("under $10", TableInk.SLIP_MARK, "□", ("█▀█", "▀▀▀")),
    "R": _Mark("more", Ink.BAD, "×", ("▀▄▀", "▀ ▀")),
    "W": _Mark("no move", Ink.TEXT, "-", ("▄▄▄", "   ")),
}


def _small(letter: str, look: Look) -> Span:
    """A hand that is unplayed or ungraded keeps its letter, as all do without pictures."""
    if (mark := _MARKS.get(letter)) is None:
        return letter, Ink.LINE
    return mark.small if look.pictures else letter, mark.ink


def _large(letter: str, look: Look) -> list[Span]:
    """Returns a mark's two rows."""
    text, ink = _small(letter, look)
    if letter in _MARKS and look.pictures:
        return [(row, ink) for row in _MARKS[letter].large]
    return [(text.center(3), ink), ("   ", ink)]


def grid_lines(grid: str, look: Look, *, large: bool) -> list[Line]:
    letters = grid.ljust(HANDS, "·")
    lines: list[Line] = []
    for at in range(0, HANDS, ROW):
        marks = [
            _large(letter, look) if large else [_small(letter, look)]
            for letter in letters[at : at + ROW]
        ]
        lines += [
            [span for part in row for span in (part, _GAP)] for row in zip(*marks, strict=True)
        ]
    return lines


class Grid(NamedTuple):
    grid: str = ""
    skill: Skill = Skill()


class GridPanel(ContentPanel[Grid]):
    def draw_content(self, canvas: Canvas, content: Grid, look: Look) -> None:
        skill = content.skill
        best = f"{skill.best}/{skill.decisions} best" if skill.decisions else ""
        if canvas.height < ROW + 2:
            squares = [_small(letter, look) for letter in content.grid.ljust(HANDS, "·")]
            canvas.put_line(1, 0, [*squares, (f"  {best}", Ink.TEXT)])
            return
        canvas.box(Ink.LINE, f"Your hands · {best}" if best else "Your hands", Ink.STRONG)
        lines = grid_lines(content.grid, look, large=canvas.height >= 2 * ROW + 2)
        legend = [
            [_small(letter, look), (f" {mark.meaning}", Ink.MUTED)]
            for letter, mark in _MARKS.items()
        ]
        top = 1 + (canvas.height >= 2 * ROW + 5)
        bottom = canvas.put_lines((canvas.width - length(lines[0]) + 1) // 2, top, lines)
        if bottom + 2 < canvas.height:
            canvas.put_lines((canvas.width - 22) // 2, bottom, beside(legend[::3], 12, legend[1:3]))
