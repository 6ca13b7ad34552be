"""What may be done now. Written once: it feeds both the keys on offer and the refusals."""

from app.game.money import DOLLAR, dollars
from app.game.state import Game, TableState
from app.game.tables import Move


def objection(game: Game, move: Move) -> str | None:
    """Why the move is not legal, or None if it is."""
    if game.ending is not None:
        return "The game is over."
    if move is Move.LEAVE:
        return None
    if move is Move.BET:
        return "Finish this hand before betting again." if game.round else None
    if move not in game.rules.moves:
        return f"There is no {move} at the {game.rules.title} table."
    if game.round is None or (active := game.round.active) is None:
        return "Place a bet first."
    hand = game.round.hands[active]
    if move is Move.SPLIT and len(game.round.hands) > 1:
        return "Only one split a round."
    if move in (Move.DOUBLE, Move.SPLIT):
        if len(hand.cards) != 2:
            return f"You can {move} only on two cards."
        if move is Move.SPLIT and hand.cards[0][0] != hand.cards[1][0]:
            return "Only a pair of one rank can be split."
        if game.balance < hand.bet:
            return f"Not enough money to {move}."
    return None


def seat_objection(table: TableState, place: int, move: Move, bet: int = 0) -> str | None:
    """The same, with other seats to wait for."""
    game = table.game_of(place)
    if move is not Move.LEAVE and table.turn not in (None, place):
        return "It is not your turn."
    return objection(game, move) or (bet_objection(game, bet) if move is Move.BET else None)


def legal_moves(game: Game) -> tuple[Move, ...]:
    """Leaving is always possible, and is not listed."""
    return tuple(move for move in (Move.BET, *game.rules.moves) if objection(game, move) is None)


def highest_bet(game: Game) -> int:
    affordable = game.balance - game.balance % DOLLAR
    return min(affordable, game.stakes.limit_cents or affordable)


def bet_objection(game: Game, cents: int) -> str | None:
    if cents % DOLLAR:
        return "Bets are whole dollars."
    if cents < DOLLAR:
        return "The smallest bet is $1."
    if 0 < game.stakes.limit_cents < cents:
        return f"The house limit is {dollars(game.stakes.limit_cents)}."
    if cents > game.balance:
        return f"You have only {dollars(game.balance)}."
    return None
