"""The way in to Practice."""

from collections.abc import Callable
from typing import NamedTuple

from textual import events
from textual.binding import Binding
from textual.geometry import Region

from app.game.cards import Card
from app.house import PracticeSummary
from app.toolkit.drawing import Canvas, ContentPanel, Ink, Look, Span, paragraph
from app.toolkit.screens.cursor_list import CursorList, with_cursor
from app.toolkit.widgets.bars import MOVE
from app.toolkit.widgets.buttons import BUTTON_ROWS, TouchButton, draw_button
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
    """One kind of practice, as the menu lists it."""

    key: str
    label: str
    blurb: str
    emblem: tuple[Card | None, ...]
    """The cards that are drawn beside the course. None is a face-down card."""
    standing: str = ""
    """The player's progress in the course, in a few words."""


class Syllabus(NamedTuple):
    """All that the Practice menu shows."""

    courses: tuple[Course, ...]
    cursor: int
    """The index of the marked course."""
    notice: Span
    by_touch: bool


class CourseBoard(ContentPanel[Syllabus]):
    """The panel that lists the courses. Where there is room, each has its emblem and its blurb."""

    def draw_content(self, canvas: Canvas, content: Syllabus, look: Look) -> None:
        if content.by_touch:
            self._draw_for_touch(canvas, content, look)
        else:
            self._draw_for_keys(canvas, content, look)

    def _draw_for_touch(self, canvas: Canvas, content: Syllabus, look: Look) -> None:
        """Draws a button for each course, with its blurb underneath where there is room."""
        width = canvas.width - 2
        text, ink = content.notice
        y = canvas.put_lines(1, 0, paragraph(text, width, ink)) if text else 1
        blurbs = [paragraph(course.blurb, width, Ink.MUTED) for course in content.courses]
        has_room = y + sum(BUTTON_ROWS + len(blurb) + 1 for blurb in blurbs) <= canvas.height
        for course, blurb in zip(content.courses, blurbs, strict=True):
            place = Region(1, y, width, BUTTON_ROWS)
            label = course.label.replace("[", "").replace("]", "")
            draw_button(canvas, place, TouchButton(label, course.key, course.standing), look)
            self.targets.append((place, course.key))
            y = canvas.put_lines(1, place.bottom, blurb) + 1 if has_room else place.bottom

    def _draw_for_keys(self, canvas: Canvas, content: Syllabus, look: Look) -> None:
        left, upper, page = page_on(canvas)
        is_roomy = page.width >= 72 and page.height >= 19
        text, ink = content.notice
        if is_roomy:
            page.put(0, 0, "No money is at stake here. Your progress is kept in Stats.", Ink.MUTED)
            y = 2
            pitch = 4
        else:
            y = 1
            pitch = 3 if page.height >= 16 else 2
            if not text:
                text = content.courses[content.cursor].blurb
                ink = Ink.MUTED
        for index, course in enumerate(content.courses):
            if is_roomy:
                _draw_in_full(page, y, course, look, marked=index == content.cursor)
            else:
                _draw_heading(page, 0, y, course, marked=index == content.cursor)
            self.targets.append((Region(left, upper + y, page.width, pitch), course.key))
            y += pitch
        page.put_lines(0, y, paragraph(text, page.width, ink))
        canvas.paste(left, upper, page)


def _draw_in_full(page: Canvas, y: int, course: Course, look: Look, *, marked: bool) -> None:
    x = _EMBLEM_WIDTH + 2
    draw_hand(page, 0, y, course.emblem, TINY, _EMBLEM_WIDTH, look)
    _draw_heading(page, x, y, course, marked=marked)
    page.put_lines(x + 2, y + 1, paragraph(course.blurb, page.width - x - 2, Ink.MUTED))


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
    """The menu of the kinds of practice, with the player's progress in each."""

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
    _progress: PracticeSummary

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
            self.app.by_touch,
        )


def _standings(progress: PracticeSummary, rating: int) -> dict[str, str]:
    """Returns the words for the player's progress, by each course's key."""
    waiting = f"{progress.mistakes_waiting or 'none'} waiting"
    return {"m": waiting, "c": level_words(progress), "t": f"rating {rating}"}
