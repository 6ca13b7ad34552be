"""The coach's words. They claim no more than is known."""

from app.game.grades import Misbet, Mistake, Skill
from app.game.money import DOLLAR, dollars, signed_dollars
from app.game.tables import Move
from app.house import CoachView, Story, TableView, TotalsView
from app.text import plural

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


def describe(mistake: Mistake) -> str:
    """Describes a mistake, as in "16 against 9: you stood; surrender was $6.54 better"."""
    cost = dollars(mistake.cost_cents, always_cents=True) if mistake.cost_cents else "under a cent"
    return (
        f"{mistake.situation}: you {PAST_TENSE[mistake.chosen]}; {mistake.best} was {cost} better"
    )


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
    if review.worst:
        words = describe(review.worst)
        return sentence(words.rpartition("; ")[2] if brief else words)
    if coach.marks_each_move:
        return f"{review.last_move.capitalize()} was best."
    return "That was best play."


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
        took = f"you took its advice on {advised.best:,} of {plural(advised.decisions, 'move')}"
        cost = f", and gave away {dollars(advised.given_cents)}" if advised.given_cents else ""
        facts["Coach"] = took + cost
    if round(bets.worth_cents) or round(bets.coach_cents):
        yours = f"{about(bets.worth_cents)} on {dollars(bets.staked_cents)} staked"
        coachs = f"{about(bets.coach_cents)} on {dollars(bets.coach_staked_cents)}"
        facts["Bets"] = f"yours were worth {yours}, and the coach's {coachs}"
    return facts


def about(cents: float) -> str:
    """Formats an amount as an estimate, for a figure that rests on the edge before the deal."""
    return f"≈{signed_dollars(round(cents), always_cents=True)}"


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
        to_the_dollar = round(abs(luck), -2)
        facts["Luck"] = f"the cards {'gave' if luck > 0 else 'took'} ≈{dollars(to_the_dollar)}"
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


def misbet_words(misbet: Misbet) -> str:
    """Says who had the edge before the deal, and how the coach's bet was better."""
    had_the_edge = misbet.edge > 0
    if had_the_edge and misbet.wager.bet > misbet.suggested:
        verdict = "risks no more than that edge pays for"
    else:
        verdict = f"was worth {dollars(misbet.cost_cents, always_cents=True)} more"
    who = "You" if had_the_edge else "The house"
    return (
        f"{who} had an edge of ≈{abs(misbet.edge):.1%}, and you bet {dollars(misbet.wager.bet)}. "
        f"The coach's {dollars(misbet.suggested)} {verdict}."
    )
