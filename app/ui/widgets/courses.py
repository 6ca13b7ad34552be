"""Practice's own menu: each course, with how the player is getting on."""

from typing import NamedTuple

from textual.geometry import Region

from app.game.cards import Card
from app.ui.art.faces import TINY
from app.ui.canvas import Canvas, Span, paragraph
from app.ui.theme.inks import Ink
from app.ui.theme.look import Look
from app.ui.widgets.cards import draw_hand
from app.ui.widgets.panel import Panel
from app.ui.widgets.sheet import page_on

_EMBLEM_WIDTH = 13


class Course(NamedTuple):
    key: str
    label: str
    blurb: str
    emblem: tuple[Card | None, ...]
    standing: str = ""


class Syllabus(NamedTuple):
    courses: tuple[Course, ...]
    cursor: int
    notice: Span


class CourseBoard(Panel[Syllabus]):
    def draw(self, canvas: Canvas, content: Syllabus, look: Look) -> None:
        left, upper, page = page_on(canvas)
        roomy = page.width >= 72 and page.height >= 19
        x, pitch = (_EMBLEM_WIDTH + 2, 4) if roomy else (0, 2 + (page.height >= 16))
        text, ink = content.notice
        for index, course in enumerate(content.courses):
            y = 2 * roomy + index * pitch + (not roomy)
            if roomy:
                draw_hand(page, 0, y, course.emblem, TINY, _EMBLEM_WIDTH, look)
            _draw_heading(page, x, y, course, marked=index == content.cursor)
            if roomy:
                page.put_lines(x + 2, y + 1, paragraph(course.blurb, page.width - x - 2, Ink.MUTED))
            self.targets.append((Region(left, upper + y, page.width, pitch), course.key))
        if roomy:
            page.put(0, 0, "No money is at stake here. Your progress is kept in Stats.", Ink.MUTED)
        elif not text:
            text, ink = content.courses[content.cursor].blurb, Ink.MUTED
        page.put_lines(0, y + pitch, paragraph(text, page.width, ink))
        canvas.paste(left, upper, page)


def _draw_heading(page: Canvas, x: int, y: int, course: Course, *, marked: bool) -> None:
    label = f"{'▸' if marked else ' '} {course.label}"
    standing = f"{course.standing} ".rjust(page.width - x - len(label))
    before, key, after = label.partition(f"[{course.key.upper()}]")
    spans = [(before, Ink.STRONG), (key, Ink.ACCENT), (after, Ink.STRONG), (standing, Ink.GOOD)]
    page.put_line(x, y, [(label + standing, Ink.SELECTED)] if marked else spans)
