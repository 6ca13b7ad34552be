"""A match's standings on the felt: as a podium once the match is over, and otherwise as a list."""

from typing import NamedTuple

from textual.geometry import Region

from app.game.money import net_dollars
from app.house import MatchView, Standing
from app.text import ordinal
from app.toolkit.drawing import AnyInk, Canvas, ContentPanel, Line, Look, Span, length, wrap
from app.ui.inks import TableInk
from app.ui.widgets.prompt_row import draw_prompt_row
from app.ui.widgets.rows import draw_words
from app.ui.widgets.scene import Prompt
from app.wording.match import match_result, remark_on, round_words

_ROWS_UNDER_THE_FELT = 2
_TALLEST_STEP = 4
_LABEL_ROWS = 3
_PODIUM_ROWS = _LABEL_ROWS + _TALLEST_STEP
_WIDEST_STEP = 18
_LEFT_TO_RIGHT = (1, 0, 2, 3)
"""The order of the standings along the podium, which puts the winner beside second and third."""


class MatchBoard(NamedTuple):
    """What a `Podium` shows."""

    match: MatchView
    words: tuple[Span, ...]
    """The sentence under the felt."""
    prompt: Prompt


class Podium(ContentPanel[MatchBoard]):
    """The panel that takes the place of the cards, to show who is winning or has won a match."""

    def draw_content(self, canvas: Canvas, content: MatchBoard, look: Look) -> None:
        match = content.match
        felt = Canvas(canvas.width, max(1, canvas.height - _ROWS_UNDER_THE_FELT), TableInk.FELT)
        heading = wrap(_heading(match), felt.width - 2)
        has_steps = match.is_over and _has_room_for_steps(felt, match, len(heading))
        rows = len(heading) + (_PODIUM_ROWS if has_steps else len(match.standings))
        gap = 1 if felt.height > rows else 0
        y = max(0, felt.height - rows - gap) // 2
        for line in heading:
            felt.centre(y, line, TableInk.FELT_ACCENT)
            y += 1
        if has_steps:
            _draw_steps(felt, y + gap, match)
        else:
            lines = _listed(match, felt.width - 2)
            felt.put_lines((felt.width - max(map(length, lines))) // 2, y + gap, lines)
        canvas.paste(0, 0, felt)
        draw_words(canvas, felt.height, content.words, 1)
        last_row = Region(0, canvas.height - 1, canvas.width, 1)
        draw_prompt_row(canvas, last_row, content.prompt, look)


def _heading(match: MatchView) -> str:
    if not match.is_over:
        return f"The match, {round_words(match)}"
    return match_result(match)


def _ink_of(row: Standing) -> AnyInk:
    if row.is_own:
        return TableInk.FELT_ACCENT
    return TableInk.FELT_MUTED if row.is_out else TableInk.FELT


def _labels_of(row: Standing, match: MatchView) -> tuple[str, str, str]:
    return row.handle, net_dollars(row.gain_cents), remark_on(row, match)


def _step_width(felt: Canvas, match: MatchView) -> int:
    return min(_WIDEST_STEP, (felt.width - 1) // len(match.standings))


def _has_room_for_steps(felt: Canvas, match: MatchView, heading_rows: int) -> bool:
    longest = max(len(label) for row in match.standings for label in _labels_of(row, match))
    return longest < _step_width(felt, match) and heading_rows + _PODIUM_ROWS <= felt.height


def _draw_steps(felt: Canvas, top: int, match: MatchView) -> None:
    """Stands each entrant on a step, which is the taller the better their place."""
    rows = [match.standings[at] for at in _LEFT_TO_RIGHT if at < len(match.standings)]
    width = _step_width(felt, match)
    x = (felt.width - width * len(rows) + 1) // 2
    for row in rows:
        step_ink = TableInk.ROYAL if row in match.winners else TableInk.RAIL
        step = Canvas(width - 1, _TALLEST_STEP + 1 - row.place, step_ink)
        step.centre(0, ordinal(row.place), step_ink)
        y = top + row.place - 1
        for offset, label in enumerate(_labels_of(row, match)):
            felt.centre_line(y + offset, [(label, _ink_of(row))], x, step.width)
        felt.paste(x, y + _LABEL_ROWS, step)
        x += width


def _listed(match: MatchView, width: int) -> list[Line]:
    """Returns a line for each entrant. Long handles are cut before any figure is."""
    labels = [_labels_of(row, match) for row in match.standings]
    name_width, gain_width, remark_width = (
        max(map(len, each)) for each in zip(*labels, strict=True)
    )
    name_width = min(name_width, width - len("1st    ") - gain_width - remark_width)
    lines: list[Line] = []
    for row, (name, gain, remark) in zip(match.standings, labels, strict=True):
        text = f"{name[:name_width]:<{name_width}} {gain:>{gain_width}}  {remark}"
        lines.append([(f"{ordinal(row.place)} {text}", _ink_of(row))])
    return lines
