"""Commands that ask the solver, and store nothing."""

import json
import random
import sys
from collections.abc import Iterator
from dataclasses import asdict

import click
import msgspec

from app.cli.common import json_option
from app.errors import Refusal
from app.game.cards import fair_shuffle
from app.game.tables import Move
from app.odds.advice import Advice
from app.odds.question import parse_position
from app.odds.simulate import STRATEGIES, measure, rounds
from app.text import plural


class _Question(msgspec.Struct):
    player: list[str] | str
    up: str
    unseen: str | None = None


@click.command()
@click.argument("hand", required=False)
@click.argument("up", required=False)
@click.option(
    "--unseen", help="The stock and the face-down card. [default: the rest of a fresh deck]"
)
@click.option("--batch", is_flag=True, help="Answer each JSON line of standard input.")
@json_option
def odds(hand: str | None, up: str | None, unseen: str | None, batch: bool, as_json: bool) -> None:
    """Value each move of HAND against the dealer's UP card, as in: odds T6 9."""
    from app.odds.solver import advise

    if batch and (hand or unseen is not None):
        raise Refusal("--batch reads its positions from standard input, and takes no cards.")
    if batch:
        for number, line in enumerate(sys.stdin.buffer, 1):
            if line := line.removeprefix(b"\xef\xbb\xbf").strip():
                try:
                    asked = msgspec.json.decode(line, type=_Question)
                    position = parse_position("".join(asked.player), asked.up, asked.unseen)
                except (Refusal, msgspec.DecodeError, UnicodeDecodeError) as error:
                    raise Refusal(f"Line {number}: {error}") from None
                click.echo(json.dumps(_values(advise(position))))
        return
    if hand is None or up is None:
        raise Refusal("Give a hand and the dealer's up card, as in: blackjack odds T6 9")
    advice = advise(parse_position(hand, up, unseen))
    if as_json:
        chances = {"bust": advice.bust_chance, "dealer_bust": advice.dealer_bust_chance}
        click.echo(json.dumps(_values(advice) | chances | {"trusted": advice.trusted}))
    else:
        click.echo("\n".join(_odds_lines(advice)))


def _values(advice: Advice) -> dict[str, object]:
    return {"ev": dict(advice.values), "best": advice.best}


def _odds_lines(advice: Advice) -> Iterator[str]:
    for move in advice.ranked:
        note = "  best" if move is advice.best else ""
        yield f"{move:<10}{'≈' if move is Move.SPLIT else ' '}{advice.values[move]:+.6f}{note}"
    yield (
        f"Per unit bet. A hit busts {advice.bust_chance:.1%} of the time; "
        f"if you stand, the dealer busts {advice.dealer_bust_chance:.1%}."
    )
    if not advice.trusted:
        yield "With so few cards unseen, the split's estimate cannot be trusted."


@click.command()
@click.option("--strategy", type=click.Choice(list(STRATEGIES)), required=True)
@click.option("--hands", type=click.IntRange(1), required=True, help="How many rounds to play.")
@click.option("--seed", type=int, help="Repeat the same shuffles.")
@click.option("--fresh-deck", is_flag=True, help="Shuffle before every round.")
@json_option
def simulate(strategy: str, hands: int, seed: int | None, fresh_deck: bool, as_json: bool) -> None:
    """Play flat bets at the Nashville table, and measure the result."""
    shuffle = fair_shuffle if seed is None else random.Random(seed).shuffle
    with click.progressbar(
        rounds(strategy, hands, shuffle, fresh_deck=fresh_deck),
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
    error = f" ± {measured.stderr:.5f} (one standard error)" if measured.stderr is not None else ""
    click.echo(f"{strategy}, {plural(hands, 'hand')}: {measured.ev:+.5f} a unit bet{error}")
