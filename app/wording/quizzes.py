"""The words of the questions and answers in the counting levels, Mistakes and Puzzles."""

from collections.abc import Callable, Iterator

from app.game.grades import Decision, Marks
from app.game.tables import Move
from app.house import (
    ANSWER_SECONDS,
    PUZZLE_LEVELS,
    CountVerdict,
    Judgement,
    Milestones,
    PuzzleStanding,
)
from app.ladder import ANSWERS_TO_RANK
from app.odds.advice import Advice
from app.odds.rules_of_thumb import by_rule_of_thumb
from app.text import place_among

COUNTING = f"""\
Cards come off a fresh deck. Start at 0, add 1 for each 2 to 6, and subtract 1 for each ten-value \
card or ace. That is the running count.

Later levels go on to ask for the true count: the running count times 52, divided by the number \
of unseen cards. With 26 unseen, double it. Round either way.

You have {ANSWER_SECONDS} seconds for each answer. Pass a level to open the next, which is \
quicker."""
TOO_SOON = "That move came too soon, and did not count."
PUZZLES = "Find the best move for the unseen cards. The basic chart is right about half the time."
HOW_TO_READ_A_PUZZLE = (
    "Which unseen cards would bust you? Which, face down, would make the dealer draw?"
)
EMPTY_LADDER = f"Nobody yet. Answer {ANSWERS_TO_RANK} puzzles to be ranked."


def place_words(standing: PuzzleStanding, *, guest: bool) -> str:
    """Gives the player's place on the puzzle ladder, or why the player has none."""
    if standing.place:
        return f"{place_among(standing.place, standing.ranked)} on the ladder".strip()
    if guest:
        return "sign up to keep your rating"
    to_go = ANSWERS_TO_RANK - standing.answered
    return f"{to_go} more to be ranked" if to_go > 0 else "not on the ladder"


def change_words(change: int) -> str:
    """Says how a puzzle moved the rating, as in "up 12"."""
    return f"{'up' if change > 0 else 'down'} {abs(change)}"


def streak_words(standing: PuzzleStanding) -> str:
    return f"streak {standing.streak}, best {standing.best_streak}"


def standing_words(standing: PuzzleStanding, *, guest: bool) -> str:
    place = place_words(standing, guest=guest).capitalize()
    return f"Your rating is {standing.rating}, with {streak_words(standing)}. {place}."


def marks_words(marks: Marks) -> str:
    return f"{marks.right:,} of {marks.asked:,} right" if marks.asked else ""


def signed(count: float) -> str:
    return f"{round(count, 1):+g}" if round(count, 1) else "0"


def count_verdict_words(verdict: CountVerdict, spell: Callable[[float], str] = signed) -> str:
    """Marks an answer in the counting levels. `spell` writes a count with its sign."""
    truth = f"{verdict.name.capitalize()} {spell(verdict.truth)}"
    if verdict.right:
        return f"{truth}: right, in {verdict.seconds:.1f} s."
    if verdict.accurate:
        return f"{truth}: too slow, {verdict.seconds:.1f} s."
    return f"{truth}, not {spell(verdict.given)}."


def drill_verdict(given: int | None, truth: int, spell: Callable[[float], str] = signed) -> str:
    """Marks an answer to the table's drill. `given` is None for an answer that was no number."""
    if given == truth:
        return f"Right: the running count is {spell(truth)}."
    wrong = "" if given is None else f", not {spell(given)}"
    return f"The running count is {spell(truth)}{wrong}."


def judgement_words(judgement: Judgement) -> str:
    grade = judgement.grade
    if grade.mistake:
        return f"{grade.best.capitalize()}, not {grade.chosen}."
    if grade.is_close_call:
        return f"A close call: {grade.best} is best."
    praise = "best" if grade.chosen is grade.best else "as good as any"
    return f"{grade.chosen.capitalize()} is {praise}."


def decision_asides(decision: Decision) -> Iterator[str]:
    """Yields each fact that bears on the decision and cannot be seen on the table."""
    position = decision.position
    if value := position.face_down:
        card = "an ace" if value == 1 else f"worth {value}"
        yield f"A shuffle showed that the face-down card is {card}."
    if position.hand_waiting:
        yield "A second split hand plays next."


def milestone_words(milestones: Milestones, standing: PuzzleStanding) -> Iterator[str]:
    """Yields a sentence for each thing that a puzzle's answer has achieved."""
    if milestones.got_ranked and standing.place:
        place = place_among(standing.place, standing.ranked)
        yield f"You are on the ladder: {place}!" if place else "You are on the ladder."
    if milestones.new_level:
        yield f"You have reached level {milestones.new_level} of {PUZZLE_LEVELS}!"
    if milestones.record_streak:
        yield f"{milestones.record_streak} in a row is your record!"


def chart_remark(advice: Advice) -> str:
    """Says whether the cards overruled the chart."""
    assert advice.working is not None
    charted = advice.working.chart_move
    if charted is advice.best:
        return f"The chart says {charted} too."
    if advice.values[advice.best] - advice.values[charted] <= advice.error(charted):
        return f"The chart says {charted}, which is about as good."
    return f"The chart says {charted}, but these cards overrule it."


def rule_behind(decision: Decision, best: Move) -> str:
    """Gives the rule of thumb for a hand of the chart's drill, or says that this hand breaks it."""
    move, rule = by_rule_of_thumb(decision.position)
    if move is best:
        return f"The rule of thumb: {rule.words}"
    return "Here the chart goes beyond the rules of thumb."
