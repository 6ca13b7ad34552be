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
"""The name for whatever time zone the machine is set to.

Some systems lack this name, so a backup that uses it may not open on them.
"""

_USE_A_CITY = "a city's time zone, such as America/Chicago"
_CITY_FOR_FIXED_ZONE = {"EST": "America/New_York", "MST": "America/Denver", "GMT": "Europe/London"}
"""For each named zone that has no summer time, the city's zone that was probably meant."""


def bare(text: str) -> str:
    """Strips the quotes, stray spaces and full-width letters that a word may come with."""
    return " ".join(printable(unicodedata.normalize("NFKC", text)).split()).strip("\"'`“”‘’ ")


def folded(text: str) -> str:
    """Drops case, accents and what stands between words, for comparing names."""
    letters = unicodedata.normalize("NFKD", bare(text)).lower()
    return re.sub(r"[ _.\u0300-\u036f-]", "", letters)


def means_nothing(text: str) -> bool:
    """Returns whether the text is a word with which people clear a setting."""
    return bare(text).lower() in _NOTHING


def clearable(parse: Callable[[str], _Parsed], cleared: _Parsed) -> Callable[[str], _Parsed]:
    """Makes a parser take `none` and `off` as well, and give `cleared` for them."""
    return lambda text: cleared if means_nothing(text) else parse(text)


def switch(text: str) -> bool:
    """Reads a word for true or false."""
    word = bare(text).lower()
    if word in _YES:
        return True
    if word in _NO:
        return False
    raise Refusal("Use true or false.")


def whole_number(lowest: int, highest: int) -> Callable[[str], int]:
    """Makes a parser for a number in a range. It allows a dollar sign and thousands marks."""

    def parse(text: str) -> int:
        typed = bare(text).lower()
        if match := re.fullmatch(r"\$?(\d{1,3})\.(\d{3})", typed, re.ASCII):
            raise Refusal(f"That dot is ambiguous: for thousands, write {match[1]}{match[2]}.")
        if match := _NUMBER.fullmatch(typed):
            number = int(re.sub(r"\D", "", match["whole"]))
            if lowest <= number <= highest:
                return number
        raise Refusal(f"Use a whole number from {lowest:,} to {highest:,}.")

    return parse


def line(shortest: int, longest: int) -> Callable[[str], str]:
    """Makes a parser for one line of text. It drops terminal codes before it counts."""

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
    """Reads hex digits, three levels from 0 to 255 or a colour's name, and returns "#rrggbb"."""
    typed = bare(text).lower()
    if match := re.fullmatch(r"(?:#|0x)?([0-9a-f]{6}|[0-9a-f]{3})", typed):
        return str(webcolors.normalize_hex(f"#{match[1]}"))
    if match := _THREE_LEVELS.fullmatch(typed):
        levels = [int(level) for level in match.groups()]
        if max(levels) <= 255:
            return "#" + bytes(levels).hex()
    with suppress(ValueError):
        return str(webcolors.name_to_hex(folded(typed)))
    raise Refusal("Write a colour as six hex digits, such as #0f5a38, or a name such as navy.")


def time_zone(text: str) -> str:
    """Reads an offset from UTC, a zone's name however it is spelt, or the name of a city."""
    typed = re.sub("[−–]", "-", bare(text)).replace("\\", "/")
    if match := UTC_OFFSET.fullmatch(typed):
        return _offset_name(sign=match[1], hours=int(match[2]), minutes=int(match[3] or 0))
    with suppress(KeyError, ValueError, OSError):
        return ZoneInfo(typed).key
    known = sorted(available_timezones())
    for name in known:
        # Folding drops a minus sign, so without this "Etc/GMT5" would be read as "Etc/GMT-5".
        adds_a_minus = "GMT-" in name and "-" not in typed
        if folded(name) == folded(typed) and not adds_a_minus:
            return name
    return _city_zone(typed, known)


def zone_warning(name: str) -> str | None:
    """Returns a warning if a time zone may not do what the sysop meant."""
    if name == MACHINE_ZONE:
        return f"{name} depends on the machine: use {_USE_A_CITY}."
    if match := re.fullmatch(r"Etc/GMT([+-])([1-9]\d?)", name):
        opposite = "-" if match[1] == "+" else "+"
        return f"{name} means UTC{opposite}{match[2]}, and has no summer time."
    if name in _CITY_FOR_FIXED_ZONE or UTC_OFFSET.fullmatch(name):
        better = _CITY_FOR_FIXED_ZONE.get(name, _USE_A_CITY)
        return f"{name} has no summer time. For that, use {better}."
    return None


def _offset_name(sign: str, hours: int, minutes: int) -> str:
    if minutes:
        return f"UTC{sign}{hours}:{minutes:02}"
    if hours:
        return f"UTC{sign}{hours}"
    return "UTC"


def _city_zone(typed: str, known: list[str]) -> str:
    """Returns the zone that is named after a city, or refuses with the best advice there is."""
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
