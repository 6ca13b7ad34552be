"""Commands for the lists, their seasons, and the house while it runs."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import click
from click.core import ParameterSource

from app.cli.common import data_option, open_existing, open_readonly, print_result
from app.errors import Refusal
from app.game.money import dollars
from app.game.winners import Entry
from app.house import KINDS, Config
from app.house.house import House, HouseSnapshot
from app.house.lists.lists import Lists
from app.reports import commands
from app.reports.commands import json_option
from app.reports.listing import entry_fields
from app.reports.status import status_lines, status_record
from app.text import plural
from app.wording.invitation import invitation, invitation_advice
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
        elif _was_given_flags(context):
            raise Refusal(f"Put the flags after '{context.invoked_subcommand}'.")

    return command


def _was_given_flags(context: click.Context) -> bool:
    sources = (context.get_parameter_source(name) for name in context.params)
    return ParameterSource.COMMANDLINE in sources


winners = _as_local_command(commands.winners)
daily = _as_local_command(commands.daily)
who = _as_local_command(commands.who)
puzzles = _as_local_command(commands.puzzles)


@winners.command("remove")
@click.argument("handle")
@commands.table_option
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
    tables = [table] if table else list(KINDS)
    for name in tables:
        ended = console.lists.end_season(name)
        if ended is None:
            click.echo(f"Nobody is on the {name} list, so its season goes on.")
            continue
        champion = f" Its champion is {ended.entries[0].handle}." if ended.entries else ""
        click.echo(f"Ended season {ended.number} of the {name} list.{champion}")


@season.command("list")
@json_option
@data_option
def list_seasons(as_json: bool, data: Path) -> None:
    """List every season, with its champion or, if it is still running, its leader."""
    house = open_readonly(data).house
    snapshot = house.snapshot()
    seasons = list(_every_season(house, snapshot))
    fields = [each.json_fields(snapshot.config) for each in seasons]
    lines = [each.line(snapshot.config) for each in seasons]
    print_result(fields, lines, as_json=as_json)


@dataclass(frozen=True, slots=True)
class _SeasonSummary:
    """One season of one winners list, as `season list` reports it."""

    table: str
    number: int
    ended: str | None
    """The day on which the season ended, or None while it runs."""
    leader: Entry | None
    record: Entry | None
    """The season's best score, which need not be on the list any more."""

    def json_fields(self, config: Config) -> dict[str, object]:
        return {
            "table": self.table,
            "season": self.number,
            "ended": self.ended,
            "champion": self.leader.handle if self.leader else None,
            "balance_cents": self.leader.balance_cents if self.leader else None,
            "record": entry_fields(config, self.record) if self.record else None,
        }

    def line(self, config: Config) -> str:
        top = "nobody"
        if self.leader:
            top = f"{self.leader.handle}, {dollars(self.leader.balance_cents)}"
        if self.record and self.record != self.leader:
            top += f". {record_line(config, self.record)}"
        state = f"ended {self.ended}" if self.ended else "running"
        return f"{self.table:<10} {self.number:>3}  {state:<17} {top}"


def _every_season(house: House, snapshot: HouseSnapshot) -> Iterator[_SeasonSummary]:
    for table, current in snapshot.seasons.items():
        for number in range(1, current.number):
            past = Lists(house).past_season(table, number)
            ended = str(snapshot.config.day_of(past.ended_at))
            champion = next(iter(past.entries), None)
            yield _SeasonSummary(table, number, ended, champion, past.record)
        leader = next(iter(snapshot.winners[table]), None)
        yield _SeasonSummary(table, current.number, None, leader, snapshot.record(table))


@click.command()
@json_option
@data_option
def status(as_json: bool, data: Path) -> int:
    """Say whether a host answers, has its coach and can save. Exits with 1 if not."""
    found = open_readonly(data).status()
    print_result(status_record(found), status_lines(found), as_json=as_json)
    return 0 if found.is_well else 1


@click.command()
@data_option
def invite(data: Path) -> None:
    """Print a message to paste to friends, or say what the house needs first."""
    reach = open_readonly(data).reach()
    message = invitation(reach)
    for line in message:
        click.echo(line)
    # Beside a message, the advice goes to standard error, so that it is not piped to the friends.
    advice = list(invitation_advice(reach))
    if advice:
        click.echo("\n".join(["", *advice] if message else advice), err=bool(message))


@click.command(context_settings={"ignore_unknown_options": True})
@click.argument("words", metavar="TEXT", nargs=-1, required=True)
@data_option
def announce(words: tuple[str, ...], data: Path) -> None:
    """Show a line to everyone who is on."""
    told = open_existing(data).callers.announce(" ".join(words))
    click.echo(f"Told {plural(told, 'caller')}.")


@click.command()
@click.argument("handle")
@data_option
def kick(handle: str, data: Path) -> None:
    """Hang up on a player. Their games are kept."""
    console = open_existing(data)
    online = console.callers.online()
    calls = [call for call in online if (call.handle or "").lower() == handle.lower()]
    if not calls:
        raise Refusal(f"{handle} is not on: see 'blackjack who'.")
    for call in calls:
        console.callers.kick(call)
    click.echo(f"Ended {plural(len(calls), 'call')}.")
