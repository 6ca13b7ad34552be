"""A deal's hands as squares, by how each was played."""

from typing import NamedTuple

from app.game.daily import HANDS
from app.house import Skill
from app.ui.drawing import Canvas, Ink, Line, Look, Panel, Span, beside, length
from app.wording.daily import ROW

_INKS = {"G": Ink.GOOD, "Y": Ink.ACCENT, "R": Ink.BAD, "W": Ink.TEXT}
_GAP = " ", Ink.TEXT
_LEGEND = {"G": "best", "Y": "under $10", "R": "more", "W": "no move"}


def _square(mark: str, shape: str, look: Look) -> Span:
    """Without colours it is a letter."""
    if mark in _INKS and look.pictures:
        return shape, _INKS[mark]
    return ("" if "▀" in shape else mark).center(len(shape)), _INKS.get(mark, Ink.LINE)


def grid_lines(grid: str, look: Look, *, large: bool) -> list[Line]:
    marks = grid.ljust(HANDS, "·")
    return [
        [span for mark in marks[at : at + ROW] for span in (_square(mark, shape, look), _GAP)]
        for at in range(0, HANDS, ROW)
        for shape in (("███", "▀▀▀") if large else ("■",))
    ]


class Grid(NamedTuple):
    grid: str = ""
    skill: Skill = Skill()


class GridPanel(Panel[Grid]):
    def draw(self, canvas: Canvas, content: Grid, look: Look) -> None:
        skill = content.skill
        best = f"{skill.best}/{skill.decisions} best" if skill.decisions else ""
        if canvas.height < ROW + 2:
            squares = [_square(mark, "■", look) for mark in content.grid.ljust(HANDS, "·")]
            canvas.put_line(1, 0, [*squares, (f"  {best}", Ink.TEXT)])
            return
        canvas.box(Ink.LINE, f"Your hands · {best}" if best else "Your hands", Ink.STRONG)
        lines = grid_lines(content.grid, look, large=canvas.height >= 2 * ROW + 2)
        legend = [[_square(m, "■", look), (f" {word}", Ink.MUTED)] for m, word in _LEGEND.items()]
        top = 1 + (canvas.height >= 2 * ROW + 5)
        bottom = canvas.put_lines((canvas.width - length(lines[0]) + 1) // 2, top, lines)
        if bottom + 2 < canvas.height:
            canvas.put_lines((canvas.width - 22) // 2, bottom, beside(legend[::3], 12, legend[1:3]))
