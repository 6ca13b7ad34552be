"""What a stored time zone and a stored address mean.

The house's settings parse what a sysop types. These parts of that work are in the store because
the migrations need them too.
"""

import re
from datetime import timedelta, timezone, tzinfo
from ipaddress import IPv4Address, IPv6Address, ip_address
from zoneinfo import ZoneInfo

UTC_OFFSET = re.compile(r"(?:UTC|GMT)? ?([+-]) ?(0?\d|1[0-4])(?::?([0-5]\d))?", re.ASCII | re.I)
ADDRESS = re.compile(
    r"""(?:ssh://)? (?P<user>[\w.-]+@)?
    (?: \[(?P<bracketed>[0-9a-f:.]+)\] | (?P<name>\w[\w.-]*) | (?P<ipv6>[0-9a-f:.]+) )
    (?::(?P<port>\d{1,5}))? /?""",
    re.I | re.VERBOSE,
)
WORDS_FOR_NO_ADDRESS = ("", "no", "false", "null", "disable", "disabled")

_LABEL = re.compile(r"(?!-)[\w-]{1,63}(?<!-)")
_NOT_HOSTS = ("ssh", "on", "yes", "true", "none", "off", *WORDS_FOR_NO_ADDRESS)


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
    if (number := as_ip_address(host.strip("[]"))) is not None:
        if number.is_unspecified:
            return f"{number} is where a host listens, and nobody can dial it"
        if number.is_multicast or (number.version == 4 and number.is_reserved):
            return f"{number} is not one machine's address"
        return None
    labels = host.removesuffix(".").split(".")
    if host in _NOT_HOSTS or labels[-1].isdigit() or not all(map(_LABEL.fullmatch, labels)):
        return f"{host} is neither a host's name nor an IP address"
    return None


def as_ip_address(host: str) -> IPv4Address | IPv6Address | None:
    try:
        return ip_address(host)
    except ValueError:
        return None
