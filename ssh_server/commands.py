"""Answers `ssh HOST COMMAND`, which prints a report and starts no game."""

import shlex

import click

from app.errors import Refusal
from app.house import RunningHouse
from app.house.accounts.visit import Visit
from app.house.house import House
from app.house.identity.caller import Caller
from app.house.runtime.tasks import in_thread
from app.reports import commands
from app.store.key_pointers import owner_of
from app.text import printable
from app.throttle import address_group

LONGEST_COMMAND = 200
COMMANDS_A_MINUTE = 60
USAGE = "usage: ssh HOST (to play), or ssh HOST winners|daily|puzzles|who|stats|help"

_REFUSED = 2
"""The exit status of a command that was not run."""
_DEPEND_ON_WHO_ASKS = ("stats", "daily")
_HELP_FLAGS = {"--help", "-h"}
_COMMANDS = {
    each.name: each
    for each in (commands.winners, commands.daily, commands.puzzles, commands.who, commands.stats)
}


async def run_command(running: RunningHouse, caller: Caller, command: str) -> tuple[str, int]:
    """Runs a remote command within its limits. Returns its text and its exit status."""
    if len(command) > LONGEST_COMMAND:
        return f"A command has at most {LONGEST_COMMAND} characters.", _REFUSED
    group = address_group(caller.address)
    if running.config.per_address and not running.commands.take(group, COMMANDS_A_MINUTE):
        return "Too many commands from your address. Please wait a minute.", _REFUSED
    return await in_thread(answer, running.house, caller, command)


def answer(house: House, caller: Caller, text: str) -> tuple[str, int]:
    """Parses and runs a command, which may block on the disk. Returns its text and exit status."""
    try:
        name, *flags = shlex.split(text) or [""]
    except ValueError:
        return USAGE, _REFUSED
    name = name.lower()
    if _asks_for_help(name, flags):
        return _help(), 0
    command = _COMMANDS.get(name)
    if command is None or command.callback is None:
        return USAGE, _REFUSED
    try:
        parsed = command.make_context(name, flags, help_option_names=[]).params
        visit = Visit(house, caller)
        if name in _DEPEND_ON_WHO_ASKS and caller.identity:
            account = owner_of(house.folder, caller.identity)
            if account:
                visit.act_for(account)
        return command.callback(visit, **parsed), 0
    except click.ClickException as error:
        return " ".join(printable(error.format_message()).split()), _REFUSED
    except Refusal as refusal:
        return str(refusal), _REFUSED


def _asks_for_help(name: str, flags: list[str]) -> bool:
    if name == "help" or name in _HELP_FLAGS:
        return True
    return name in _COMMANDS and any(flag in _HELP_FLAGS for flag in flags)


def _help() -> str:
    lines = [
        "ssh HOST",
        "    Play.",
        "ssh -t HOST plain",
        "    Play in plain lines, as for a screen reader.",
    ]
    for name, command in _COMMANDS.items():
        lines += [f"ssh HOST {name}", f"    {command.help}"]
        context = click.Context(command)
        for parameter in command.params:
            if record := parameter.get_help_record(context):
                flag, _meaning = record
                lines.append(f"      {flag}")
    lines.append("For scripts with no key, the user name anonymous needs no sign-in.")
    return "\n".join(lines)
