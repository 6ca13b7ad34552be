"""Commands for the lists, their seasons, and the house while it runs."""

from pathlib import Path
from typing import Any

import click
from click.core import ParameterSource

from app.cli.common import data_option, open_existing, open_readonly, print_result
from app.errors import Refusal
from app.game.money import dollars
from app.house import KINDS
from app.house.lists.lists import Lists
from app.reports import commands
from app.reports.commands import json_option
from app.reports.listing import entry_fields
from app.reports.status import status_lines, status_record
from app.text import plural
from app.wording.outcomes import record_line


class _ReportGroup(commands.DatedCommand, click.Group):
    """A report that reads its flags as it does over SSH, and may have commands under it."""


def _as_local_command(report: click.Command) -> click.Group:
    """Makes a report into a local command, with the same flags as over SSH, and --data."""

    @click.group(
        report.name,
        cls=_ReportGroup,
        params=list(report.params),
        help=report.help,
        invoke_without_command=True,
        subcommand_metavar="",
    )
    @data_option
    @click.pass_context
    def command(context: click.Context, /, data: Path, **flags: Any) -> None:
        if context.invoked_subcommand is None and report.callback:
            click.echo(report.callback(open_readonly(data).visit, **flags), color=True)
        elif any(
            context.get_parameter_source(name) is ParameterSource.COMMANDLINE
            for name in context.params
        ):
            raise Refusal(f"Put the flags after '{context.invoked_subcommand}'.")

    return command


winners, daily, who = map(_as_local_command, (commands.winners, commands.daily, commands.who))
puzzles = _as_local_command(commands.puzzles)


@winners.command("remove")
@click.argument("handle")
@commands.list_option
@data_option
def remove_winner(handle: str, table: str, data: Path) -> None:
    """Take an entry off a list."""
    open_existing(data).lists.remove_winner(table, handle)
    click.echo(f"Removed {handle} from the {table} list.")


@click.group()
def season() -> None:
    """End and list the seasons of the winners lists."""


@season.command("end")
@click.option(
    "--table", type=click.Choice(list(KINDS), case_sensitive=False), help="[default: all]"
)
@data_option
def end_season(table: str | None, data: Path) -> None:
    """Keep the list for viewing, and start a new one."""
    console = open_existing(data)
    for name in [table] if table else KINDS:
        if (ended := console.lists.end_season(name)) is None:
            click.echo(f"Nobody is on the {name} list, so its season goes on.")
            continue
        champion = f" Its champion is {ended.entries[0].handle}." if ended.entries else ""
        click.echo(f"Ended season {ended.number} of the {name} list.{champion}")


@season.command("list")
@json_option
@data_option
def list_seasons(as_json: bool, data: Path) -> None:
    """Every season, with its champion or, for one still running, its leader."""
    house = open_readonly(data).house
    snapshot, seasons, lines = house.snapshot(), [], []
    for table, current in snapshot.seasons.items():
        for number in range(1, current.number + 1):
            past = Lists(house).past_season(table, number) if number < current.number else None
            best = next(iter(past.entries if past else snapshot.winners[table]), None)
            record = past.record if past else snapshot.record(table)
            ended = str(snapshot.config.day_of(past.ended_at)) if past else None
            seasons.append(
                {"table": table, "season": number, "ended": ended}
                | {"champion": best and best.handle, "balance_cents": best and best.balance_cents}
                | {"record": record and entry_fields(snapshot.config, record)}
            )
            top = f"{best.handle}, {dollars(best.balance_cents)}" if best else "nobody"
            if record and record != best:
                top += f". {record_line(snapshot.config, record)}"
            state = f"ended {ended}" if past else "running"
            lines.append(f"{table:<10} {number:>3}  {state:<17} {top}")
    print_result(seasons, lines, as_json=as_json)


@click.command()
@json_option
@data_option
def status(as_json: bool, data: Path) -> int:
    """Say whether a host answers, has its coach and can save. Exits with 1 if not."""
    found = open_readonly(data).status()
    print_result(status_record(found), status_lines(found), as_json=as_json)
    return 0 if found.is_well else 1


@click.command(context_settings={"ignore_unknown_options": True})
@click.argument("words", metavar="TEXT", nargs=-1, required=True)
@data_option
def announce(words: tuple[str, ...], data: Path) -> None:
    """Show a line to everyone who is on."""
    click.echo(f"Told {plural(open_existing(data).callers.announce(' '.join(words)), 'caller')}.")


@click.command()
@click.argument("handle")
@data_option
def kick(handle: str, data: Path) -> None:
    """Hang up on a player. Their games are kept."""
    console = open_existing(data)
    calls = [
        each for each in console.callers.online() if (each.handle or "").lower() == handle.lower()
    ]
    if not calls:
        raise Refusal(f"{handle} is not on: see 'blackjack who'.")
    for call in calls:
        console.callers.kick(call)
    click.echo(f"Ended {plural(len(calls), 'call')}.")
