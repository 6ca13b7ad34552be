"""What a board says of its caller, in BBSDEV.DRP, DOOR32.SYS or DOOR.SYS.

No refusal quotes the file: line 14 of DOOR.SYS is the caller's password on the board.
"""

import re
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path

from app.door.aliases import (
    NOT_APART,
    alias_line,
    has_node_for_alias,
    is_placeholder,
    misread_aliases,
)
from app.door.drop_lines import Lines
from app.errors import Refusal
from app.house.identity.caller import DOOR, Caller

LARGEST = 8192
LONGEST_ALIAS, LONGEST_KEY = 64, 256
MOST_SECONDS = 24 * 60 * 60
NO_NUMBER = "name"
"""Stands for the user number of a file that has none, and knows a caller by their alias alone."""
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
    misread_aliases: tuple[str, ...] = ()
    """What an earlier release took this caller's alias to be. None was shared with another."""
    real_name: str = ""
    """A DOOR.SYS without an alias knows the caller by this."""
    has_node_for_alias: bool = False
    """The node's number is on the alias's usual line."""
    socket: int | None = None
    """The descriptor that the board names, which it may not have left open."""
    has_stable_key: bool = False
    is_sysop: bool = False
    size: tuple[int, int] = (0, 0)
    charset: str | None = None

    def numbered_identity(self, board: str, alias: str) -> str:
        """A user number may be reused, so an alias goes with it."""
        return f"door:{_board_name(board)}:{self.user}:{alias}".lower()

    def keyed_identity(self, board: str) -> str:
        return f"door:{_board_name(board).lower()}:key:{self.user}"

    def caller(self, board: str, sysop_level: int | None) -> Caller:
        """Returns the caller, or refuses the board's guest, who is many people."""
        board = _board_name(board)
        if self.alias.lower() == "guest":
            raise Refusal("The board's guests all share one name. Sign up on the board to play.")
        if self.has_stable_key:
            identity = self.keyed_identity(board)
        else:
            identity = self.numbered_identity(board, self.alias)
        has_sysop_level = sysop_level is not None and self.level >= sysop_level
        return Caller(
            address=f"door {board}",
            username=self.alias,
            identity=identity,
            key_label=f"{self.alias} on {board}",
            way_in=DOOR,
            vouched_level=self.level,
            is_vouched_sysop=self.is_sysop or has_sysop_level,
        )


def _board_name(typed: str) -> str:
    board = " ".join(typed.split())
    if not (0 < len(board) <= LONGEST_ALIAS and board.isprintable()) or ":" in board:
        raise Refusal(f"A board's name has 1 to {LONGEST_ALIAS} characters, and no colon.")
    return board


def read_drop_file(path: Path) -> DropFile:
    """Reads a drop file, given the file or the folder that holds it."""
    file = _find_file(path)
    if file.name.upper().startswith("DORINFO"):
        raise Refusal(f"{file.name} {NOT_APART}. {_ADVICE}")
    with file.open("rb") as opened:
        content = opened.read(LARGEST + 1)
    try:
        return parse(content)
    except Refusal as refusal:
        raise Refusal(f"{file.name} {refusal}. {_ADVICE}") from None


def parse(content: bytes) -> DropFile:
    if len(content) > LARGEST:
        raise Refusal(f"is over {LARGEST // 1024} KB, so it is not a drop file")
    drop = _any_format(Lines(content))
    if drop.user in ("0", NO_NUMBER) and is_placeholder(drop.alias):
        raise Refusal(f"has neither a user number nor a name, so it {NOT_APART}")
    return drop


def _any_format(line: Lines) -> DropFile:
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


def _door_sys(line: Lines) -> DropFile:
    line.demand_length(26)
    user = line.demand_number(26, "user number")
    is_binkterm = line[50] == "DOOR.SYS"  # its line 26 counts kilobytes, and 33 is the alias
    alias_at = 33 if is_binkterm else alias_line(line, user)
    # ViSiON/3 always says 255 minutes. It and Talisman are known by the birthday that they invent.
    seconds = line.number(18) if line[19] in ("0", "255") else _in_seconds(line.number(19))
    return DropFile(
        user=NO_NUMBER if is_binkterm else str(user),
        alias=line.demand_text(alias_at, "alias", LONGEST_ALIAS),
        level=line.demand_number(15, "level"),
        seconds=_time_limit(seconds, counts_to_zero=line[32] == "01-01-1971"),
        ansi=line[20].upper() in _GRAPHICS,
        misread_aliases=() if is_binkterm else misread_aliases(line, user, alias_at),
        real_name="" if is_binkterm else line[10],
        has_node_for_alias=has_node_for_alias(line),
    )


def _door32_sys(line: Lines) -> DropFile:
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
        misread_aliases=(line.decoded(7, "cp437"),),
        real_name=line[6],
        socket=line.number(2) if line[1] == "2" else None,
    )


def _bbsdev_drp(line: Lines) -> DropFile:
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
        misread_aliases=(line.decoded(4, "cp437"),),
        socket=line.demand_number(3, "socket") if link == "socket" else None,
        has_stable_key=line[5] != "0",  # a board with no key to give may write 0 for all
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
