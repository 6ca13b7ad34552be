"""The coach's words. They claim no more than is known."""

from app.game.grades import Grade, Mistake, Skill
from app.game.money import DOLLAR, dollars, to_the_dollar
from app.game.tables import Move
from app.house import CoachView, Story, TableView, TotalsView
from app.text import plural
from app.wording.bets import bets_words

FEWEST_FOR_A_TRUE_COUNT = 20
"""The fewest unseen cards for which a true count is given.

In a thinner deck the true count swings wildly, and the cards themselves say more.
"""
COACH_MODES = {
    "off": "The coach is off.",
    "live": "The coach is live.",
    "review": "The coach will review each round.",
}
PAST_TENSE = {
    Move.HIT: "hit",
    Move.STAND: "stood",
    Move.DOUBLE: "doubled",
    Move.SPLIT: "split",
    Move.SURRENDER: "surrendered",
}
"""Each move in the past tense."""


def describe(mistake: Mistake, who: str = "you") -> str:
    """Describes a mistake, as in "16 against 9: you stood; surrender was $6.54 better"."""
    cost = dollars(mistake.cost_cents, always_cents=True)
    deed = f"{who} {PAST_TENSE[mistake.chosen]}"
    return f"{mistake.situation}: {deed}; {mistake.best} was {cost} better"


def sentence(words: str) -> str:
    """Makes a phrase a sentence, with a capital and a full stop."""
    return f"{words[0].upper()}{words[1:]}."


def coach_remark(coach: CoachView | None, *, brief: bool = False) -> str:
    """Returns the coach's review of the last round or move, or that the coach is away, or "".

    A `brief` review of a mistake names only the better move.
    """
    if coach is None or coach.mode == "off":
        return ""
    if coach.is_away:
        return "The coach is away just now. Play on: your moves will be graded later."
    review = coach.review
    if review is None:
        return ""
    grade = review.grade
    if grade.mistake:
        words = describe(grade.mistake)
        return sentence(words.rpartition("; ")[2] if brief else words)
    if grade.is_close_call:
        return close_call_words(grade)
    if coach.marks_each_move:
        return f"{grade.chosen.capitalize()} was best."
    return "That was best play."


def close_call_words(grade: Grade) -> str:
    cost = dollars(grade.cost_cents, always_cents=True)
    return f"A close call: {grade.best} was {cost} better."


def accuracy(skill: Skill) -> str:
    """Says how many moves were best. The share is rounded down, so only perfect play is 100%."""
    share = skill.best * 100 // skill.decisions
    best = f"{skill.best:,} of {plural(skill.decisions, 'move')} best ({share}%)"
    return f"{best}, {dollars(skill.given_cents)} given away" if skill.given_cents else best


def skill_facts(tally: Story | TotalsView) -> dict[str, str]:
    """Returns facts by name: the player's own moves, the moves made with advice, and the bets."""
    advised = tally.advised
    bets = tally.bets
    facts = {}
    if tally.skill.decisions:
        facts["Skill"] = accuracy(tally.skill)
    if advised.decisions:
        facts["Coach"] = f"with its advice, {accuracy(advised)}"
    if round(bets.worth_cents) or round(bets.coach_cents):
        facts["Bets"] = bets_words(bets)
    return facts


def game_facts(view: TableView) -> dict[str, str]:
    """Returns the coach's facts about one game by name. A game with no coach has none."""
    story = view.story
    if view.coach is None or story is None:
        return {}
    if story.ungraded:
        doing = "is away, and will grade this later" if view.coach.is_away else "is adding up"
        return {"Skill": f"the coach {doing}"}
    if view.kind.is_set_deal:  # The ending's headline already counts the moves.
        return {"Score": f"{dollars((story.skill + story.advised).given_cents)} given away"}
    facts = skill_facts(story)
    abandoned, luck = story.luck or (0, 0)
    if abs(luck) >= DOLLAR:
        amount = dollars(to_the_dollar(abs(luck)))
        facts["Luck"] = f"the cards {'gave' if luck > 0 else 'took'} ≈{amount}"
    if abandoned:
        facts["Leaving"] = f"in mid-hand gave away {dollars(abandoned)}"
    return facts


def review_words(story: Story | None) -> str:
    """Says what there is to review, as in "3 mistakes and 1 bet". Returns "" if nothing is."""
    if story is None or story.ungraded:
        return ""
    moves = story.skill + story.advised
    counts = {"mistake": moves.decisions - moves.best, "bet": story.misbets}
    return " and ".join(plural(count, noun) for noun, count in counts.items() if count)
