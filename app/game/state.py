"""Tables and games as they are stored, secrets included. Only `engine` plays moves on them.

The engine works on a `TableState`, which has any number of seats. A `Game` holds the same facts for
a single seat, and is what solo play stores. `TableState.of` and `game_of` convert between the two.
They share the lists of cards and hands, and do not copy them.
"""

from dataclasses import dataclass, field
from enum import StrEnum

from app.game.cards import DECK, Card
from app.game.tables import RULES, Move, Rules, Stakes, Table

_SORTED_DECK = sorted(DECK)


class Status(StrEnum):
    """Whether a hand is still being played, and if not, how its play ended."""

    OPEN = "open"
    STOOD = "stood"
    BUST = "bust"
    SURRENDERED = "surrendered"


class Outcome(StrEnum):
    """How a hand fared against the dealer."""

    BLACKJACK = "blackjack"
    WIN = "win"
    TIE = "tie"
    LOSS = "loss"


class Ending(StrEnum):
    """The reason why a game is over."""

    CASHED_OUT = "cashed_out"
    BROKE = "broke"
    LAST_HAND = "last_hand"


@dataclass(frozen=True, slots=True)
class Hand:
    """A player's cards, with the stake on them and the moves made with them."""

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
    """A round in progress as one seat has it: the seat's hands and the dealer's cards."""

    hands: list[Hand]
    dealer: list[Card] = field(default_factory=list)
    face_down: bool = False
    """Whether the dealer's second card is still face down."""
    face_down_known: bool = False
    """Whether the stock ran out while that card lay face down, so that a counter knows it."""

    @property
    def active(self) -> int | None:
        """Returns the index of the hand being played, or None if no hand is open."""
        return _first_open(self.hands)


@dataclass(slots=True)
class Game:
    """One seat with the deck that it is dealt from. A solo game is no more than this."""

    table: Table
    stakes: Stakes
    balance: int
    """The player's money that is not on the table."""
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
        """Says whether a game that was read from outside keeps the engine's invariants."""
        if self.round and not self.round.hands:
            return False
        return TableState.of(self).is_whole()


@dataclass(slots=True)
class Seat:
    """One player's money and hands."""

    stakes: Stakes
    balance: int
    hands: list[Hand] = field(default_factory=list)
    """The list is empty unless the seat is in the round."""
    last_result: Result | None = None
    last_bet: int = 0
    hands_played: int = 0
    ending: Ending | None = None
    leaving: bool = False
    """Whether the seat cashes out when the round is settled."""

    @property
    def active(self) -> int | None:
        """Returns the index of the seat's first open hand, or None if no hand is open."""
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
        """Returns the place of the seat that must decide next, or None between rounds."""
        for place, seat in enumerate(self.seats):
            if seat.active is not None:
                return place
        return None

    def cards_on_table(self) -> list[Card]:
        hands = [hand for seat in self.seats for hand in seat.hands]
        return [card for hand in hands for card in hand.cards] + self.dealer

    def is_whole(self) -> bool:
        """Says whether a table that was read from outside keeps the engine's invariants."""
        has_every_card = sorted(self.stock + self.discards + self.cards_on_table()) == _SORTED_DECK
        nobody_owes = all(seat.balance >= 0 for seat in self.seats)
        someone_must_decide = self.turn is not None
        return has_every_card and nobody_owes and self.in_round == someone_must_decide

    @classmethod
    def of(cls, game: Game) -> "TableState":
        """Returns a solo game as a table of one seat."""
        round = game.round or Round([])
        seat = Seat(
            stakes=game.stakes,
            balance=game.balance,
            hands=round.hands,
            last_result=game.last_result,
            last_bet=game.last_bet,
            hands_played=game.hands_played,
            ending=game.ending,
        )
        return cls(
            rules=game.table,
            seats=[seat],
            stock=game.stock,
            discards=game.discards,
            dealer=round.dealer,
            face_down=round.face_down,
            face_down_known=round.face_down_known,
        )

    def game_of(self, place: int) -> Game:
        """Returns one seat's part of the table as a game, without the other seats' cards."""
        game = Game(self.rules, self.seats[place].stakes, 0, self.stock)
        self.copy_to(game, place)
        return game

    def copy_to(self, game: Game, place: int = 0) -> None:
        """Brings a game up to date with one seat of this table."""
        seat = self.seats[place]
        game.stock = self.stock
        game.discards = self.discards
        game.balance = seat.balance
        game.last_result = seat.last_result
        game.last_bet = seat.last_bet
        game.hands_played = seat.hands_played
        game.ending = seat.ending
        if seat.hands:
            game.round = Round(seat.hands, self.dealer, self.face_down, self.face_down_known)
        else:
            game.round = None


def _first_open(hands: list[Hand]) -> int | None:
    for index, hand in enumerate(hands):
        if hand.status is Status.OPEN:
            return index
    return None
