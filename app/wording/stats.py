"""A player's totals, as facts by name."""

from app.game.money import dollars
from app.house import DAILY, LEVELS, DealState, Report, Stats, Step, TotalsView
from app.text import listed
from app.wording.daily import score_words
from app.wording.grades import skill_facts
from app.wording.own_edge import STEP_NAMES
from app.wording.quizzes import marks_words


def totals_facts(totals: TotalsView) -> dict[str, str]:
    """Returns facts by name about all of a player's games of one kind."""
    hands = totals.wins + totals.ties + totals.losses
    best = "" if totals.best_cents is None else f", best {dollars(totals.best_cents)}"
    return {
        "Games": f"{totals.games:,} finished{best}",
        "Hands": f"{hands:,}: {totals.wins:,} won, {totals.ties:,} tied, {totals.losses:,} lost",
    } | skill_facts(totals)


def facts_by_heading(stats: Stats, deal: DealState) -> dict[str, dict[str, str]]:
    """Returns the facts of the Daily Deal, Puzzles and Learn, each under its heading.

    A heading is left out if the player has not tried that part of the game.
    """
    by_heading = {
        DAILY.title: _deal_facts(stats, deal),
        "Puzzles": _puzzle_facts(stats),
        "Learn": _course_facts(stats.course),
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


def _course_facts(report: Report) -> dict[str, str]:
    standing = report.standing
    facts = {}
    if passed := [STEP_NAMES[step].lower() for step in Step if standing.has_passed(step)]:
        facts["Passed"] = listed(passed)
    if standing.mistakes_waiting or report.mistakes_learned:
        waiting = standing.mistakes_waiting
        facts["Mistakes"] = f"{report.mistakes_learned:,} learned, {waiting} waiting"
    if report.counts.asked:
        facts["Counting"] = marks_words(report.counts)
        if standing.counting_level:
            facts["Counting"] += f", level {standing.counting_level} of {len(LEVELS)} passed"
    if report.thin_decks.asked:
        facts["Thin decks"] = marks_words(report.thin_decks)
    return facts
