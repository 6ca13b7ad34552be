"""Commands that ask the solver, and store nothing."""

import json
import random
import sys
from collections.abc import Iterator
from dataclasses import asdict
from typing import TypeAlias

import click
import msgspec

from app.cli.batch import answer_lines
from app.errors import Refusal
from app.game.cards import fair_shuffle
from app.game.grades import EXAMPLE_BET
from app.game.position import Counts, Position
from app.game.tables import Move
from app.odds.advice import Advice
from app.odds.notation import hand_and_up_card
from app.odds.outlook import RoundValue
from app.odds.question import parse_played, parse_position, parse_unseen
from app.odds.simulate import COUNT_TO_RAISE, STRATEGIES, measure, rounds
from app.reports.commands import json_option
from app.text import plural, wrapped
from app.wording.working import cards_heading, cards_rows, chances_table

_WIDTH = 79

Cards: TypeAlias = str | int | list[str | int]
"""Cards as a JSON line may give them: as text, as a number, or as a list of either."""


class _Decision(msgspec.Struct):
    """One line of input to `odds --batch`."""

    player: Cards
    up: Cards
    unseen: Cards | None = None

    def position(self) -> Position:
        unseen = None if self.unseen is None else _as_text(self.unseen)
        return parse_position(_as_text(self.player), _as_text(self.up), unseen)


class _Deck(msgspec.Struct):
    """One line of input to `edge --batch`."""

    unseen: Cards | None

    def counts(self) -> Counts:
        return parse_unseen(None if self.unseen is None else _as_text(self.unseen))


def _as_text(cards: Cards) -> str:
    return " ".join(map(str, cards)) if isinstance(cards, list) else str(cards)


batch_option = click.option(
    "--batch", is_flag=True, help="Answer each JSON line of standard input."
)


@click.command()
@click.argument("cards", nargs=-1, metavar="HAND UP")
@click.option(
    "--unseen", help="The stock and the face-down card. [default: the rest of a fresh deck]"
)
@click.option("--played", metavar="MOVE", help="Compare the best move with this one.")
@batch_option
@json_option
def odds(
    cards: tuple[str, ...], unseen: str | None, played: str | None, batch: bool, as_json: bool
) -> None:
    """Value each move of HAND against the dealer's UP card, as in: odds T6 9."""
    from app.odds.reasons import explain
    from app.odds.solver import advise

    if batch:
        if played is not None:
            raise Refusal("--batch gives no reasons, so it takes no --played.")
        if cards or unseen is not None:
            raise Refusal("--batch reads its positions from standard input, and takes no cards.")
        answer_lines(_Decision, lambda asked: _values(advise(asked.position())))
        return
    hand, up = hand_and_up_card(cards)
    if not (hand and up):
        raise Refusal("Give a hand and the dealer's up card, as in: blackjack odds T6 9")
    position = parse_position(hand, up, unseen)
    move = None if played is None else parse_played(played)
    advice = explain(position, move)
    if as_json:
        click.echo(json.dumps(_values(advice) | _working_record(advice)))
    else:
        click.echo("\n".join([*_odds_lines(advice), *_working_lines(advice, move)]))


def _working_record(advice: Advice) -> dict[str, object]:
    assert advice.working is not None
    return {
        "bust": advice.bust_chance,
        "dealer_bust": advice.dealer_bust_chance,
        "trusted": advice.trusted,
        "chances": {move: each._asdict() for move, each in advice.working.chances.items()},
        "dealer": advice.working.dealer,
        "reason": str(advice.reason),
    }


def _working_lines(advice: Advice, played: Move | None) -> Iterator[str]:
    assert advice.working is not None
    yield ""
    yield from wrapped(str(advice.reason), _WIDTH)
    yield ""
    yield from (row.text.rstrip() for row in chances_table(advice, EXAMPLE_BET, played))
    if rows := cards_rows(advice.working, _WIDTH):
        yield ""
        yield cards_heading(advice.working)
        yield from ("".join(row) for row in rows)


def _values(advice: Advice) -> dict[str, object]:
    return {"ev": dict(advice.values), "best": advice.best}


def _odds_lines(advice: Advice) -> Iterator[str]:
    for move in advice.ranked:
        note = "  best" if move is advice.best else ""
        mark = "≈" if move in advice.estimates else " "
        yield f"{move:<10}{mark}{advice.values[move]:+.6f}{note}"
    yield (
        f"Per unit bet. A hit busts {advice.bust_chance:.1%} of the time; "
        f"if you stand, the dealer busts {advice.dealer_bust_chance:.1%}."
    )


@click.command()
@click.option("--unseen", help="The stock. The rest are discards. [default: a fresh deck]")
@batch_option
@json_option
def edge(unseen: str | None, batch: bool, as_json: bool) -> None:
    """Value the next round before it is dealt, with best play."""
    from app.odds.edge import round_value

    if batch:
        if unseen is not None:
            raise Refusal("--batch reads its decks from standard input, and takes no cards.")
        answer_lines(_Deck, lambda asked: _edges(round_value(asked.counts())))
        return
    edges = _edges(round_value(parse_unseen(unseen)))
    if as_json:
        click.echo(json.dumps(edges))
    else:
        click.echo(
            f"Next round: ≈{edges['edge']:+.4%} of the bet with best play, "
            f"{edges['edge_no_split']:+.4%} without splitting."
        )


def _edges(value: RoundValue) -> dict[str, float]:
    edges = {"edge": value.edge(), "edge_no_split": value.no_split}
    # Rounding drops the noise of floating point, and adding 0.0 turns -0.0 into 0.0.
    return {name: round(each, 12) + 0.0 for name, each in edges.items()}


@click.command()
@click.option("--strategy", type=click.Choice(list(STRATEGIES)), required=True)
@click.option("--hands", type=click.IntRange(1), required=True, help="How many rounds to play.")
@click.option("--seed", type=int, help="Repeat the same shuffles.")
@click.option("--fresh-deck", is_flag=True, help="Shuffle before every round.")
@click.option(
    "--spread",
    type=click.IntRange(1, 1000),
    default=1,
    metavar="N",
    help=f"Bet N units when the true count is +{COUNT_TO_RAISE} or more. [default: flat bets]",
)
@json_option
def simulate(
    strategy: str, hands: int, seed: int | None, fresh_deck: bool, spread: int, as_json: bool
) -> None:
    """Play a strategy at the Nashville table, and measure the result."""
    shuffle = fair_shuffle if seed is None else random.Random(seed).shuffle
    with click.progressbar(
        rounds(strategy, hands, shuffle, fresh_deck=fresh_deck, spread=spread),
        length=hands,
        label="Playing",
        file=sys.stderr,
        hidden=not sys.stderr.isatty(),
        update_min_steps=max(1, hands // 200),
    ) as results:
        measured = measure(results)
    if as_json:
        click.echo(json.dumps(asdict(measured)))
        return
    played = f"{strategy}, {plural(hands, 'hand')}"
    if spread == 1:
        line = f"{played}: {measured.ev:+.5f} a unit bet"
    else:
        line = f"{played}, betting 1 or {spread}: {measured.ev:+.5f} units a hand"
    if measured.stderr is not None:
        line += f" ± {measured.stderr:.5f} (one standard error)"
    click.echo(line)
