"""What a caller's terminal can show."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

VARIABLES = ("LC_ALL", "LC_CTYPE", "LANG", "COLORTERM", "NO_COLOR")
"""All that `detect` reads of an environment."""

_BBS = re.compile(r"syncterm.*|ansi-bbs|pcansi.*|pc-ansi|cterm")
_SERIAL = re.compile(r"vt\d+.*")
_CONSOLE = re.compile(r"(screen\.)?(linux|cons25|wsvt25|pccon|sun|hurd).*")
"""A kernel's own console, whose font has a few hundred characters."""
_ONLY_UTF8 = re.compile(r"kitty|alacritty|wezterm|ghostty|foot|contour|\brio\b")
_TRUECOLOR = re.compile(
    rf"direct|truecolor|24bit|iterm|mintty|konsole|\bvte\b|ms-terminal|vscode|{_ONLY_UTF8.pattern}"
)


@dataclass(frozen=True, slots=True)
class Terminal:
    colours: str = "truecolor"
    charset: str = "utf-8"
    """Or "ascii", "cp437", or "cp437-letters" where CP437's suits would be taken for controls."""
    bbs: bool = False
    has_small_font: bool = False
    """It lacks emoji even in UTF-8, as a console does, and as a board's caller may."""

    @property
    def encoding(self) -> str:
        return self.charset.removesuffix("-letters")

    @property
    def is_modern(self) -> bool:
        """It has emoji, and either takes a request to copy or ignores it.

        How many colours it names says nothing of that: an unknown name is taken to have 16.
        """
        return self.charset == "utf-8" and self.colours != "none" and not self.has_small_font


def is_too_plain(term: str) -> bool:
    return term.lower() in ("dumb", "unknown")


def detect(term: str, environment: Mapping[str, str]) -> Terminal:
    term = term.lower()
    return Terminal(
        _colours(term, environment),
        _charset(term, environment),
        bbs=bool(_BBS.fullmatch(term)),
        has_small_font=bool(_CONSOLE.fullmatch(term)) or is_too_plain(term) or term in ("", "ansi"),
    )


def _colours(term: str, environment: Mapping[str, str]) -> str:
    if environment.get("NO_COLOR") or _SERIAL.fullmatch(term) or term.endswith(("-m", "-mono")):
        return "none"
    if _BBS.fullmatch(term) or term in ("linux", "ansi"):
        return "16"
    if environment.get("COLORTERM", "").lower() in ("truecolor", "24bit") or _TRUECOLOR.search(
        term
    ):
        return "truecolor"
    # PuTTY, like everything else that calls itself plain xterm today, has 256 colours.
    return "256" if "256" in term or term in ("xterm", "putty", "tmux") else "16"


def _charset(term: str, environment: Mapping[str, str]) -> str:
    if _BBS.fullmatch(term):
        return "cp437"
    if _SERIAL.fullmatch(term):
        return "ascii"
    if _ONLY_UTF8.search(term):  # it has no other character set, whatever the locale says
        return "utf-8"
    names = (environment.get(name) for name in ("LC_ALL", "LC_CTYPE", "LANG"))
    locale = next(filter(None, names), "").lower()
    if re.search(r"utf-?8", locale):
        return "utf-8"
    if "437" in locale:
        return "cp437"
    return "ascii" if locale or term == "ansi" else "utf-8"
