"""One SSH public key, and a line of authorized_keys.

A line reads `[options] type base64 [comment]`. The base64 decodes to the key's blob, which is a row
of fields that each start with their length (RFC 4251). The first field names the type again.
"""

import base64
import hashlib
import re
from collections.abc import Iterator
from dataclasses import dataclass

from app.errors import Refusal
from app.text import printable

KEY_TYPE = (
    r"(?:ssh-(?:ed25519|ed448|rsa|dss)|ecdsa-sha2-(?:nistp\d+|1\.3\.132\.0\.10)"
    r"|sk-[a-z0-9-]+(?<!-v01)@openssh\.com)"
)
OPTIONS = r'(?:"(?:\\"|[^"])*+"|[^\s"])+'
CERTIFICATE = r"-cert-v01@openssh\.com\s"
DSA = "ssh-dss"
CUT_SHORT = "the key is cut short or mistyped"
LEAST_RSA_BITS = 1024

_KEY_LINE = re.compile(
    rf"(?:(?P<options>{OPTIONS})\s+)??(?P<type>{KEY_TYPE})\s+(?P<blob>\S+)(?:\s+(?P<comment>.*))?"
)
_FIELD_LENGTHS = {"ssh-ed448": [57], "ecdsa-sha2-1.3.132.0.10": [12, 65]}
"""The length of each field after the type, for keys that sign in but `cryptography` cannot read."""
_DSA_FIELDS = 5
_LENGTH_BYTES = 4
"""The size of the length that starts each field."""
_ENCODINGS = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252")


@dataclass(frozen=True, slots=True)
class PublicKey:
    """An SSH public key, with the comment and the options that stood on its line."""

    type: str
    blob: bytes
    comment: str = ""
    options: str = ""

    @property
    def fingerprint(self) -> str:
        return fingerprint_of(self.blob)

    @property
    def line(self) -> str:
        parts = (self.options, self.type, base64.b64encode(self.blob).decode(), self.comment)
        return " ".join(part for part in parts if part)


def fingerprint_of(blob: bytes) -> str:
    return "SHA256:" + base64.b64encode(hashlib.sha256(blob).digest()).decode().rstrip("=")


def full_fingerprint(typed: str) -> str:
    """Returns a typed fingerprint as it is stored: with "SHA256:", and without padding."""
    return "SHA256:" + typed.strip().removeprefix("SHA256:").rstrip("=")


def type_of(blob: bytes) -> str:
    """Returns the type that a key or a signature names."""
    return next(_fields(blob), b"").decode("ascii", "replace")


def weakness(blob: bytes) -> str | None:
    """Says why the key is too weak, if sshd would refuse it."""
    match list(_fields(blob)):
        case [b"ssh-dss", *_]:
            kind = "a DSA key"
        case [b"ssh-rsa", _exponent, modulus]:
            bits = int.from_bytes(modulus).bit_length()
            if bits >= LEAST_RSA_BITS:
                return None
            kind = f"a {bits}-bit RSA key"
        case _:
            return None
    return f"{kind}, which is too weak: make a new one with ssh-keygen"


def text_lines(content: bytes) -> list[str]:
    """Splits a file into lines, whatever the editor's encoding and line ending."""
    import chardet  # here, as it is slow to load and most commands never read a key

    encoding = chardet.detect(content, include_encodings=_ENCODINGS)["encoding"]
    text = content.decode(encoding or "utf-8", "replace")
    uncoloured = re.sub(r"\x1b\[[0-9;]*[mK]", "", text)  # grep may have left colour codes
    return re.split(r"\r*\n|\r", uncoloured)


def parse_key_line(line: str) -> PublicKey | None:
    """Returns a line's key, or None for a comment or a blank line.

    No refusal quotes the line, because the line could be a secret.
    """
    line = printable(line).strip()
    if not line or line.startswith("#"):
        return None
    match = _KEY_LINE.fullmatch(line)
    if match is None and re.search(CERTIFICATE, line):
        raise Refusal("it is a certificate, and only plain keys are used here")
    if match is None:
        raise Refusal("it is not a public key in authorized_keys format")
    blob = whole_blob(match["type"], match["blob"])
    if blob is None:
        raise Refusal(CUT_SHORT)
    return PublicKey(match["type"], blob, match["comment"] or "", match["options"] or "")


def whole_blob(key_type: str, encoded: str) -> bytes | None:
    """Decodes the base64, or returns None unless it is one whole key of that type."""
    from cryptography.exceptions import UnsupportedAlgorithm  # here, as it is slow to load
    from cryptography.hazmat.primitives.serialization import load_ssh_public_key

    try:
        blob = base64.b64decode(encoded, validate=True)
        if key_type == DSA:  # cryptography is dropping DSA, which is read only to be refused
            return blob if _is_whole_dsa(blob) else None
        if key_type in _FIELD_LENGTHS:
            return blob if _has_the_fields_of(key_type, blob) else None
        load_ssh_public_key(f"{key_type} {encoded}".encode())
    except (ValueError, UnsupportedAlgorithm, NotImplementedError):
        return None
    return blob


def _is_whole_dsa(blob: bytes) -> bool:
    return type_of(blob) == DSA and len(list(_fields(blob))) == _DSA_FIELDS


def _has_the_fields_of(key_type: str, blob: bytes) -> bool:
    """Returns whether the blob is exactly the fields that `_FIELD_LENGTHS` gives for the type."""
    lengths = [len(field) for field in _fields(blob)]
    has_nothing_more = len(blob) == sum(_LENGTH_BYTES + length for length in lengths)
    return (
        type_of(blob) == key_type and lengths[1:] == _FIELD_LENGTHS[key_type] and has_nothing_more
    )


def _fields(blob: bytes) -> Iterator[bytes]:
    """Yields the blob's fields, and stops at any field that is cut short."""
    while True:
        end = _LENGTH_BYTES + int.from_bytes(blob[:_LENGTH_BYTES])
        if len(blob) < end:
            return
        yield blob[_LENGTH_BYTES:end]
        blob = blob[end:]
