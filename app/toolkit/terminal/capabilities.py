"""What a caller's terminal can show, judged by its name ($TERM) and a few other variables."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

VARIABLES = ("LC_ALL", "LC_CTYPE", "LANG", "COLORTERM", "NO_COLOR")
"""The only variables that `detect` reads from an environment."""

_BBS = re.compile(r"syncterm.*|ansi-bbs|pcansi.*|pc-ansi|cterm")
"""Matches the name of a terminal that is made for calling bulletin boards."""
_SERIAL = re.compile(r"vt\d+.*")
"""Matches the name of a serial terminal such as the VT100, which is given ASCII and no colour."""
_CONSOLE = re.compile(r"(screen\.)?(linux|cons25|wsvt25|pccon|sun|hurd).*")
"""Matches the name of a kernel's own console, whose font has a few hundred characters."""
_ONLY_UTF8 = re.compile(r"kitty|alacritty|wezterm|ghostty|foot|contour|\brio\b")
"""Finds the name of a terminal that speaks only UTF-8, whatever the locale says."""
_TRUECOLOR = re.compile(
    rf"direct|truecolor|24bit|iterm|mintty|konsole|\bvte\b|ms-terminal|vscode|{_ONLY_UTF8.pattern}"
)
"""Finds the name of a terminal that is known to have millions of colours."""


@dataclass(frozen=True, slots=True)
class Terminal:
    """The colours and the characters that one kind of terminal can show."""

    colours: str = "truecolor"
    """One of "truecolor", "256", "16" and "none"."""
    charset: str = "utf-8"
    """One of "utf-8", "ascii", "cp437" and "cp437-letters".

    The last is for a line on which CP437's ♥♦♣♠ would be taken for control characters.
    """
    bbs: bool = False
    """Whether the terminal is made for calling bulletin boards, as SyncTERM is."""
    has_small_font: bool = False
    """Whether the font lacks emoji even in UTF-8, as a console's does and a board caller's may."""

    @property
    def encoding(self) -> str:
        return self.charset.removesuffix("-letters")

    @property
    def is_modern(self) -> bool:
        """Says whether the terminal has emoji, and either obeys or ignores a request to copy.

        The number of colours says nothing of that, since an unknown name is taken to have 16.
        """
        return self.charset == "utf-8" and self.colours != "none" and not self.has_small_font


def is_too_plain(term: str) -> bool:
    """Says whether a terminal of this name takes no escape codes, and so needs plain lines."""
    return term.lower() in ("dumb", "unknown")


def detect(term: str, environment: Mapping[str, str]) -> Terminal:
    term = term.lower()
    return Terminal(
        _colours(term, environment),
        _charset(term, environment),
        bbs=bool(_BBS.fullmatch(term)),
        has_small_font=_has_small_font(term),
    )


def _has_small_font(term: str) -> bool:
    return bool(_CONSOLE.fullmatch(term)) or is_too_plain(term) or term in ("", "ansi")


def _colours(term: str, environment: Mapping[str, str]) -> str:
    is_monochrome = _SERIAL.fullmatch(term) or term.endswith(("-m", "-mono"))
    if is_monochrome or environment.get("NO_COLOR"):
        return "none"
    if _BBS.fullmatch(term) or term in ("linux", "ansi"):
        return "16"
    claims_truecolor = environment.get("COLORTERM", "").lower() in ("truecolor", "24bit")
    if claims_truecolor or _TRUECOLOR.search(term):
        return "truecolor"
    # PuTTY, like everything else that calls itself plain xterm today, has 256 colours.
    if "256" in term or term in ("xterm", "putty", "tmux"):
        return "256"
    return "16"


def _charset(term: str, environment: Mapping[str, str]) -> str:
    if _BBS.fullmatch(term):
        return "cp437"
    if _SERIAL.fullmatch(term):
        return "ascii"
    if _ONLY_UTF8.search(term):
        return "utf-8"
    locale = _locale(environment)
    if re.search(r"utf-?8", locale):
        return "utf-8"
    if "437" in locale:
        return "cp437"
    if locale or term == "ansi":
        return "ascii"
    return "utf-8"  # Many clients send no locale, and nearly all of those speak UTF-8.


def _locale(environment: Mapping[str, str]) -> str:
    """Returns the locale that decides the character set, in lower case, or "" if none is set."""
    for name in ("LC_ALL", "LC_CTYPE", "LANG"):
        if locale := environment.get(name):
            return locale.lower()
    return ""
