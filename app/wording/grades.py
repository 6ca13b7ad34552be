"""The coach's words. They claim no more than is known."""

from app.game.grades import Misbet, Mistake, Skill
from app.game.money import DOLLAR, dollars, signed_dollars
from app.game.tables import Move
from app.house import CoachView, Story, TableView, TotalsView
from app.text import plural

FEWEST_FOR_A_TRUE_COUNT = 20
"""In a thinner deck the figure swings wildly, and the cards themselves say more."""
COACH_MODES = {
    "off": "The coach is off.",
    "live": "The coach is live.",
    "review": "The coach will review each round.",
}
DID = {
    Move.HIT: "hit",
    Move.STAND: "stood",
    Move.DOUBLE: "doubled",
    Move.SPLIT: "split",
    Move.SURRENDER: "surrendered",
}


def describe(mistake: Mistake) -> str:
    """For example "16 against 9: you stood; surrender was $6.54 better"."""
    cost = dollars(mistake.cost_cents, always_cents=True) if mistake.cost_cents else "under a cent"
    return f"{mistake.situation}: you {DID[mistake.chosen]}; {mistake.best} was {cost} better"


def sentence(words: str) -> str:
    return f"{words[0].upper()}{words[1:]}."


def coach_remark(coach: CoachView | None, *, brief: bool = False) -> str:
    """What the coach says besides advice: the last round's review, or that there can be none."""
    if coach is None or coach.mode == "off":
        return ""
    if coach.is_away:
        return "The coach is away just now. Play on: your moves will be graded later."
    if (review := coach.review) is None:
        return ""
    if review.worst:
        words = describe(review.worst)
        return sentence(words.rpartition("; ")[2] if brief else words)
    return (
        f"{review.last_move.capitalize()} was best."
        if coach.marks_each_move
        else "That was best play."
    )


def accuracy(skill: Skill) -> str:
    """Rounded down, so that only perfect play is 100%."""
    share = skill.best * 100 // skill.decisions
    best = f"{skill.best:,} of {plural(skill.decisions, 'move')} best ({share}%)"
    return f"{best}, {dollars(skill.given_cents)} given away" if skill.given_cents else best


def skill_facts(tally: Story | TotalsView) -> dict[str, str]:
    facts, advised, bets = {}, tally.advised, tally.bets
    if tally.skill.decisions:
        facts["Skill"] = accuracy(tally.skill)
    if advised.decisions:
        took = f"you took its advice on {advised.best:,} of {plural(advised.decisions, 'move')}"
        cost = f", and gave away {dollars(advised.given_cents)}" if advised.given_cents else ""
        facts["Coach"] = took + cost
    if round(bets.worth_cents) or round(bets.coach_cents):
        yours = f"{about(bets.worth_cents)} on {dollars(bets.staked_cents)} staked"
        coachs = f"{about(bets.coach_cents)} on {dollars(bets.coach_staked_cents)}"
        facts["Bets"] = f"yours were worth {yours}, and the coach's {coachs}"
    return facts


def about(cents: float) -> str:
    """For a figure that rests on the edge before the deal."""
    return f"≈{signed_dollars(round(cents), always_cents=True)}"


def game_facts(view: TableView) -> dict[str, str]:
    if view.coach is None or (story := view.story) is None:
        return {}
    if story.ungraded:
        doing = "is away, and will grade this later" if view.coach.is_away else "is adding up"
        return {"Skill": f"the coach {doing}"}
    facts = skill_facts(story)
    if view.kind.is_set_deal:  # the headline has the moves
        return {"Score": f"{dollars((story.skill + story.advised).given_cents)} given away"}
    abandoned, luck = story.luck or (0, 0)
    if abs(luck) >= DOLLAR:
        facts["Luck"] = (
            f"the cards {'gave' if luck > 0 else 'took'} ≈{dollars(round(abs(luck), -2))}"
        )
    if abandoned:
        facts["Leaving"] = f"in mid-hand gave away {dollars(abandoned)}"
    return facts


def to_review(story: Story | None) -> str:
    """For example "3 mistakes and 1 bet". Empty if there is nothing."""
    if story is None or story.ungraded:
        return ""
    moves = story.skill + story.advised
    counts = {"mistake": moves.decisions - moves.best, "bet": story.misbets}
    return " and ".join(plural(count, noun) for noun, count in counts.items() if count)


def misbet_words(misbet: Misbet) -> str:
    whose, bet = "You" if misbet.edge > 0 else "The house", dollars(misbet.wager.bet)
    worth = dollars(misbet.cost_cents, always_cents=True)
    is_risk = misbet.edge > 0 and misbet.wager.bet > misbet.suggested
    verdict = "risks no more than that edge pays for" if is_risk else f"was worth {worth} more"
    return (
        f"{whose} had an edge of ≈{abs(misbet.edge):.1%}, and you bet {bet}. "
        f"The coach's {dollars(misbet.suggested)} {verdict}."
    )
