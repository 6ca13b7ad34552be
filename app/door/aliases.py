"""Which line of DOOR.SYS names the caller, and which words name nobody."""

import re

from app.door.drop_lines import Lines
from app.errors import Refusal

_YES_OR_NO = ("y", "n")
_PLACEHOLDERS = ("", "guest", "user", "unknown", "unknown user", "none", "n/a", *_YES_OR_NO)
NOT_APART = "cannot tell one caller from another"


def is_placeholder(name: str) -> bool:
    return name.lower() in _PLACEHOLDERS or bool(re.fullmatch(r"-?[0-9]{1,3}", name))


def alias_line(line: Lines, user: int) -> int:
    """Returns the line of DOOR.SYS that names the caller. Boards agree only up to line 21."""
    usual = line[36].lower()
    if re.search(r"node\d+[/\\]?$", line[33]) or line[46] == "32767":
        return 10  # Synchronet has a chat handle on line 36
    if has_node_for_alias(line):
        is_anetbbs = re.fullmatch(r"\d\d:\d\d", line[33]) and line[39]
        return 39 if is_anetbbs else 10
    if usual in ("", *_YES_OR_NO) or (usual == "sysop" and user != 1 and line[10]):
        return 10
    if user == 0 and is_placeholder(usual):
        return 10
    # With no number, a line 36 that is the same for all would give all one account.
    is_usual_layout = all(line[at].lower() in _YES_OR_NO for at in (38, 39, 40))
    if user == 0 and not is_usual_layout and usual != line[10].lower():
        raise Refusal(f"has no user number and no sure alias, so it {NOT_APART}")
    return 36


def has_node_for_alias(line: Lines) -> bool:
    return line.number(36) is not None and line.number(36) == line.number(4)


def misread_aliases(line: Lines, user: int, alias_at: int) -> tuple[str, ...]:
    in_cp437 = line.decoded(alias_at, "cp437")
    # A filler was one person's only beside a true number, and 0 or 1 may be everybody's.
    if line[36].lower() in ("sysop", *_YES_OR_NO) and user > 1:
        return in_cp437, line[36]
    return (in_cp437,)
