"""A shared table as everyone may see it. It is made once for each change, and holds no secrets."""

from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from typing import TypeAlias

from app.game.state import Hand
from app.game.table_view import Cards, cards_of, seat_view
from app.game.view import View
from app.house.tables.shared.croupier import expiry
from app.store.table_file import Leaver, Remark, SavedTable

TO_COLLECT = timedelta(seconds=10)

Question: TypeAlias = tuple[int, int | None, tuple[Hand, ...]]
"""Tells one decision from every other: the round, the seat and its hands."""


@dataclass(frozen=True, slots=True)
class SeatView:
    handle: str
    claim: str
    connection: str
    game: View
    bet: int
    away: bool
    leaving: bool
    expires_at: datetime | None


@dataclass(frozen=True, slots=True)
class TableView:
    number: int
    seats: tuple[SeatView | None, ...]
    cards: Cards
    rounds: int
    turn: int | None
    """None between rounds."""
    question: Question
    deadline: datetime | None
    shuffled: bool
    chat: tuple[Remark, ...]
    leavers: frozenset[str]
    """Their claims."""
    due: datetime | None
    """When something next happens by itself."""

    @property
    def seated(self) -> list[SeatView]:
        return [seat for seat in self.seats if seat]

    def place_of(self, claim: str) -> int | None:
        return next((at for at, s in enumerate(self.seats) if s and s.claim == claim), None)


def question_at(table: SavedTable) -> Question:
    turn = table.state.turn
    return table.rounds, turn, () if turn is None else tuple(table.state.seats[turn].hands)


def abandoned_at(leaver: Leaver) -> datetime:
    """Until then it is left to its own connection, which wants to show what came of it."""
    return leaver.at + TO_COLLECT * (leaver.occupant.away_since is None)


def view_of_table(table: SavedTable) -> TableView:
    seats = tuple(_seat(table, place) for place in range(len(table.occupants)))
    times = (
        table.deadline,
        *(seat.expires_at for seat in seats if seat),
        *map(abandoned_at, table.leavers),
    )
    return TableView(
        number=table.number,
        seats=seats,
        cards=_cards(table),
        rounds=table.rounds,
        turn=table.state.turn,
        question=question_at(table),
        deadline=table.deadline,
        shuffled=table.shuffled,
        chat=tuple(table.chat),
        leavers=frozenset(leaver.occupant.claim for leaver in table.leavers),
        due=min(filter(None, times), default=None),
    )


def _cards(table: SavedTable) -> Cards:
    cards = cards_of(table.state)
    if table.state.in_round:
        return cards
    hands = tuple(result.hands if result else () for result in table.last_round)
    dealer = next((result.dealer for result in table.last_round if result), ())
    return replace(cards, hands=hands, dealer=dealer)


def _seat(table: SavedTable, place: int) -> SeatView | None:
    if (occupant := table.occupants[place]) is None:
        return None
    return SeatView(
        *(occupant.handle, occupant.claim, occupant.connection),
        game=seat_view(table.state, place),
        bet=occupant.bet,
        away=occupant.away_since is not None,
        leaving=table.state.seats[place].leaving,
        expires_at=expiry(table, place),
    )
