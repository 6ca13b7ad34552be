"""What the commands that use stored data share."""

import json
import os
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

import click
import msgspec

from app.errors import Refusal
from app.house.accounts.visit import Visit
from app.house.house import House
from app.house.identity.caller import console_caller
from app.house.identity.key_line import KEY_TYPE, PublicKey
from app.house.identity.public_keys import parse_key_file
from app.house.sysop.sysop import Sysop
from app.house.sysop.upkeep.contents import is_house
from app.store.folder import Folder, default_path

_LARGEST_KEY_FILE = 2**20
_LIKE_A_KEY = re.compile(r"AAAA|BEGIN |PuTTY-User-Key-File|SHA256:")

data_option = click.option(
    "--data",
    type=click.Path(path_type=Path, readable=False),
    default=default_path,
    metavar="DIR",
    help="The data folder. [default: $BLACKJACK_DATA, a checkout's data/, or your own]",
)


def print_result(record: object, lines: Iterable[str], *, as_json: bool) -> None:
    """Prints the record for programs, or else the lines for people."""
    if as_json:
        click.echo(json.dumps(msgspec.to_builtins(record)))
        return
    for line in lines:
        click.echo(line)


def house_in(data: Path, *, sysop_keys: bool = True) -> House:
    """Returns the house in a data folder, which need not exist yet."""
    if data.exists() and not data.is_dir():
        raise Refusal(f"The data folder {data} is a file, not a folder.")
    return House(Folder(data), sysop_keys=sysop_keys)


def existing_house(data: Path) -> House:
    """Returns the house in a data folder, and refuses a folder that holds no house."""
    house = house_in(data)
    house.folder.demand_whole()
    if not is_house(house.folder):
        raise Refusal(_no_house(house.folder))
    return house


def open_readonly(data: Path) -> Sysop:
    """Opens the house for a command that changes nothing, and so creates nothing."""
    house = house_in(data)
    house.folder.demand_whole()
    if not is_house(house.folder):
        click.get_current_context().with_resource(_noting_no_house(house.folder))
    return Sysop(Visit(house, console_caller()), partial(click.echo, err=True))


def open_or_create(data: Path, *, mending: bool = False) -> Sysop:
    """Opens the house for a change, and starts a new house if there is none.

    A damaged house file is refused, unless the change may be `mending` a setting in it.
    """
    sysop = open_readonly(data)
    sysop.folder.prepare()
    if not mending:
        sysop.house.snapshot()  # this raises if the file is damaged, before the change starts
    return sysop


def open_existing(data: Path) -> Sysop:
    """Opens the house for a change that makes no sense in a new house. There must be a house."""
    existing_house(data)
    return open_or_create(data)


def announce_new_house(folder: Folder) -> None:
    """Says so if the house is new. Call it before anything is stored, host keys included."""
    if not is_house(folder):
        click.echo(f"Starting a new house in {folder.path}.", err=True)


def _no_house(folder: Folder) -> str:
    return f"There is no house in {folder.path}: --data names another folder."


@contextmanager
def _noting_no_house(folder: Folder) -> Iterator[None]:
    """Says, as the command ends, that it found no house or has started a new house.

    Without that, a mistyped data folder could pass for a house with nothing in it.
    """
    try:
        yield
    except Refusal as refusal:
        if is_house(folder):
            raise
        raise Refusal(f"{refusal} {_no_house(folder)}") from None
    if is_house(folder):
        click.echo(f"Started a new house in {folder.path}.", err=True)
    else:
        click.echo(_no_house(folder), err=True)


def keys_in(source: str) -> list[PublicKey]:
    """Reads the keys in a named file, in standard input for -, or in the text itself."""
    if re.fullmatch(KEY_TYPE, source):
        raise Refusal("A key has spaces in it: put it in quotes.")
    path = os.path.expanduser(source)  # noqa: PTH111 (Path would turn ./- into -)
    if _LIKE_A_KEY.search(source) and not os.path.lexists(path):
        return parse_key_file(os.fsencode(source))
    with click.open_file(path, "rb") as file:
        return parse_key_file(file.read(_LARGEST_KEY_FILE))
