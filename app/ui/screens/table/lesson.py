"""What a newcomer is told during their first hand."""

from app.game.tables import Move
from app.game.view import View
from app.ui.canvas import Line
from app.ui.theme.inks import Ink

_BETTING = (("0-9", "type a bet"), ("Arrows", "step it up or down"), ("Enter", "deal the cards"))
_MOVES = {
    Move.HIT: ("H", "hit: take a card"),
    Move.STAND: ("S", "stand: take no more"),
    Move.DOUBLE: ("D", "double the bet, for one card"),
    Move.SPLIT: ("P", "split the pair in two"),
    Move.SURRENDER: ("R", "surrender: get half back"),
}


def keys_taught(view: View) -> tuple[Line, ...]:
    keys = [_MOVES[move] for move in view.legal if move in _MOVES] if view.in_round else _BETTING
    width = max(len(key) for key, _ in keys) + 1
    return tuple(((key.ljust(width), Ink.ACCENT), (meaning, Ink.TEXT)) for key, meaning in keys)


def remark(view: View) -> str:
    if view.hands_played:
        return "The counter shows the cards to come."
    return "Beat the dealer without passing 21." if view.in_round else "Welcome. Enter deals."
