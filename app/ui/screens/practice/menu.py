"""The way in to Practice."""

from collections.abc import Callable
from typing import NamedTuple

from textual import events
from textual.binding import Binding
from textual.geometry import Region

from app.game.cards import Card
from app.house import Practised
from app.toolkit.drawing import Canvas, ContentPanel, Ink, Look, Span, paragraph
from app.toolkit.screens.cursor_list import CursorList, with_cursor
from app.toolkit.widgets.bars import MOVE
from app.ui.art.faces import TINY
from app.ui.screens.base import DrawnGameScreen, GameScreen
from app.ui.screens.chart import ChartScreen
from app.ui.screens.practice.counting import CountingScreen
from app.ui.screens.practice.puzzles import PuzzlesScreen
from app.ui.screens.practice.quiz import MistakesScreen
from app.ui.widgets.cards import draw_hand
from app.ui.widgets.sheet import page_on
from app.wording.practice import level_words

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


class CourseBoard(ContentPanel[Syllabus]):
    def draw_content(self, canvas: Canvas, content: Syllabus, look: Look) -> None:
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
    label = with_cursor(course.label, marked=marked)
    standing = f"{course.standing} ".rjust(page.width - x - len(label))
    before, key, after = label.partition(f"[{course.key.upper()}]")
    spans = [(before, Ink.STRONG), (key, Ink.ACCENT), (after, Ink.STRONG), (standing, Ink.GOOD)]
    page.put_line(x, y, [(label + standing, Ink.SELECTED)] if marked else spans)


_COURSES: dict[Course, Callable[[], GameScreen]] = {
    Course(
        "m",
        "[M]istakes",
        "Hands that you misplayed come back, with the same cards unseen, until you get them "
        "right twice.",
        ("TS", "6H"),
    ): MistakesScreen,
    Course(
        "c",
        "[C]ounting",
        "Keep the running count, then the true count, against the clock. Each level is quicker.",
        ("2D", "8C", "KH"),
    ): CountingScreen,
    Course(
        "t",
        "[T]hin-deck puzzles",
        "Few cards are left. Find the best move, learn why, and climb the ladder.",
        ("5C", None),
    ): PuzzlesScreen,
    Course(
        "b",
        "[B]asic chart",
        "The best move for every hand off a fresh deck, worked out for these rules.",
        ("AS", "7D"),
    ): ChartScreen,
}
_KEYS = [course.key for course in _COURSES]


class PracticeScreen(DrawnGameScreen):
    TITLE = "Practice"
    HINTS = (MOVE,)
    BINDINGS = [
        *(Binding(course.key, f"open('{course.key}')", show=False) for course in _COURSES),
        Binding("enter", "choose", "Choose"),
    ]
    HELP = "Press the letter in brackets, or use the arrows and Enter.\n\n" + "\n".join(
        f"{course.key.upper()} :: {course.blurb}" for course in _COURSES
    )

    where = "practice"
    _progress: Practised

    def __init__(self) -> None:
        self.board = CourseBoard(name="sheet")
        super().__init__(self.board)
        self._cursor = CursorList(_KEYS)

    async def load(self) -> None:
        self._progress = await self.session.practice.progress()

    async def answer(self, event: events.Event) -> None:
        if not self._cursor.answer(event):
            await super().answer(event)

    async def action_open(self, key: str) -> None:
        self._cursor.picked = key
        await self.action_choose()

    async def action_choose(self) -> None:
        screens = {course.key: screen for course, screen in _COURSES.items()}
        await self.open(screens[self._cursor.marked]())

    def present(self) -> None:
        super().present()
        standings = _standings(self._progress, self.session.puzzle_standing.rating)
        self.board.content = Syllabus(
            tuple(course._replace(standing=standings.get(course.key, "")) for course in _COURSES),
            _KEYS.index(self._cursor.marked),
            (self.notice, Ink.ACCENT),
        )


def _standings(progress: Practised, rating: int) -> dict[str, str]:
    waiting = f"{progress.mistakes_waiting or 'none'} waiting"
    return {"m": waiting, "c": level_words(progress), "t": f"rating {rating}"}
