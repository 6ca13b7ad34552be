"""SSH public keys as people really save them."""

import base64
import codecs
import hashlib
import re
from dataclasses import dataclass

from app.errors import Refusal
from app.text import plain

KEY_TYPE = r"(?:ssh-(?:ed25519|rsa)|ecdsa-sha2-nistp\d+|sk-[a-z0-9-]+@openssh\.com)"
_KEY_LINE = re.compile(
    rf'(?:(?P<options>(?:"(?:\\"|[^"])*"|[^\s"])+)\s+)??(?P<type>{KEY_TYPE})\s+'
    r"(?P<blob>\S+)(?:\s+(?P<comment>.*))?"
)
_PUTTY_BLOCK = re.compile(r"-+ ?BEGIN SSH2 PUBLIC KEY ?-+\n(.*?)-+ ?END SSH2 PUBLIC KEY ?-+", re.S)


@dataclass(frozen=True, slots=True)
class PublicKey:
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
    return "SHA256:" + typed.strip().removeprefix("SHA256:").rstrip("=")


def text_lines(content: bytes) -> list[str]:
    """Whatever the editor's encoding and line ending."""
    if content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        text = content.decode("utf-16", "replace")
    elif b"\0" in content[:2]:
        text = content.decode("utf-16-be" if content[0] == 0 else "utf-16-le", "replace")
    else:
        try:
            text = content.decode("utf-8-sig")
        except UnicodeDecodeError:
            text = content.removeprefix(codecs.BOM_UTF8).decode("cp1252", "replace")
    uncoloured = re.sub(r"\x1b\[[0-9;]*[mK]", "", text)  # as grep leaves it
    return re.split(r"\r*\n|\r", uncoloured)


def parse_key_line(line: str) -> PublicKey | None:
    """None for a comment or a blank line. No refusal repeats the line: it could be a secret."""
    line = plain(line).strip()
    if not line or line.startswith("#"):
        return None
    match = _KEY_LINE.fullmatch(line)
    if match is None:
        raise Refusal("it is not a public key in authorized_keys format")
    blob = _checked_blob(match["type"], match["blob"])
    return PublicKey(match["type"], blob, match["comment"] or "", match["options"] or "")


def parse_key_file(content: bytes) -> list[PublicKey]:
    """Every key in an OpenSSH or PuTTY (RFC 4716) public key file."""
    text = "\n".join(plain(line).strip() for line in text_lines(content))
    if re.search(r"BEGIN [A-Z0-9 ]*PRIVATE KEY|PuTTY-User-Key-File", text):
        raise Refusal("That is a private key: keep it secret, and give the public one (.pub).")
    keys = []
    for number, line in enumerate(_PUTTY_BLOCK.sub(_as_one_line, text).split("\n"), 1):
        try:
            key = parse_key_line(line)
        except Refusal as refusal:
            raise Refusal(f"Line {number} cannot be used: {refusal}.") from None
        if key:
            keys.append(key)
    if not keys:
        raise Refusal("There is no public key in that file.")
    return keys


def _as_one_line(block: re.Match[str]) -> str:
    lines = block[1].replace("\\\n", "").split("\n")
    encoded = "".join(line for line in lines if ":" not in line)
    comments = (line[8:].strip(' "') for line in lines if line.lower().startswith("comment:"))
    try:
        blob = base64.b64decode(encoded, validate=True)
    except ValueError:
        raise Refusal("That PuTTY public key is cut short or mistyped.") from None
    key_type = blob[4 : 4 + int.from_bytes(blob[:4])].decode("ascii", "replace")
    return f"{key_type} {encoded} {next(comments, '')}"


def _checked_blob(key_type: str, encoded: str) -> bytes:
    # Imported here because it is slow to load, and most commands never read a key.
    from cryptography.exceptions import UnsupportedAlgorithm
    from cryptography.hazmat.primitives.serialization import load_ssh_public_key

    try:
        blob = base64.b64decode(encoded, validate=True)
        load_ssh_public_key(f"{key_type} {encoded}".encode())
    except (ValueError, UnsupportedAlgorithm, NotImplementedError):
        raise Refusal("the key is cut short or mistyped") from None
    return blob
