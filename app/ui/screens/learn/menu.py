"""The way in to the course: the player's edge, the five steps, their mistakes and the chart."""

from collections.abc import Callable

from textual import events
from textual.binding import Binding

from app.house import STEP_EDGES, Report, Step
from app.text import signed_percent
from app.toolkit.drawing import Ink
from app.toolkit.screens.cursor_list import CursorList
from app.toolkit.widgets.bars import MOVE
from app.toolkit.widgets.buttons import Pad, TouchButton, in_one_row
from app.ui.screens.base import DrawnGameScreen, GameScreen
from app.ui.screens.chart import ChartScreen
from app.ui.screens.learn.bet_drill import BetDrillScreen
from app.ui.screens.learn.board import CourseBoard, Row, Syllabus
from app.ui.screens.learn.chart_drill import ChartDrillScreen
from app.ui.screens.learn.counting import CountingScreen
from app.ui.screens.learn.first_hands import FirstHandsScreen
from app.ui.screens.learn.page import PageScreen
from app.ui.screens.learn.puzzles import PuzzlesScreen
from app.ui.screens.learn.quiz import MistakesScreen
from app.wording.course import (
    BLURBS,
    CHART_BLURB,
    MISTAKES_BLURB,
    PASS_MARKS,
    opening_page,
    progress_words,
    worth_words,
)
from app.wording.own_edge import STEP_NAMES, WHAT_AN_EDGE_IS

_STEP_SCREENS: dict[Step, Callable[[], GameScreen]] = {
    Step.GAME: FirstHandsScreen,
    Step.CHART: ChartDrillScreen,
    Step.COUNT: CountingScreen,
    Step.BET: BetDrillScreen,
    Step.THIN_DECK: PuzzlesScreen,
}
_OTHER_SCREENS: dict[str, Callable[[], GameScreen]] = {"m": MistakesScreen, "c": ChartScreen}
_KEYS = [*(str(step.value) for step in Step), *_OTHER_SCREENS]


class LearnScreen(DrawnGameScreen):
    """The course's menu, with the player's progress in each step."""

    TITLE = "Learn"
    HINTS = (MOVE,)
    BINDINGS = [
        *(Binding(key, f"open('{key}')", show=False) for key in _KEYS),
        Binding("enter", "choose", "Choose"),
    ]
    HELP = "\n".join(
        [
            f"Take the steps in any order. No money is at stake. {WHAT_AN_EDGE_IS}",
            "",
            *(f"{step} :: {PASS_MARKS[step]} {worth_words(step)}" for step in Step),
            f"M :: {MISTAKES_BLURB}",
            f"C :: {CHART_BLURB}",
        ]
    )

    where = "practice"
    bookmark = "learn"
    _report: Report

    def __init__(self) -> None:
        self.board = CourseBoard(name="sheet")
        super().__init__(self.board)
        self._cursor = CursorList(_KEYS)

    async def load(self) -> None:
        report = self._report = await self.session.course.report()
        step = report.standing.next_step(knows_the_game=self.session.has_played)
        suggested = str(step.value) if step else "m"
        if suggested != self._cursor.suggested:  # A step was passed, so the cursor moves on.
            self._cursor.picked = None
        self._cursor.suggested = suggested

    async def answer(self, event: events.Event) -> None:
        if not self._cursor.answer(event):
            await super().answer(event)

    def buttons(self, width: int) -> Pad:
        waiting = self._report.standing.mistakes_waiting
        mistakes = TouchButton("Mistakes", "m", f"{waiting or 'none'} waiting", share=2)
        others = TouchButton("Chart", "c", "C"), *self.usual_buttons(width)
        return (in_one_row([mistakes, *others], width),)

    async def action_open(self, key: str) -> None:
        self._cursor.picked = key
        await self.action_choose()

    async def action_choose(self) -> None:
        key = self._cursor.marked
        if key in _OTHER_SCREENS:
            await self.open(_OTHER_SCREENS[key]())
        elif (step := Step(int(key))) is Step.GAME:
            await self.open(FirstHandsScreen())
        else:
            await self.open(PageScreen(opening_page(step), _STEP_SCREENS[step]))

    def present(self) -> None:
        super().present()
        waiting = self._report.standing.mistakes_waiting
        others = (
            Row("m", "Your mistakes", f"{waiting or 'none'} waiting", about=(MISTAKES_BLURB,)),
            Row("c", "Basic chart", "look up any hand", about=(CHART_BLURB,)),
        )
        self.board.content = Syllabus(
            self._report,
            steps=tuple(map(self._row_for, Step)),
            others=others,
            marked=self._cursor.marked,
            notices=self.notices(Ink.GOOD),
            by_touch=self.app.by_touch,
        )

    def _row_for(self, step: Step) -> Row:
        return Row(
            key=str(step.value),
            label=STEP_NAMES[step],
            blurb=BLURBS[step],
            about=(PASS_MARKS[step], worth_words(step)),
            worth=signed_percent(STEP_EDGES[step]) if step in STEP_EDGES else "",
            progress=progress_words(step, self._report.standing),
        )
