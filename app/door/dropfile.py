"""What a board says of its caller, in DOOR32.SYS or DOOR.SYS.

No refusal quotes the file: line 14 of DOOR.SYS is the caller's password on the board.
"""

import re
from dataclasses import dataclass
from pathlib import Path

from app.errors import Refusal
from app.house.identity.caller import Caller
from app.text import plain

LARGEST = 8192
LONGEST_ALIAS = 64
MOST_MINUTES = 24 * 60
_NUMBER = re.compile(r"[0-9]{1,10}")
_GRAPHICS = ("GR", "RIP")
_SECONDS_TO_WRITE_BOTH = 5
_ADVICE = "Have the board write DOOR32.SYS or DOOR.SYS."


@dataclass(frozen=True, slots=True)
class DropFile:
    number: int
    alias: str
    level: int
    minutes: int | None
    """None for no limit."""
    ansi: bool

    def caller(self, board: str, sysop_level: int | None) -> Caller:
        """Returns the caller. Their identity has number and alias, as either may be reused."""
        board = " ".join(board.split())
        if not (0 < len(board) <= LONGEST_ALIAS and board.isprintable()) or ":" in board:
            raise Refusal(f"A board's name has 1 to {LONGEST_ALIAS} characters, and no colon.")
        return Caller(
            address=f"door {board}",
            username=self.alias,
            identity=f"door:{board}:{self.number}:{self.alias}".lower(),
            key_label=f"{self.alias} on {board}",
            board_level=self.level,
            board_sysop=sysop_level is not None and self.level >= sysop_level,
        )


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
    rows = re.split(rb"\r{0,2}\n|\r", content.rstrip(b"\r\n\x1a"))
    line = {n: " ".join(plain(row.decode("cp437")).split()) for n, row in enumerate(rows, 1)}
    if re.match(r"COM\d", line[1].upper()):
        _demand_lines(line, 26)
        return _drop_file(line, 26, _alias_line(line), 15, 19, ansi=line[20].upper() in _GRAPHICS)
    if line[1] in ("0", "1", "2"):
        _demand_lines(line, 10)
        return _drop_file(line, 5, 7, 8, 9, ansi=line[10] != "0")
    raise Refusal("is not a drop file that this door reads")


def _find_file(path: Path) -> Path:
    """Finds the file. In a folder it is the newest: an older one may name an earlier caller."""

    def freshness(file: Path) -> tuple[bool, float]:
        name = file.name.upper()
        head_start = _SECONDS_TO_WRITE_BOTH if name == "DOOR32.SYS" else 0
        return name.endswith(".SYS"), file.stat().st_mtime + head_start

    if path.is_file():
        return path
    folder, name = (
        (path, r"door(32)?\.sys|dorinfo.?\.def")
        if path.is_dir()
        else (path.parent, re.escape(path.name))
    )
    files = [f for f in folder.glob("*") if re.fullmatch(name, f.name, re.I) and f.is_file()]
    if not files:
        raise Refusal(f"There is no drop file at {path}. {_ADVICE}")
    return max(files, key=freshness)


def _alias_line(line: dict[int, str]) -> int:
    """Picks the alias's line. Synchronet, known by line 33 or 46, has a chat handle on 36."""
    synchronet = re.search(r"node\d+[/\\]?$", line.get(33, "")) or line.get(46) == "32767"
    return 36 if line.get(36) and not synchronet else 10


def _demand_lines(line: dict[int, str], count: int) -> None:
    if len(line) < count:
        raise Refusal(f"is too short: it ends at line {len(line)}")


def _drop_file(
    line: dict[int, str], number: int, alias: int, level: int, minutes: int, *, ansi: bool
) -> DropFile:
    """Reads the fields, given the number of the line that holds each."""
    for name, at in {"user number": number, "level": level}.items():
        if not _NUMBER.fullmatch(line[at]):
            raise Refusal(f"has no {name} on line {at}")
    if not 0 < len(line[alias]) <= LONGEST_ALIAS:
        raise Refusal(f"has no alias of 1 to {LONGEST_ALIAS} characters on line {alias}")
    left = int(line[minutes]) if _NUMBER.fullmatch(line[minutes]) else 0
    limit = left if 0 < left <= MOST_MINUTES else None
    return DropFile(int(line[number]), line[alias], int(line[level]), limit, ansi)
