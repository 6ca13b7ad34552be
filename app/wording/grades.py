"""The coach's words. They claim no more than is known."""

from app.game.money import dollars, signed_dollars
from app.game.tables import Move
from app.house import CoachView, Mistake, Skill, TableView, costliest
from app.text import plural

FEWEST_FOR_A_TRUE_COUNT = 20
"""In a thinner deck the figure swings wildly, and the cards themselves say more."""
COACH_MODES = {
    "off": "The coach is off.",
    "live": "The coach is live.",
    "review": "The coach will review each round.",
}
_DID = {
    Move.HIT: "hit",
    Move.STAND: "stood",
    Move.DOUBLE: "doubled",
    Move.SPLIT: "split",
    Move.SURRENDER: "surrendered",
}


def describe(mistake: Mistake) -> str:
    """For example "16 against 9: you stood; surrender was $6.54 better"."""
    cost = dollars(mistake.cost_cents, always_cents=True) if mistake.cost_cents else "under a cent"
    return f"{mistake.situation}: you {_DID[mistake.chosen]}; {mistake.best} was {cost} better"


def sentence(words: str) -> str:
    return f"{words[0].upper()}{words[1:]}."


def coach_remark(coach: CoachView | None) -> str:
    """What the coach says besides advice: the last round's review, or that there can be none."""
    if coach is None or coach.mode == "off":
        return ""
    if coach.is_away:
        return "The coach is away just now. Play on: your moves will be graded later."
    if (review := coach.review) is None:
        return ""
    if review.worst:
        return sentence(describe(review.worst))
    return "That was best play."


def accuracy(skill: Skill) -> str:
    """Rounded down, so that only perfect play is 100%."""
    share = skill.best * 100 // skill.decisions
    best = f"{skill.best:,} of {plural(skill.decisions, 'move')} best ({share}%)"
    return f"{best}, {dollars(skill.given_cents)} given away"


def skill_facts(own: Skill, advised: Skill) -> dict[str, str]:
    named = {"Skill": own, "Advised": advised}
    return {name: accuracy(skill) for name, skill in named.items() if skill.decisions}


def game_facts(view: TableView) -> dict[str, str]:
    if view.coach is None or (story := view.story) is None:
        return {}
    if not story.is_graded:
        doing = "is away, and will grade this later" if view.coach.is_away else "is adding up"
        return {"Skill": f"the coach {doing}"}
    facts = skill_facts(story.skill, story.advised)
    if story.luck:
        expected, abandoned, luck = story.luck
        facts["Expected"] = f"≈{signed_dollars(expected)} from your bets, with best play"
        facts["Luck"] = f"the cards {'gave' if luck >= 0 else 'took'} ≈{dollars(abs(luck))}"
        if abandoned:
            facts["Leaving"] = f"in mid-hand gave away {dollars(abandoned)}"
    if mistake := costliest(story.skill.costliest, story.advised.costliest):
        facts["Costliest"] = f"hand {mistake.hand_number}, {describe(mistake)}"
    return facts
