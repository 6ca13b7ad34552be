"""Money is integer cents everywhere."""

import re

from app.errors import Refusal

DOLLAR = 100

_AMOUNT = re.compile(r"\$?(\d{1,12}|\d{1,3}(?:,\d{3}){1,3})(?:\.(\d{1,2}))?", re.ASCII)


def dollars(cents: int, *, always_cents: bool = False) -> str:
    whole, part = divmod(abs(cents), DOLLAR)
    sign = "-" if cents < 0 else ""
    return f"{sign}${whole:,}.{part:02}" if part or always_cents else f"{sign}${whole:,}"


def signed_dollars(cents: int, *, always_cents: bool = False) -> str:
    return ("+" if cents > 0 else "") + dollars(cents, always_cents=always_cents)


def parse_dollars(text: str) -> int:
    """Cents from an amount as people type it: 100, $1,000 or 37.50."""
    match = _AMOUNT.fullmatch(text.strip())
    if match is None:
        raise Refusal(f"{text!r} is not an amount of dollars, such as 100.")
    return int(match[1].replace(",", "")) * DOLLAR + int((match[2] or "").ljust(2, "0"))
