"""Rounds in plain words, for the table, the stats and `replay` alike."""

from app.game.cards import card_name, total
from app.game.engine import is_natural
from app.game.money import dollars
from app.game.state import Hand, Outcome, Result, Status
from app.game.tables import Move, Rules


def money_result(net: int) -> str:
    if net > 0:
        return f"won {dollars(net)}"
    if net < 0:
        return f"lost {dollars(-net)}"
    return "broke even"


def result_sentence(result: Result, rules: Rules) -> str:
    """Returns how a round ended, as in: Your 20 beats 18. You won $100."""
    if len(result.hands) > 1:
        return f"Over both hands you {money_result(result.net)}."
    hand = result.hands[0]
    if hand.outcome is Outcome.TIE:
        return f"{_cause_of_tie(result, rules)} Your {dollars(hand.bet)} comes back."
    return f"{_cause_of_win_or_loss(result, rules)} You {money_result(hand.net)}."


def _cause_of_tie(result: Result, rules: Rules) -> str:
    if _dealer_has_blackjack(result, rules):
        return "Two blackjacks."
    return f"A tie at {total(result.hands[0].cards).points}."


def _cause_of_win_or_loss(result: Result, rules: Rules) -> str:
    hand = result.hands[0]
    player = total(hand.cards).points
    dealer = total(result.dealer).points
    name = rules.dealer_name.capitalize()
    if hand.outcome is Outcome.BLACKJACK:
        return "Blackjack!"
    if hand.status is Status.SURRENDERED:
        return "Surrendered."
    if hand.status is Status.BUST:
        return f"Bust with {player}."
    if _dealer_has_blackjack(result, rules):
        return f"{name} has blackjack."
    if dealer > 21:
        return f"{name} busts with {dealer}."
    if player > dealer:
        return f"Your {player} beats {dealer}."
    return f"{name}'s {dealer} beats {player}."


def _dealer_has_blackjack(result: Result, rules: Rules) -> bool:
    return rules.dealer_starts and is_natural(result.dealer)


def move_by_move(hand: Hand, rules: Rules) -> str:
    """Returns the story of a hand, such as "10♠ 2♥, hit 4♦, stand"."""
    cards = [card_name(card) for card in hand.cards]
    opening = " ".join(cards[:2])
    moves = hand.moves
    if moves and moves[0] is Move.SPLIT:
        opening += " (split)"
        moves = moves[1:]
    parts = [opening]
    drawn = iter(cards[2:])
    for move in moves:
        if move in (Move.HIT, Move.DOUBLE):
            parts.append(f"{rules.name_of(move)} {next(drawn)}")
        else:
            parts.append(rules.name_of(move))
    return ", ".join(parts)
