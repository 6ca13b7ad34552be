"""The course's five steps: what passes each, what each is worth, and which would help a player."""

from enum import IntEnum
from typing import NamedTuple

from app.house.coach.own_edge import OwnEdge
from app.house.learning.chart_drill import CHART_LEVELS
from app.house.learning.first_hands import SET_HANDS
from app.store.records import Progress, Rating

COUNTING_LEVEL_TO_PASS = 4
"""This is the first level that asks for the true count, which is all that a bet needs."""
BETS_TO_PASS = 8
PUZZLES_TO_PASS = 7
"""The chart alone solves five puzzles in ten."""
_WORTH_MENDING = 0.01
"""A fault is named as the one to mend if it costs this share of the money bet."""


class Step(IntEnum):
    """The steps, by the numbers that players see."""

    GAME = 1
    CHART = 2
    COUNT = 3
    BET = 4
    THIN_DECK = 5


# These come from `python -m tests.bench.counting`. A test holds them to a short run of it.
COPYING_THE_DEALER = -0.06
"""The edge of a player who knows no better than to play as the dealer does."""
RULES_OF_THUMB_EDGE = -0.006
STEP_EDGES = {Step.CHART: 0.003, Step.BET: 0.026, Step.THIN_DECK: 0.064}
"""The edge of a player who has mastered the steps up to each. The count pays only with the bet."""


class CourseStanding(NamedTuple):
    """How far a player has come in each step."""

    first_hands_played: int
    chart_levels_passed: int
    counting_level: int
    """The highest level of counting that the player has passed, or 0."""
    best_bets: int
    best_puzzles: int
    mistakes_waiting: int
    has_begun: bool

    def has_passed(self, step: Step) -> bool:
        return {
            Step.GAME: self.first_hands_played >= len(SET_HANDS),
            Step.CHART: self.chart_levels_passed >= CHART_LEVELS,
            Step.COUNT: self.counting_level >= COUNTING_LEVEL_TO_PASS,
            Step.BET: self.best_bets >= BETS_TO_PASS,
            Step.THIN_DECK: self.best_puzzles >= PUZZLES_TO_PASS,
        }[step]

    def next_step(self, *, knows_the_game: bool) -> Step | None:
        """Returns the first step that is not passed, or None if there is none."""
        skips_the_game = knows_the_game and not self.first_hands_played
        needed = (step for step in Step if not (skips_the_game and step is Step.GAME))
        return next((step for step in needed if not self.has_passed(step)), None)


def course_standing(progress: Progress, rating: Rating, mistakes_waiting: int) -> CourseStanding:
    return CourseStanding(
        first_hands_played=progress.first_hands_played,
        chart_levels_passed=progress.chart_levels_passed,
        counting_level=progress.best_counting_level,
        best_bets=progress.best_bets,
        best_puzzles=rating.best_set,
        mistakes_waiting=mistakes_waiting,
        has_begun=progress.has_begun_the_course,
    )


def step_that_would_help(edge: OwnEdge, standing: CourseStanding) -> Step:
    """Returns the earliest step whose lesson the player's own hands do not yet show."""
    if edge.below_chart >= _WORTH_MENDING:
        return Step.CHART
    if edge.from_bets < _WORTH_MENDING:
        return Step.BET if standing.has_passed(Step.COUNT) else Step.COUNT
    return Step.THIN_DECK
