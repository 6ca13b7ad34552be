"""The message that a sysop sends to friends, and what the sysop must do before it will work."""

from collections.abc import Iterator

from app.house import Reach, ssh_command

_USUAL_SSH_PORT = 2222
_USUAL_PAGE_PORT = 8080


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


def invitation_advice(reach: Reach) -> Iterator[str]:
    """Yields what is still to be done. An indented line is a command."""
    config = reach.config
    if not config.address or not config.web_address:
        yield from _how_to_set_addresses(reach)
    if fault := _why_nobody_gets_in(reach):
        ssh_port, page_port = _ports_of(reach)
        yield f"{fault} This starts a host that other machines can reach:"
        flags = f"--host 0.0.0.0 --port {ssh_port} --web 0.0.0.0:{page_port}{reach.data_flag}"
        yield f"    blackjack serve {flags}"
    if config.address and not reach.fingerprint:
        yield "The host key is left out. A host makes it, and only the host's user may read it."


def _why_nobody_gets_in(reach: Reach) -> str:
    """Says which way in is shut to other machines, or returns "" if none seems to be."""
    if reach.ssh is None:
        return "No host is running."
    link = reach.config.web_address
    has_no_address = not reach.config.address and not link
    if reach.ssh.is_local_only and (reach.config.address or has_no_address):
        return "The host takes SSH calls only from this machine."
    if reach.page is None and (link or has_no_address):
        return "The host serves no page."
    is_behind_a_proxy = link.startswith("https:")
    if reach.page and reach.page.is_local_only and not is_behind_a_proxy:
        return "The host serves its page only to this machine."
    return ""


def _ports_of(reach: Reach) -> tuple[int, int]:
    """Returns the ports for SSH and for the page: those in use, or else the usual ports."""
    ssh_port = reach.ssh.port if reach.ssh else _USUAL_SSH_PORT
    return ssh_port, reach.page.port if reach.page else _USUAL_PAGE_PORT


def _how_to_set_addresses(reach: Reach) -> Iterator[str]:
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
    ssh_port, page_port = _ports_of(reach)
    if not config.address:
        yield f"    blackjack config set address {host}:{ssh_port}{reach.data_flag}"
    if not config.web_address:
        yield f"    blackjack config set web_address http://{host}:{page_port}{reach.data_flag}"
    yield "For friends elsewhere, use the name by which the internet knows this machine."
