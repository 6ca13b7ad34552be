"""Plays a written script through the engine."""

import re
from dataclasses import dataclass

from app.errors import Refusal
from app.game.cards import DECK, Card
from app.game.engine import new_game, play
from app.game.events import Dealt
from app.game.money import parse_dollars
from app.game.tables import Move, Stakes, Table
from app.game.view import Step, View, view_of

_MOVE_NAMES = {move.value: move for move in Move} | {"twist": Move.HIT, "stick": Move.STAND}


@dataclass(frozen=True, slots=True)
class Turn:
    move: Move
    bet: int
    steps: tuple[Step, ...]


class StackedDeck:
    """A shuffle that lays out the script's cards, for as long as the pack really holds them."""

    def __init__(self, script: list[Card]) -> None:
        self._script = script
        self._laid = 0

    def __call__(self, pack: list[Card]) -> None:
        top: list[Card] = []
        for card in self._script[self._laid :]:
            if card not in pack:
                break
            pack.remove(card)
            top.append(card)
        pack[:0] = top
        self._laid += len(top)

    def check_drawn(self, drawn: int) -> None:
        if drawn <= self._laid:
            return
        if self._laid == len(self._script):
            raise Refusal(f"The script needs more than the {self._laid} cards it gives.")
        raise Refusal(f"Card {drawn}, {self._script[self._laid]}, is not in the stock.")


def parse_cards(text: str) -> list[Card]:
    cards = []
    for word in re.findall(r"[^\s,]+", text):
        card = word.upper().replace("10", "T")
        if card not in DECK:
            raise Refusal(f"{word!r} is not a card: write a rank and a suit, such as TS or 9D.")
        cards.append(card)
    return cards


def parse_move(text: str) -> tuple[Move, int]:
    name, *amounts = text.lower().split()
    move = _MOVE_NAMES.get(name)
    if move is None:
        raise Refusal(f"The moves are {', '.join(_MOVE_NAMES)}.")
    if len(amounts) != (move is Move.BET):
        raise Refusal("Write a bet as 'bet 100', and put commas between moves.")
    return move, parse_dollars(amounts[0]) if amounts else 0


def replay(table: Table, cards: str, moves: str, stakes: Stakes) -> tuple[list[Turn], View]:
    deck = StackedDeck(parse_cards(cards))
    game = new_game(table, deck, stakes)
    turns, drawn = [], 0
    # A comma inside an amount, as in "bet 1,000", does not end the move.
    script = [part.strip() for part in re.split(r"\n|,(?!\d)", moves) if part.strip()]
    for number, text in enumerate(script, 1):
        try:
            move, bet = parse_move(text)
            steps = []
            for event in play(game, move, deck, bet):
                drawn += isinstance(event, Dealt)
                deck.check_drawn(drawn)
                steps.append(Step(event, view_of(game)))
        except Refusal as refusal:
            raise Refusal(f"Move {number}, {text!r}: {refusal}") from None
        turns.append(Turn(move, bet, tuple(steps)))
    return turns, view_of(game)
