"""The rows of a day's ranking: each player's place, score and marks, and the chart's score."""

from typing import NamedTuple

from app.house import Results
from app.toolkit.drawing import Ink, Line, Look, length
from app.ui.widgets.grid import marks_in_a_row
from app.wording.daily import THE_CHART, score_words

_GAP = "  "


class RankingRow(NamedTuple):
    """One row of a ranking, in parts that a screen puts on one line or on two."""

    name: str
    """A player's handle, or `THE_CHART`."""
    score: Line
    """The place, the name and the score."""
    marks: Line = ()
    streak: Line = ()

    def on_one_line(self, width: int) -> Line:
        """Returns as much of the row as fits: the score, then the marks, and then the streak."""
        line = list(self.score)
        for part in filter(None, (self.marks, self.streak)):
            if length(line) + len(_GAP) + length(part) <= width:
                line += [(_GAP, Ink.TEXT), *part]
        return line

    def on_two_lines(self, width: int) -> list[Line]:
        """Returns the row with its marks underneath, which begin under the name."""
        indent = " " * length(self.score[:1])
        return [self._replace(marks=()).on_one_line(width), [(indent, Ink.TEXT), *self.marks]]


def ranking_rows(results: Results, most: int, own_handle: str, look: Look) -> list[RankingRow]:
    """Returns the first `most` players and the caller, with the chart's row where it would rank."""
    players = results.top_and_own(most, own_handle)
    if not players:
        return []
    place_width = len(str(players[-1].place))
    name_width = max(len(name) for name in (THE_CHART, *(player.handle for player in players)))

    def score_line(place: int | str, name: str, cents: int, ink: Ink) -> Line:
        score = f"{name:<{name_width}} {score_words(cents):>9}"
        return [(f"{place:>{place_width}} ", Ink.MUTED), (score, ink)]

    rows = []
    for place, handle, cents, streak, grid in players:
        ink = Ink.ACCENT if handle == own_handle else Ink.TEXT
        marks = marks_in_a_row(grid, look) if grid else []
        days = [(f"streak {streak}", Ink.MUTED)]
        rows.append(RankingRow(handle, score_line(place, handle, cents, ink), marks, days))
    chart_cents = results.basic_cents
    if chart_cents is not None:
        ahead = [player for player in players if player.given_cents <= chart_cents]
        chart = RankingRow(THE_CHART, score_line("", THE_CHART, chart_cents, Ink.MUTED))
        rows.insert(len(ahead), chart)
    return rows
