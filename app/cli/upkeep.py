"""Backing up, restoring and checking the data folder."""

from pathlib import Path

import click

from app.cli.common import data_option, reading
from app.errors import Refusal
from app.house.house import House
from app.house.sysop import upkeep
from app.text import plain, plural

file_argument = click.argument("file", type=click.Path(path_type=Path, dir_okay=False))


@click.command()
@file_argument
@data_option
def backup(file: Path, data: Path) -> None:
    """Copy the data folder into FILE, a zip archive. It is safe while people play."""
    house = _existing(data)
    click.echo(f"Saved {plural(upkeep.backup(house, file), 'account')} and the house to {file}.")


@click.command()
@file_argument
@data_option
def restore(file: Path, data: Path) -> None:
    """Verify a backup and bring it back, keeping what it replaces. Stop the host first."""
    house = reading(data).house
    house.folder.prepare()
    sysops = {entry.fingerprint for entry in house.allowlist().keys}
    kept = upkeep.restore(house, file)
    click.echo(f"Restored {_contents(house)}." + (f" The old files are in {kept}." if kept else ""))
    for entry in house.allowlist().keys:
        if entry.fingerprint not in sysops:
            click.echo(f"The backup makes {entry.fingerprint} a sysop key again.")


@click.command()
@data_option
@click.pass_context
def check(context: click.Context, data: Path) -> None:
    """Verify every file. Exits with 1, naming each, if any has a problem."""
    house = _existing(data)
    problems = list(upkeep.check(house))
    for problem in problems:
        click.echo(plain(problem))
    verdict = plural(len(problems), "problem") if problems else "all is well"
    click.echo(f"Checked {_contents(house)}: {verdict}.")
    context.exit(bool(problems))


def _existing(data: Path) -> House:
    if not data.exists():
        raise Refusal(f"There is no data folder at {data}.")
    return reading(data).house


def _contents(house: House) -> str:
    return (
        f"{plural(len(house.folder.names('players', '.json')), 'account')} in {house.folder.path}"
    )
