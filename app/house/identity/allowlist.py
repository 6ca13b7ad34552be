"""sysop_keys: the only way to level 255."""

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


@dataclass(frozen=True, slots=True)
class AllowedKey:
    key: PublicKey
    fingerprint: str
    sources: tuple[str, ...] | None
    """The patterns of a from= option."""

    def admits(self, address: str) -> bool:
        if self.sources is None:
            return True
        matched = [source for source in self.sources if _matches(source.lstrip("!"), address)]
        return bool(matched) and not any(source.startswith("!") for source in matched)


@dataclass(frozen=True, slots=True)
class Allowlist:
    keys: tuple[AllowedKey, ...]
    problems: tuple[str, ...]

    def admits(self, fingerprint: str | None, address: str) -> bool:
        return any(key.fingerprint == fingerprint and key.admits(address) for key in self.keys)


def parse_allowlist(content: bytes) -> Allowlist:
    keys, problems = [], []
    for number, line in enumerate(text_lines(content), 1):
        try:
            if key := parse_key_line(line):
                keys.append(_allowed_key(key))
        except Refusal as refusal:
            problems.append(f"{ALLOWLIST_FILE} line {number} is skipped: {refusal}.")
    return Allowlist(tuple(keys), tuple(problems))


def add_to_allowlist(folder: Folder, keys: Sequence[PublicKey]) -> list[PublicKey]:
    """Adds the keys, or gives listed ones these options. Returns those that changed."""
    try:
        offered = {_allowed_key(key).fingerprint: key for key in keys}
    except Refusal as refusal:
        raise Refusal(f"That key cannot be used: {refusal}.") from None
    changed = []
    with _edited_lines(folder) as lines:
        for fingerprint, key in offered.items():
            listed = {line: held for line in lines if (held := _usable_key_in(line, fingerprint))}
            if {held.options for held in listed.values()} != {key.options}:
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
    """Whether a line has that key, even if it is skipped, so that a weak key can be removed."""
    with suppress(Refusal):
        key = parse_key_line(line)
        return key is not None and key.fingerprint == fingerprint
    return False


def _usable_key_in(line: str, fingerprint: str) -> PublicKey | None:
    with suppress(Refusal):
        if (key := parse_key_line(line)) and _allowed_key(key).fingerprint == fingerprint:
            return key
    return None


def _allowed_key(key: PublicKey) -> AllowedKey:
    """Checks a key for the allowlist. Every option is honoured, or the key is refused."""
    if reason := weakness(key.blob):
        raise Refusal(f"{key.fingerprint} is {reason}")
    options: dict[str, str | None] = {}
    position = 0
    while position < len(key.options):
        match = _OPTION.match(key.options, position)
        if match is None or match[1].lower() in options:
            raise Refusal("its options are malformed")
        options[match[1].lower()] = match[2]
        position = match.end()
    honoured = _OPTIONS_ALWAYS_MET | {"from"} | ({"restrict"} if "pty" in options else set())
    if unknown := sorted(options.keys() - honoured):
        raise Refusal(f"the option {unknown[0][:30]} is not supported")
    sources = None
    if "from" in options:
        sources = tuple(_source(part.strip()) for part in (options["from"] or "").split(","))
    return AllowedKey(key, key.fingerprint, sources)


def _source(pattern: str) -> str:
    bare = pattern.removeprefix("!").lower()
    if not (set(bare) & set("*?") and re.fullmatch(r"[0-9.*?]+|[0-9a-f*?]*:[0-9a-f:*?]*", bare)):
        try:
            ipaddress.ip_network(bare)
        except ValueError:
            raise Refusal("from= takes addresses, or networks such as 192.0.2.0/24") from None
    return pattern.lower()


def _matches(pattern: str, address: str) -> bool:
    try:
        return ipaddress.ip_address(address) in ipaddress.ip_network(pattern)
    except ValueError:
        return fnmatchcase(address, pattern)
