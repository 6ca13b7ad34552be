"""Values as people type them. Each parser returns the one form that is stored, or refuses."""

import difflib
import re
import unicodedata
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime, timedelta
from typing import TypeVar
from zoneinfo import ZoneInfo, available_timezones

import webcolors

from app.errors import Refusal
from app.options import THEME_TITLES
from app.store.setting_values import UTC_OFFSET
from app.text import printable

_Parsed = TypeVar("_Parsed")

_YES = ("true", "t", "on", "yes", "y", "1", "enable", "enabled")
_NO = ("false", "f", "off", "no", "n", "0", "disable", "disabled", "none")
_NOTHING = ("none", "off")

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
_TERMINAL_CODE = re.compile(r"(?:\x1b\[|\x9b)[0-?]*[ -/]*[@-~]|\x1b\([0-~]")
MACHINE_ZONE = "localtime"
"""Whatever the machine is set to. Some systems lack it, so a backup with it may not open there."""

_USE_A_CITY = "a city's time zone, such as America/Chicago"
_FIXED = {"EST": "America/New_York", "MST": "America/Denver", "GMT": "Europe/London"}


def bare(text: str) -> str:
    """Strips the quotes, stray spaces and full-width letters that a word may come with."""
    return " ".join(printable(unicodedata.normalize("NFKC", text)).split()).strip("\"'`“”‘’ ")


def folded(text: str) -> str:
    """Drops case, accents and what stands between words, for comparing names."""
    letters = unicodedata.normalize("NFKD", bare(text)).lower()
    return re.sub(r"[ _.\u0300-\u036f-]", "", letters)


def means_nothing(text: str) -> bool:
    """Whether this is how people clear a setting."""
    return bare(text).lower() in _NOTHING


def clearable(parse: Callable[[str], _Parsed], cleared: _Parsed) -> Callable[[str], _Parsed]:
    """Makes a parser take `none` and `off` as well, and give `cleared` for them."""
    return lambda text: cleared if means_nothing(text) else parse(text)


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
        typed = printable(_TERMINAL_CODE.sub("", text)).strip()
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


def time_zone(text: str) -> str:
    typed = re.sub("[−–]", "-", bare(text)).replace("\\", "/")
    if match := UTC_OFFSET.fullmatch(typed):
        hours, minutes = int(match[2]), int(match[3] or 0)
        if not hours + minutes:
            return "UTC"
        return f"UTC{match[1]}{hours}" + (f":{minutes:02}" if minutes else "")
    with suppress(KeyError, ValueError, OSError):
        return ZoneInfo(typed).key
    known = sorted(available_timezones())
    for name in known:
        if folded(name) == folded(typed) and ("-" in typed or "GMT-" not in name):
            return name
    return _city_zone(typed, known)


def zone_warning(name: str) -> str | None:
    if name == MACHINE_ZONE:
        return f"{name} depends on the machine: use {_USE_A_CITY}."
    if match := re.fullmatch(r"Etc/GMT([+-])([1-9]\d?)", name):
        opposite = "-" if match[1] == "+" else "+"
        return f"{name} means UTC{opposite}{match[2]}, and has no summer time."
    if name in _FIXED or UTC_OFFSET.fullmatch(name):
        return f"{name} has no summer time. For that, use {_FIXED.get(name, _USE_A_CITY)}."
    return None


def _city_zone(typed: str, known: list[str]) -> str:
    places = [name for name in known if "/" in name and not name.startswith("Etc/")]
    cities = {name: folded(name.rpartition("/")[2]) for name in places}
    wanted = folded(typed.rpartition("/")[2])
    found = [name for name, city in cities.items() if city == wanted]
    if len({_offsets(name) for name in found}) > 1:
        raise Refusal(f"That could be {' or '.join(found)}: say which.")
    if found:
        return found[0]
    if re.fullmatch("[a-z]{2,3}t", wanted):
        raise Refusal(f"Abbreviations differ by country and season: use {_USE_A_CITY}.")
    by_city = {city: name for name, city in cities.items()}
    if close := difflib.get_close_matches(wanted, by_city, n=1, cutoff=0.8):
        raise Refusal(f"There is no such time zone: did you mean {by_city[close[0]]}?")
    raise Refusal("Use a time zone's name, such as America/Chicago or UTC.")


def _offsets(name: str) -> tuple[timedelta | None, ...]:
    """Returns a zone's winter and summer offsets. Zones that share both count as one place."""
    year = datetime.now().year
    return tuple(ZoneInfo(name).utcoffset(datetime(year, month, 1)) for month in (1, 7))
