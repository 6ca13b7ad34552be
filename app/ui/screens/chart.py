"""The basic chart, as the solver works it out."""

from collections.abc import Sequence

from textual.binding import Binding

from app.game.cards import RANKS
from app.game.tables import Move
from app.odds.chart import CHART
from app.odds.lessons import UP_CARDS, Row
from app.toolkit.drawing import Canvas, ContentPanel, Ink, Line, Look, Span, length
from app.toolkit.screens.base import ARROW_KEYS
from app.toolkit.widgets.buttons import LEADING, Pad, TouchButton
from app.ui.inks import TableInk
from app.ui.screens.base import DrawnGameScreen

WIDTH_FOR_ALL = 80
"""A narrower window shows the chart's three parts one at a time."""
_WIDTH_FOR_WIDE_CELLS = 120

_CELLS = {
    Move.HIT: ("H", Ink.BAR),
    Move.STAND: ("S", Ink.SELECTED),
    Move.DOUBLE: ("D", TableInk.WON),
    Move.SPLIT: ("P", TableInk.CARD_BACK),
    Move.SURRENDER: ("R", TableInk.LOST),
}
_LEGEND: list[Line] = [
    [(f"{letter} ", ink), (f" {move}", Ink.TEXT)] for move, (letter, ink) in _CELLS.items()
]
_OR_STAND: list[Line] = [
    [("d ", TableInk.WON), (" double,", Ink.TEXT)],
    [("   or stand", Ink.TEXT)],
]
_FOOTNOTES = (
    "Your hand is at the left, and the dealer's card along the top.",
    "Where you may not double, D is a hit and d is a stand.",
)


class ChartScreen(DrawnGameScreen):
    """The screen that shows the best move for every hand off a fresh deck."""

    TITLE = "Basic chart"
    BINDINGS = [
        Binding("right,down,tab,space", "turn(1)", "Hard, soft, pairs", key_display="←→"),
        Binding("left,up", "turn(-1)", show=False),
    ]
    ADDING_KEYS = (*ARROW_KEYS, "space")
    HELP = """\
The best move off a fresh deck, worked out for the Nashville rules. Find your hand at the left, \
and the dealer's card along the top, where T is any ten-value card. A soft hand has an ace that \
counts 11.

H :: Hit.
S :: Stand.
D :: Double. If you may not, hit.
d :: Double. If you may not, stand.
P :: Split.
R :: Surrender."""

    def __init__(self) -> None:
        self.board = BasicChart(name="sheet")
        super().__init__(self.board)
        self._part = 0

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "turn" or self.app.by_touch or self.app.size.width < WIDTH_FOR_ALL

    def buttons(self, width: int) -> Pad:
        turn = TouchButton("Hard, soft, pairs", "space", paint=LEADING)
        return (turn,), self.usual_buttons(width)

    def action_turn(self, by: int) -> None:
        self._part += by

    def present(self) -> None:
        super().present()
        self.board.content = self._part


class BasicChart(ContentPanel[int]):
    """The chart's panel. Its content is the number of the part that a narrow window shows."""

    def draw_content(self, canvas: Canvas, content: int, look: Look) -> None:
        cell_width = 3 if canvas.width >= _WIDTH_FOR_WIDE_CELLS else 2
        named = {"Hard totals": CHART.hard, "Soft totals": CHART.soft, "Pairs": CHART.pairs}
        parts = [_part(name, rows, cell_width) for name, rows in named.items()]
        if canvas.width >= WIDTH_FOR_ALL:
            _draw_all(canvas, parts)
        else:
            _draw_one(canvas, parts, content % len(parts))


def _draw_one(canvas: Canvas, parts: list[list[Line]], index: int) -> None:
    """Draws one part, with the legend at its right. Every part begins where the first would."""
    x = (canvas.width - 40) // 2
    y = max(0, (canvas.height - len(parts[0])) // 2)
    canvas.put_lines(x, y, parts[index])
    canvas.put_lines(x + 28, y + 2, [*_LEGEND, [], *_OR_STAND])


def _draw_all(canvas: Canvas, parts: list[list[Line]]) -> None:
    widths = [length(part[-1]) for part in parts]
    gap = min(6, (canvas.width - sum(widths) - 2) // 2)
    x = (canvas.width - sum(widths) - 2 * gap) // 2
    y = max(0, (canvas.height - len(parts[0]) - 5) // 2)
    for part, width in zip(parts, widths, strict=True):
        canvas.put_lines(x, y, part)
        x += width + gap
    y = min(y + len(parts[0]) + 1, canvas.height - 1)
    legend = list(_LEGEND[0])
    for entry in _LEGEND[1:]:
        legend += [("   ", Ink.TEXT), *entry]
    canvas.centre_line(y, legend)
    for row, footnote in enumerate(_FOOTNOTES, y + 2):
        canvas.centre(row, footnote, Ink.MUTED)


def _part(name: str, rows: Sequence[Row], cell_width: int) -> list[Line]:
    """Returns one part of the chart: its name, the dealer's cards, and a line for each hand."""
    margin = 1 + max(len(row.label) for row in rows)
    ups = "".join(RANKS[up - 1].center(cell_width) for up in UP_CARDS)
    lines: list[Line] = [[(" " * margin + name, Ink.ACCENT)], [(" " * margin + ups, Ink.STRONG)]]
    for row in rows:
        line: list[Span] = [(f"{row.label} ".rjust(margin), Ink.STRONG)]
        for move, otherwise in zip(row.moves, row.undoubled, strict=True):
            letter, ink = _CELLS[move]
            or_stand = move is Move.DOUBLE and otherwise is Move.STAND
            line.append(((letter.lower() if or_stand else letter).center(cell_width), ink))
        lines.append(line)
    return lines
