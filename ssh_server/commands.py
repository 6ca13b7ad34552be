"""What `ssh HOST COMMAND` prints."""

import shlex

import click

from app.errors import Refusal
from app.house import House, RunningHouse
from app.house.accounts.visit import Visit
from app.house.identity.caller import Caller
from app.house.runtime.tasks import in_thread
from app.reports import commands
from app.store.key_pointers import owner_of
from app.text import plain
from app.throttle import address_group

LONGEST_COMMAND = 200
COMMANDS_A_MINUTE = 60
USAGE = "usage: ssh HOST (to play), or ssh HOST winners|daily|puzzles|who|stats|help"

_COMMANDS = {
    each.name: each
    for each in (commands.winners, commands.daily, commands.puzzles, commands.who, commands.stats)
}


async def run_command(running: RunningHouse, caller: Caller, command: str) -> tuple[str, int]:
    """Runs a remote command within its limits. Returns its text and its exit status."""
    house = running.house
    if len(command) > LONGEST_COMMAND:
        return f"A command has at most {LONGEST_COMMAND} characters.", 2
    group = address_group(caller.address)
    if running.config.per_address and not running.commands.take(group, COMMANDS_A_MINUTE):
        return "Too many commands from your address. Please wait a minute.", 2
    return await in_thread(answer, house, caller, command)


def answer(house: House, caller: Caller, text: str) -> tuple[str, int]:
    try:
        name, *flags = shlex.split(text) or [""]
    except ValueError:
        return USAGE, 2
    name = name.lower()
    if name in ("help", "--help", "-h") or (name in _COMMANDS and {"--help", "-h"} & set(flags)):
        return _help(), 0
    if (command := _COMMANDS.get(name)) is None or command.callback is None:
        return USAGE, 2
    try:
        parsed = command.make_context(name, flags, help_option_names=[]).params
        visit = Visit(house, caller)
        if name == "stats" and caller.identity and (own := owner_of(house.folder, caller.identity)):
            visit.become(own)
        return command.callback(visit, **parsed), 0
    except click.ClickException as error:
        return " ".join(plain(error.format_message()).split()), 2
    except Refusal as refusal:
        return str(refusal), 2


def _help() -> str:
    lines = [
        "ssh HOST",
        "    Play.",
        "ssh -t HOST plain",
        "    Play in plain lines, as for a screen reader.",
    ]
    for name, command in _COMMANDS.items():
        context = click.Context(command)
        flags = (record for each in command.params if (record := each.get_help_record(context)))
        lines += [
            f"ssh HOST {name}",
            f"    {command.help}",
            *(f"      {flag}" for flag, _ in flags),
        ]
    return "\n".join([*lines, "For scripts with no key, the user name anonymous needs no sign-in."])
