"""Commands that run the game."""

import os
import shlex
import shutil
import sys
from pathlib import Path

import click

from app.cli.common import announce_new_house, data_option
from app.errors import Refusal
from app.house.house import House
from app.store.folder import Folder, default_path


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
    from app.house.live import LiveHouse
    from ssh_server.host import Host
    from ssh_server.serve import serve as run

    overrides = {name: value for name, value in limits.items() if value is not None}
    live = LiveHouse(House(Folder(data), overrides=overrides))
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
@data_option
def play(data: Path) -> None:
    """Play in this terminal."""
    _run_here(data, console=False)


@click.command()
@data_option
def configure(data: Path) -> None:
    """Open the sysop's screen in this terminal."""
    _run_here(data, console=True)


def _run_here(data: Path, *, console: bool) -> None:
    from app.main import local_app
    from app.terminal.capabilities import TOO_PLAIN, is_too_plain

    app = local_app(data, console=console)
    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        raise Refusal("This needs a terminal. For the other commands, see 'blackjack --help'.")
    if is_too_plain(os.environ.get("TERM", "")):
        raise Refusal(TOO_PLAIN)
    announce_new_house(Folder(data))
    app.run()
    sys.exit(app.return_code)


def _command() -> str:
    """How to type this program's name, which after `make serve` is not on the PATH."""
    return "blackjack" if shutil.which("blackjack") else shlex.quote(sys.argv[0])
