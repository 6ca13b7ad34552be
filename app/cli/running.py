"""Commands that run the game."""

import gc
import os
import shlex
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import click

from app.cli.common import announce_new_house, data_option, house_in
from app.door.dropfile import read_drop_file
from app.errors import Refusal
from app.house.accounts.profile import prefers_plain_lines
from app.house.house import House
from app.house.identity.caller import local_caller
from app.store.folder import Folder, default_path
from app.terminal.capabilities import detect, is_too_plain


@click.command()
@click.option(
    "--host",
    "address",
    default="127.0.0.1",
    show_default=True,
    help='0.0.0.0 opens it to all of IPv4, and "" to IPv6 as well.',
)
@click.option("--port", type=click.IntRange(0, 65535), default=2222, show_default=True)
@click.option(
    "--max-connections", type=click.IntRange(1), help="Callers at once. [default: the setting, 300]"
)
@click.option(
    "--per-address",
    type=click.IntRange(0),
    help="Callers at once from one address; 0 lifts all such limits. [default: the setting, 10]",
)
@data_option
def serve(address: str, port: int, data: Path, **limits: int | None) -> None:
    """Host the game over SSH."""
    from app.house.running import RunningHouse
    from ssh_server.host import Host
    from ssh_server.serve import serve as run

    overrides = {name: value for name, value in limits.items() if value is not None}
    live = RunningHouse(House(Folder(data), overrides=overrides))
    announce_new_house(live.house.folder)
    host = Host(live)

    def announce(bound: int) -> None:
        name = "localhost" if address in ("127.0.0.1", "::1", "0.0.0.0", "::", "") else address
        listening = f"[{address}]" if ":" in address else address or "*"
        click.echo(f"Listening on {listening}:{bound}")
        click.echo(f"Data folder: {data.absolute()}")
        click.echo(f"Host key:    {host.fingerprint} (ED25519)")
        click.echo(f"To play:     ssh {'' if bound == 22 else f'-p {bound} '}{name}")
        if not host.live.allowlist.keys:
            elsewhere = "" if data == default_path() else f" --data {shlex.quote(str(data))}"
            click.echo(f"No sysop yet: {_command()} sysop add ~/.ssh/id_ed25519.pub{elsewhere}")

    run(host, address, port, announce)
    os._exit(0)  # a thread that is stuck on the disk must not hold up the exit


@click.command()
@click.option("--plain", is_flag=True, help="Print lines and read answers, as for a screen reader.")
@data_option
def play(plain: bool, data: Path) -> None:
    """Play in this terminal."""
    too_plain = is_too_plain(os.environ.get("TERM", "")) and _on_a_terminal()
    if plain or too_plain or prefers_plain_lines(house_in(data), local_caller()):
        _play_in_lines(data)
    else:
        _run_here(data, console=False)


@click.command()
@click.argument("dropfile", type=click.Path(path_type=Path, readable=False))
@click.option(
    "--board",
    default="bbs",
    show_default=True,
    metavar="NAME",
    help="Part of each caller's identity. Boards that share a data folder need different names.",
)
@click.option(
    "--sysop-level",
    type=click.IntRange(1),
    metavar="N",
    help="The board's level from which a caller may configure the house. [default: none]",
)
@click.option(
    "--charset",
    type=click.Choice(["cp437", "ascii", "utf-8"], case_sensitive=False),
    default="cp437",
    show_default=True,
)
@click.option(
    "--bulletins",
    type=click.Path(path_type=Path, file_okay=False),
    metavar="DIR",
    help="Keep score files there, as .ans and .asc.",
)
@data_option
def door(
    dropfile: Path,
    board: str,
    sysop_level: int | None,
    charset: str,
    bulletins: Path | None,
    data: Path,
) -> int:
    """Play one BBS caller on standard input and output.

    DROPFILE is DOOR32.SYS or DOOR.SYS, or the folder that holds it.
    """
    drop = read_drop_file(dropfile)
    caller = drop.caller(board, sysop_level)

    with _loading():
        from app.door.call import answer

    return answer(house_in(data, sysop_keys=False), drop, caller, charset, bulletins)


@click.command()
@data_option
def configure(data: Path) -> None:
    """Open the sysop's screen in this terminal."""
    _run_here(data, console=True)


@contextmanager
def _loading() -> Iterator[None]:
    """What imports make is never garbage, and looking for some delays the first screen."""
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()


def _on_a_terminal() -> bool:
    return sys.stdin.isatty() and sys.stdout.isatty()


def _play_in_lines(data: Path) -> None:
    import asyncio

    from app.house.running import RunningHouse
    from app.logs import print_errors_at_exit
    from app.plain.call import play_on_stdio
    from app.terminal.stdio import StdioStream

    live, stream = RunningHouse(house_in(data)), StdioStream()
    announce_new_house(live.house.folder)
    print_errors_at_exit()
    terminal = detect(os.environ.get("TERM", ""), os.environ)
    asyncio.run(play_on_stdio(live, local_caller(), terminal, stream))
    sys.exit(stream.status)


def _run_here(data: Path, *, console: bool) -> None:
    with _loading():
        from app.main import local_app

    if not _on_a_terminal():
        raise Refusal("This needs a terminal. For the other commands, see 'blackjack --help'.")
    if is_too_plain(os.environ.get("TERM", "")):
        raise Refusal("This needs a terminal that can move its cursor, such as TERM=vt100.")
    app = local_app(data, console=console)
    announce_new_house(Folder(data))
    app.run()
    sys.exit(app.return_code)


def _command() -> str:
    """How to type this program's name, which after `make serve` is not on the PATH."""
    return "blackjack" if shutil.which("blackjack") else shlex.quote(sys.argv[0])
