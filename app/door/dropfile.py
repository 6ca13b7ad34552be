"""What a board says of its caller, in BBSDEV.DRP, DOOR32.SYS or DOOR.SYS.

Each format has one value on each line, so a value is found by its line's number. docs/doors.md has
a table of the lines that are read.

No refusal quotes the file: line 14 of DOOR.SYS is the caller's password on the board.
"""

import re
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path

from app.door.aliases import (
    NOT_APART,
    REAL_NAME_LINE,
    alias_line,
    has_node_for_alias,
    is_placeholder,
    misread_aliases,
)
from app.door.drop_lines import Lines
from app.errors import Refusal
from app.house.identity.caller import DOOR, Caller

LARGEST = 8192
"""The most bytes that a drop file may have."""
LONGEST_ALIAS = 64
LONGEST_KEY = 256
MOST_SECONDS = 24 * 60 * 60
"""A time limit that is longer than this counts as no limit."""
NO_NUMBER = "name"
"""Stands for the user number of a file that has none, and knows a caller by their alias alone."""
_GRAPHICS = ("GR", "RIP")
_ROLE_LEVELS = {"sysop": 255, "cosysop": 254}
_CHARSETS = {"IBM437": "cp437", "CP437": "cp437", "UTF-8": "utf-8"}
_DROP_FILE_NAME = r"bbsdev\.drp|door(32)?\.sys|dorinfo.?\.def"
_HEAD_START_SECONDS = {"BBSDEV.DRP": 10, "DOOR32.SYS": 5}
"""A better format counts as this much newer, so that it wins among files written together."""
_INVENTED_BIRTHDAY = "01-01-1971"
"""ViSiON/3 and Talisman give every caller this birthday, by which their DOOR.SYS is known."""
_ADVICE = "Have the board write DOOR32.SYS, BBSDEV.DRP or DOOR.SYS."


@dataclass(frozen=True, slots=True)
class DropFile:
    """What the door has learnt of its caller from a drop file, whatever the file's format."""

    user: str
    """The board's number or key for the caller, or `NO_NUMBER`."""
    alias: str
    level: int
    seconds: float | None
    """The time that the caller has left, or None if there is no limit."""
    ansi: bool
    misread_aliases: tuple[str, ...] = ()
    """Wrong readings of the alias, under which this caller alone may have an account."""
    real_name: str = ""
    """The caller's real name, by which a DOOR.SYS without an alias knows them."""
    has_node_for_alias: bool = False
    """Whether the file has the node's number on the alias's usual line."""
    socket: int | None = None
    """The descriptor that the board names, which it may not have left open."""
    has_stable_key: bool = False
    """Whether `user` is a key that names this person alone, even if their alias changes."""
    is_sysop: bool = False
    size: tuple[int, int] = (0, 0)
    """The terminal's columns and rows, with 0 for what the file does not say."""
    charset: str | None = None

    def numbered_identity(self, board: str, alias: str) -> str:
        """Returns an identity made of the user number, which may be reused, and an alias."""
        return f"door:{_board_name(board)}:{self.user}:{alias}".lower()

    def keyed_identity(self, board: str) -> str:
        """Returns an identity made of the board's key alone, which outlasts a change of alias."""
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
    """Tidies the name from --board, and refuses a name that cannot be part of an identity."""
    board = " ".join(typed.split())
    fits = 0 < len(board) <= LONGEST_ALIAS
    if not fits or not board.isprintable() or ":" in board:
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
    """Parses a drop file. A refusal is the rest of a sentence that begins with the file's name."""
    if len(content) > LARGEST:
        raise Refusal(f"is over {LARGEST // 1024} KB, so it is not a drop file")
    drop = _parse_any_format(Lines(content))
    if drop.user in ("0", NO_NUMBER) and is_placeholder(drop.alias):
        raise Refusal(f"has neither a user number nor a name, so it {NOT_APART}")
    return drop


def _find_file(path: Path) -> Path:
    """Returns the file at a path, in any letter case, or the newest drop file in a folder.

    An older file in the folder may name an earlier caller.
    """
    if path.is_file():
        return path
    if path.is_dir():
        files = _files_named(_DROP_FILE_NAME, path)
    else:
        files = _files_named(re.escape(path.name), path.parent)
    if not files:
        raise Refusal(f"There is no drop file at {path}. {_ADVICE}")
    return max(files, key=_preference_for)


def _files_named(pattern: str, folder: Path) -> list[Path]:
    named = (file for file in folder.glob("*") if re.fullmatch(pattern, file.name, re.IGNORECASE))
    return [file for file in named if file.is_file()]


def _preference_for(file: Path) -> tuple[bool, float]:
    """Ranks a file by how new it is. A DORINFO comes last, since it would only be refused."""
    name = file.name.upper()
    is_usable = not name.endswith(".DEF")
    return is_usable, file.stat().st_mtime + _HEAD_START_SECONDS.get(name, 0)


def _parse_any_format(lines: Lines) -> DropFile:
    """Tells the format by its first line: a serial port, a kind of link, or a version."""
    if re.match(r"COM\d", lines[1].upper()):
        return _parse_door_sys(lines)
    if lines[1] in ("0", "1", "2"):
        return _parse_door32_sys(lines)
    if re.fullmatch(r"1\.\d+", lines[1]):
        return _parse_bbsdev_drp(lines)
    raise Refusal("is not a drop file that this door reads")


def _parse_door_sys(lines: Lines) -> DropFile:
    lines.demand_length(26)
    number = lines.demand_number(26, "user number")
    is_binkterm = lines[50] == "DOOR.SYS"
    misread: tuple[str, ...]
    if is_binkterm:  # its line 26 counts kilobytes, and is no user number
        user = NO_NUMBER
        alias_at = 33
        misread = ()
        real_name = ""
    else:
        user = str(number)
        alias_at = alias_line(lines, number)
        misread = misread_aliases(lines, number, alias_at)
        real_name = lines[REAL_NAME_LINE]
    return DropFile(
        user=user,
        alias=lines.demand_text(alias_at, "alias", LONGEST_ALIAS),
        level=lines.demand_number(15, "level"),
        seconds=_door_sys_time_limit(lines),
        ansi=lines[20].upper() in _GRAPHICS,
        misread_aliases=misread,
        real_name=real_name,
        has_node_for_alias=has_node_for_alias(lines),
    )


def _door_sys_time_limit(lines: Lines) -> float | None:
    """Reads the minutes left on line 19, or the seconds on line 18 if the minutes are vague."""
    minutes_are_vague = lines[19] in ("0", "255")  # ViSiON/3 always says 255
    seconds = lines.number(18) if minutes_are_vague else _in_seconds(lines.number(19))
    birthday = lines[32]
    return _time_limit(seconds, counts_to_zero=birthday == _INVENTED_BIRTHDAY)


def _parse_door32_sys(lines: Lines) -> DropFile:
    lines.demand_length(10)
    is_telnet = lines[1] == "2"
    return DropFile(
        user=str(lines.demand_number(5, "user number")),
        alias=lines.demand_text(7, "alias", LONGEST_ALIAS),
        level=lines.demand_number(8, "level"),
        seconds=_door32_sys_time_limit(lines),
        ansi=lines[10] != "0",
        misread_aliases=(lines.decoded(7, "cp437"),),
        real_name=lines[6],
        socket=lines.number(2) if is_telnet else None,
    )


def _door32_sys_time_limit(lines: Lines) -> float | None:
    software = lines[4]
    time_left = lines.number(9)
    if re.match(r"WWIV v?\d", software):  # it writes seconds, where other boards write minutes
        return _time_limit(time_left, counts_to_zero=True)
    names_no_link = lines[1] == "0" and lines[2] == "0"
    is_vision3 = names_no_link and not software.startswith("Mystic")
    counts_to_zero = is_vision3 or software.startswith(("Talisman", "Synchronet"))
    return _time_limit(_in_seconds(time_left), counts_to_zero=counts_to_zero)


def _parse_bbsdev_drp(lines: Lines) -> DropFile:
    lines.demand_length(19)
    link = lines[2].lower()
    role = lines[17].lower()  # the line holds either a role or a level
    logoff = lines[11]
    if link not in ("stdio", "socket", "local"):
        raise Refusal("names a link on line 2 that is not stdio, socket or local")
    return DropFile(
        user=lines.demand_text(5, "user key", LONGEST_KEY),
        alias=lines.demand_text(4, "alias", LONGEST_ALIAS),
        level=_ROLE_LEVELS.get(role) or lines.demand_number(17, "level"),
        seconds=_time_limit(_seconds_until(logoff), counts_to_zero=True) if logoff else None,
        ansi=lines[8].upper() == "Y",
        misread_aliases=(lines.decoded(4, "cp437"),),
        socket=lines.demand_number(3, "socket") if link == "socket" else None,
        has_stable_key=lines[5] != "0",  # a board with no key to give may write 0 for all
        is_sysop=role == "sysop",
        size=(lines.number(6) or 0, lines.number(7) or 0),
        charset=_CHARSETS.get(lines[12].upper(), "ascii"),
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
    """Returns the caller's time limit, or None if there is no limit.

    On a board that `counts_to_zero`, 0 is the caller's last minute. On any other, 0 means that
    there is no timer.
    """
    if seconds is None or seconds > MOST_SECONDS:
        return None
    if seconds == 0:
        return 60 if counts_to_zero else None
    return seconds
