"""The PROXY protocol, versions 1 and 2, by which a proxy says whose call it passes on."""

import ipaddress
import re

from app.errors import Refusal

_V1, _V2 = b"PROXY ", b"\r\n\r\n\0\r\nQUIT\n"

_LONGEST_V1 = 107
_V1_FAMILIES = {"TCP4": ipaddress.IPv4Address, "TCP6": ipaddress.IPv6Address}
_V1_PORT = re.compile("0|[1-9][0-9]*")
_HIGHEST_PORT = 65535

_FIXED_V2 = 16
_V2_LOCAL, _V2_PROXY = 0x20, 0x21
_V2_UNSPECIFIED, _V2_STREAM, _V2_DATAGRAM = 0, 1, 2
_V2_ADDRESS_BLOCKS = {_V2_UNSPECIFIED: 0, 1: 12, 2: 36, 3: 216}
"""For IPv4, IPv6 and Unix sockets: the bytes in both ends' addresses, with their ports."""
_V2_IP_SIZES = {1: 4, 2: 16}
_V2_FIELD_HEAD = 3
_V2_CHECKSUM = 0x03
_CRC32C_POLYNOMIAL = 0x82F63B78


class MalformedHeader(Refusal):
    """A header that breaks the protocol, and so says nothing that can be trusted."""

    def __init__(self, fault: str) -> None:
        super().__init__(f"Its PROXY header is malformed: {fault}.")


def looks_like_header(first_bytes: bytes) -> bool:
    return first_bytes.startswith((_V1, _V2))


def plain_address(text: str) -> str:
    """Drops a zone, and the IPv6 wrapping that a socket for both families puts around IPv4."""
    address = ipaddress.ip_address(text.partition("%")[0])
    return str(getattr(address, "ipv4_mapped", None) or address)


def split_header(data: bytes) -> tuple[str | None, bytes] | None:
    """Returns the caller's address and what follows the header, or None if more must come.

    There is no address in a call of the proxy's own, or in one that did not come by TCP.
    """
    if _V1.startswith(data[: len(_V1)]):
        return _split_v1(data)
    if _V2.startswith(data[: len(_V2)]):
        return _split_v2(data)
    raise Refusal("It sent no PROXY header, which --proxy-from expects of this address.")


def _split_v1(data: bytes) -> tuple[str | None, bytes] | None:
    line, end, _ = data[:_LONGEST_V1].partition(b"\r\n")
    if end:
        return _v1_source(line.decode("ascii", "replace")), data[len(line + end) :]
    if len(data) >= _LONGEST_V1:
        raise MalformedHeader(f"its line does not end within {_LONGEST_V1} bytes")
    return None


def _v1_source(line: str) -> str | None:
    if "\r" in line or "\n" in line:
        raise MalformedHeader("its line does not end with CR LF")
    _, family, *fields = line.split(" ")
    if family == "UNKNOWN":
        return None
    if family not in _V1_FAMILIES:
        raise MalformedHeader("its family is not TCP4, TCP6 or UNKNOWN")
    if len(fields) != 4:
        raise MalformedHeader("it does not have two addresses and two ports")
    for address in fields[:2]:
        if not _is_address_of(family, address):
            raise MalformedHeader(f"an address is not one of {family}")
    for port in fields[2:]:
        if not _V1_PORT.fullmatch(port) or int(port) > _HIGHEST_PORT:
            raise MalformedHeader(f"a port is not a number from 0 to {_HIGHEST_PORT}")
    return plain_address(fields[0])


def _is_address_of(family: str, text: str) -> bool:
    try:
        _V1_FAMILIES[family](text)
    except ValueError:
        return False
    return "%" not in text  # the protocol has no zones


def _split_v2(data: bytes) -> tuple[str | None, bytes] | None:
    if len(data) < _FIXED_V2:
        return None
    command = data[12]
    if command not in (_V2_LOCAL, _V2_PROXY):
        raise MalformedHeader("its version or its command is unknown")
    end = _FIXED_V2 + int.from_bytes(data[14:_FIXED_V2])
    if len(data) < end:
        return None
    if command == _V2_LOCAL:  # the protocol has the rest of such a header ignored
        return None, data[end:]
    return _v2_source(data[:end]), data[end:]


def _v2_source(header: bytes) -> str | None:
    family, transport = divmod(header[13], 16)
    if family not in _V2_ADDRESS_BLOCKS or transport > _V2_DATAGRAM:
        raise MalformedHeader("its family or its transport is unknown")
    if _V2_UNSPECIFIED in (family, transport):
        return None
    fields_start = _FIXED_V2 + _V2_ADDRESS_BLOCKS[family]
    if len(header) < fields_start:
        raise MalformedHeader("it is too short for its addresses")
    _check_v2_fields(header, fields_start)
    if family not in _V2_IP_SIZES or transport != _V2_STREAM:
        return None
    source = header[_FIXED_V2 : _FIXED_V2 + _V2_IP_SIZES[family]]
    return plain_address(str(ipaddress.ip_address(source)))


def _check_v2_fields(header: bytes, start: int) -> None:
    """Checks the optional fields. Each is a type, a length of two bytes, and a value."""
    has_checksum = False
    while start < len(header):
        value_start = start + _V2_FIELD_HEAD
        end = value_start + int.from_bytes(header[start + 1 : value_start])
        if end > len(header):
            raise MalformedHeader("a field runs past its end")
        if header[start] == _V2_CHECKSUM:
            if has_checksum:
                raise MalformedHeader("it has two checksums")
            has_checksum = True
            blanked = header[:value_start] + bytes(4) + header[end:]
            if header[value_start:end] != _crc32c(blanked).to_bytes(4):
                raise MalformedHeader("its checksum is wrong")
        start = end


def _crc32c(data: bytes) -> int:
    """The standard library has only the other CRC-32."""
    remainder = 0xFFFFFFFF
    for byte in data:
        remainder ^= byte
        for _ in range(8):
            if remainder & 1:
                remainder = (remainder >> 1) ^ _CRC32C_POLYNOMIAL
            else:
                remainder >>= 1
    return remainder ^ 0xFFFFFFFF
