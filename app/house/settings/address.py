"""Where callers reach the house: from what a sysop types, to the command that players share."""

import re

from app.errors import Refusal
from app.house.settings.values import bare, means_nothing
from app.store.setting_values import (
    ADDRESS,
    WORDS_FOR_NO_ADDRESS,
    as_ip_address,
    host_in,
    why_undiallable,
)

_PORT_OPTION = re.compile(r"(?<!\S)(?:-p ?|-o ?port[= ])(\d+)(?!\S)", re.I)
_ADVICE = "Give the name or address that callers type, such as cards.example.org:2222."


def ssh_address(text: str) -> str:
    """Takes a host, host:port, an ssh:// address or a whole ssh command. Empty is no address."""
    typed = re.sub("[−–—]", "-", bare(text))
    if means_nothing(typed) or typed.lower() in WORDS_FOR_NO_ADDRESS:
        return ""
    ports = {int(port) for port in _PORT_OPTION.findall(typed)}
    words = [word for word in _PORT_OPTION.sub("", typed).split() if word not in ("$", "-t")]
    words = words[1:] if words[1:] and words[0].lower() == "ssh" else words
    if len(words) != 1 or len(typed) > 100 or not (parts := ADDRESS.fullmatch(words[0])):
        raise Refusal("Use a host, host:port or an ssh command, such as cards.example.org:2222.")
    port, *others = ports | {int(parts["port"])} if parts["port"] else ports or {22}
    if others or not 0 < port < 65536:
        raise Refusal("Give one port, from 1 to 65535.")
    host = host_in(parts)
    if fault := why_undiallable(host):
        raise Refusal(f"{fault}. {_ADVICE}")
    return (parts["user"] or "") + host + ("" if port == 22 else f":{port}")


def ssh_command(address: str) -> str:
    """For what `ssh_address` returned."""
    if not (parts := ADDRESS.fullmatch(address)):
        return ""
    port = f"-p {parts['port']} " if parts["port"] else ""
    return f"ssh {port}{parts['user'] or ''}{parts['name'] or parts['bracketed']}"


def address_warning(address: str) -> str | None:
    """Returns what to say of an address, as `ssh_address` gave it, that works only here."""
    if not (parts := ADDRESS.fullmatch(address)):
        return None
    host = parts["name"] or parts["bracketed"]
    number = as_ip_address(host)
    if host == "localhost" or (number is not None and number.is_loopback):
        return f"Only callers on this machine can dial {host}."
    return None
