"""The course's second step: the drill on the chart."""

from app.game.grades import situation_of
from app.house import (
    CHART_HANDS_TO_PASS,
    CHART_LEVELS,
    SET_LENGTH,
    ChartDrill,
    Judgement,
    Quiz,
    Step,
)
from app.odds.rules_of_thumb import RULES_OF_THUMB
from app.toolkit.drawing import Ink, Span
from app.toolkit.widgets.bars import Title
from app.ui.screens.learn.page import PageScreen
from app.ui.screens.learn.quiz import KEYS_HELP, QuizScreen
from app.ui.widgets.notes import Note
from app.wording.course import PASS_MARKS, chart_summary
from app.wording.own_edge import STEP_NAMES
from app.wording.quizzes import marks_words, rule_behind

_WIDTH_FOR_THE_RULES = 80
_HEIGHT_FOR_THE_RULES = 22
_RULES = "\n".join(rule.words for rule in RULES_OF_THUMB)


class ChartDrillScreen(QuizScreen):
    """One set of the drill. The best move leads straight on, and any other move is explained."""

    TITLE = STEP_NAMES[Step.CHART]
    HAS_COUNTER = False
    HELP = f"""\
Each hand comes off a fresh deck. {PASS_MARKS[Step.CHART]} A close call counts as right.

# The rules of thumb
{_RULES}
{KEYS_HELP}"""

    quiz: ChartDrill
    _last_right = ""
    """What the last hand was, if it was answered with the best move."""

    async def first_question(self) -> Quiz:
        return await self.session.course.chart_drill()

    def heading(self) -> Title:
        return super().heading()._replace(progress=f"{self.number} of {SET_LENGTH}")

    def question(self) -> Note:
        said: list[Span] = []
        if self._last_right:
            said.append((self._last_right, Ink.GOOD))
        if self.quiz.has_come_back:
            said.append(("You missed this hand before.", Ink.ACCENT))
        if self.quiz.marks.asked:
            said.append((f"So far, {marks_words(self.quiz.marks)}.", Ink.TEXT))
        else:
            said.append((f"It takes {CHART_HANDS_TO_PASS} of {SET_LENGTH} to pass.", Ink.TEXT))
        if self.quiz.level > 1:
            reminders = [self.for_keys_or_touch("C shows the chart.", "Tap Chart to look it up.")]
        elif self.room.width >= _WIDTH_FOR_THE_RULES and self.room.height >= _HEIGHT_FOR_THE_RULES:
            reminders = [f"• {rule.words}" for rule in RULES_OF_THUMB]
        else:
            reminders = ["The help has the rules of thumb."]
        title = f"Level {self.quiz.level} of {CHART_LEVELS}"
        return Note(title, tuple(said), tuple((words, Ink.MUTED) for words in reminders))

    def remarks(self, judgement: Judgement) -> tuple[Span, ...]:
        rule = rule_behind(self.quiz.decision, judgement.grade.best)
        return (rule, Ink.ACCENT), (judgement.remark, Ink.MUTED)

    async def action_move(self, move: str) -> None:
        await super().action_move(move)
        judgement = self.quiz.judgement
        self._last_right = ""
        if judgement and judgement.grade.chosen is judgement.grade.best:
            self._last_right = f"Right: {move} with {situation_of(self.quiz.decision)}."
            await self.action_next()

    async def finish(self) -> None:
        summary = chart_summary(self.quiz, self.session.course.standing)
        await self.open(PageScreen(summary, ChartDrillScreen), replacing=1)
