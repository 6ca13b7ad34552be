"""What may be done now. The keys on offer and the refusals both come from these rules."""

from app.game.money import DOLLAR, dollars
from app.game.state import Game, Hand, TableState
from app.game.tables import Move


def objection(game: Game, move: Move) -> str | None:
    """Returns the reason why the move is not legal, or None if the move is legal."""
    if game.ending is not None:
        return "The game is over."
    if move is Move.LEAVE:
        return None
    if move is Move.BET:
        return "Finish this hand before betting again." if game.round else None
    if move not in game.rules.moves:
        return f"There is no {move} at the {game.rules.title} table."
    active = game.round.active if game.round else None
    if game.round is None or active is None:
        return "Place a bet first."
    if move is Move.SPLIT and len(game.round.hands) > 1:
        return "Only one split a round."
    if move in (Move.DOUBLE, Move.SPLIT):
        return _second_bet_objection(game.round.hands[active], move, game.balance)
    return None


def _second_bet_objection(hand: Hand, move: Move, balance: int) -> str | None:
    """Returns the reason why the hand cannot be doubled or split, if there is one."""
    if len(hand.cards) != 2:
        return f"You can {move} only on two cards."
    if move is Move.SPLIT and hand.cards[0][0] != hand.cards[1][0]:
        return "Only a pair of one rank can be split."
    if balance < hand.bet:
        return f"Not enough money to {move}."
    return None


def seat_objection(table: TableState, place: int, move: Move, bet: int = 0) -> str | None:
    """Returns the reason why a seat may not make the move, minding the turn and the bet too."""
    game = table.game_of(place)
    if move is not Move.LEAVE and table.turn not in (None, place):
        return "It is not your turn."
    if reason := objection(game, move):
        return reason
    return bet_objection(game, bet) if move is Move.BET else None


def legal_moves(game: Game) -> tuple[Move, ...]:
    """Returns the moves that may be made now, apart from leaving, which is always possible."""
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
