"""Practice, and a player's progress, in words."""

from collections.abc import Callable, Iterator

from app.game.grades import Decision, Marks
from app.game.money import dollars
from app.house import (
    ANSWER_SECONDS,
    DAILY,
    LEVELS,
    CountVerdict,
    DealState,
    Judgement,
    PracticeSummary,
    PuzzleStanding,
    Stats,
    TotalsView,
)
from app.ladder import ANSWERS_TO_RANK
from app.text import ordinal
from app.wording.daily import score_words
from app.wording.grades import skill_facts

COUNTING = f"""\
Cards come off a fresh deck. Start at 0, add 1 for each 2 to 6, and take 1 for each ten-value card \
or ace. That is the running count.

Later levels go on to ask for the true count: the running count times 52, divided by the number \
of unseen cards. With 26 unseen, double it. Round either way.

You have {ANSWER_SECONDS} seconds for each answer. Pass a level to open the next, which is \
quicker."""
TOO_SOON = "That move came too soon, and did not count."
PUZZLES = "Find the best move for the unseen cards. The basic chart is right about half the time."
EMPTY_LADDER = f"Nobody yet. Answer {ANSWERS_TO_RANK} puzzles to be ranked."


def place_words(standing: PuzzleStanding, *, guest: bool) -> str:
    """Gives the player's place on the puzzle ladder, or why the player has none."""
    if standing.place:
        return f"{ordinal(standing.place)} of {standing.ranked:,} on the ladder"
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
    return f"You have rating {standing.rating}, {streak_words(standing)}. {place}."


def marks_words(marks: Marks) -> str:
    return f"{marks.right:,} of {marks.asked:,} right" if marks.asked else ""


def level_words(practised: PracticeSummary) -> str:
    level = practised.counting_level
    return f"level {level} of {len(LEVELS)} passed" if level else ""


def signed(count: float) -> str:
    return f"{round(count, 1):+g}" if round(count, 1) else "0"


def count_verdict_words(verdict: CountVerdict, spell: Callable[[float], str] = signed) -> str:
    """Marks an answer in the counting course. `spell` writes a count with its sign."""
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
    if mistake := judgement.mistake:
        return f"{mistake.best.capitalize()}, not {mistake.chosen}."
    is_best = judgement.move is judgement.advice.best
    return f"{judgement.move.capitalize()} is {'best' if is_best else 'as good as any'}."


def decision_asides(decision: Decision) -> Iterator[str]:
    """Yields each fact that bears on the decision and cannot be seen on the table."""
    position = decision.position
    if value := position.face_down:
        card = "an ace" if value == 1 else f"worth {value}"
        yield f"A shuffle showed that the face-down card is {card}."
    if position.hand_waiting:
        yield "A second split hand plays next."


def totals_facts(totals: TotalsView) -> dict[str, str]:
    """Returns facts by name about all of a player's games of one kind."""
    hands = totals.wins + totals.ties + totals.losses
    best = "" if totals.best_cents is None else f", best {dollars(totals.best_cents)}"
    return {
        "Games": f"{totals.games:,} finished{best}",
        "Hands": f"{hands:,}: {totals.wins:,} won, {totals.ties:,} tied, {totals.losses:,} lost",
    } | skill_facts(totals)


def facts_by_heading(stats: Stats, deal: DealState) -> dict[str, dict[str, str]]:
    """Returns the facts of the Daily Deal, Puzzles and Practice, each under its heading.

    A heading is left out if the player has not tried that part of the game.
    """
    by_heading = {
        DAILY.title: _deal_facts(stats, deal),
        "Puzzles": _puzzle_facts(stats),
        "Practice": _practice_facts(stats.practice),
    }
    return {heading: facts for heading, facts in by_heading.items() if facts}


def _deal_facts(stats: Stats, deal: DealState) -> dict[str, str]:
    scores = stats.deal_scores
    if not scores:
        return {}
    latest = score_words(scores[-1])
    best = score_words(min(scores))
    return {
        "Deals": f"{stats.deals_finished:,} finished, streak {deal.streak}",
        "Score": f"{latest} given away last time, {best} at best",
    }


def _puzzle_facts(stats: Stats) -> dict[str, str]:
    rating = stats.puzzles
    if not rating.answered:
        return {}
    return {
        "Rating": f"{rating.points}, with {marks_words(rating.marks)}",
        "Streak": f"{rating.streak}, and {rating.best_streak} at best",
    }


def _practice_facts(practised: PracticeSummary) -> dict[str, str]:
    facts = {}
    if practised.mistakes_waiting or practised.mistakes_learned:
        waiting = practised.mistakes_waiting
        facts["Mistakes"] = f"{practised.mistakes_learned:,} learned, {waiting} waiting"
    if practised.counts.asked:
        facts["Counting"] = marks_words(practised.counts)
        if level := level_words(practised):
            facts["Counting"] += f", {level}"
    if practised.thin_decks.asked:
        facts["Thin decks"] = marks_words(practised.thin_decks)
    return facts
