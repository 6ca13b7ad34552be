"""What a stored time zone and a stored address mean.

The house's settings parse what a sysop types. These parts of that work are in the store because
the migrations need them too.
"""

import re
from datetime import timedelta, timezone, tzinfo
from ipaddress import IPv4Address, IPv6Address, ip_address
from zoneinfo import ZoneInfo

UTC_OFFSET = re.compile(r"(?:UTC|GMT)? ?([+-]) ?(0?\d|1[0-4])(?::?([0-5]\d))?", re.ASCII | re.I)
"""Matches a zone such as UTC+5:30 or -8. Its groups are the sign, the hours and the minutes."""
ADDRESS = re.compile(
    r"""(?:ssh://)? (?P<user>[\w.-]+@)?
    (?: \[(?P<bracketed>[0-9a-f:.]+)\] | (?P<name>\w[\w.-]*) | (?P<ipv6>[0-9a-f:.]+) )
    (?::(?P<port>\d{1,5}))? /?""",
    re.I | re.VERBOSE,
)
"""Matches an address such as ssh://user@host:2222/, in which only the host is required."""
HIGHEST_PORT = 65535
WORDS_FOR_NO_ADDRESS = ("", "no", "false", "null", "disable", "disabled")

_LABEL = re.compile(r"(?!-)[\w-]{1,63}(?<!-)")
"""Matches one part of a host's name, between dots. A part cannot begin or end with a hyphen."""
_NOT_HOSTS = ("ssh", "on", "yes", "true", "none", "off", *WORDS_FOR_NO_ADDRESS)
"""Words that have the shape of a host's name, but that a sysop would not mean as one."""


def zone_named(name: str) -> tzinfo:
    """Returns the zone for a name as it is stored, such as America/Chicago or UTC+5:30."""
    if match := UTC_OFFSET.fullmatch(name):
        offset = timedelta(hours=int(match[2]), minutes=int(match[3] or 0))
        return timezone(-offset if match[1] == "-" else offset)
    return ZoneInfo(name)


def host_in(parts: re.Match[str]) -> str:
    """Returns the host of an `ADDRESS` in lower case, with brackets around an IPv6 address."""
    if parts["name"]:
        return parts["name"].lower()
    return f"[{parts['bracketed'] or parts['ipv6']}]".lower()


def why_undiallable(host: str) -> str | None:
    """Returns why no caller could reach a house at this host, or None if a caller could."""
    if re.fullmatch(r"\[:\d+\]|\d+", host):
        return "That is a port with no host"
    address = as_ip_address(host.strip("[]"))
    if address is not None:
        return _why_ip_address_is_undiallable(address)
    if not _is_host_name(host):
        return f"{host} is neither a host's name nor an IP address"
    return None


def _why_ip_address_is_undiallable(address: IPv4Address | IPv6Address) -> str | None:
    if address.is_unspecified:
        return f"{address} is where a host listens, and nobody can dial it"
    if address.is_multicast or (address.version == 4 and address.is_reserved):
        return f"{address} is not one machine's address"
    return None


def _is_host_name(host: str) -> bool:
    if host in _NOT_HOSTS:
        return False
    labels = host.removesuffix(".").split(".")
    if labels[-1].isdigit():  # A name that ends in a number is a mistyped IP address.
        return False
    return all(map(_LABEL.fullmatch, labels))


def as_ip_address(host: str) -> IPv4Address | IPv6Address | None:
    try:
        return ip_address(host)
    except ValueError:
        return None
