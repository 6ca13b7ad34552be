"""Turns a table's offer and match into what one caller is shown of them.

A caller is known by the claim to their seat, which is "" for a watcher.
"""

from app.house.tables.match_view import RANKED_LAST, MatchView, OfferView, Standing
from app.store.grades import Choice
from app.store.match_records import Entrant
from app.store.table_file import SavedTable


def offer_seen_by(table: SavedTable, claim: str) -> OfferView | None:
    if table.offer is None:
        return None
    handles = {occupant.claim: occupant.handle for occupant in table.seated().values()}
    accepted = [handles[each] for each in table.offer.claims if each in handles]
    bots = [bot.handle for bot in table.bots().values()] if len(handles) == 1 else []
    return OfferView((*accepted, *bots), claim in table.offer.claims) if accepted else None


def match_seen_by(table: SavedTable, claim: str) -> MatchView | None:
    """Returns the match, or None if the caller has played on since it ended.

    Only those in the match are shown the shares of best moves.
    """
    match = table.match
    if match is None:
        return None
    own = next((entrant for entrant in match.entrants if entrant.claim == claim), None)
    has_left = own is not None and own.exit in ("left", "broke")
    if match.last_round is None:
        last_finished = table.rounds - 1 if table.state.in_round else table.rounds
    elif claim in match.audience or table.rounds == match.last_round or has_left:
        last_finished = match.last_round
    else:
        return None
    seats = {occupant.claim: place for place, occupant in enumerate(table.occupants) if occupant}
    entrants = sorted(match.entrants, key=_rank)
    ranks = [_rank(entrant) for entrant in entrants]
    standings = tuple(
        Standing(
            place=len(entrants) if entrant.exit in RANKED_LAST else ranks.index(_rank(entrant)) + 1,
            handle=entrant.handle,
            gain_cents=entrant.gain_cents,
            exit=entrant.exit,
            seat=None if entrant.exit else seats.get(entrant.claim),
            is_own=entrant.claim == claim,
            is_bot=entrant.is_bot,
            best_percent=_best_percent(entrant) if own else None,
        )
        for entrant in entrants
    )
    return MatchView(
        number=match.first_round,
        rounds_played=last_finished - match.first_round + 1,
        is_over=match.last_round is not None,
        standings=standings,
        is_graded=not any(entrant.choices for entrant in entrants),
    )


def ungraded_match_moves(table: SavedTable) -> list[Choice]:
    """Returns the entrants' moves that wait for a grade, once their round is over."""
    if table.match is None or (table.state.in_round and table.match.last_round is None):
        return []
    return [choice for entrant in table.match.entrants for choice in entrant.choices]


def _rank(entrant: Entrant) -> tuple[bool, int]:
    """Returns what the entrants are sorted by. Whoever left or went broke comes after the rest."""
    return entrant.exit in RANKED_LAST, -entrant.gain_cents


def _best_percent(entrant: Entrant) -> int | None:
    """Rounds the share down, so that only perfect play is 100%."""
    return entrant.best * 100 // entrant.decisions if entrant.decisions else None
