"""The PROXY protocol, versions 1 and 2, by which a proxy says whose call it passes on.

The proxy sends one header ahead of the caller's own bytes. Version 1 is a line of text:

    PROXY TCP4 <source address> <destination address> <source port> <destination port>

Version 2 is binary. Its fixed part has a signature of 12 bytes, a byte for the version and the
command, a byte for the family and the transport, and two bytes for the length of the rest. The
rest is the addresses with their ports, and then any optional fields.
"""

import ipaddress
import re
from collections.abc import Sequence
from typing import TypeAlias

from app.errors import Refusal
from app.store.setting_values import as_ip_address

Network: TypeAlias = ipaddress.IPv4Network | ipaddress.IPv6Network

_V1_SIGNATURE = b"PROXY "
_LONGEST_V1 = 107
_V1_FAMILIES = {"TCP4": ipaddress.IPv4Address, "TCP6": ipaddress.IPv6Address}
_V1_PORT = re.compile("0|[1-9][0-9]*")
_HIGHEST_PORT = 65535

_V2_SIGNATURE = b"\r\n\r\n\0\r\nQUIT\n"
_V2_COMMAND_AT = 12
_V2_FAMILY_AT = 13
_V2_LENGTH_AT = 14
_V2_FIXED_SIZE = 16

# These are the two commands, each with the version in its high four bits.
_V2_LOCAL = 0x20
_V2_PROXY = 0x21

_V2_UNSPECIFIED = 0
"""Either the family or the transport may have this value."""
_V2_IPV4 = 1
_V2_IPV6 = 2
_V2_UNIX = 3
_V2_STREAM = 1
_V2_DATAGRAM = 2

_V2_ADDRESS_BLOCKS = {_V2_UNSPECIFIED: 0, _V2_IPV4: 12, _V2_IPV6: 36, _V2_UNIX: 216}
"""The number of bytes, for each family, in both ends' addresses with their ports."""
_V2_IP_SIZES = {_V2_IPV4: 4, _V2_IPV6: 16}
_V2_FIELD_HEAD = 3
_V2_CHECKSUM_FIELD = 0x03
_CHECKSUM_SIZE = 4
_CRC32C_POLYNOMIAL = 0x82F63B78
_ALL_32_BITS = 0xFFFFFFFF


class MalformedHeader(Refusal):
    """A header that breaks the protocol, and so says nothing that can be trusted."""

    def __init__(self, fault: str) -> None:
        super().__init__(f"Its PROXY header is malformed: {fault}.")


def looks_like_header(first_bytes: bytes) -> bool:
    return first_bytes.startswith((_V1_SIGNATURE, _V2_SIGNATURE))


def is_among(address: str, networks: Sequence[Network]) -> bool:
    number = as_ip_address(address)
    return number is not None and any(number in network for network in networks)


def plain_address(text: str) -> str:
    """Drops a zone, and the IPv6 wrapping that a socket for both families puts around IPv4."""
    address = ipaddress.ip_address(text.partition("%")[0])
    return str(getattr(address, "ipv4_mapped", None) or address)


def split_header(data: bytes) -> tuple[str | None, bytes] | None:
    """Returns the caller's address and what follows the header, or None if more must come.

    The address is None if the proxy made the call itself, or if the call did not come by TCP.
    """
    if _may_start_with(data, _V1_SIGNATURE):
        return _split_v1(data)
    if _may_start_with(data, _V2_SIGNATURE):
        return _split_v2(data)
    raise Refusal("It sent no PROXY header, which --proxy-from expects of this address.")


def _may_start_with(data: bytes, signature: bytes) -> bool:
    """Returns whether the data matches the signature, as far as the data has arrived."""
    return signature.startswith(data[: len(signature)])


def _split_v1(data: bytes) -> tuple[str | None, bytes] | None:
    line, end, _ = data[:_LONGEST_V1].partition(b"\r\n")
    if end:
        return _v1_source(line.decode("ascii", "replace")), data[len(line + end) :]
    if len(data) >= _LONGEST_V1:
        raise MalformedHeader(f"its line does not end within {_LONGEST_V1} bytes")
    return None


def _v1_source(line: str) -> str | None:
    """Checks a whole header of version 1, and returns the caller's address if it has one."""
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
    if len(data) < _V2_FIXED_SIZE:
        return None
    command = data[_V2_COMMAND_AT]
    if command not in (_V2_LOCAL, _V2_PROXY):
        raise MalformedHeader("its version or its command is unknown")
    end = _V2_FIXED_SIZE + int.from_bytes(data[_V2_LENGTH_AT:_V2_FIXED_SIZE])
    if len(data) < end:
        return None
    if command == _V2_LOCAL:  # the protocol says to ignore the rest of such a header
        return None, data[end:]
    return _v2_source(data[:end]), data[end:]


def _v2_source(header: bytes) -> str | None:
    """Checks a whole header of version 2, and returns the caller's address if it has one."""
    family, transport = divmod(header[_V2_FAMILY_AT], 16)  # the byte's high and low four bits
    if family not in _V2_ADDRESS_BLOCKS or transport > _V2_DATAGRAM:
        raise MalformedHeader("its family or its transport is unknown")
    if _V2_UNSPECIFIED in (family, transport):
        return None
    fields_start = _V2_FIXED_SIZE + _V2_ADDRESS_BLOCKS[family]
    if len(header) < fields_start:
        raise MalformedHeader("it is too short for its addresses")
    _check_v2_fields(header, fields_start)
    if family not in _V2_IP_SIZES or transport != _V2_STREAM:
        return None
    source = header[_V2_FIXED_SIZE : _V2_FIXED_SIZE + _V2_IP_SIZES[family]]
    return plain_address(str(ipaddress.ip_address(source)))


def _check_v2_fields(header: bytes, start: int) -> None:
    """Checks the optional fields. Each is a type, a length of two bytes, and a value."""
    has_checksum = False
    while start < len(header):
        value_start = start + _V2_FIELD_HEAD
        end = value_start + int.from_bytes(header[start + 1 : value_start])
        if end > len(header):
            raise MalformedHeader("a field runs past its end")
        if header[start] == _V2_CHECKSUM_FIELD:
            if has_checksum:
                raise MalformedHeader("it has two checksums")
            has_checksum = True
            # The checksum covers the whole header, with zeros in the checksum's own place.
            blanked = header[:value_start] + bytes(_CHECKSUM_SIZE) + header[end:]
            if header[value_start:end] != _crc32c(blanked).to_bytes(_CHECKSUM_SIZE):
                raise MalformedHeader("its checksum is wrong")
        start = end


def _crc32c(data: bytes) -> int:
    """Computes CRC-32C, a bit at a time. The standard library's CRC-32 has another polynomial."""
    remainder = _ALL_32_BITS
    for byte in data:
        remainder ^= byte
        for _ in range(8):
            if remainder & 1:
                remainder = (remainder >> 1) ^ _CRC32C_POLYNOMIAL
            else:
                remainder >>= 1
    return remainder ^ _ALL_32_BITS
