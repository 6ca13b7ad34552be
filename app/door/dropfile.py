"""What a board says of its caller, in BBSDEV.DRP, DOOR32.SYS or DOOR.SYS.

No refusal quotes the file: line 14 of DOOR.SYS is the caller's password on the board.
"""

import re
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path

from app.errors import Refusal
from app.house.identity.caller import Caller
from app.text import plain

LARGEST = 8192
LONGEST_ALIAS, LONGEST_KEY = 64, 256
MOST_SECONDS = 24 * 60 * 60
_GRAPHICS = ("GR", "RIP")
_ROLE_LEVELS = {"sysop": 255, "cosysop": 254}
_CHARSETS = {"IBM437": "cp437", "CP437": "cp437", "UTF-8": "utf-8"}
_HEAD_START_SECONDS = {"BBSDEV.DRP": 10, "DOOR32.SYS": 5}  # of files written together, the best
_ADVICE = "Have the board write DOOR32.SYS, BBSDEV.DRP or DOOR.SYS."


@dataclass(frozen=True, slots=True)
class DropFile:
    user: str
    """The board's number for the caller, or its key."""
    alias: str
    level: int
    seconds: float | None
    """None for no limit."""
    ansi: bool
    former_aliases: tuple[str, ...] = ()
    """What an earlier version, or another of the board's files, took this caller's alias to be."""
    socket: int | None = None
    """The descriptor that the board names, which it may not have left open."""
    has_stable_key: bool = False
    is_sysop: bool = False
    size: tuple[int, int] = (0, 0)
    charset: str | None = None

    def caller(self, board: str, sysop_level: int | None) -> Caller:
        """Returns the caller. A user number may be reused, so the alias goes with it."""
        board = " ".join(board.split())
        if not (0 < len(board) <= LONGEST_ALIAS and board.isprintable()) or ":" in board:
            raise Refusal(f"A board's name has 1 to {LONGEST_ALIAS} characters, and no colon.")
        aliases = (self.alias, *self.former_aliases)
        identities = [f"door:{board}:{self.user}:{alias}".lower() for alias in aliases]
        if self.has_stable_key:
            identities.insert(0, f"door:{board.lower()}:key:{self.user}")
        identity, *former = dict.fromkeys(identities)
        return Caller(
            address=f"door {board}",
            username=self.alias,
            identity=identity,
            former_identities=tuple(former),
            key_label=f"{self.alias} on {board}",
            board_level=self.level,
            board_sysop=self.is_sysop or (sysop_level is not None and self.level >= sysop_level),
        )


class _Lines:
    """A file's lines, counted from 1. One past the end is empty."""

    def __init__(self, content: bytes) -> None:
        self._rows = dict(enumerate(re.split(rb"\r{0,2}\n|\r", content.rstrip(b"\r\n\x1a")), 1))

    def __getitem__(self, at: int) -> str:
        try:
            return self.decoded(at, "utf-8-sig")
        except UnicodeDecodeError:
            return self.decoded(at, "cp437")

    def decoded(self, at: int, encoding: str) -> str:
        return " ".join(plain(self._rows.get(at, b"").decode(encoding)).split())

    def number(self, at: int) -> int | None:
        return int(self[at]) if re.fullmatch(r"[0-9]{1,10}", self[at]) else None

    def demand_length(self, count: int) -> None:
        if len(self._rows) < count:
            raise Refusal(f"is too short: it ends at line {len(self._rows)}")

    def demand_number(self, at: int, name: str) -> int:
        if (number := self.number(at)) is None:
            raise Refusal(f"has no {name} on line {at}")
        return number

    def demand_text(self, at: int, name: str, longest: int) -> str:
        if not 0 < len(self[at]) <= longest:
            raise Refusal(f"has no {name} of 1 to {longest} characters on line {at}")
        return self[at]


def read_drop_file(path: Path) -> DropFile:
    """Reads a drop file, given the file or the folder that holds it."""
    file = _find_file(path)
    if file.name.upper().startswith("DORINFO"):
        raise Refusal(f"{file.name} cannot tell one caller from another. {_ADVICE}")
    with file.open("rb") as opened:
        content = opened.read(LARGEST + 1)
    try:
        return parse(content)
    except Refusal as refusal:
        raise Refusal(f"{file.name} {refusal}. {_ADVICE}") from None


def parse(content: bytes) -> DropFile:
    if len(content) > LARGEST:
        raise Refusal(f"is over {LARGEST // 1024} KB, so it is not a drop file")
    line = _Lines(content)
    if re.match(r"COM\d", line[1].upper()):
        return _door_sys(line)
    if line[1] in ("0", "1", "2"):
        return _door32_sys(line)
    if re.fullmatch(r"1\.\d+", line[1]):
        return _bbsdev_drp(line)
    raise Refusal("is not a drop file that this door reads")


def _find_file(path: Path) -> Path:
    """Finds the file. In a folder it is the newest: an older one may name an earlier caller."""

    def freshness(file: Path) -> tuple[bool, float]:
        name = file.name.upper()
        return not name.endswith(".DEF"), file.stat().st_mtime + _HEAD_START_SECONDS.get(name, 0)

    if path.is_file():
        return path
    folder, name = (
        (path, r"bbsdev\.drp|door(32)?\.sys|dorinfo.?\.def")
        if path.is_dir()
        else (path.parent, re.escape(path.name))
    )
    files = [f for f in folder.glob("*") if re.fullmatch(name, f.name, re.I) and f.is_file()]
    if not files:
        raise Refusal(f"There is no drop file at {path}. {_ADVICE}")
    return max(files, key=freshness)


def _door_sys(line: _Lines) -> DropFile:
    line.demand_length(26)
    user = line.demand_number(26, "user number")
    # Synchronet has a chat handle on the alias's line, and some boards fill it with "Sysop".
    is_synchronet = re.search(r"node\d+[/\\]?$", line[33]) or line[46] == "32767"
    alias_at = 36 if line[36] and not is_synchronet else 10
    is_filler = line[alias_at].lower() == "sysop" and user != 1 and line[10]
    # ViSiON/3 always says 255 minutes. It and Talisman are known by the birthday that they invent.
    seconds = line.number(18) if line[19] in ("0", "255") else _in_seconds(line.number(19))
    return DropFile(
        user=str(user),
        alias=line.demand_text(10 if is_filler else alias_at, "alias", LONGEST_ALIAS),
        level=line.demand_number(15, "level"),
        seconds=_time_limit(seconds, counts_to_zero=line[32] == "01-01-1971"),
        ansi=line[20].upper() in _GRAPHICS,
        former_aliases=(line.decoded(alias_at, "cp437"),),
    )


def _door32_sys(line: _Lines) -> DropFile:
    line.demand_length(10)
    software, left = line[4], line.number(9)
    is_wwiv = bool(re.match(r"WWIV v?\d", software))  # it writes seconds
    is_vision3 = line[1] == line[2] == "0" and not software.startswith("Mystic")
    counts_to_zero = is_wwiv or is_vision3 or software.startswith(("Talisman", "Synchronet"))
    return DropFile(
        user=str(line.demand_number(5, "user number")),
        alias=line.demand_text(7, "alias", LONGEST_ALIAS),
        level=line.demand_number(8, "level"),
        seconds=_time_limit(left if is_wwiv else _in_seconds(left), counts_to_zero=counts_to_zero),
        ansi=line[10] != "0",
        former_aliases=(line.decoded(7, "cp437"),),
        socket=line.number(2) if line[1] == "2" else None,
    )


def _bbsdev_drp(line: _Lines) -> DropFile:
    line.demand_length(19)
    link, role = line[2].lower(), line[17].lower()
    if link not in ("stdio", "socket", "local"):
        raise Refusal("names a link on line 2 that is not stdio, socket or local")
    return DropFile(
        user=line.demand_text(5, "user key", LONGEST_KEY),
        alias=line.demand_text(4, "alias", LONGEST_ALIAS),
        level=_ROLE_LEVELS.get(role) or line.demand_number(17, "level"),
        seconds=_time_limit(_seconds_until(line[11]), counts_to_zero=True) if line[11] else None,
        ansi=line[8].upper() == "Y",
        former_aliases=(line.decoded(4, "cp437"),),
        socket=line.demand_number(3, "socket") if link == "socket" else None,
        has_stable_key=True,
        is_sysop=role == "sysop",
        size=(line.number(6) or 0, line.number(7) or 0),
        charset=_CHARSETS.get(line[12].upper(), "ascii"),
    )


def _seconds_until(logoff: str) -> float:
    try:
        moment = datetime.fromisoformat(logoff)
    except ValueError:
        raise Refusal("has no time of logoff on line 11") from None
    return (moment.replace(tzinfo=moment.tzinfo or UTC) - datetime.now(UTC)).total_seconds()


def _in_seconds(minutes: int | None) -> int | None:
    return None if minutes is None else 60 * minutes


def _time_limit(seconds: float | None, *, counts_to_zero: bool) -> float | None:
    """On some boards 0 is the caller's last minute. On the rest it means that there is no timer."""
    if seconds == 0:
        return 60 if counts_to_zero else None
    return seconds if seconds is not None and seconds <= MOST_SECONDS else None
