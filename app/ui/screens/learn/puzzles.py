"""Rated puzzles."""

from app.house import SET_LENGTH, Judgement, Puzzles, Quiz
from app.ladder import ANSWERS_TO_RANK
from app.toolkit.drawing import Ink, Span
from app.toolkit.widgets.bars import Title
from app.ui.screens.learn.page import PageScreen
from app.ui.screens.learn.quiz import KEYS_HELP, QuizScreen
from app.ui.screens.position import Exhibit
from app.ui.widgets.curve import curve_of
from app.ui.widgets.notes import GAP, Note
from app.wording.course import puzzles_summary
from app.wording.quizzes import (
    HOW_TO_READ_A_PUZZLE,
    PUZZLES,
    change_words,
    chart_remark,
    milestone_words,
    place_words,
    streak_words,
)

_TREND_WIDTH = 28


class PuzzlesScreen(QuizScreen):
    """A quiz of thin-deck decisions, in which each answer moves the player's rating."""

    TITLE = "Puzzles"
    HELP = f"""\
{PUZZLES} The unseen cards include the dealer's face-down card. {HOW_TO_READ_A_PUZZLE}

A right answer raises your rating, and a wrong one lowers it and goes to Mistakes. The higher your \
rating, the more cards are unseen and the smaller the lead. If you leave, the same puzzle waits. \
After {ANSWERS_TO_RANK} answers an account is on the ladder, under Winners.
{KEYS_HELP}"""

    where = "puzzles"
    bookmark = "puzzles"
    quiz: Puzzles

    async def first_question(self) -> Quiz:
        return await self.session.puzzles.begin()

    def heading(self) -> Title:
        return super().heading()._replace(progress=self._rating_and_streak())

    def _rating_and_streak(self) -> str:
        standing = self.session.puzzle_standing
        return f"rating {standing.rating} · streak {standing.streak}"

    def question(self) -> Note:
        standing = self.session.puzzle_standing
        solved = self.quiz.set_so_far.solved
        marks = " ".join("•" if right else "x" for right in solved)
        to_come = " ·" * (SET_LENGTH - len(solved))
        figures: list[Span] = [
            (f"This set {f'{marks}{to_come}'.strip()}", Ink.TEXT),
            (f"Rating {standing.rating}", Ink.ACCENT),
            *_trend(self.quiz.curve),
            (place_words(standing, guest=self.session.me.guest).capitalize(), Ink.MUTED),
            (streak_words(standing).capitalize(), Ink.MUTED),
        ]
        said: list[Span] = [("Follow the chart, or break it?", Ink.TEXT)]
        if standing.answered < SET_LENGTH:
            figures[:0] = [(HOW_TO_READ_A_PUZZLE, Ink.MUTED), GAP]
        title = f"Puzzle {len(solved) + 1} of {SET_LENGTH} · level {self.quiz.level}"
        return Note(title, tuple(said), tuple(figures))

    def remarks(self, judgement: Judgement) -> tuple[Span, ...]:
        return (chart_remark(judgement.advice), Ink.MUTED), (judgement.remark, Ink.MUTED)

    def exhibit(self) -> Exhibit:
        exhibit = super().exhibit()
        change = self.quiz.change
        if self.quiz.judgement is None:
            return exhibit
        if change is None:
            return exhibit._replace(note=exhibit.note._replace(title="Answered on another call"))
        standing = self.session.puzzle_standing
        run = f" · {standing.streak} in a row" if standing.streak > 1 else ""
        note = exhibit.note._replace(title=f"Rating {standing.rating}, {change_words(change)}{run}")
        if news := " ".join(milestone_words(self.quiz.milestones, standing)):
            note = note._replace(paragraphs=((f"✦ {news}", Ink.GOOD), *note.paragraphs))
        return exhibit._replace(note=note)

    async def action_next(self) -> None:
        finished = self.quiz.milestones.finished_set
        if finished is None:
            await super().action_next()
            return
        summary = puzzles_summary(finished, self.session.course.standing)
        page = PageScreen(summary, PuzzlesScreen, self._rating_and_streak())
        page.where = self.where
        page.bookmark = self.bookmark
        await self.open(page, replacing=1)


def _trend(curve: list[int]) -> list[Span]:
    """Returns the latest ratings as one row of bars, once there are enough to show a trend."""
    if len(curve) <= 2:
        return []
    (row,) = curve_of(curve[-_TREND_WIDTH:], _TREND_WIDTH, 1)
    return [("".join(bar for bar, _ in row), Ink.ACCENT)]
