"""The allowlist of sysops' keys, which is the only way for an SSH caller to have level 255.

The file is in OpenSSH's authorized_keys format. A line with an option that the house cannot honour
is skipped whole, so that a key never gets in more freely than its line says.
"""

import ipaddress
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from fnmatch import fnmatchcase

from app.errors import Refusal
from app.house.identity.key_line import PublicKey, parse_key_line, text_lines, weakness
from app.store.folder import Folder

ALLOWLIST_FILE = "sysop_keys"

_OPTION = re.compile(r'([a-zA-Z0-9-]+)(?:="((?:\\"|[^"])*)")?(?:,|$)')
_OPTIONS_ALWAYS_MET = {
    "no-port-forwarding",
    "no-agent-forwarding",
    "no-x11-forwarding",
    "no-user-rc",
    "pty",
}
_IPV4_WILDCARD = r"[0-9.*?]+"
_IPV6_WILDCARD = r"[0-9a-f*?]*:[0-9a-f:*?]*"


@dataclass(frozen=True, slots=True)
class AllowedKey:
    """A sysop's key, and the addresses from which it counts."""

    key: PublicKey
    fingerprint: str
    sources: tuple[str, ...] | None
    """The patterns of the key's from= option, or None if any address will do."""

    def admits(self, address: str) -> bool:
        """Returns whether the address matches a pattern, and no pattern that starts with "!"."""
        if self.sources is None:
            return True
        matched = [source for source in self.sources if _matches(source.lstrip("!"), address)]
        return bool(matched) and not any(source.startswith("!") for source in matched)


@dataclass(frozen=True, slots=True)
class Allowlist:
    """The usable keys in the allowlist's file, and a sentence for each problem with the file."""

    keys: tuple[AllowedKey, ...]
    problems: tuple[str, ...]

    def admits(self, fingerprint: str | None, address: str) -> bool:
        return any(key.fingerprint == fingerprint and key.admits(address) for key in self.keys)


def parse_allowlist(content: bytes) -> Allowlist:
    keys = []
    problems = []
    for number, line in enumerate(text_lines(content), 1):
        try:
            if key := parse_key_line(line):
                keys.append(_allowed_key(key))
        except Refusal as refusal:
            problems.append(f"{ALLOWLIST_FILE} line {number} is skipped: {refusal}.")
    return Allowlist(tuple(keys), tuple(problems))


def add_to_allowlist(folder: Folder, keys: Sequence[PublicKey]) -> list[PublicKey]:
    """Adds each key, or replaces its line if the options differ. Returns the changed keys."""
    try:
        offered = {_allowed_key(key).fingerprint: key for key in keys}
    except Refusal as refusal:
        raise Refusal(f"That key cannot be used: {refusal}.") from None
    changed = []
    with _edited_lines(folder) as lines:
        for fingerprint, key in offered.items():
            listed = _options_by_line(lines, fingerprint)
            if set(listed.values()) != {key.options}:
                lines[:] = [*(line for line in lines if line not in listed), key.line]
                changed.append(key)
    return changed


def remove_from_allowlist(folder: Folder, fingerprint: str) -> None:
    with _edited_lines(folder) as lines:
        kept = [line for line in lines if not _holds(line, fingerprint)]
        if kept == lines:
            raise Refusal(f"No sysop key has the fingerprint {fingerprint}: see 'sysop list'.")
        lines[:] = kept


@contextmanager
def _edited_lines(folder: Folder) -> Iterator[list[str]]:
    """Yields the file's lines, and saves them. The sysop's comments and skipped lines are kept."""
    with folder.lock("_allowlist"):
        lines = text_lines(folder.read(ALLOWLIST_FILE) or b"")
        if not lines[-1]:
            lines.pop()
        yield lines
        folder.write(ALLOWLIST_FILE, "".join(f"{line}\n" for line in lines).encode())


def _holds(line: str, fingerprint: str) -> bool:
    """Returns whether a line has the key. A skipped line counts, so a weak key can be removed."""
    with suppress(Refusal):
        key = parse_key_line(line)
        return key is not None and key.fingerprint == fingerprint
    return False


def _options_by_line(lines: list[str], fingerprint: str) -> dict[str, str]:
    """Finds each usable line that has the key, and the options that the line gives the key."""
    found = {}
    for line in lines:
        with suppress(Refusal):
            key = parse_key_line(line)
            if key and _allowed_key(key).fingerprint == fingerprint:
                found[line] = key.options
    return found


def _allowed_key(key: PublicKey) -> AllowedKey:
    """Checks a key for the allowlist. Every option is honoured, or the key is refused."""
    if reason := weakness(key.blob):
        raise Refusal(f"{key.fingerprint} is {reason}")
    options = _parse_options(key.options)
    honoured = _OPTIONS_ALWAYS_MET | {"from"}
    if "pty" in options:  # "restrict" alone forbids a terminal, which the house does not enforce
        honoured.add("restrict")
    if unknown := sorted(options.keys() - honoured):
        raise Refusal(f"the option {unknown[0][:30]} is not supported")
    sources = None
    if "from" in options:
        patterns = (options["from"] or "").split(",")
        sources = tuple(_checked_source(pattern.strip()) for pattern in patterns)
    return AllowedKey(key, key.fingerprint, sources)


def _parse_options(text: str) -> dict[str, str | None]:
    """Returns the value of each option, by its name in lower case. A bare option has None."""
    options: dict[str, str | None] = {}
    position = 0
    while position < len(text):
        match = _OPTION.match(text, position)
        if match is None or match[1].lower() in options:
            raise Refusal("its options are malformed")
        options[match[1].lower()] = match[2]
        position = match.end()
    return options


def _checked_source(pattern: str) -> str:
    """Returns a from= pattern in lower case, or refuses one that is not about IP addresses."""
    bare = pattern.removeprefix("!").lower()
    if not _is_wildcard_address(bare):
        try:
            ipaddress.ip_network(bare)
        except ValueError:
            raise Refusal("from= takes addresses, or networks such as 192.0.2.0/24") from None
    return pattern.lower()


def _is_wildcard_address(pattern: str) -> bool:
    if "*" not in pattern and "?" not in pattern:
        return False
    return re.fullmatch(f"{_IPV4_WILDCARD}|{_IPV6_WILDCARD}", pattern) is not None


def _matches(pattern: str, address: str) -> bool:
    try:
        return ipaddress.ip_address(address) in ipaddress.ip_network(pattern)
    except ValueError:
        return fnmatchcase(address, pattern)
