"""A game as it is stored, secrets included. Only `engine` changes one."""

from dataclasses import dataclass, field, replace
from enum import StrEnum

from app.game.cards import DECK, Card
from app.game.tables import RULES, Move, Rules, Stakes, Table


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
        for index, hand in enumerate(self.hands):
            if hand.status is Status.OPEN:
                return index
        return None

    def amend(self, index: int, status: Status) -> None:
        self.hands[index] = replace(self.hands[index], status=status)


@dataclass(slots=True)
class Game:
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
        return (
            sorted(self.stock + self.discards + self.cards_on_table()) == sorted(DECK)
            and self.balance >= 0
            and (self.round is None or self.round.active is not None)
        )
