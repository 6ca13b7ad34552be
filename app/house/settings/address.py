"""Where callers reach the house: from what a sysop types, to the command that players share."""

import re
from ipaddress import IPv4Address, IPv6Address, ip_address

from app.errors import Refusal
from app.house.settings.values import bare, means_nothing

_PORT_OPTION = re.compile(r"(?<!\S)(?:-p ?|-o ?port[= ])(\d+)(?!\S)", re.I)
_PARTS = re.compile(
    r"""(?:ssh://)? (?P<user>[\w.-]+@)?
    (?: \[(?P<bracketed>[0-9a-f:.]+)\] | (?P<name>\w[\w.-]*) | (?P<ipv6>[0-9a-f:.]+) )
    (?::(?P<port>\d{1,5}))? /?""",
    re.I | re.VERBOSE,
)
_LABEL = re.compile(r"(?!-)[\w-]{1,63}(?<!-)")
_ALSO_NOTHING = ("", "no", "false", "null", "disable", "disabled")
_NOT_HOSTS = ("ssh", "on", "yes", "true", "none", "off", *_ALSO_NOTHING)
_ADVICE = "Give the name or address that callers type, such as cards.example.org:2222."


class Undiallable(Refusal):
    """It has the form of an address, but no caller could reach a house by it."""


def ssh_address(text: str) -> str:
    """Takes a host, host:port, an ssh:// address or a whole ssh command. Empty is no address."""
    typed = re.sub("[−–—]", "-", bare(text))
    if means_nothing(typed) or typed.lower() in _ALSO_NOTHING:
        return ""
    ports = {int(port) for port in _PORT_OPTION.findall(typed)}
    words = [word for word in _PORT_OPTION.sub("", typed).split() if word not in ("$", "-t")]
    words = words[1:] if words[1:] and words[0].lower() == "ssh" else words
    if len(words) != 1 or len(typed) > 100 or not (parts := _PARTS.fullmatch(words[0])):
        raise Refusal("Use a host, host:port or an ssh command, such as cards.example.org:2222.")
    port, *others = ports | {int(parts["port"])} if parts["port"] else ports or {22}
    if others or not 0 < port < 65536:
        raise Refusal("Give one port, from 1 to 65535.")
    host = (parts["name"] or f"[{parts['bracketed'] or parts['ipv6']}]").lower()
    if fault := _why_undiallable(host):
        raise Undiallable(f"{fault}. {_ADVICE}")
    return (parts["user"] or "") + host + ("" if port == 22 else f":{port}")


def ssh_command(address: str) -> str:
    """For what `ssh_address` returned."""
    if not (parts := _PARTS.fullmatch(address)):
        return ""
    port = f"-p {parts['port']} " if parts["port"] else ""
    return f"ssh {port}{parts['user'] or ''}{parts['name'] or parts['bracketed']}"


def address_warning(address: str) -> str | None:
    """Returns what to say of an address, as `ssh_address` gave it, that works only here."""
    if not (parts := _PARTS.fullmatch(address)):
        return None
    host = parts["name"] or parts["bracketed"]
    number = _ip_address(host)
    if host == "localhost" or (number is not None and number.is_loopback):
        return f"Only callers on this machine can dial {host}."
    return None


def _why_undiallable(host: str) -> str | None:
    if re.fullmatch(r"\[:\d+\]|\d+", host):
        return "That is a port with no host"
    if (number := _ip_address(host.strip("[]"))) is not None:
        if number.is_unspecified:
            return f"{number} is where a host listens, and nobody can dial it"
        if number.is_multicast or (number.version == 4 and number.is_reserved):
            return f"{number} is not one machine's address"
        return None
    labels = host.removesuffix(".").split(".")
    if host in _NOT_HOSTS or labels[-1].isdigit() or not all(map(_LABEL.fullmatch, labels)):
        return f"{host} is neither a host's name nor an IP address"
    return None


def _ip_address(host: str) -> IPv4Address | IPv6Address | None:
    try:
        return ip_address(host)
    except ValueError:
        return None
