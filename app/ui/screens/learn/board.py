"""The page of the course's menu."""

from typing import NamedTuple

from textual.geometry import Region

from app.house import Report
from app.toolkit.drawing import Canvas, ContentPanel, Ink, Line, Look, Span, paragraphs
from app.toolkit.screens.cursor_list import with_cursor
from app.toolkit.widgets.buttons import BUTTON_ROWS, LEADING, PLAIN, TouchButton, draw_button
from app.ui.widgets.edge_scale import edge_lines
from app.ui.widgets.sheet import page_on

_WIDTH_FOR_BLURBS = 72
_LABEL_WIDTH = 15
_BLURB_WIDTH = 32
_WORTH_WIDTH = 7
_ROWS_OF_WORDS = 2
_HEIGHT_FOR_GAPS = 18


class Row(NamedTuple):
    """One choice on the course's menu."""

    key: str
    label: str
    blurb: str
    about: tuple[str, ...]
    """What is said under the list while the cursor is on this row."""
    worth: str = ""
    progress: str = ""


class Syllabus(NamedTuple):
    """All that the course's menu shows."""

    report: Report
    steps: tuple[Row, ...]
    others: tuple[Row, ...]
    """The rows under the steps. By touch, they are left to the screen's pad."""
    marked: str
    """The key of the row that the cursor is on."""
    notices: tuple[Span, ...]
    by_touch: bool


class CourseBoard(ContentPanel[Syllabus]):
    """The panel that shows the player's edge, and under that the steps."""

    def draw_content(self, canvas: Canvas, content: Syllabus, look: Look) -> None:
        if content.by_touch:
            self._draw_for_touch(canvas, content, look)
        else:
            self._draw_for_keys(canvas, content)

    def _draw_for_touch(self, canvas: Canvas, content: Syllabus, look: Look) -> None:
        """Draws a button for each step at the foot, under the thumb, and the words above them."""
        width = canvas.width - 2
        has_room = canvas.height > BUTTON_ROWS * (len(content.steps) + 1)
        height = BUTTON_ROWS if has_room else BUTTON_ROWS - 1
        y = canvas.height - height * len(content.steps)
        notice = paragraphs(content.notices, width)
        edge = edge_lines(content.report, width, max(0, y - len(notice)))
        spare_rows = y - len(edge) - len(notice)
        canvas.put_lines(1, 1 if spare_rows > 1 else 0, edge)
        canvas.put_lines(1, y - len(notice), notice)
        for row in content.steps:
            label = " · ".join(filter(None, (f"{row.key} {row.label}", row.worth)))
            paint = LEADING if row.key == content.marked else PLAIN
            place = Region(1, y, width, height)
            button = TouchButton(label, row.key, row.progress or row.blurb, paint)
            draw_button(canvas, place, button, look)
            self.targets.append((place, row.key))
            y += height

    def _draw_for_keys(self, canvas: Canvas, content: Syllabus) -> None:
        left, top, page = page_on(canvas)
        rows = (*content.steps, *content.others)
        about = next(row.about for row in rows if row.key == content.marked)
        words = paragraphs(
            content.notices or [(sentence, Ink.MUTED) for sentence in about], page.width
        )
        gap = 1 if page.height >= _HEIGHT_FOR_GAPS else 0
        # The edge's room does not depend on the cursor, or the list would move under it.
        rows_of_words = _ROWS_OF_WORDS if page.width >= _WIDTH_FOR_BLURBS else 2 * _ROWS_OF_WORDS
        room = page.height - len(rows) - 3 * gap - rows_of_words
        y = page.put_lines(0, 0, edge_lines(content.report, page.width, room))
        for group in (content.steps, content.others):
            y += gap
            for row in group:
                page.put_line(0, y, _line_of(row, page.width, marked=row.key == content.marked))
                self.targets.append((Region(left, top + y, page.width, 1), row.key))
                y += 1
        page.put_lines(0, y + gap, words)
        canvas.paste(left, top, page)


def _line_of(row: Row, width: int, *, marked: bool) -> Line:
    is_wide = width >= _WIDTH_FOR_BLURBS
    is_a_step = row.key.isdigit()
    blurb = row.blurb.ljust(_BLURB_WIDTH) if is_wide or not is_a_step else ""
    spans: list[Span] = [
        (with_cursor(f"{row.key.upper()} ", marked=marked), Ink.ACCENT),
        (row.label.ljust(_LABEL_WIDTH if is_wide else _LABEL_WIDTH - 1), Ink.STRONG),
        (blurb, Ink.MUTED),
        (row.worth.ljust(_WORTH_WIDTH), Ink.TEXT),
        (row.progress, Ink.GOOD if row.progress == "done" else Ink.TEXT),
    ]
    if marked:
        return [("".join(text for text, _ in spans).ljust(width), Ink.SELECTED)]
    return spans
