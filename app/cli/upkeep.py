"""Backing up, restoring and checking the data folder."""

import io
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path

import click

from app.cli.common import data_option, existing_house, house_in
from app.errors import Refusal
from app.house.house import House
from app.house.sysop import upkeep
from app.house.sysop.upkeep.archive import NotABackup
from app.text import plural, printable

_FEWEST_FILES_FOR_A_BAR = 500
_MOST_PIPED_MB = 256
_MEGABYTE = 2**20
_ZIP_SIGNATURE = b"PK"

file_argument = click.argument("file", type=click.Path(dir_okay=False, allow_dash=True))


@click.command()
@file_argument
@data_option
def backup(file: str, data: Path) -> None:
    """Copy the house into FILE, a zip archive; - is standard output. Safe while people play."""
    house = existing_house(data)
    piped = file == "-"
    if piped:
        _demand_a_pipe(sys.stdout.isatty())
        made = upkeep.make_backup(house, _progress_bar)
        click.echo(made.content, nl=False)
    else:
        made = upkeep.backup(house, Path(file), _progress_bar)
    for warning in made.warnings:
        click.echo(printable(warning), err=True)
    place = "standard output" if piped else file
    click.echo(f"Saved {plural(made.accounts, 'account')} and the house to {place}.", err=piped)


@click.command()
@file_argument
@data_option
def restore(file: str, data: Path) -> None:
    """Verify a backup and bring it back, keeping what it replaces. Stop the host first."""
    house = house_in(data)
    piped = file == "-"
    if piped:
        _demand_a_pipe(sys.stdin.isatty())
    sysops_before = {entry.fingerprint for entry in house.allowlist().keys}
    is_stream = piped or Path(file).is_fifo() or Path(file).is_char_device()
    source = _read_stream(file) if is_stream else Path(file)
    restored = upkeep.restore(house, source, _progress_bar)
    before = f"The old files are in {restored.kept}." if restored.kept else "It is a new house."
    click.echo(f"Restored {_describe(house)}. {before}")
    for name in restored.damaged:
        click.echo(f"{name} was damaged when the backup was made, and still is.", err=True)
    for entry in house.allowlist().keys:
        if entry.fingerprint not in sysops_before:
            click.echo(f"The backup makes {entry.fingerprint} a sysop key again.")


@click.command()
@data_option
def check(data: Path) -> int:
    """Verify every file, and the solver. Exits with 1, naming each, if any has a problem."""
    from app.house.coach.solver_child import why_it_cannot_start

    house = existing_house(data)
    findings = list(upkeep.check(house, _progress_bar))
    if cause := why_it_cannot_start():
        findings.append(f"The solver cannot start, so there is no coach: {cause}.")
    for finding in findings:
        click.echo(printable(finding))
    problems = [finding for finding in findings if not isinstance(finding, upkeep.Mended)]
    if problems:
        verdict = plural(len(problems), "problem")
    elif findings:
        verdict = f"mended {plural(len(findings), 'file')}, and found nothing else wrong"
    else:
        verdict = "all is well"
    click.echo(f"Checked {_describe(house)}: {verdict}.")
    return 1 if problems else 0


def _demand_a_pipe(is_terminal: bool) -> None:
    if is_terminal:
        raise Refusal("With -, the archive needs a pipe or a redirection, not a terminal.")


def _read_stream(file: str) -> io.BytesIO:
    """Reads a backup from a pipe or a device into memory, since a zip is read out of order."""
    archive = io.BytesIO()
    with click.open_file(file, "rb") as stream:
        start = stream.read(len(_ZIP_SIGNATURE))
        if start != _ZIP_SIGNATURE:
            raise NotABackup
        archive.write(start)
        while more := stream.read(_MEGABYTE):
            archive.write(more)
            if archive.tell() > _MOST_PIPED_MB * _MEGABYTE:
                raise Refusal(f"A piped backup is at most {_MOST_PIPED_MB} MB: name its file.")
    return archive


def _progress_bar(names: Sequence[str]) -> Iterator[str]:
    """Yields the names, and shows a progress bar on a terminal if there are many."""
    hidden = len(names) < _FEWEST_FILES_FOR_A_BAR or not sys.stderr.isatty()
    with click.progressbar(names, file=sys.stderr, hidden=hidden) as bar:
        yield from bar


def _describe(house: House) -> str:
    accounts = len(house.folder.names("players", ".json"))
    return f"{plural(accounts, 'account')} in {house.folder.path}"
