"""Rounds in plain words, for the table, the stats and `replay` alike."""

from app.game.cards import card_name, total
from app.game.engine import is_natural
from app.game.money import dollars
from app.game.state import Hand, Outcome, Result, Status
from app.game.tables import Move, Rules


def money_result(net: int) -> str:
    return f"won {dollars(net)}" if net > 0 else f"lost {dollars(-net)}" if net else "broke even"


def result_sentence(result: Result, rules: Rules) -> str:
    if len(result.hands) > 1:
        return f"Over both hands you {money_result(result.net)}."
    hand = result.hands[0]
    player, dealer = total(hand.cards).points, total(result.dealer).points
    name = rules.dealer_name.capitalize()
    dealer_natural = rules.dealer_starts and is_natural(result.dealer)
    if hand.outcome is Outcome.TIE:
        cause = "Two blackjacks" if dealer_natural else f"A tie at {player}"
        return f"{cause}. Your {dollars(hand.bet)} comes back."
    if hand.outcome is Outcome.BLACKJACK:
        cause = "Blackjack!"
    elif hand.status is Status.SURRENDERED:
        cause = "Surrendered."
    elif hand.status is Status.BUST:
        cause = f"Bust with {player}."
    elif dealer_natural:
        cause = f"{name} has blackjack."
    elif dealer > 21:
        cause = f"{name} busts with {dealer}."
    elif player > dealer:
        cause = f"Your {player} beats {dealer}."
    else:
        cause = f"{name}'s {dealer} beats {player}."
    return f"{cause} You {money_result(hand.net)}."


def move_by_move(hand: Hand, rules: Rules) -> str:
    """For example "10♠ 2♥, hit 4♦, stand"."""
    cards = [card_name(card) for card in hand.cards]
    split = hand.moves[:1] == (Move.SPLIT,)
    parts = [" ".join(cards[:2]) + (" (split)" if split else "")]
    drawn = iter(cards[2:])
    for move in hand.moves[split:]:
        card = f" {next(drawn)}" if move in (Move.HIT, Move.DOUBLE) else ""
        parts.append(rules.name_of(move) + card)
    return ", ".join(parts)
