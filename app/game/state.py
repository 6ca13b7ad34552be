"""Tables and games as they are stored, secrets included. Only `engine` changes one."""

from dataclasses import dataclass, field, replace
from enum import StrEnum

from app.game.cards import DECK, Card
from app.game.tables import RULES, Move, Rules, Stakes, Table

_SORTED_DECK = sorted(DECK)


class Status(StrEnum):
    OPEN = "open"
    STOOD = "stood"
    BUST = "bust"
    SURRENDERED = "surrendered"


class Outcome(StrEnum):
    BLACKJACK = "blackjack"
    WIN = "win"
    TIE = "tie"
    LOSS = "loss"


class Ending(StrEnum):
    CASHED_OUT = "cashed_out"
    BROKE = "broke"
    LAST_HAND = "last_hand"


@dataclass(frozen=True, slots=True)
class Hand:
    cards: tuple[Card, ...]
    bet: int
    status: Status = Status.OPEN
    moves: tuple[Move, ...] = ()
    outcome: Outcome | None = None
    net: int = 0
    """What the hand won or lost, once it has an outcome."""


@dataclass(frozen=True, slots=True)
class Result:
    """A finished round, every card face up."""

    hands: tuple[Hand, ...]
    dealer: tuple[Card, ...]

    @property
    def net(self) -> int:
        return sum(hand.net for hand in self.hands)


@dataclass(slots=True)
class Round:
    hands: list[Hand]
    dealer: list[Card] = field(default_factory=list)
    face_down: bool = False
    """The dealer's second card has not been turned."""
    face_down_known: bool = False
    """The stock ran out while it lay there, so a counter knows which card it is."""

    @property
    def active(self) -> int | None:
        return _first_open(self.hands)

    def amend(self, index: int, status: Status) -> None:
        self.hands[index] = replace(self.hands[index], status=status)


@dataclass(slots=True)
class Game:
    """One seat with the deck that it is dealt from. A solo game is no more than this."""

    table: Table
    stakes: Stakes
    balance: int
    """Money that is not on the table."""
    stock: list[Card]
    discards: list[Card] = field(default_factory=list)
    round: Round | None = None
    last_result: Result | None = None
    last_bet: int = 0
    hands_played: int = 0
    ending: Ending | None = None

    @property
    def rules(self) -> Rules:
        return RULES[self.table]

    def cards_on_table(self) -> list[Card]:
        if self.round is None:
            return []
        return [card for hand in self.round.hands for card in hand.cards] + self.round.dealer

    def is_whole(self) -> bool:
        """Whether a game read from outside keeps the engine's invariants."""
        return TableState.of(self).is_whole() and not (self.round and not self.round.hands)


@dataclass(slots=True)
class Seat:
    """One player's money and hands."""

    stakes: Stakes
    balance: int
    hands: list[Hand] = field(default_factory=list)
    """Empty unless the seat is in the round."""
    last_result: Result | None = None
    last_bet: int = 0
    hands_played: int = 0
    ending: Ending | None = None
    leaving: bool = False
    """It cashes out when the round is settled."""

    @property
    def active(self) -> int | None:
        return _first_open(self.hands)


@dataclass(slots=True)
class TableState:
    """One deck, dealt to a list of seats."""

    rules: Table
    seats: list[Seat]
    stock: list[Card]
    discards: list[Card] = field(default_factory=list)
    dealer: list[Card] = field(default_factory=list)
    face_down: bool = False
    face_down_known: bool = False

    @property
    def in_round(self) -> bool:
        return any(seat.hands for seat in self.seats)

    @property
    def turn(self) -> int | None:
        return next((at for at, seat in enumerate(self.seats) if seat.active is not None), None)

    def cards_on_table(self) -> list[Card]:
        return [c for seat in self.seats for hand in seat.hands for c in hand.cards] + self.dealer

    def is_whole(self) -> bool:
        return (
            sorted(self.stock + self.discards + self.cards_on_table()) == _SORTED_DECK
            and all(seat.balance >= 0 for seat in self.seats)
            and self.in_round == (self.turn is not None)
        )

    @classmethod
    def of(cls, game: Game) -> "TableState":
        round = game.round or Round([])
        seat = Seat(
            *(game.stakes, game.balance, round.hands, game.last_result),
            *(game.last_bet, game.hands_played, game.ending),
        )
        return cls(
            *(game.table, [seat], game.stock, game.discards),
            *(round.dealer, round.face_down, round.face_down_known),
        )

    def game_of(self, place: int) -> Game:
        game = Game(self.rules, self.seats[place].stakes, 0, self.stock)
        self.copy_to(game, place)
        return game

    def copy_to(self, game: Game, place: int = 0) -> None:
        seat = self.seats[place]
        game.stock, game.discards, game.balance = self.stock, self.discards, seat.balance
        game.last_result, game.last_bet = seat.last_result, seat.last_bet
        game.hands_played, game.ending = seat.hands_played, seat.ending
        round = Round(seat.hands, self.dealer, self.face_down, self.face_down_known)
        game.round = round if seat.hands else None


def _first_open(hands: list[Hand]) -> int | None:
    for index, hand in enumerate(hands):
        if hand.status is Status.OPEN:
            return index
    return None
