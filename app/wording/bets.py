"""Bets in words: the coach's advice on the next bet, and its verdict on bets that were made."""

from app.game.grades import Bets, Misbet
from app.game.money import DOLLAR, dollars, to_the_dollar
from app.game.view import View
from app.house import BetVerdict, CoachView
from app.odds.outlook import KELLY_FRACTION, MOST_BETS_AT_STAKE, ROUND_VARIANCE
from app.text import signed_percent

SWINGS = "The gain is an average. The swing is how far one hand usually lands from it."
_ALIKE = 1.2
"""Two sums count as alike unless one is this many times the other."""


def why_that_bet(edge: float, bet: int, game: View) -> str:
    """Says in a few words what decides the coach's bet."""
    if round(edge, 3) < 0:
        return "The house has the edge: bet the least."
    if bet <= DOLLAR:
        return "Too slight an edge to risk more."
    if bet == game.stakes.limit_cents:
        return "That is the house limit."
    share_for_each_point = KELLY_FRACTION / ROUND_VARIANCE / 100
    if share_for_each_point * edge * 100 >= 1 / MOST_BETS_AT_STAKE:
        return "Keep enough to split and double."
    return f"About {_rounded(game.balance * share_for_each_point)} for each 1% of edge."


def rare_edge_words(coach: CoachView | None) -> str:
    """Calls out a rare edge on the next hand, or returns "" if the coach has seen none."""
    if coach is None or coach.outlook is None or not coach.outlook.is_rare:
        return ""
    edge = coach.outlook.edge
    gain = dollars(to_the_dollar(edge * coach.bet))
    return f"A rare edge: {edge:+.0%}! A bet of {dollars(coach.bet)} gains {gain} on average."


def rare_edge_warning(coach: CoachView | None) -> str:
    """Returns what a player is told who is about to cash out on a rare edge, or else ""."""
    words = rare_edge_words(coach)
    return f"The next hand is one to stay for. {words}" if words else ""


def bets_words(bets: Bets) -> str:
    """Gives a verdict on some bets, and then what they and the coach's were worth on average."""
    yours = _about(bets.worth_cents)
    coachs = _about(bets.coach_cents)
    if bets.staked_cents > bets.coach_staked_cents * _ALIKE:
        return f"riskier than the coach's: worth {yours}, against {coachs}"
    if bets.worth_cents * _ALIKE < bets.coach_cents and yours != coachs:
        return f"weaker than the coach's: worth {yours}, against {coachs}"
    return f"as good as the coach's: worth {yours}"


def _about(cents: float) -> str:
    """Gives an amount as an estimate, since it rests on the edge before the deal."""
    return f"≈{_rounded(cents)}"


def _rounded(cents: float) -> str:
    """Formats an amount, with its cents only if it is small."""
    return dollars(to_the_dollar(cents) if abs(cents) >= 5 * DOLLAR else round(cents))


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


def drill_edge_words(verdict: BetVerdict) -> str:
    if verdict.edge < 0:
        return f"The house has the edge: yours is {signed_percent(verdict.edge)}."
    return f"You have the edge: {signed_percent(verdict.edge)}."


def drill_verdict_words(verdict: BetVerdict) -> str:
    """Says why a bet in the course is sound, or why it is not."""
    if verdict.edge < 0 and verdict.fault:
        return "Every dollar that you bet here loses on average."
    if verdict.edge < 0:
        return "You lose next to nothing while you wait for better cards."
    if verdict.fault == "too small":
        return "Hands like this pay for the poor ones, so make them count."
    if verdict.fault == "too large":
        return "It gains more, but a run of bad luck would take too much of your money."
    return "It gains well, and your money can bear the swings."
