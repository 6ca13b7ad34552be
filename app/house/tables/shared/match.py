"""A match at a shared table: the offer, the score and the end. There is no I/O here.

A match only watches the table. It deals no card, moves no money and keeps nobody waiting. The
`Croupier` calls `begin_round` before each deal, and `keep_score` after each change.
"""

from collections.abc import Collection, Mapping
from datetime import datetime

from app.errors import Refusal
from app.game.position import Position
from app.game.state import Ending
from app.game.tables import Move
from app.house.coach.grading import decision_in, grade_of
from app.house.tables.match_view import MATCH_ROUNDS
from app.house.tables.shared.chat import note
from app.odds.advice import Advice
from app.store.grades import Choice
from app.store.match_records import Entrant, Exit, Match, Offer
from app.store.table_file import SavedTable

_FEWEST_ENTRANTS = 2
_ROUNDS_TO_ACCEPT = 3
"""An offer that nobody accepts lapses after this many rounds."""
_EXITS: dict[Ending, Exit] = {
    Ending.CASHED_OUT: "left",
    Ending.BROKE: "broke",
    Ending.LAST_HAND: "excused",
}


def running_match(table: SavedTable) -> Match | None:
    match = table.match
    return match if match and match.last_round is None else None


def offer_or_accept(table: SavedTable, place: int, now: datetime) -> None:
    """Accepts the open offer for the player at this place, or else makes an offer."""
    occupant = table.seated()[place]
    if running_match(table):
        raise Refusal("A match is being played. Another can be offered when it is over.")
    if table.offer:
        if occupant.claim not in table.offer.claims:
            table.offer.claims.append(occupant.claim)
            note(table, now, occupant.handle, "accepts the match")
        return
    if table.state.seats[place].hands:
        raise Refusal("A match is offered between rounds.")
    if len(table.seated()) + len(table.bots()) < _FEWEST_ENTRANTS:
        raise Refusal("A match takes two, and you are alone at the table.")
    table.offer = Offer(table.rounds, [occupant.claim])
    note(table, now, occupant.handle, f"offers a match of {MATCH_ROUNDS} rounds")


def begin_round(table: SavedTable, dealt_in: Collection[str]) -> None:
    """Starts the offered match if it has enough entrants. `dealt_in` names the seats that bet."""
    _thin_the_audience(table, dealt_in)
    _take_up_the_offer(table)
    match = running_match(table)
    for entrant in match.entrants if match else []:
        if entrant.is_bot or entrant.claim in dealt_in:
            entrant.has_played = True


def keep_score(table: SavedTable) -> None:
    """Brings the offer and the match up to date with the seats. Doing so twice changes nothing."""
    if table.offer:
        seated = _claims_at(table)
        table.offer.claims = [claim for claim in table.offer.claims if claim in seated]
        if not table.offer.claims:
            table.offer = None
    match = running_match(table)
    if match is None:
        return
    for entrant in _still_in(match):
        _follow_seat(table, entrant)
    still_in = _still_in(match)
    has_a_person = any(not entrant.is_bot for entrant in still_in)
    is_contested = has_a_person and len(still_in) >= _FEWEST_ENTRANTS
    is_last_round = table.rounds - match.first_round + 1 >= MATCH_ROUNDS
    if not table.state.in_round and (is_last_round or not is_contested):
        _end(table, match)


def note_match_move(table: SavedTable, place: int, move: Move) -> None:
    """Keeps an entrant's move to be graded. Call this before the move is made."""
    match = running_match(table)
    if match is None or move is Move.LEAVE:
        return
    for entrant in match.entrants:
        is_theirs = entrant.claim == table.seated()[place].claim
        if is_theirs and (decision := decision_in(table.state.game_of(place))):
            entrant.choices.append(Choice(entrant.claim, decision, move))


def grade_match(table: SavedTable, answers: Mapping[Position, Advice]) -> None:
    """Grades the entrants' waiting moves that the solver's answers cover."""
    for entrant in table.match.entrants if table.match else []:
        answered = [each for each in entrant.choices if each.decision.position in answers]
        for choice in answered:
            entrant.choices.remove(choice)
            entrant.decisions += 1
            advice = answers[choice.decision.position]
            if not grade_of(choice.decision, choice.move, advice).mistake:
                entrant.best += 1


def _take_up_the_offer(table: SavedTable) -> None:
    if table.offer is None:
        return
    entrants = [
        Entrant(occupant.claim, occupant.handle, table.state.seats[place].balance, occupant.is_bot)
        for place, occupant in enumerate(table.occupants)
        if occupant and (occupant.is_bot or occupant.claim in table.offer.claims)
    ]
    if len(entrants) >= _FEWEST_ENTRANTS:
        table.match = Match(table.rounds + 1, entrants)
        table.offer = None
    elif table.rounds - table.offer.after_round >= _ROUNDS_TO_ACCEPT:
        table.offer = None


def _end(table: SavedTable, match: Match) -> None:
    match.last_round = table.rounds
    match.audience = {each.claim: 1 if each.bet else 0 for each in table.seated().values()}
    for entrant in _still_in(match):
        if not entrant.has_played:
            entrant.exit = "absent"


def _thin_the_audience(table: SavedTable, dealt_in: Collection[str]) -> None:
    """Takes the podium away from those who play on, and forgets the match once nobody sees it."""
    match = table.match
    if match is None or match.last_round is None:
        return
    seated = _claims_at(table)
    for claim in list(match.audience):
        if claim in dealt_in:
            match.audience[claim] -= 1
        if claim not in seated or match.audience[claim] < 0:
            del match.audience[claim]
    if not match.audience:
        table.match = None


def _claims_at(table: SavedTable) -> set[str]:
    return {occupant.claim for occupant in table.seated().values()}


def _still_in(match: Match) -> list[Entrant]:
    return [entrant for entrant in match.entrants if not entrant.exit]


def _follow_seat(table: SavedTable, entrant: Entrant) -> None:
    """Copies an entrant's gain from their seat, and notes if their game has ended."""
    for occupant, seat in zip(table.occupants, table.state.seats, strict=True):
        if occupant and occupant.claim == entrant.claim:
            entrant.handle = occupant.handle
            if not seat.hands:
                entrant.gain_cents = seat.balance - entrant.start_cents
                entrant.exit = _EXITS[seat.ending] if seat.ending else ""
            return
    entrant.exit = "excused" if entrant.is_bot else "left"
