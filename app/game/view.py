"""What the player may know of a game: no deck order and no face-down card."""

from dataclasses import dataclass

from app.game.cards import Card
from app.game.events import Event
from app.game.legality import highest_bet, legal_moves
from app.game.state import Ending, Game, Hand, Result, Status
from app.game.tables import RULES, Move, Rules, Stakes, Table


@dataclass(frozen=True, slots=True)
class View:
    """A game at one moment, with its secrets left out."""

    table: Table
    stakes: Stakes
    balance: int
    in_round: bool
    hands: tuple[Hand, ...]
    """This round's hands or, between rounds, the last round's."""
    dealer: tuple[Card | None, ...]
    """The dealer's cards in the same round. A face-down card is None."""
    active: int | None
    """The index of the hand being played."""
    unseen: frozenset[Card]
    legal: tuple[Move, ...]
    highest_bet: int
    last_bet: int
    last_result: Result | None
    hands_played: int
    ending: Ending | None

    @property
    def rules(self) -> Rules:
        return RULES[self.table]


@dataclass(frozen=True, slots=True)
class Step:
    """An event, and the table just after it."""

    event: Event
    view: View


@dataclass(frozen=True, slots=True)
class LeavingTerms:
    """What cashing out now would give."""

    assured: int
    """The money that the player leaves with, whatever the dealer draws."""
    forfeited: int
    """The money lost by surrendering the open hands."""
    at_stake: int
    """The money riding on hands that the dealer has yet to play against."""


def unseen_cards(game: Game) -> list[Card]:
    """Returns the stock, and the dealer's face-down card if there is one."""
    if game.round and game.round.face_down:
        return game.stock + game.round.dealer[1:2]
    return list(game.stock)


def view_of(game: Game) -> View:
    shown = game.round or game.last_result
    dealer: list[Card | None] = list(shown.dealer) if shown else []
    if game.round and game.round.face_down:
        dealer[1] = None
    return View(
        table=game.table,
        stakes=game.stakes,
        balance=game.balance,
        in_round=game.round is not None,
        hands=tuple(shown.hands) if shown else (),
        dealer=tuple(dealer),
        active=game.round.active if game.round else None,
        unseen=frozenset(unseen_cards(game)),
        legal=legal_moves(game),
        highest_bet=highest_bet(game),
        last_bet=game.last_bet,
        last_result=game.last_result,
        hands_played=game.hands_played,
        ending=game.ending,
    )


def leaving_terms(view: View) -> LeavingTerms:
    hands = view.hands if view.in_round else ()
    still_open = sum(hand.bet for hand in hands if hand.status is Status.OPEN)
    stood = sum(hand.bet for hand in hands if hand.status is Status.STOOD)
    refund = sum(hand.bet for hand in hands if hand.status is Status.SURRENDERED) // 2
    if view.rules.on_leaving is Move.STAND:
        return LeavingTerms(assured=view.balance, forfeited=0, at_stake=stood + still_open)
    half = still_open // 2
    return LeavingTerms(assured=view.balance + refund + half, forfeited=half, at_stake=stood)
