"""Time zones: by name, by city, or as hours from UTC."""

import difflib
import re
from contextlib import suppress
from datetime import datetime, timedelta, timezone, tzinfo
from zoneinfo import ZoneInfo, available_timezones

from app.errors import Refusal
from app.house.settings.values import bare, folded

MACHINE_ZONE = "localtime"
"""Whatever the machine is set to. Some systems lack it, so a backup with it may not open there."""

_OFFSET = re.compile(r"(?:UTC|GMT)? ?([+-]) ?(0?\d|1[0-4])(?::?([0-5]\d))?", re.ASCII | re.I)
_USE_A_CITY = "a city's time zone, such as America/Chicago"
_FIXED = {"EST": "America/New_York", "MST": "America/Denver", "GMT": "Europe/London"}


def time_zone(text: str) -> str:
    typed = re.sub("[−–]", "-", bare(text)).replace("\\", "/")
    if match := _OFFSET.fullmatch(typed):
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


def zone_named(name: str) -> tzinfo:
    """Returns the zone for a name that `time_zone` returned."""
    if match := _OFFSET.fullmatch(name):
        offset = timedelta(hours=int(match[2]), minutes=int(match[3] or 0))
        return timezone(-offset if match[1] == "-" else offset)
    return ZoneInfo(name)


def zone_warning(name: str) -> str | None:
    if name == MACHINE_ZONE:
        return f"{name} depends on the machine: use {_USE_A_CITY}."
    if match := re.fullmatch(r"Etc/GMT([+-])([1-9]\d?)", name):
        opposite = "-" if match[1] == "+" else "+"
        return f"{name} means UTC{opposite}{match[2]}, and has no summer time."
    if name in _FIXED or _OFFSET.fullmatch(name):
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
