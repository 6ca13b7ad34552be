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
from app.reports.commands import json_option, list_option
from app.text import plural


@click.command()
@list_option
@click.option("--cards", required=True, help='Every card in the order drawn: "TS 9D 9H 9C".')
@click.option(
    "--moves",
    required=True,
    help='Such as "bet 100, hit, stand". A shared table takes a bet a seat: "bet 100 0 50".',
)
@click.option("--balance", metavar="DOLLARS", help="Start with this, not the table's own sum.")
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
        summary, story = _shared_summary(shared_turns, state), _shared_story(shared_turns, state)
    else:
        turns, view = play_script(rules, cards, moves, stakes)
        summary, story = _summary(view), _story(turns, view)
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
        yield from (f"  {line}" for line in map(_narrate, turn.steps))
    legal = ", ".join(map(view.rules.name_of, view.legal))
    yield (
        f"Balance {dollars(view.balance)} after {plural(view.hands_played, 'hand')}, "
        f"{len(view.unseen)} unseen. " + (f"Next: {legal}." if legal else "The game is over.")
    )


def _narrate(step: Step) -> str:
    view = step.view
    match step.event:
        case Dealt(str(card), int(hand)):
            who = f"Hand {hand + 1} gets" if len(view.hands) > 1 else "You get"
            return f"{who} {card_name(card)}: {total(view.hands[hand].cards)}."
        case Settled(result):
            return result_sentence(result, view.rules)
    return _narrate_dealer(step.event, view.rules.dealer_name.capitalize(), view.dealer)


def _narrate_dealer(event: Event, name: str, cards: Sequence[Card | None]) -> str:
    showing = total(card for card in cards if card)
    match event:
        case Dealt(None):
            return f"{name} takes a card face down."
        case Dealt(str(card)):
            return f"{name} gets {card_name(card)}: {showing}."
        case Turned(card):
            return f"{name} turns up {card_name(card)}: {showing}."
        case Shuffled(count):
            return f"The deck has run out, and {count} cards are shuffled."
    return "The pair becomes two hands."


def _shared_summary(turns: list[SharedTurn], table: TableState) -> dict[str, object]:
    return {
        "balances_cents": [seat.balance for seat in table.seats],
        "hands_played": sum(turn.move is Move.BET for turn in turns) - table.in_round,
        "turn": None if table.turn is None else table.turn + 1,
        "legal": _legal(table),
        "unseen": count_by_rank(cards_of(table).unseen),
    }


def _legal(table: TableState) -> list[Move]:
    return sorted({move for at in range(len(table.seats)) for move in seat_view(table, at).legal})


def _shared_story(turns: list[SharedTurn], table: TableState) -> Iterator[str]:
    for turn in turns:
        yield from (f"Seat {at} bets {dollars(bet)}." for at, bet in enumerate(turn.bets, 1) if bet)
        if turn.place is not None:
            yield f"Seat {turn.place + 1} {turn.move}s."
        yield from (f"  {_narrate_shared(*step)}" for step in turn.steps)
    balances = ", ".join(dollars(seat.balance) for seat in table.seats)
    who = "Next" if table.turn is None else f"Next, seat {table.turn + 1}"
    legal = ", ".join(_legal(table))
    yield (
        f"Balances {balances}; {len(cards_of(table).unseen)} unseen. "
        + (f"{who}: {legal}." if legal else "Every game is over.")
    )


def _narrate_shared(event: Event, cards: Cards) -> str:
    match event:
        case Dealt(str(card), int(hand), place):
            hands = cards.hands[place]
            who = f"Seat {place + 1}, hand {hand + 1}," if len(hands) > 1 else f"Seat {place + 1}"
            return f"{who} gets {card_name(card)}: {total(hands[hand].cards)}."
        case Settled(result, place):
            return f"Seat {place + 1} {money_result(result.net)}."
    return _narrate_dealer(event, "Dealer", cards.dealer)
