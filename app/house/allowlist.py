"""sysop_keys: the only way to level 255."""

import ipaddress
import re
from dataclasses import dataclass
from fnmatch import fnmatchcase

from app.errors import Refusal
from app.house.public_keys import PublicKey, parse_key_line, text_lines

ALLOWLIST_FILE = "sysop_keys"

_OPTION = re.compile(r'([a-zA-Z0-9-]+)(?:="((?:\\"|[^"])*)")?(?:,|$)')
_ALWAYS_TRUE_HERE = {
    "no-port-forwarding",
    "no-agent-forwarding",
    "no-x11-forwarding",
    "no-user-rc",
    "pty",
}


@dataclass(frozen=True, slots=True)
class Allowed:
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
    keys: tuple[Allowed, ...]
    problems: tuple[str, ...]

    def admits(self, fingerprint: str | None, address: str) -> bool:
        return any(key.fingerprint == fingerprint and key.admits(address) for key in self.keys)


def parse_allowlist(content: bytes) -> Allowlist:
    keys, problems = [], []
    for number, line in enumerate(text_lines(content), 1):
        try:
            if key := parse_key_line(line):
                keys.append(allowed(key))
        except Refusal as refusal:
            problems.append(f"{ALLOWLIST_FILE} line {number} is skipped: {refusal}.")
    return Allowlist(tuple(keys), tuple(problems))


def allowed(key: PublicKey) -> Allowed:
    """Every option is honoured, or the key is refused."""
    options: dict[str, str | None] = {}
    position = 0
    while position < len(key.options):
        match = _OPTION.match(key.options, position)
        if match is None or match[1].lower() in options:
            raise Refusal("its options are malformed")
        options[match[1].lower()] = match[2]
        position = match.end()
    honoured = _ALWAYS_TRUE_HERE | {"from"} | ({"restrict"} if "pty" in options else set())
    if unknown := sorted(options.keys() - honoured):
        raise Refusal(f"the option {unknown[0][:30]} is not supported")
    sources = None
    if "from" in options:
        sources = tuple(_source(part.strip()) for part in (options["from"] or "").split(","))
    return Allowed(key, key.fingerprint, sources)


def _source(pattern: str) -> str:
    bare = pattern.removeprefix("!").lower()
    if not (set(bare) & set("*?") and re.fullmatch(r"[0-9.*?]+|[0-9a-f*?]*:[0-9a-f:*?]*", bare)):
        try:
            ipaddress.ip_network(bare)
        except ValueError:
            raise Refusal("from= takes addresses and networks, not host names") from None
    return pattern.lower()


def _matches(pattern: str, address: str) -> bool:
    try:
        return ipaddress.ip_address(address) in ipaddress.ip_network(pattern)
    except ValueError:
        return fnmatchcase(address, pattern)
