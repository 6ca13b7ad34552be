"""The command's entry point, and how it fails."""

import os
import sys
from typing import NoReturn

import click

from app import __version__
from app.cli import analysis, house, players, replay, running, serving, sysop, upkeep
from app.errors import Refusal
from app.text import printable

_INTERRUPTED = 130
"""The exit status by which shells know that Ctrl-C ended a command."""

_SERVING = [serving.serve, serving.reload, serving.worker]
_PLAYING = [running.play, running.door, running.configure]
_SETTING_UP = [house.invite, sysop.sysop, sysop.config, sysop.audit, players.players]
_LISTS = [house.winners, house.daily, house.puzzles, house.who, house.season]
_HOSTING = [house.status, house.announce, house.kick, upkeep.backup, upkeep.restore, upkeep.check]
_ANALYSIS = [replay.replay, analysis.odds, analysis.edge, analysis.simulate]


@click.group(
    commands=_SERVING + _PLAYING + _SETTING_UP + _LISTS + _HOSTING + _ANALYSIS,
    invoke_without_command=True,
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(__version__, prog_name="blackjack", message="%(prog)s %(version)s")
@click.pass_context
def blackjack(context: click.Context) -> None:
    """Single-deck blackjack for terminals and SSH hosts. With no command, it plays."""
    if context.invoked_subcommand is None:
        context.exit(context.invoke(running.play))


def main(arguments: list[str] | None = None) -> NoReturn:
    """Runs a command and exits. A refusal or a mistake is one line on standard error."""
    try:
        status = blackjack.main(arguments, prog_name="blackjack", standalone_mode=False)
    except click.exceptions.NoArgsIsHelpError as error:
        group = error.ctx.command
        assert isinstance(group, click.Group)
        _fail(f"Say what to do after '{group.name}': {', '.join(group.commands)}.")
    except click.ClickException as error:
        _fail(error.format_message())
    except Refusal as refusal:
        _fail(str(refusal))
    except click.Abort:
        sys.exit(_INTERRUPTED)
    except OSError as error:
        where = f"{os.fsdecode(error.filename)}: " if error.filename else ""
        _fail(f"{where}{error.strerror or error}.")
    sys.exit(status or 0)


def _fail(message: str) -> NoReturn:
    click.echo("blackjack: " + " ".join(printable(message).split()), err=True)
    sys.exit(2)
