"""What the commands that use stored data share."""

from pathlib import Path
from typing import BinaryIO

import click

from app.errors import Refusal
from app.game.tables import Table
from app.house.accounts.visit import Visit
from app.house.house import House, local_caller
from app.house.keys.public_keys import PublicKey, parse_key_file
from app.house.sysop.sysop import Sysop
from app.store.folder import Folder, default_path

_LARGEST_KEY_FILE = 2**20

data_option = click.option(
    "--data",
    type=click.Path(path_type=Path, readable=False),
    default=default_path,
    metavar="DIR",
    help="The data folder. [default: $BLACKJACK_DATA, a checkout's data/, or your own]",
)
json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
table_option = click.option(
    "--table",
    type=click.Choice(Table, case_sensitive=False),
    default="nashville",
    show_default=True,
)


def reading(data: Path) -> Sysop:
    """For a command that changes nothing, and so creates nothing."""
    if data.exists() and not data.is_dir():
        raise Refusal(f"The data folder {data} is a file, not a folder.")
    return Sysop(Visit(House(Folder(data)), local_caller(console=True)))


def writing(data: Path, *, mending: bool = False) -> Sysop:
    sysop = reading(data)
    sysop.folder.prepare()
    if not mending:
        sysop.house.board()  # a damaged house file should stop a change before it starts
    return sysop


def keys_in(file: BinaryIO) -> list[PublicKey]:
    return parse_key_file(file.read(_LARGEST_KEY_FILE))
