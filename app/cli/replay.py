"""The command that plays a script through the engine, and stores nothing."""

import json
from collections.abc import Iterator
from dataclasses import replace

import click

from app.cli.common import json_option, table_option
from app.game.cards import card_name, count_by_rank, total
from app.game.events import Dealt, Settled, Shuffled, Turned
from app.game.money import dollars, parse_dollars
from app.game.replay import Turn
from app.game.replay import replay as play_script
from app.game.tables import RULES, Move, Table
from app.game.view import Step, View
from app.game.words import result_sentence
from app.text import plural


@click.command()
@table_option
@click.option("--cards", required=True, help='Every card in the order drawn: "TS 9D 9H 9C".')
@click.option("--moves", required=True, help='Such as "bet 100, hit, stand".')
@click.option("--balance", metavar="DOLLARS", help="Start with this, not the table's own sum.")
@json_option
def replay(table: Table, cards: str, moves: str, balance: str | None, as_json: bool) -> None:
    """Play a script through the real engine and tell the story."""
    stakes = RULES[table].stakes
    if balance is not None:
        stakes = replace(stakes, starting_cents=parse_dollars(balance))
    turns, view = play_script(table, cards, moves, stakes)
    if not as_json:
        click.echo("\n".join(_story(turns, view)))
        return
    summary = {
        "balance_cents": view.balance,
        "hands_played": view.hands_played,
        "legal": sorted(view.legal),
        "unseen": count_by_rank(view.unseen),
    }
    click.echo(json.dumps(summary))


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
    dealer = view.rules.dealer_name.capitalize()
    showing = total(card for card in view.dealer if card)
    match step.event:
        case Dealt(None, _):
            return f"{dealer} takes a card face down."
        case Dealt(str(card), None):
            return f"{dealer} gets {card_name(card)}: {showing}."
        case Dealt(str(card), int(hand)):
            who = f"Hand {hand + 1} gets" if len(view.hands) > 1 else "You get"
            return f"{who} {card_name(card)}: {total(view.hands[hand].cards)}."
        case Turned(card):
            return f"{dealer} turns up {card_name(card)}: {showing}."
        case Shuffled(cards):
            return f"The deck has run out, and {cards} cards are shuffled."
        case Settled(result):
            return result_sentence(result, view.rules)
    return "The pair becomes two hands."
