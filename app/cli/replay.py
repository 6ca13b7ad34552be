"""The command that plays a script through the engine, and stores nothing."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import click

from app.cli.common import print_result
from app.game.cards import Card, card_name, count_by_rank, total
from app.game.events import Dealt, Event, Settled, Shuffled, Turned
from app.game.money import dollars, parse_dollars
from app.game.replay import SharedTurn, Turn, replay_shared
from app.game.replay import replay as play_script
from app.game.state import TableState
from app.game.table_view import Cards, cards_of, seat_view
from app.game.tables import RULES, Move
from app.game.view import Step, View
from app.game.words import money_result, result_sentence
from app.house import KINDS, SHARED
from app.odds.notation import read_suited_cards
from app.reports.commands import json_option, table_option
from app.text import plural


@click.command()
@table_option
@click.option("--cards", required=True, help='Every card in the order drawn: "TS 9D 9H 9C".')
@click.option(
    "--moves",
    required=True,
    help='Such as "bet 100, hit, stand". At a shared table, bet for each seat: "bet 100 0 50".',
)
@click.option(
    "--balance", metavar="DOLLARS", help="The starting balance, instead of the table's default."
)
@json_option
def replay(table: str, cards: str, moves: str, balance: str | None, as_json: bool) -> None:
    """Play a script through the real engine and tell the story."""
    cards = " ".join(read_suited_cards(cards))
    rules = KINDS[table].rules
    stakes = RULES[rules].stakes
    if balance is not None:
        stakes = replace(stakes, starting_cents=parse_dollars(balance))
    if table == SHARED.name:
        shared_turns, state = replay_shared(cards, moves, stakes)
        summary = _shared_summary(shared_turns, state)
        story = _shared_story(shared_turns, state)
    else:
        turns, view = play_script(rules, cards, moves, stakes)
        summary = _summary(view)
        story = _story(turns, view)
    print_result(summary, story, as_json=as_json)


def _summary(view: View) -> dict[str, object]:
    return {
        "balance_cents": view.balance,
        "hands_played": view.hands_played,
        "legal": sorted(view.legal),
        "unseen": count_by_rank(view.unseen),
    }


def _story(turns: list[Turn], view: View) -> Iterator[str]:
    for turn in turns:
        amount = f" {dollars(turn.bet)}" if turn.move is Move.BET else ""
        yield f"You {view.rules.name_of(turn.move)}{amount}."
        for step in turn.steps:
            yield f"  {_narrate(step)}"
    legal = ", ".join(map(view.rules.name_of, view.legal))
    what_next = f"Next: {legal}." if legal else "The game is over."
    yield (
        f"Balance {dollars(view.balance)} after {plural(view.hands_played, 'hand')}, "
        f"{len(view.unseen)} unseen. {what_next}"
    )


def _narrate(step: Step) -> str:
    view = step.view
    match step.event:
        case Dealt(str(card), int(hand)):  # A player's card. The dealer's has no hand.
            who = f"Hand {hand + 1} gets" if len(view.hands) > 1 else "You get"
            return f"{who} {card_name(card)}: {total(view.hands[hand].cards)}."
        case Settled(result):
            return result_sentence(result, view.rules)
    return _narrate_common(step.event, view.rules.dealer_name.capitalize(), view.dealer)


def _narrate_common(event: Event, dealer: str, dealer_cards: Sequence[Card | None]) -> str:
    """Tells an event that reads alike at every table: a dealer's card, a shuffle or a split."""
    showing = total(card for card in dealer_cards if card)
    match event:
        case Dealt(None):
            return f"{dealer} takes a card face down."
        case Dealt(str(card)):
            return f"{dealer} gets {card_name(card)}: {showing}."
        case Turned(card):
            return f"{dealer} turns up {card_name(card)}: {showing}."
        case Shuffled(count):
            return f"The deck has run out, and {count} cards are shuffled."
    return "The pair becomes two hands."  # The only other event is `Split`.


def _shared_summary(turns: list[SharedTurn], table: TableState) -> dict[str, object]:
    hands_played = sum(1 for turn in turns if turn.move is Move.BET)
    if table.in_round:  # the last hand has been dealt, but not finished
        hands_played -= 1
    return {
        "balances_cents": [seat.balance for seat in table.seats],
        "hands_played": hands_played,
        "turn": None if table.turn is None else table.turn + 1,
        "legal": _legal(table),
        "unseen": count_by_rank(cards_of(table).unseen),
    }


def _legal(table: TableState) -> list[Move]:
    """Returns the moves that are open to any seat."""
    moves: set[Move] = set()
    for place in range(len(table.seats)):
        moves.update(seat_view(table, place).legal)
    return sorted(moves)


def _shared_story(turns: list[SharedTurn], table: TableState) -> Iterator[str]:
    for turn in turns:
        for seat_number, bet in enumerate(turn.bets, 1):
            if bet:
                yield f"Seat {seat_number} bets {dollars(bet)}."
        if turn.place is not None:
            yield f"Seat {turn.place + 1} {turn.move}s."
        for event, cards in turn.steps:
            yield f"  {_narrate_shared(event, cards)}"
    balances = ", ".join(dollars(seat.balance) for seat in table.seats)
    who = "Next" if table.turn is None else f"Next, seat {table.turn + 1}"
    legal = ", ".join(_legal(table))
    what_next = f"{who}: {legal}." if legal else "Every game is over."
    yield f"Balances {balances}; {len(cards_of(table).unseen)} unseen. {what_next}"


def _narrate_shared(event: Event, cards: Cards) -> str:
    match event:
        case Dealt(str(card), int(hand), place):
            hands = cards.hands[place]
            who = f"Seat {place + 1}, hand {hand + 1}," if len(hands) > 1 else f"Seat {place + 1}"
            return f"{who} gets {card_name(card)}: {total(hands[hand].cards)}."
        case Settled(result, place):
            return f"Seat {place + 1} {money_result(result.net)}."
    return _narrate_common(event, "Dealer", cards.dealer)
