"""The message that a sysop sends to friends, and what the sysop must do before it will work."""

from collections.abc import Iterator

from app.house import Reach, ssh_command

_USUAL_SSH_PORT = 2222
_USUAL_PAGE_PORT = 8080
_OPEN_HOST = '    make serve ARGS="--host= --web 0.0.0.0:8080"'


def invitation(reach: Reach) -> list[str]:
    """Returns the lines to paste to friends. There are none until the house has an address."""
    config = reach.config
    if not config.address and not config.web_address:
        return []
    lines = [f"Come and play blackjack at {config.house_name}."]
    if config.web_address:
        lines.append(f"In a browser: {config.web_address}")
    if config.address:
        lines.append(f"In a terminal: {ssh_command(config.address)}")
    if config.address and reach.fingerprint:
        lines += ["The first time, ssh asks you to check this host key:", reach.fingerprint]
    return lines


def invitation_advice(reach: Reach, flags: str = "") -> Iterator[str]:
    """Yields what is still to be done. An indented line is a command, which ends with `flags`."""
    config = reach.config
    if not config.address or not config.web_address:
        yield from _how_to_set_addresses(reach, flags)
    if reach.ssh is None:
        yield "No host is running. This starts one that other machines can call:"
        yield _OPEN_HOST
    elif reach.ssh.is_local_only and (reach.page is None or reach.page.is_local_only):
        yield "The host takes calls only from this machine. To let others in, start it with:"
        yield _OPEN_HOST
    if config.address and not reach.fingerprint:
        yield "The host key is left out. A host makes it, and only the host's user may read it."


def _how_to_set_addresses(reach: Reach, flags: str) -> Iterator[str]:
    config = reach.config
    if config.address:
        yield "The invitation has no link for browsers yet."
    elif config.web_address:
        yield "The invitation has no ssh command yet."
    else:
        yield "There is no invitation yet, because the house has no address."
    if reach.own_address:
        yield f"On its own network, this machine is {reach.own_address}. For friends there, run:"
    else:
        yield "This machine seems to be on no network. With its name in place of HOST, run:"
    host = reach.own_address or "HOST"
    if not config.address:
        port = reach.ssh.port if reach.ssh else _USUAL_SSH_PORT
        yield f"    blackjack config set address {host}:{port}{flags}"
    if not config.web_address:
        port = reach.page.port if reach.page else _USUAL_PAGE_PORT
        yield f"    blackjack config set web_address http://{host}:{port}{flags}"
    yield "For friends elsewhere, use the name by which the internet knows this machine."
