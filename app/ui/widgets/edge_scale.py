"""Draws a player's edge on a scale, beside what the course's steps are worth."""

from app.house import COPYING_THE_DEALER, STEP_EDGES, Report, Step
from app.text import signed_percent
from app.toolkit.drawing import AnyInk, Ink, Line, Span, length, paragraph, paragraphs
from app.wording.own_edge import edge_advice, edge_headline

_LANDMARKS = {
    "dealer's way": COPYING_THE_DEALER,
    "chart": STEP_EDGES[Step.CHART],
    "bet": STEP_EDGES[Step.BET],
    "thin deck": STEP_EDGES[Step.THIN_DECK],
}
_LOWEST = min(_LANDMARKS.values())
_HIGHEST = max(_LANDMARKS.values())


def edge_lines(report: Report, width: int, most_rows: int = 100) -> list[Line]:
    """Returns the edge, its scale and the advice. In too few rows, the scale goes first."""
    headline = paragraph(edge_headline(report), width, Ink.ACCENT)
    advice = paragraphs([(sentence, Ink.TEXT) for sentence in edge_advice(report)], width)
    scale = _scale(report.edge.share if report.edge else None, width)
    forms = [[*headline, *scale, [], *advice], [*headline, *scale, *advice], [*headline, *advice]]
    return next((lines for lines in forms if len(lines) <= most_rows), headline[:most_rows])


def _scale(share: float | None, width: int) -> list[Line]:
    """Returns four rows: the player's mark, the line, and the landmarks' figures and names."""

    def column(edge: float) -> int:
        along = (min(max(edge, _LOWEST), _HIGHEST) - _LOWEST) / (_HIGHEST - _LOWEST)
        return round(along * (width - 1))

    columns = {name: column(edge) for name, edge in _LANDMARKS.items()}
    line: Line = [
        ("•", Ink.TEXT) if x in columns.values() else ("─", Ink.LINE) for x in range(width)
    ]
    figures = {signed_percent(_LANDMARKS[name]): x for name, x in columns.items()}
    mark: Line = []
    if share is not None:
        x = column(share)
        words, start = ("▼ you", x) if x < width - len("▼ you") else ("you ▼", x - len("you "))
        mark = [(" " * start + words, Ink.GOOD if share > 0 else Ink.BAD)]
    return [mark, line, _labels(figures, width, Ink.TEXT), _labels(columns, width, Ink.MUTED)]


def _labels(columns: dict[str, int], width: int, ink: AnyInk) -> Line:
    """Returns a row with each label centred on its column, as far as the row's ends allow."""
    row: list[Span] = []
    for label, x in columns.items():
        start = max(0, min(x - len(label) // 2, width - len(label)))
        row.append((" " * (start - length(row)) + label, ink))
    return row
