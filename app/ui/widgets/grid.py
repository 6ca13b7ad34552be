"""Shows the daily deal's hands as marks, by how well each hand was played.

A *grid* is a string with a letter for each hand played so far, such as "G" for the best play.
"""

from typing import NamedTuple

from app.game.daily import HANDS, SMALL_SLIP
from app.game.grades import Skill
from app.game.money import dollars
from app.toolkit.drawing import AnyInk, Canvas, ContentPanel, Ink, Line, Look, Span, beside, length
from app.ui.inks import TableInk
from app.wording.daily import HANDS_PER_ROW

_GAP = (" ", Ink.TEXT)
_UNPLAYED = "·"

_ROWS_FOR_A_BOX = HANDS_PER_ROW + 2
_ROWS_FOR_LARGE_MARKS = 2 * HANDS_PER_ROW + 2
_ROWS_FOR_A_GAP_ABOVE = 2 * HANDS_PER_ROW + 5
_LEGEND_WIDTH = 22
_LEGEND_SECOND_COLUMN = 12


class _Mark(NamedTuple):
    """How a hand is shown. The shapes differ, so that nobody has to tell colours apart."""

    meaning: str
    ink: AnyInk
    small: str
    large: tuple[str, str]


_MARKS = {
    "G": _Mark("best", TableInk.BEST_MARK, "■", ("███", "▀▀▀")),
    "Y": _Mark(f"under {dollars(SMALL_SLIP)}", TableInk.SLIP_MARK, "□", ("█▀█", "▀▀▀")),
    "R": _Mark("more", Ink.BAD, "×", ("▀▄▀", "▀ ▀")),
    "W": _Mark("no move", Ink.TEXT, "-", ("▄▄▄", "   ")),
}


def _small(letter: str, look: Look) -> Span:
    """Returns a mark of one cell. An unknown letter stays a letter, as all do without pictures."""
    mark = _MARKS.get(letter)
    if mark is None:
        return letter, Ink.LINE
    text = mark.small if look.pictures else letter
    return text, mark.ink


def _large(letter: str, look: Look) -> tuple[Span, Span]:
    """Returns a large mark's two rows."""
    text, ink = _small(letter, look)
    if letter in _MARKS and look.pictures:
        upper, lower = _MARKS[letter].large
        return (upper, ink), (lower, ink)
    return (text.center(3), ink), ("   ", ink)


def _spaced(spans: list[Span]) -> Line:
    line = []
    for span in spans:
        line += [span, _GAP]
    return line


def grid_lines(grid: str, look: Look, *, large: bool) -> list[Line]:
    """Returns the marks in rows, with a dot for each hand that is still to be played."""
    letters = grid.ljust(HANDS, _UNPLAYED)
    lines = []
    for start in range(0, HANDS, HANDS_PER_ROW):
        row = letters[start : start + HANDS_PER_ROW]
        if large:
            marks = [_large(letter, look) for letter in row]
            lines.append(_spaced([upper for upper, _ in marks]))
            lines.append(_spaced([lower for _, lower in marks]))
        else:
            lines.append(_spaced([_small(letter, look) for letter in row]))
    return lines


def marks_in_a_row(grid: str, look: Look) -> Line:
    return [_small(letter, look) for letter in grid.ljust(HANDS, _UNPLAYED)]


def legend_in_words(look: Look) -> str:
    return "  ".join(f"{_small(letter, look)[0]} {mark.meaning}" for letter, mark in _MARKS.items())


def _legend(look: Look) -> list[Line]:
    best, slip, mistake, no_move = (
        [_small(letter, look), (f" {mark.meaning}", Ink.MUTED)] for letter, mark in _MARKS.items()
    )
    return beside([best, no_move], _LEGEND_SECOND_COLUMN, [slip, mistake])


class Grid(NamedTuple):
    """What a `GridPanel` shows: a letter for each hand so far, and the grades of the moves."""

    grid: str = ""
    skill: Skill = Skill()


class GridPanel(ContentPanel[Grid]):
    """The daily deal's side panel: the marks on one row, or in a box where there is room."""

    def draw_content(self, canvas: Canvas, content: Grid, look: Look) -> None:
        skill = content.skill
        best = f"{skill.best}/{skill.decisions} best" if skill.decisions else ""
        if canvas.height < _ROWS_FOR_A_BOX:
            marks = marks_in_a_row(content.grid, look)
            canvas.put_line(1, 0, [*marks, (f"  {best}", Ink.TEXT)])
            return
        canvas.box(Ink.LINE, f"Your hands · {best}" if best else "Your hands", Ink.STRONG)
        lines = grid_lines(content.grid, look, large=canvas.height >= _ROWS_FOR_LARGE_MARKS)
        top = 2 if canvas.height >= _ROWS_FOR_A_GAP_ABOVE else 1
        bottom = canvas.put_lines((canvas.width - length(lines[0]) + 1) // 2, top, lines)
        legend = _legend(look)
        if bottom + len(legend) < canvas.height:
            canvas.put_lines((canvas.width - _LEGEND_WIDTH) // 2, bottom, legend)
