"""Turns a shared table's saved form into what a process keeps of the table and shows."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from datetime import datetime, timedelta

from app.game.table_view import Cards, cards_of, seat_view
from app.game.tables import Move
from app.house.kinds import SHARED
from app.house.tables.match_view import MatchView, OfferView
from app.house.tables.shared.chat import whole_chat
from app.house.tables.shared.clocks import expiry
from app.house.tables.shared.standings import match_seen_by, offer_seen_by, ungraded_match_moves
from app.house.tables.view import SeatView, TableView
from app.store.grades import Choice
from app.store.table_file import Leaver, Occupant, SavedTable

TO_COLLECT = timedelta(seconds=10)


@dataclass(frozen=True, slots=True)
class SharedState:
    """A shared table after one change, without its deck. Each seat's view is made from this."""

    view: TableView
    """The table as a watcher sees it."""
    occupants: tuple[Occupant | None, ...]
    leavers: frozenset[str]
    """The claims of the games that have left their seats, and that the table still holds."""
    due: datetime | None
    """When something next happens at the table without anybody's asking."""
    matches: Mapping[str, MatchView | None]
    """The match as each game's player sees it, by claim. It is empty if there is no match."""
    offers: Mapping[str, OfferView | None]
    """The offer of a match, in the same way."""
    ungraded: list[Choice]
    """The moves that the match's shares of best moves still lack."""

    def place_of(self, claim: str) -> int | None:
        for place, occupant in enumerate(self.occupants):
            if occupant and occupant.claim == claim:
                return place
        return None


def abandoned_at(leaver: Leaver) -> datetime:
    """Returns the moment from which any process may close the leaver's game.

    Until then the game is left to the player's own connection, which wants to show the outcome.
    """
    return leaver.at if leaver.occupant.away_since else leaver.at + TO_COLLECT


def state_of(table: SavedTable) -> SharedState:
    view = TableView(
        kind=SHARED,
        version=table.version,
        events=table.last_events(),
        cards=_cards(table),
        shuffled=table.shuffled,
        seats=tuple(_seat(table, place) for place in range(len(table.occupants))),
        number=table.number,
        deadline=table.deadline,
        chat=whole_chat(table),
        offer=offer_seen_by(table, ""),
        match=match_seen_by(table, ""),
    )
    leavers = [leaver.occupant.claim for leaver in table.leavers]
    claims = [*(occupant.claim for occupant in table.seated().values()), *leavers]
    moments = [table.deadline]
    moments += [seat.expires_at for seat in view.seated]
    moments += [abandoned_at(leaver) for leaver in table.leavers]
    return SharedState(
        view=view,
        occupants=tuple(table.occupants),
        leavers=frozenset(leavers),
        due=min(filter(None, moments), default=None),
        matches={claim: match_seen_by(table, claim) for claim in claims if table.match},
        offers={claim: offer_seen_by(table, claim) for claim in claims if table.offer},
        ungraded=ungraded_match_moves(table),
    )


def _cards(table: SavedTable) -> Cards:
    """Returns the cards on the felt, where the last round stays until the next deal."""
    cards = cards_of(table.state)
    if table.state.in_round:
        return cards
    hands = tuple(result.hands if result else () for result in table.last_round)
    dealer = next((result.dealer for result in table.last_round if result), ())
    return replace(cards, hands=hands, dealer=dealer)


def _seat(table: SavedTable, place: int) -> SeatView | None:
    occupant = table.occupants[place]
    if occupant is None:
        return None
    game = seat_view(table.state, place)
    if occupant.sits_out:
        # This player may bet at any time, since the next deal would not wait for them.
        game = replace(game, legal=(Move.BET,))
    return SeatView(
        handle=occupant.handle,
        game=game,
        bet=occupant.bet,
        away=occupant.away_since is not None,
        leaving=table.state.seats[place].leaving,
        expires_at=None if occupant.is_bot else expiry(table, place),
        net=occupant.net_cents,
        sits_out=occupant.sits_out,
        is_bot=occupant.is_bot,
        wants_bots=occupant.wants_bots,
    )
