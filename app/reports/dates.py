"""Days as people type them: yesterday, monday, 2026/12/31, 31.12.2026 or Dec 31."""

import re
import unicodedata
from contextlib import suppress
from datetime import date, timedelta

from app.errors import Refusal

_DAYS_AGO = {"today": 0, "now": 0, "yesterday": 1, "tomorrow": -1}
# The standard library's names follow the host's locale, and the house speaks English.
_WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
_MONTHS = (
    "january",
    "february",
    "march",
    "april",
    "may",
    "june",
    "july",
    "august",
    "september",
    "october",
    "november",
    "december",
)
_FILLERS = ("st", "nd", "rd", "th", "of", "the", "年", "月", "日")
# These are the orders that a year, month and day may be in, for a date of two parts or of three.
_ORDERS = {2: ("md", "dm"), 3: ("ymd", "mdy", "dmy")}
_LONGEST = 60


def read_day(text: str, today: date) -> date:
    """Returns the day that is meant. It refuses a text that could mean two days, and names both."""
    typed = unicodedata.normalize("NFKC", text).lower().strip(" \t\r\n'\"“”‘’")
    days: set[date] = set()
    if len(typed) <= _LONGEST:
        days = _relative_days(typed, today) or _calendar_days(typed, today)
    if len(days) > 1:
        choices = " or ".join(map(str, sorted(days)))
        raise Refusal(
            f"{text!r} is ambiguous, as its day and month or year could be in either order: "
            f"write {choices}."
        )
    if not days:
        raise Refusal(
            f"{text[:_LONGEST]!r} is not a day in the calendar: write it as {today}, or yesterday."
        )
    return days.pop()


def _relative_days(typed: str, today: date) -> set[date]:
    """Returns the day that a text such as "monday" or "3 days ago" names, or else no day."""
    weekday = _place_among(_WEEKDAYS, typed.removeprefix("last "))
    counted = re.fullmatch(r"-(\d{1,3})|(\d{1,3}) ?days? ago", typed)
    if typed in _DAYS_AGO:
        ago = _DAYS_AGO[typed]
    elif counted:
        ago = int(counted[1] or counted[2])
    elif weekday:
        ago = (today.isoweekday() - weekday) % 7
        if ago == 0 and typed.startswith("last "):
            ago = 7
    else:
        return set()
    return {today - timedelta(days=ago)}


def _calendar_days(typed: str, today: date) -> set[date]:
    """Returns every day that the text could name."""
    if compact := re.fullmatch(r"(\d{4})(\d\d)(\d\d)", typed):
        parts = list(compact.groups())
    else:
        numbers_and_words = re.findall(r"\d+|[^\W\d_]+", typed)
        parts = [word for word in numbers_and_words if not _is_padding(word)]
    orders = _ORDERS.get(len(parts), ())
    readings = (_read_as(dict(zip(order, parts, strict=True)), today) for order in orders)
    days = {day for day in readings if day}
    # A year of two digits may be first or last. Nobody means 2031 by 31/12/26.
    return {day for day in days if abs(day.year - today.year) <= 1} or days


def _is_padding(word: str) -> bool:
    """Says whether a word adds nothing to a date, like "th" and "friday" in "friday 5th may"."""
    return word in _FILLERS or _place_among(_WEEKDAYS, word) is not None


def _read_as(parts: dict[str, str], today: date) -> date | None:
    """Reads the parts as year, month and day. With no year, takes the latest up to tomorrow."""
    with suppress(ValueError, OverflowError):  # Then the parts are in another order.
        month = _place_among(_MONTHS, parts["m"]) or int(parts["m"])
        day = int(parts["d"])
        if "y" not in parts:
            tomorrow = today + timedelta(days=1)
            is_past = (month, day) <= (tomorrow.month, tomorrow.day)
            return date(tomorrow.year if is_past else tomorrow.year - 1, month, day)
        if len(parts["y"]) == 4:
            return date(int(parts["y"]), month, day)
        if len(parts["y"]) == 2:
            return date(2000 + int(parts["y"]), month, day)
    return None


def _place_among(names: tuple[str, ...], word: str) -> int | None:
    """Finds a name by its first three letters or more, and counts from 1."""
    for place, name in enumerate(names, 1):
        if len(word) >= 3 and name.startswith(word):
            return place
    return None
