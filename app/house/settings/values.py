"""Values as people type them. Each parser returns the one form that is stored, or refuses."""

import re
import unicodedata
from collections.abc import Callable
from contextlib import suppress

import webcolors

from app.errors import Refusal
from app.house.settings.colours import THEME_TITLES
from app.text import plain

_YES = ("true", "t", "on", "yes", "y", "1", "enable", "enabled")
_NO = ("false", "f", "off", "no", "n", "0", "disable", "disabled")

_NUMBER = re.compile(
    r"""\+? \$? \ ?
    (?P<whole> \d{1,12}
      | \d{1,3} (?P<mark>[,\ '’_]) \d{3} (?:(?P=mark)\d{3}){0,2}
      | \d{1,3} (?:\.\d{3}){2,3}
      | \d{1,3} \.\d{3} (?=,) )  # a single dot marks thousands only before a decimal comma
    (?:[.,]00?)? (?:\ ?\$|\ dollars?)?""",
    re.ASCII | re.VERBOSE,
)
_THREE_LEVELS = re.compile(r"(?:rgb ?\( ?)?(\d{1,3})[, ]+(\d{1,3})[, ]+(\d{1,3}) ?\)?", re.ASCII)


def bare(text: str) -> str:
    """Strips the quotes, stray spaces and full-width letters that a word may come with."""
    return " ".join(plain(unicodedata.normalize("NFKC", text)).split()).strip("\"'`“”‘’ ")


def folded(text: str) -> str:
    """Drops case, accents and what stands between words, for comparing names."""
    letters = unicodedata.normalize("NFKD", bare(text)).lower()
    return re.sub(r"[ _.\u0300-\u036f-]", "", letters)


def switch(text: str) -> bool:
    if (word := bare(text).lower()) not in (*_YES, *_NO):
        raise Refusal("Use true or false.")
    return word in _YES


def whole_number(lowest: int, highest: int) -> Callable[[str], int]:
    def parse(text: str) -> int:
        typed = bare(text).lower()
        if match := re.fullmatch(r"\$?(\d{1,3})\.(\d{3})", typed, re.ASCII):
            raise Refusal(f"That dot is ambiguous: for thousands, write {match[1]}{match[2]}.")
        match = _NUMBER.fullmatch(typed)
        if not match or not lowest <= (number := int(re.sub(r"\D", "", match["whole"]))) <= highest:
            raise Refusal(f"Use a whole number from {lowest:,} to {highest:,}.")
        return number

    return parse


def line(shortest: int, longest: int) -> Callable[[str], str]:
    def parse(text: str) -> str:
        typed = plain(text).strip()
        if not shortest <= len(typed) <= longest:
            raise Refusal(f"Use {shortest} to {longest} characters.")
        return typed

    return parse


def theme(text: str) -> str:
    """Finds a theme by its key, its title or a word of its title."""
    for name, title in THEME_TITLES.items():
        if folded(text) in map(folded, (name, title, *title.split())):
            return name
    raise Refusal(f"The themes are {', '.join(THEME_TITLES)}.")


def colour(text: str) -> str:
    typed = bare(text).lower()
    if match := re.fullmatch(r"(?:#|0x)?([0-9a-f]{6}|[0-9a-f]{3})", typed):
        return str(webcolors.normalize_hex(f"#{match[1]}"))
    if (match := _THREE_LEVELS.fullmatch(typed)) and max(map(int, match.groups())) < 256:
        return "#" + bytes(map(int, match.groups())).hex()
    with suppress(ValueError):
        return str(webcolors.name_to_hex(folded(typed)))
    raise Refusal("Write a colour as six hex digits, such as #0f5a38, or a name such as navy.")
