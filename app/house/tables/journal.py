"""What a finished round adds to a player's totals, history and chart."""

from app.game.state import Outcome, Result
from app.store.records import Journal, Totals

CHART_POINTS = 128


def add_to_totals(totals: Totals, result: Result) -> None:
    for hand in result.hands:
        totals.wins += hand.outcome in (Outcome.WIN, Outcome.BLACKJACK)
        totals.ties += hand.outcome is Outcome.TIE
        totals.losses += hand.outcome is Outcome.LOSS


def add_to_chart(journal: Journal, balance: int) -> None:
    journal.hands, journal.latest_cents = journal.hands + 1, balance
    if journal.hands % journal.stride == 0:
        journal.balances.append(balance)
    if len(journal.balances) > CHART_POINTS:  # thinned, so that a long game costs no more a move
        journal.balances, journal.stride = journal.balances[::2], journal.stride * 2


def curve(journal: Journal) -> list[int]:
    return journal.balances + [journal.latest_cents] * (journal.hands % journal.stride > 0)
