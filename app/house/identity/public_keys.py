"""Public keys as people send them: in a file or a mail, quoted, wrapped, or pasted as one line.

Words around a key are ignored. A key or an option never is: it is read, or the text is refused.

1. The margins that mail and chat add are stripped, and comment lines are blanked.
2. Text that holds something else, such as a private key, is refused with advice.
3. Each PuTTY block is rewritten as an OpenSSH line.
4. Each key is found by its type, and its base64 is joined up across any line breaks. The text
   between two keys is the comment of the earlier key, and then the options of the later key.
"""

import base64
import re

from app.errors import Refusal
from app.house.identity.key_line import (
    CERTIFICATE,
    CUT_SHORT,
    KEY_TYPE,
    OPTIONS,
    PublicKey,
    fingerprint_of,
    text_lines,
    type_of,
    weakness,
    whole_blob,
)
from app.text import printable

_CONVERT = "That key is in PEM form: convert it with 'ssh-keygen -i -m {} -f FILE'."
_OTHER_THINGS = {
    r"BEGIN [A-Z0-9 ]*PRIVATE KEY|PuTTY-User-Key-File": (
        "That is a private key: keep it secret, and give the public one (.pub)."
    ),
    CERTIFICATE: "That is a certificate: give the key itself, the .pub file without '-cert'.",
    "BEGIN CERTIFICATE": "That is an X.509 certificate, not an SSH key.",
    "BEGIN PGP PUBLIC KEY": "That is a PGP key: 'gpg --export-ssh-key' gives its SSH key.",
    "BEGIN PUBLIC KEY": _CONVERT.format("PKCS8"),
    "BEGIN RSA PUBLIC KEY": _CONVERT.format("PEM"),
    r"\A\s*(\d+ )?SHA256:\S{43}.*\s*\Z": "That is a fingerprint: give the whole key (.pub).",
}
"""The patterns of things that people mistake for a public key, each with its refusal."""

_QUOTES = "\"'`“”„‘’«»"
_MARGIN = re.compile(rf"^(?:```\w*(?= |$)|[-*•] |[>|\s{_QUOTES}])+")
"""The code fences, bullets, quoting marks and spaces at the start of a line."""
_PUTTY_BLOCK = re.compile(
    r"(?:[-–—]{1,9} ?)?BEGIN SSH2 PUBLIC KEY[-–— ]*(?P<headers>.*?)(?<!\S)"
    r"(?P<blob>AAAA[A-Za-z0-9+/=\s>]+)[-–— ]*END SSH2 PUBLIC KEY ?[-–—]*",
    re.S,
)
_KEY_START = re.compile(rf"(?<![\w-])({KEY_TYPE})(?=[\s>]+AAAA)|^({KEY_TYPE})(?!\S)", re.M)
"""A key's type, either before its base64 or at the start of a line."""
_PIECE = re.compile(r"[\s>]+([A-Za-z0-9+/=]+)")
"""One run of the base64 of a key that may have been wrapped."""
_MOST_PIECES = 100
_LAST_WORD = re.compile(rf"(?<!\S)({OPTIONS})[\s>]*\Z")
_LIKE_OPTIONS = re.compile(r"=|^(no-|(restrict|pty|cert-authority|verify-required)(,|$))", re.I)
_STRAY_OPTION = re.compile(r"\b(from|command|expiry-time) ?=", re.I)
_STRAY_KEY = re.compile(r"AAAA[B-Z][A-Za-z0-9+/]{15}")
"""The start of a key's base64."""


def parse_key_file(content: bytes) -> list[PublicKey]:
    """Returns every OpenSSH or PuTTY (RFC 4716) public key in the text."""
    lines = (_MARGIN.sub("", printable(line).strip()) for line in text_lines(content))
    text = "\n".join("" if line.startswith("#") else line for line in lines)
    for pattern, reason in _OTHER_THINGS.items():
        if re.search(pattern, text):
            raise Refusal(reason)
    text = _PUTTY_BLOCK.sub(_as_openssh, text)
    if "SSH2 PUBLIC KEY" in text:
        raise Refusal("That PuTTY public key is cut short or mistyped.")
    keys = _keys_in(text)
    if not keys:
        raise Refusal("There is no public key in that: one starts like 'ssh-ed25519 AAAA'.")
    return keys


def _keys_in(text: str) -> list[PublicKey]:
    found = []
    gaps = []  # the words before each key, and then the words after the last key
    position = 0
    while start := _KEY_START.search(text, position):
        _refuse_stray_key(text, position, start.start())
        key_type = start[0]
        try:
            words, options = _split_options(text[position : start.start()], is_first=position == 0)
            blob, position = _unwrapped(key_type, text, start.end())
            if reason := weakness(blob):
                raise Refusal(f"{fingerprint_of(blob)} is {reason}")
        except Refusal as refusal:
            raise _on_line(text, start.start(), str(refusal)) from None
        found.append((key_type, blob, options))
        gaps.append(words)
    _refuse_stray_key(text, position, len(text))
    gaps.append(text[position:])
    return [
        PublicKey(key_type, blob, _comment(words_after), options)
        for (key_type, blob, options), words_after in zip(found, gaps[1:], strict=True)
    ]


def _unwrapped(key_type: str, text: str, position: int) -> tuple[bytes, int]:
    """Joins pieces of base64 until they are a whole key. Returns its blob, and where it ends."""
    encoded = ""
    for _ in range(_MOST_PIECES):
        piece = _PIECE.match(text, position)
        if piece is None:
            break
        encoded += piece[1]
        position = piece.end()
        if blob := whole_blob(key_type, encoded):
            return blob, position
    raise Refusal(CUT_SHORT)


def _split_options(before: str, *, is_first: bool) -> tuple[str, str]:
    """Splits the text before a key into other words, and the key's options."""
    words = before.rstrip(_QUOTES)
    last_line = words.rpartition("\n")[2]
    if re.search(r"(?<!\S)#", last_line):
        raise Refusal("a key after a # may be commented out, so give it on its own")
    options = ""
    if found := _find_options(words, is_first=is_first):
        options = found[1]
        words = words[: found.start()]
    if _STRAY_OPTION.search(words):
        raise Refusal("its options must be one word, straight before the key")
    return words, options


def _find_options(words: str, *, is_first: bool) -> re.Match[str] | None:
    """Finds the last word before a key, if that word is to be read as the key's options."""
    trimmed = words.rstrip("\n >")
    line_start = trimmed.rfind("\n") + 1
    word = _LAST_WORD.search(trimmed, line_start)
    if word is None:
        return None
    follows_a_key = line_start == 0 and not is_first
    starts_its_line = word.start() == line_start and not follows_a_key
    is_on_the_keys_line = "\n" not in words[len(trimmed) :]
    is_a_label = word[1].endswith(":")
    # Where authorized_keys has its options, any word counts, so that a mistyped option is refused.
    if starts_its_line and is_on_the_keys_line and not is_a_label:
        return word
    if _LIKE_OPTIONS.search(word[1]) and (starts_its_line or is_on_the_keys_line):
        return word
    return None


def _comment(words: str) -> str:
    """Returns a key's comment, given the words that follow the key."""
    comment = words.partition("\n")[0].strip("> ")
    closes_a_quotation = sum(map(comment.count, _QUOTES)) % 2 == 1
    return comment.rstrip(_QUOTES + " ") if closes_a_quotation else comment


def _as_openssh(block: re.Match[str]) -> str:
    """Rewrites a PuTTY block on as many lines as it had, so that a refusal names the right one."""
    encoded = re.sub(r"[\s>]", "", block["blob"])
    try:
        key_type = type_of(base64.b64decode(encoded, validate=True))
    except ValueError:
        key_type = ""
    if not re.fullmatch(KEY_TYPE, key_type):
        return block[0]
    header = re.search(r"comment:(.*)", re.sub(r"\\\s", "", block["headers"]), re.I)
    comment = header[1].strip(' ">') if header else ""
    line_breaks = "\n" * block[0].count("\n")
    return f"{key_type} {encoded} {comment} {line_breaks}"


def _refuse_stray_key(text: str, start: int, end: int) -> None:
    """Refuses if that part of the text holds a key's base64 with no type before it."""
    if stray := _STRAY_KEY.search(text, start, end):
        raise _on_line(text, stray.start(), "a key needs its type, such as ssh-ed25519, before it")


def _on_line(text: str, position: int, reason: str) -> Refusal:
    number = text.count("\n", 0, position) + 1
    return Refusal(f"Line {number} cannot be used: {reason}.")
