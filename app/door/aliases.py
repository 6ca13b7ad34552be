"""Which line of DOOR.SYS names the caller, and which words name nobody.

The alias belongs on line 36, but boards agree on the layout only up to line 21, and the file does
not say which board wrote it. So a board is recognised by its quirks. A wrong guess is costly: a
line that is the same for every caller could give them all one account.
"""

import re

from app.door.drop_lines import Lines
from app.errors import Refusal

NOT_APART = "cannot tell one caller from another"

# These are numbers of lines in DOOR.SYS.
REAL_NAME_LINE = 10
_NODE_LINE = 4
_MAIN_FOLDER_LINE = 33
_USUAL_ALIAS_LINE = 36
_YES_OR_NO_LINES = (38, 39, 40)
_ANETBBS_ALIAS_LINE = 39
_DOWNLOAD_LIMIT_LINE = 46

_FIRST_USER = 1
"""A board's first user is its sysop, whose alias may truly be "Sysop"."""
_YES_OR_NO = ("y", "n")
_PLACEHOLDERS = ("", "guest", "user", "unknown", "unknown user", "none", "n/a", *_YES_OR_NO)


def is_placeholder(name: str) -> bool:
    """Returns whether a name is a word or a small number that a board writes for want of a name."""
    return name.lower() in _PLACEHOLDERS or bool(re.fullmatch(r"-?[0-9]{1,3}", name))


def alias_line(lines: Lines, user: int) -> int:
    """Returns the number of the line that names the caller, or refuses if no line surely does."""
    if _is_from_synchronet(lines):  # it has a chat handle on the alias's usual line
        return REAL_NAME_LINE
    if has_node_for_alias(lines):
        return _ANETBBS_ALIAS_LINE if _is_from_anetbbs(lines) else REAL_NAME_LINE
    if _has_filler_for_alias(lines, user):
        return REAL_NAME_LINE
    # With no user number, the alias is all that tells callers apart.
    if user == 0 and not _is_alias_sure(lines):
        raise Refusal(f"has no user number and no sure alias, so it {NOT_APART}")
    return _USUAL_ALIAS_LINE


def has_node_for_alias(lines: Lines) -> bool:
    """Returns whether the alias's usual line holds the number of the caller's node."""
    number = lines.number(_USUAL_ALIAS_LINE)
    return number is not None and number == lines.number(_NODE_LINE)


def misread_aliases(lines: Lines, user: int, alias_at: int) -> tuple[str, ...]:
    """Returns the wrong aliases under which this caller, and nobody else, may have an account."""
    in_cp437 = lines.decoded(alias_at, "cp437")
    usual = lines[_USUAL_ALIAS_LINE]
    # A filler names one person only beside a true user number, and 0 or 1 may be everybody's.
    if usual.lower() in ("sysop", *_YES_OR_NO) and user > 1:
        return in_cp437, usual
    return (in_cp437,)


def _is_from_synchronet(lines: Lines) -> bool:
    names_a_node_folder = bool(re.search(r"node\d+[/\\]?$", lines[_MAIN_FOLDER_LINE]))
    return names_a_node_folder or lines[_DOWNLOAD_LIMIT_LINE] == "32767"


def _is_from_anetbbs(lines: Lines) -> bool:
    has_time_for_folder = bool(re.fullmatch(r"\d\d:\d\d", lines[_MAIN_FOLDER_LINE]))
    return has_time_for_folder and lines[_ANETBBS_ALIAS_LINE] != ""


def _has_filler_for_alias(lines: Lines, user: int) -> bool:
    """Returns whether the alias's usual line holds a word that is not this caller's name."""
    usual = lines[_USUAL_ALIAS_LINE].lower()
    if usual in ("", *_YES_OR_NO):
        return True
    if usual == "sysop" and user != _FIRST_USER and lines[REAL_NAME_LINE]:
        return True
    return user == 0 and is_placeholder(usual)


def _is_alias_sure(lines: Lines) -> bool:
    """Returns whether the file has the usual layout, or its alias is the same as the real name."""
    is_usual_layout = all(lines[at].lower() in _YES_OR_NO for at in _YES_OR_NO_LINES)
    return is_usual_layout or lines[_USUAL_ALIAS_LINE].lower() == lines[REAL_NAME_LINE].lower()
