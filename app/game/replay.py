"""Plays a written script through the engine.

A script is two texts: the cards in the order in which they are dealt ("TS 9D 6H 5C"), and the
moves ("bet 100, hit"). A script that cannot be played is refused, with the move that is to blame.
"""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from app.errors import Refusal
from app.game.cards import DECK, Card
from app.game.engine import act, deal, new_game, new_seat, new_table, play
from app.game.events import Dealt, Event
from app.game.money import parse_dollars
from app.game.state import Game, TableState
from app.game.table_view import SEATS, Cards, cards_of
from app.game.tables import Move, Stakes, Table
from app.game.view import Step, View, view_of

_MOVE_NAMES = {move.value: move for move in Move} | {"twist": Move.HIT, "stick": Move.STAND}


@dataclass(frozen=True, slots=True)
class Turn:
    """One move of a solo script, with each event and the view just after it."""

    move: Move
    bet: int
    steps: tuple[Step, ...]


@dataclass(frozen=True, slots=True)
class SharedTurn:
    """One move of a shared table's script, with each event and the cards just after it."""

    move: Move
    place: int | None
    """The seat that moved, or None if the move was everyone's bets."""
    bets: tuple[int, ...]
    steps: tuple[tuple[Event, Cards], ...]


class StackedDeck:
    """A shuffle that lays out the script's cards, for as long as the pack really holds them."""

    def __init__(self, script: list[Card]) -> None:
        self._script = script
        self._laid = 0
        self._drawn = 0

    def __call__(self, pack: list[Card]) -> None:
        top: list[Card] = []
        for card in self._script[self._laid :]:
            if card not in pack:
                break
            pack.remove(card)
            top.append(card)
        pack[:0] = top
        self._laid += len(top)

    def check(self, event: Event) -> None:
        """Counts a card that is dealt, and raises `Refusal` if the script did not supply it."""
        if isinstance(event, Dealt):
            self._drawn += 1
        if self._drawn <= self._laid:
            return
        if self._laid == len(self._script):
            raise Refusal(f"The script needs more than the {self._laid} cards it gives.")
        raise Refusal(f"Card {self._drawn}, {self._script[self._laid]}, is not in the stock.")


def parse_cards(text: str) -> list[Card]:
    cards = []
    for word in re.findall(r"[^\s,]+", text):
        card = word.upper().replace("10", "T")
        if card not in DECK:
            raise Refusal(f"{word!r} is not a card: write a rank and a suit, such as TS or 9D.")
        cards.append(card)
    return cards


def parse_move(text: str) -> tuple[Move, int]:
    move, bets = _parse_move(text, seats=1)
    return move, sum(bets)


def replay(table: Table, cards: str, moves: str, stakes: Stakes) -> tuple[list[Turn], View]:
    """Plays a solo script, and returns its turns and the view at the end."""
    deck = StackedDeck(parse_cards(cards))
    game = new_game(table, deck, stakes)
    turns = []
    for number, text in enumerate(_split_moves(moves), 1):
        with _blaming(number, text):
            turns.append(_play_turn(game, deck, text))
    return turns, view_of(game)


def replay_shared(cards: str, moves: str, stakes: Stakes) -> tuple[list[SharedTurn], TableState]:
    """Plays a script for several seats, and returns its turns and the table at the end.

    There are as many seats as the longest bet names. A seat that bets 0 sits the round out.
    """
    deck = StackedDeck(parse_cards(cards))
    table = new_table(Table.NASHVILLE, deck, [new_seat(stakes)])
    turns = []
    for number, text in enumerate(_split_moves(moves), 1):
        with _blaming(number, text):
            turns.append(_play_shared_turn(table, deck, text, stakes))
    return turns, table


def _play_turn(game: Game, deck: StackedDeck, text: str) -> Turn:
    move, bet = parse_move(text)
    steps = []

    def record(event: Event) -> None:
        deck.check(event)
        steps.append(Step(event, view_of(game)))

    play(game, move, deck, bet, watch=record)
    return Turn(move, bet, tuple(steps))


def _play_shared_turn(
    table: TableState, deck: StackedDeck, text: str, stakes: Stakes
) -> SharedTurn:
    move, bets = _parse_move(text, SEATS)
    place = table.turn
    while len(table.seats) < len(bets):
        table.seats.append(new_seat(stakes))
    steps = []

    def record(event: Event) -> None:
        deck.check(event)
        steps.append((event, cards_of(table)))

    if move is Move.BET:
        if place is not None:
            raise Refusal("Finish this round before betting again.")
        deal(table, [bet or None for bet in bets], deck, watch=record)
    else:
        if place is None:
            raise Refusal("Place a bet first.")
        act(table, place, move, deck, watch=record)
    return SharedTurn(move, place, bets, tuple(steps))


def _parse_move(text: str, seats: int) -> tuple[Move, tuple[int, ...]]:
    name, *amounts = text.lower().split()
    move = _MOVE_NAMES.get(name)
    if move is None:
        raise Refusal(f"The moves are {', '.join(_MOVE_NAMES)}.")
    is_well_formed = 1 <= len(amounts) <= seats if move is Move.BET else not amounts
    if not is_well_formed:
        form = "'bet 100'" if seats == 1 else f"'bet 100 0 50', for up to {seats} seats"
        raise Refusal(f"Write a bet as {form}, and put commas between moves.")
    return move, tuple(map(parse_dollars, amounts))


def _split_moves(moves: str) -> list[str]:
    # A comma inside an amount, as in "bet 1,000", does not end the move.
    return [part.strip() for part in re.split(r"\n|,(?!\d)", moves) if part.strip()]


@contextmanager
def _blaming(number: int, text: str) -> Iterator[None]:
    """Puts the move's number and text in front of any refusal."""
    try:
        yield
    except Refusal as refusal:
        raise Refusal(f"Move {number}, {text!r}: {refusal}") from None
