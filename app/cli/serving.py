"""Commands that start and renew a host."""

import ipaddress
import shlex
import shutil
import sys
from pathlib import Path

import click

from app import signals
from app.cli.common import announce_new_house, data_option, existing_house
from app.house import RunningHouse
from app.house.house import House
from app.house.runtime.feed import new_process_name, pid_of
from app.house.sysop.health import reload_hosts
from app.store.folder import Folder, data_flag
from app.store.setting_values import HIGHEST_PORT
from app.text import printable, with_plain_digits
from ssh_server.cores import usable_cores
from ssh_server.launch import Plan, become_supervisor, take_port, with_a_page
from ssh_server.supervisor import DRAIN_SECONDS

_MOST_WORKERS = 64
_THIS_MACHINE = ["127.0.0.0/8", "::1/128"]
_IPV6_WRAPPING_BITS = 96
"""The bits that come before an IPv4 address when it is wrapped in IPv6."""


def _parse_workers(text: str) -> int:
    if text.strip().lower() == "auto":
        return min(usable_cores(), _MOST_WORKERS)
    if not (text.strip().isdecimal() and 1 <= int(text) <= _MOST_WORKERS):
        raise ValueError(f"Use auto, or a number from 1 to {_MOST_WORKERS}.")
    return int(text)


def _parse_host_and_port(text: str) -> tuple[str, int]:
    """Parses PORT or HOST:PORT, or a link to either. The host * stands for every address."""
    typed = with_plain_digits(text).strip().lower().removeprefix("http://").removesuffix("/")
    host, _, port = typed.rpartition(":")
    is_bare_ipv6 = ":" in host and not host.startswith("[")
    if not port.isdecimal() or int(port) > HIGHEST_PORT or is_bare_ipv6:
        raise ValueError("Use a port or HOST:PORT, such as 8080, 0.0.0.0:8080 or [::1]:8080.")
    if host == "*":
        return "", int(port)
    return host.strip("[]") or "127.0.0.1", int(port)


def _parse_networks(text: str) -> list[str]:
    """Parses one or more networks, separated by commas or spaces. Blank text is refused."""
    names = text.replace(",", " ").split() or [text]
    return [_parse_network(name) for name in names]


def _parse_network(typed: str) -> str:
    """Parses a network. IPv4 that is wrapped in IPv6 is unwrapped, as callers' addresses are."""
    bare = typed.lower().replace("[", "").replace("]", "")
    try:
        network = ipaddress.ip_network(bare, strict=False)
    except ValueError:
        raise ValueError(
            f"{typed!r} is not an address or a network, such as 127.0.0.1 or 10.0.0.0/8."
        ) from None
    if ipv4 := getattr(network.network_address, "ipv4_mapped", None):
        return f"{ipv4}/{network.prefixlen - _IPV6_WRAPPING_BITS}"
    return str(network)


@click.command()
@click.option(
    "--host",
    "address",
    default="127.0.0.1",
    show_default=True,
    help='0.0.0.0 opens it to all of IPv4, and "" to IPv6 as well.',
)
@click.option("--port", type=click.IntRange(0, HIGHEST_PORT), default=2222, show_default=True)
@click.option(
    "--workers",
    type=_parse_workers,
    default="1",
    show_default=True,
    metavar="N",
    help="Processes that take calls; auto is one for each core that may be used.",
)
@click.option(
    "--proxy-from",
    type=_parse_networks,
    multiple=True,
    metavar="NETWORK",
    help="Expect a PROXY header from these addresses, and from no others. May be repeated.",
)
@click.option(
    "--web",
    type=_parse_host_and_port,
    metavar="[HOST:]PORT",
    help="Also serve the game as a web page. HOST is 127.0.0.1 unless given, whatever --host is.",
)
@click.option(
    "--web-proxy-from",
    type=_parse_networks,
    multiple=True,
    metavar="NETWORK",
    help="Believe X-Forwarded-For and -Proto from these addresses. [default: this machine]",
)
@click.option(
    "--max-connections", type=click.IntRange(1), help="Callers at once. [default: the setting, 300]"
)
@click.option(
    "--per-address",
    type=click.IntRange(0),
    help="Callers at once from one address; 0 lifts all such limits. [default: the setting, 10]",
)
@data_option
def serve(
    address: str,
    port: int,
    workers: int,
    proxy_from: tuple[list[str], ...],
    web: tuple[str, int] | None,
    web_proxy_from: tuple[list[str], ...],
    data: Path,
    **limits: int | None,
) -> None:
    """Host the game over SSH and, with --web, as a web page."""
    if web_proxy_from and web is None:
        raise click.UsageError("--web-proxy-from is for the web page, so it needs --web.")
    signals.ignore(signals.HARMLESS)  # the supervisor inherits this
    folder = Folder(data)
    RunningHouse(House(folder))  # this refuses a house that no worker could open
    announce_new_house(folder)
    address, listeners = take_port(address, port)
    plan = Plan(
        name=new_process_name(),
        address=address,
        listeners=listeners,
        data=str(folder.path),
        workers=workers,
        overrides={name: value for name, value in limits.items() if value is not None},
        proxies=[network for networks in proxy_from for network in networks],
        sysop_command=_sysop_command(data),
    )
    if web:
        proxies = [network for networks in web_proxy_from for network in networks]
        plan = with_a_page(plan, *web, proxies or _THIS_MACHINE)
    become_supervisor(folder, plan)


@click.command(hidden=True)
def worker() -> None:
    """Take calls for the host that started this process."""
    signals.ignore(signals.HARMLESS)
    from ssh_server.worker_main import work

    work()


@click.command()
@click.option(
    "--drain-seconds",
    type=click.IntRange(0, 10**6),
    default=DRAIN_SECONDS,
    show_default=True,
    metavar="N",
    help="How long callers may stay on the old code. They are then let go between hands.",
)
@data_option
def reload(drain_seconds: int, data: Path) -> int:
    """Send new calls to freshly loaded code, and drop nobody. Exits with 1 if it cannot."""
    faults = reload_hosts(existing_house(data), drain_seconds)
    for host, fault in faults.items():
        if fault:
            click.echo(printable(f"Process {pid_of(host)} was not reloaded. {fault}"), err=True)
        else:
            stay = f"Earlier callers may stay for {drain_seconds:,} s."
            click.echo(f"Reloaded process {pid_of(host)}. {stay}")
    if not faults:
        click.echo("No host is running.", err=True)
        return 1
    return 1 if any(faults.values()) else 0


def _sysop_command(data: Path) -> str:
    """Returns the command to suggest for adding the first sysop's key to this data folder."""
    # After `make serve`, the program is not on the PATH.
    program = "blackjack" if shutil.which("blackjack") else shlex.quote(sys.argv[0])
    return f"{program} sysop add ~/.ssh/id_ed25519.pub{data_flag(data)}"
