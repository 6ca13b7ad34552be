"""Grades a bet by the edge before its deal, and beside the bet that the coach would have made."""

from app.game.grades import Bets, Misbet, Wager
from app.game.money import DOLLAR
from app.odds.outlook import KELLY_FRACTION, ROUND_VARIANCE, suggested_bet
from app.store.records import Journal, Totals

_LEAST_MISBET_COST = DOLLAR
"""A bet must cost more than this to be kept for the game's review."""
_LEAST_RISKY_BET_COST = 5 * DOLLAR
"""A bet whose only fault is its risk must cost more than this to be kept."""


def grade_bet(wager: Wager, edge: float, totals: Totals, journal: Journal | None) -> None:
    """Adds up what a bet was worth, beside what the coach's bet would have been worth."""
    if journal:
        journal.expected_cents += edge * wager.bet
    if not wager.highest_bet:
        # An old wager lacks the figures that the coach's bet needs: see `store/migrations.py`.
        return
    suggested = suggested_bet(edge, wager.balance, wager.highest_bet)
    worth = Bets(
        count=1,
        worth_cents=edge * wager.bet,
        coach_cents=edge * suggested,
        staked_cents=wager.bet,
        coach_staked_cents=suggested,
    )
    totals.bets += worth
    if journal:
        journal.bets += worth
        _keep_if_worst(journal, wager, suggested, edge)


def _keep_if_worst(journal: Journal, wager: Wager, suggested: int, edge: float) -> None:
    """Keeps the bet for the review, if it is the game's worst that was too small or too large."""
    cost = (suggested - wager.bet) * edge
    least_cost = _LEAST_MISBET_COST
    if edge > 0 and wager.bet > suggested:
        # This bet gains more on average than the coach's, so only its risk counts against it.
        risk = (wager.bet**2 - suggested**2) * ROUND_VARIANCE / (2 * KELLY_FRACTION * wager.balance)
        cost += risk
        least_cost = _LEAST_RISKY_BET_COST
    is_too_small = wager.bet < suggested
    worst = journal.missed if is_too_small else journal.overbet
    if cost <= least_cost or (worst and cost <= worst.cost_cents):
        return
    misbet = Misbet(wager, suggested, edge, round(cost))
    if is_too_small:
        journal.missed = misbet
    else:
        journal.overbet = misbet
