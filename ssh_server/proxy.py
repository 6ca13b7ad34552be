"""The PROXY protocol, versions 1 and 2, by which a proxy says whose call it passes on."""

import ipaddress
import re
from contextlib import suppress

from app.errors import Refusal

_V1, _V2 = b"PROXY ", b"\r\n\r\n\0\r\nQUIT\n"
_LONGEST_V1, _FIXED_V2 = 107, 16
_V1_LINE = re.compile(rb"PROXY (?:UNKNOWN.*|TCP[46] (\S+) \S+ \d{1,5} \d{1,5})")
_V2_LOCAL, _V2_PROXY = 0x20, 0x21
_V2_ADDRESSES = {0x11: (4, 12), 0x21: (16, 36)}
"""For TCP over IPv4 and IPv6: the bytes in an address, and in both ends with their ports."""
_MALFORMED = "Its PROXY header is malformed."


def looks_like_header(first_bytes: bytes) -> bool:
    return first_bytes.startswith((_V1, _V2))


def plain_address(text: str) -> str:
    """Drops a zone, and the IPv6 wrapping that a socket for both families puts around IPv4."""
    address = ipaddress.ip_address(text.partition("%")[0])
    return str(getattr(address, "ipv4_mapped", None) or address)


def split_header(data: bytes) -> tuple[str | None, bytes] | None:
    """Returns the caller's address and what follows the header, or None if more must come.

    There is no address in a call of the proxy's own, such as a health check.
    """
    if _V1.startswith(data[: len(_V1)]):
        return _split_v1(data)
    if _V2.startswith(data[: len(_V2)]):
        return _split_v2(data)
    raise Refusal("It sent no PROXY header, which --proxy-from expects of this address.")


def _split_v1(data: bytes) -> tuple[str | None, bytes] | None:
    line, end, _ = data[:_LONGEST_V1].partition(b"\r\n")
    if not end and len(data) < _LONGEST_V1:
        return None
    if end and (match := _V1_LINE.fullmatch(line)):
        with suppress(ValueError):
            return plain_address(match[1].decode()) if match[1] else None, data[len(line + end) :]
    raise Refusal(_MALFORMED)


def _split_v2(data: bytes) -> tuple[str | None, bytes] | None:
    end = _FIXED_V2 + int.from_bytes(data[14:_FIXED_V2])
    if len(data) < end:
        return None
    command, family, body = data[12], data[13], data[_FIXED_V2:end]
    size, least = _V2_ADDRESSES.get(family, (0, 0)) if command == _V2_PROXY else (0, 0)
    if command not in (_V2_LOCAL, _V2_PROXY) or len(body) < least:
        raise Refusal(_MALFORMED)
    return plain_address(str(ipaddress.ip_address(body[:size]))) if size else None, data[end:]
