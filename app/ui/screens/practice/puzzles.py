"""Rated puzzles."""

from app.house import PUZZLE_LEVELS, Judgement, Puzzles, Quiz
from app.ladder import ANSWERS_TO_RANK
from app.toolkit.drawing import Ink, Span
from app.toolkit.widgets.bars import Title
from app.ui.screens.position import GAP, Exhibit, Note, explanation
from app.ui.screens.practice.quiz import KEYS_HELP, QuizScreen
from app.ui.widgets.curve import curve_of
from app.wording.practice import PUZZLES, change_words, place_words, streak_words

_MOST_STARS = 14
"""A streak is shown as a star for each right answer, up to this many."""
_TREND_WIDTH = 28


class PuzzlesScreen(QuizScreen):
    """A quiz of thin-deck decisions, in which each answer moves the player's rating."""

    TITLE = "Puzzles"
    HELP = f"""\
{PUZZLES} The unseen cards include the dealer's face-down card.

A right answer raises your rating, and a wrong one lowers it and goes to Mistakes. The higher your \
rating, the more cards are unseen and the closer the call. If you leave, the same puzzle waits. \
After {ANSWERS_TO_RANK} answers an account is on the ladder, under Winners.
{KEYS_HELP}"""

    where = "puzzles"
    bookmark = "puzzles"
    quiz: Puzzles

    async def first_question(self) -> Quiz:
        return await self.session.puzzles.begin()

    def heading(self) -> Title:
        standing = self.session.puzzle_standing
        said = f"rating {standing.rating} · streak {standing.streak}"
        return super().heading()._replace(progress=said)

    def question(self) -> Note:
        standing = self.session.puzzle_standing
        level = self.quiz.level
        figures: tuple[Span, ...] = (
            (f"Rating {standing.rating}", Ink.ACCENT),
            *_trend(self.quiz.curve),
            (place_words(standing, guest=self.session.me.guest).capitalize(), Ink.MUTED),
            GAP,
            (streak_words(standing).capitalize(), Ink.TEXT),
        )
        if standing.streak:
            stars = "✦ " * min(standing.streak, _MOST_STARS)
            figures += ((stars, Ink.GOOD),)
        title = f"Puzzle {self.quiz.decision.hand_number:,} · level {level} of {PUZZLE_LEVELS}"
        return Note(title, (("Follow the chart, or break it?", Ink.TEXT),), figures)

    def explanation(self, judgement: Judgement) -> Note:
        standing = self.session.puzzle_standing
        guest = self.session.me.guest
        remark = judgement.remark or f"{place_words(standing, guest=guest).capitalize()}."
        return explanation(
            judgement.advice, self.quiz.decision.bet, judgement.move, (remark, Ink.MUTED)
        )

    def exhibit(self) -> Exhibit:
        exhibit = super().exhibit()
        change = self.quiz.change
        if self.quiz.judgement is None:
            return exhibit
        if change is None:
            return exhibit._replace(headline="Answered on another call")
        standing = self.session.puzzle_standing
        run = f" · {standing.streak} in a row" if standing.streak > 1 else ""
        return exhibit._replace(headline=f"Rating {standing.rating}, {change_words(change)}{run}")


def _trend(curve: list[int]) -> list[Span]:
    """Returns the latest ratings as one row of bars, once there are enough to show a trend."""
    if len(curve) <= 2:
        return []
    (row,) = curve_of(curve[-_TREND_WIDTH:], _TREND_WIDTH, 1)
    return [("".join(bar for bar, _ in row), Ink.ACCENT)]
