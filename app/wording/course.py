"""The course in words: each step's row, the page that opens it, and the page that sums it up."""

from typing import NamedTuple

from app.game.grades import Marks, situation_of
from app.game.money import dollars
from app.house import (
    BET_PER_POINT,
    BETS_TO_PASS,
    CHART_HANDS_TO_PASS,
    CHART_LEVELS,
    COPYING_THE_DEALER,
    COUNTING_LEVEL_TO_PASS,
    DRILL_STAKES,
    LEVELS,
    PUZZLES_TO_PASS,
    RULES_OF_THUMB_EDGE,
    SET_HANDS,
    SET_LENGTH,
    STEP_EDGES,
    ChartDrill,
    CourseStanding,
    PuzzleSet,
    Step,
)
from app.odds.chart import chart_move
from app.odds.rules_of_thumb import RULES_OF_THUMB
from app.odds.simulate import COUNT_TO_RAISE
from app.text import signed_percent
from app.wording.own_edge import STEP_NAMES
from app.wording.quizzes import COUNTING, change_words, marks_words


class Page(NamedTuple):
    """A page of the course. In its text, each line is a paragraph or a "# heading"."""

    title: str
    text: str
    going_on: str = "Begin"
    """The label of the choice that leads on from the page."""
    result: str = ""
    """How a set went, which stands above the text."""
    is_a_pass: bool = False


BLURBS = {
    Step.GAME: "how a hand goes",
    Step.CHART: "the best move off a fresh deck",
    Step.COUNT: "when the deck is on your side",
    Step.BET: "bet more on a high count",
    Step.THIN_DECK: "break the chart",
}
PASS_MARKS = {
    Step.GAME: f"To pass, play the {len(SET_HANDS)} set hands. It takes two minutes.",
    Step.CHART: f"To pass, get {CHART_HANDS_TO_PASS} of {SET_LENGTH} right at both levels.",
    Step.COUNT: f"To pass, clear level {COUNTING_LEVEL_TO_PASS}.",
    Step.BET: f"To pass, make {BETS_TO_PASS} sound bets in a set of {SET_LENGTH}.",
    Step.THIN_DECK: f"To pass, solve {PUZZLES_TO_PASS} puzzles in a set of {SET_LENGTH}.",
}
BETTING_RULE = (
    f"Under a true count of +{COUNT_TO_RAISE}, bet $1. "
    f"From +{COUNT_TO_RAISE}, bet {dollars(BET_PER_POINT)} a point."
)
MISTAKES_BLURB = "Hands that you misplayed come back, costliest first, until you learn them."
CHART_BLURB = "The whole chart, to look at. It is on offer at the tables too."


def worth_words(step: Step) -> str:
    """Says what a step is worth, as the edge of a player who has come that far."""
    if step is Step.GAME:
        edge = signed_percent(COPYING_THE_DEALER)
        return f"Knowing no more, and playing as the dealer does, gives an edge of {edge}."
    if step is Step.COUNT:
        return "The count tells you when to bet more, which pays in the next step."
    return f"With the steps before it, this gives an edge of {signed_percent(STEP_EDGES[step])}."


def progress_words(step: Step, standing: CourseStanding) -> str:
    """Says how far the player has come in a step, or returns "" if they have not begun it."""
    if standing.has_passed(step):
        return "done"
    if step is Step.GAME and standing.first_hands_played:
        return f"hand {standing.first_hands_played + 1} of {len(SET_HANDS)}"
    if step is Step.CHART and standing.chart_levels_passed:
        return f"level {standing.chart_levels_passed + 1} of {CHART_LEVELS}"
    if step is Step.COUNT and standing.counting_level:
        return f"level {standing.counting_level + 1} of {len(LEVELS)}"
    best = {Step.BET: standing.best_bets, Step.THIN_DECK: standing.best_puzzles}.get(step)
    return f"best {best} of {SET_LENGTH}" if best else ""


def passed_words(step: Step, standing: CourseStanding) -> str:
    """Says that a step is passed, and what to do next."""
    following = standing.next_step(knows_the_game=True)
    passed = f"You have passed step {step}, {STEP_NAMES[step].lower()}."
    if following is None:
        return f"{passed} That is the whole course. Play Nashville, and watch your edge."
    return f"{passed} Next is step {following}, {STEP_NAMES[following].lower()}."


_RULES = "\n\n".join(f"# {rule.words}\n{rule.why}" for rule in RULES_OF_THUMB)
_OPENINGS = {
    Step.CHART: f"""\
The chart has the best move against each card that the dealer shows. Five rules give most of \
it, and lift your edge from {signed_percent(COPYING_THE_DEALER)} to \
{signed_percent(RULES_OF_THUMB_EDGE)}. Use the first that fits.

{_RULES}

Level 1 drills these rules, and level 2 the whole chart. Hands that you miss come back.""",
    Step.COUNT: f"""\
# Why count?
Tens and aces are good for you. They make blackjacks, which pay you 3 to 2. Tens also bust a \
dealer who must draw. The more small cards have gone, the better the rest of the deck is.

# How to count, the Hi-Lo way
{COUNTING}""",
    Step.BET: f"""\
# Bet more when the deck is on your side
The counter beside the table keeps the count for you. A high true count means that tens and aces \
are still to come, and that you have the edge.

# Under +{COUNT_TO_RAISE}, bet $1.
The house has the edge, or nearly, so lose little while you wait.

# From +{COUNT_TO_RAISE}, bet {dollars(BET_PER_POINT)} for each point of the true count.
At +4 that is {dollars(4 * BET_PER_POINT)}. A far larger bet would gain more on average, but a \
run of bad luck would take too much of your {dollars(DRILL_STAKES.starting_cents)}.

The coach sizes its bets by the exact edge, so they differ a little from this rule's. You will \
see {SET_LENGTH} decks.""",
    Step.THIN_DECK: """\
Near the end of the deck you can see nearly all that is coming, and the chart is often wrong. The \
unseen cards hold your next card, and the dealer's face-down card too.

# First, what would each unseen card do to your hand?
If most would give you 17 to 21, lean to hitting. If most would bust you, take no card.

# Then, what would each do as the dealer's face-down card?
If most would leave the dealer on 12 to 16, with high cards to come, the dealer often busts. If \
most would beat you outright, standing is no use.

# If neither hitting nor standing wins one time in four, surrender.

The chart is right in half of the puzzles. Each answer shows the working, and moves your rating.""",
}


def opening_page(step: Step) -> Page:
    """Returns the page that teaches a step. The set hands of the first step need none."""
    return Page(STEP_NAMES[step], f"{_OPENINGS[step]} {PASS_MARKS[step]}")


def chart_summary(drill: ChartDrill, standing: CourseStanding) -> Page:
    if not drill.passed:
        verdict = f"It takes {CHART_HANDS_TO_PASS} to pass level {drill.level}."
    elif drill.level < CHART_LEVELS:
        verdict = (
            "You have passed level 1. Level 2 asks about the whole chart, which doubles and "
            "splits more often than the rules of thumb do, and surrenders a few hands. "
            "You may look at the chart as you go."
        )
    else:
        verdict = passed_words(Step.CHART, standing)
    lines = [verdict]
    if drill.missed:
        lines += ["", "# These will come back"]
    for decision in drill.missed:
        lines.append(f"With {situation_of(decision)}, {chart_move(decision.position)}.")
    going_on = "Level 2" if drill.passed and drill.level < CHART_LEVELS else "Another set"
    return Page(
        STEP_NAMES[Step.CHART], "\n".join(lines), going_on, marks_words(drill.marks), drill.passed
    )


def bets_summary(marks: Marks, standing: CourseStanding) -> Page:
    verdict = f"It takes {BETS_TO_PASS} to pass."
    is_a_pass = marks.right >= BETS_TO_PASS
    if is_a_pass:
        verdict = passed_words(Step.BET, standing)
    result = f"{marks.right} of {marks.asked} bets were sound"
    return Page(
        STEP_NAMES[Step.BET], f"{verdict}\n\n{BETTING_RULE}", "Another set", result, is_a_pass
    )


def puzzles_summary(puzzles: PuzzleSet, standing: CourseStanding) -> Page:
    solved = puzzles.solved.count(True)
    missed = len(puzzles.solved) - solved
    change = puzzles.rating_after - puzzles.rating_before
    moved = f"{change_words(change)} in this set" if change else "where it began"
    result = f"{solved} of {len(puzzles.solved)} solved"
    lines = [f"Your rating is {puzzles.rating_after}, {moved}."]
    if missed:
        lines.append("What you missed waits in Learn, under Your mistakes.")
    if solved >= PUZZLES_TO_PASS:
        lines += ["", passed_words(Step.THIN_DECK, standing)]
    elif not standing.has_passed(Step.THIN_DECK):
        lines += [
            "",
            f"It takes {PUZZLES_TO_PASS} in a set to pass step {Step.THIN_DECK} of Learn.",
        ]
    return Page("Puzzles", "\n".join(lines), "Another set", result, solved >= PUZZLES_TO_PASS)
