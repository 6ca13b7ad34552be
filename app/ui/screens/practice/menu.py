"""The way in to Practice."""

from collections.abc import Callable

from textual.binding import Binding

from app.house.coach.practice import LEVELS, progress_of
from app.house.session import Session
from app.store.records import Progress
from app.ui.screens.base import GameScreen
from app.ui.screens.drawn import DrawnScreen
from app.ui.screens.practice.chart import ChartScreen
from app.ui.screens.practice.counting import CountingScreen
from app.ui.screens.practice.quiz import MistakesScreen, ThinDecksScreen
from app.ui.screens.stock import MOVE
from app.ui.theme.inks import Ink
from app.ui.widgets.courses import Course, CourseBoard, Syllabus

_COURSES: dict[Course, Callable[[Session, Progress], GameScreen]] = {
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
        "[T]hin decks",
        "Few cards are left, and the chart is wrong. Find the best move, and learn why.",
        ("5C", None),
    ): ThinDecksScreen,
    Course(
        "b",
        "[B]asic chart",
        "The best move for every hand off a fresh deck, worked out for these rules.",
        ("AS", "7D"),
    ): ChartScreen,
}


class PracticeScreen(DrawnScreen):
    TITLE = "Practice"
    HINTS = (MOVE,)
    BINDINGS = [
        *(Binding(course.key, f"open({at})", show=False) for at, course in enumerate(_COURSES)),
        Binding("up,shift+tab", "move(-1)", show=False),
        Binding("down,tab", "move(1)", show=False),
        Binding("enter", "choose", "Choose"),
    ]
    HELP = "Press the letter in brackets, or use the arrows and Enter.\n\n" + "\n".join(
        f"{course.key.upper()} :: {course.blurb}" for course in _COURSES
    )

    where = "practice"
    _progress: Progress

    def __init__(self, session: Session) -> None:
        self.board = CourseBoard("sheet")
        super().__init__(session, self.board)
        self._cursor = 0

    async def load(self) -> None:
        self._progress = await progress_of(self.session.live.solver, self.session.visit)

    def action_move(self, by: int) -> None:
        self._cursor = (self._cursor + by) % len(_COURSES)

    async def action_open(self, at: int) -> None:
        self._cursor = at
        await self.action_choose()

    async def action_choose(self) -> None:
        screen = list(_COURSES.values())[self._cursor]
        await self.open(screen(self.session, self._progress))

    def present(self) -> None:
        super().present()
        standings = _standings(self._progress)
        self.board.content = Syllabus(
            tuple(course._replace(standing=standings.get(course.key, "")) for course in _COURSES),
            self._cursor,
            (self.notice, Ink.ACCENT),
        )


def _standings(progress: Progress) -> dict[str, str]:
    level, thin = progress.best_counting_level, progress.thin_decks
    return {
        "m": f"{len(progress.lessons) or 'none'} waiting",
        "c": f"level {level} of {len(LEVELS)} passed" if level else "",
        "t": f"{thin.right:,} of {thin.asked:,} right" if thin.asked else "",
    }
