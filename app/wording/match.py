"""A match at a shared table in words."""

from app.house import MATCH_ROUNDS, MatchView, OfferView, Standing
from app.text import listed, ordinal, plural

MATCH_RULE = (
    f"A match is a score kept over {MATCH_ROUNDS} rounds of the ordinary game, and whoever gains "
    "most wins it. It begins with the first deal after two have accepted, and the bots always "
    "accept. Someone who leaves or goes broke is ranked last."
)
_EXITS = {"left": "left", "broke": "went broke", "absent": "did not play"}


def offer_words(offer: OfferView, *, how: str) -> str:
    """Says how an offer stands. `how` says how to accept it, and is "" for a watcher."""
    if len(offer.handles) > 1 and offer.has_accepted:
        return "The match begins with the next deal."
    if offer.has_accepted:
        return "You have offered a match."
    if len(offer.handles) > 1:
        return f"A match is about to begin. {how}".strip()
    return f"{offer.handles[0]} offers a match. {how}".strip()


def round_words(match: MatchView) -> str:
    return f"round {match.round} of {MATCH_ROUNDS}"


def match_result(match: MatchView) -> str:
    """Says who won a match that is over."""
    winners = match.winners
    early = ""
    if match.rounds_played < MATCH_ROUNDS:
        early = f" after {plural(match.rounds_played, 'round')}"
    if match.was_called_off:
        return f"The match stops{early}, since the bots have left."
    if not winners:
        return f"The match ends{early}, with no winner."
    if len(winners) == len(match.standings):
        return f"The match is a tie{early}."
    if len(winners) > 1:
        names = listed("you" if row.is_own else row.handle for row in winners)
        return f"The match is shared{early} by {names}."
    [winner] = winners
    if winner.is_own:
        is_a_triumph = winner.gain_cents > 0 and not early
        return f"You win the match{early}{'!' if is_a_triumph else '.'}"
    return f"{winner.handle} wins the match{early}."


def remark_on(row: Standing, match: MatchView) -> str:
    """Returns what is said beside an entrant's money: why they are out, or how well they played."""
    if row.is_out:
        return _EXITS[row.exit]
    if row.is_bot:
        return "by the chart"
    if match.is_over and match.own and not match.is_graded:
        return "being graded"
    return "" if row.best_percent is None else f"{row.best_percent}% best"


def parting_from_match(match: MatchView | None) -> str:
    """Tells a player whose game has ended what became of their match, if they were in one."""
    if match is None or match.own is None:
        return ""
    own = match.own
    if own.is_out:
        last = f"You {_EXITS[own.exit]}, so you are ranked last in the match."
        return f"{last} {match_result(match)}" if match.is_over else last
    if match.is_over:
        return match_result(match)
    return f"You are {ordinal(own.place)} in the match, which goes on without you."
