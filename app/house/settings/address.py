"""Where callers reach the house: from what a sysop types, to the command that players share."""

import re

from app.errors import Refusal
from app.house.settings.values import bare

_PORT_OPTION = re.compile(r"(?<!\S)(?:-p ?|-o ?port[= ])(\d+)(?!\S)", re.I)
_PARTS = re.compile(
    r"""(?:ssh://)? (?P<user>[\w.-]+@)?
    (?: \[(?P<bracketed>[0-9a-f:.]+)\] | (?P<name>\w[\w.-]*) | (?P<ipv6>[0-9a-f:.]+) )
    (?::(?P<port>\d{1,5}))? /?""",
    re.I | re.VERBOSE,
)


def ssh_address(text: str) -> str:
    """Takes a host, host:port, an ssh:// address or a whole ssh command."""
    typed = re.sub("[−–—]", "-", bare(text))
    ports = {int(port) for port in _PORT_OPTION.findall(typed)}
    words = [word for word in _PORT_OPTION.sub("", typed).split() if word not in ("$", "-t")]
    words = words[1:] if words[1:] and words[0].lower() == "ssh" else words
    if not typed:
        return ""
    if len(words) != 1 or len(typed) > 100 or not (parts := _PARTS.fullmatch(words[0])):
        raise Refusal("Use a host, host:port or an ssh command, such as cards.example.org:2222.")
    port, *others = ports | {int(parts["port"])} if parts["port"] else ports or {22}
    if others or not 0 < port < 65536:
        raise Refusal("Give one port, from 1 to 65535.")
    host = (parts["name"] or f"[{parts['bracketed'] or parts['ipv6']}]").lower()
    return (parts["user"] or "") + host + ("" if port == 22 else f":{port}")


def ssh_command(address: str) -> str:
    """For what `ssh_address` returned."""
    if not (parts := _PARTS.fullmatch(address)):
        return ""
    port = f"-p {parts['port']} " if parts["port"] else ""
    return f"ssh {port}{parts['user'] or ''}{parts['name'] or parts['bracketed']}"
