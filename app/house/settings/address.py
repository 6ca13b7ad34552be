"""Where callers reach the house: from what a sysop types, to the command that players share."""

import re

from app.errors import Refusal
from app.house.settings.values import bare, means_nothing
from app.house.settings.web_address import is_this_machine
from app.store.setting_values import (
    ADDRESS,
    HIGHEST_PORT,
    WORDS_FOR_NO_ADDRESS,
    host_in,
    why_undiallable,
)

_PORT_OPTION = re.compile(r"(?<!\S)(?:-p ?|-o ?port[= ])(\d+)(?!\S)", re.I)
_SSH_PORT = 22
_LONGEST_ADDRESS = 100
_ADVICE = "Give the name or address that callers type, such as cards.example.org:2222."


def ssh_address(text: str) -> str:
    """Reads a host, host:port, an ssh:// address or a whole ssh command.

    Returns the stored form, `[user@]host[:port]`, or an empty string for no address.
    """
    typed = re.sub("[−–—]", "-", bare(text))
    if means_nothing(typed) or typed.lower() in WORDS_FOR_NO_ADDRESS:
        return ""
    ports = {int(port) for port in _PORT_OPTION.findall(typed)}
    parts = _destination_in(typed)
    if parts is None or len(typed) > _LONGEST_ADDRESS:
        raise Refusal("Use a host, host:port or an ssh command, such as cards.example.org:2222.")
    if parts["port"]:
        ports.add(int(parts["port"]))
    port = _only_port(ports)
    host = host_in(parts)
    if fault := why_undiallable(host):
        raise Refusal(f"{fault}. {_ADVICE}")
    user = parts["user"] or ""
    return f"{user}{host}" if port == _SSH_PORT else f"{user}{host}:{port}"


def ssh_command(address: str) -> str:
    """Returns the command that dials a stored address, or an empty string for no address."""
    parts = ADDRESS.fullmatch(address)
    if parts is None:
        return ""
    port = f"-p {parts['port']} " if parts["port"] else ""
    return f"ssh {port}{parts['user'] or ''}{parts['name'] or parts['bracketed']}"


def address_warning(address: str) -> str | None:
    """Returns a warning if a stored address works only on this machine."""
    parts = ADDRESS.fullmatch(address)
    if parts is None:
        return None
    host = parts["name"] or parts["bracketed"]
    if is_this_machine(host):
        return f"Only callers on this machine can dial {host}."
    return None


def _destination_in(typed: str) -> re.Match[str] | None:
    """Matches the one word that is left without the prompt, "ssh", "-t" and the port options."""
    words = [word for word in _PORT_OPTION.sub("", typed).split() if word not in ("$", "-t")]
    if len(words) > 1 and words[0].lower() == "ssh":
        del words[0]
    return ADDRESS.fullmatch(words[0]) if len(words) == 1 else None


def _only_port(ports: set[int]) -> int:
    """Returns the port that was given, or SSH's own if none was. Refuses two different ports."""
    if not ports:
        return _SSH_PORT
    port, *others = ports
    if others or not 1 <= port <= HIGHEST_PORT:
        raise Refusal(f"Give one port, from 1 to {HIGHEST_PORT}.")
    return port
