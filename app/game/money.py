"""Money is integer cents everywhere."""

import re

from app.errors import Refusal
from app.text import with_plain_digits

DOLLAR = 100
CHIPS = tuple(value * DOLLAR for value in (1, 5, 25, 100, 500))
"""The chips that a player can bet, in cents."""

# Thousands may be parted by commas or by spaces. The k may be Latin or Cyrillic.
_AMOUNT = re.compile(
    r"""
    (?: \$ [ ]? )?
    (?P<whole> \d{1,12} | \d{1,3} (?: ,\d{3} ){1,3} | \d{1,3} (?: [ ]\d{3} ){1,3} )
    (?: \. (?P<part> \d{1,2} ) )?
    (?P<thousands> [ ]? [kKкК] )?
    (?: [ ]? \$ )?
    """,
    re.ASCII | re.VERBOSE,
)


def dollars(cents: int, *, always_cents: bool = False) -> str:
    whole, part = divmod(abs(cents), DOLLAR)
    sign = "-" if cents < 0 else ""
    return f"{sign}${whole:,}.{part:02}" if part or always_cents else f"{sign}${whole:,}"


def to_the_dollar(cents: float) -> int:
    """Rounds an amount to whole dollars, and returns it in cents."""
    return round(cents / DOLLAR) * DOLLAR


def signed_dollars(cents: int, *, always_cents: bool = False) -> str:
    sign = "+" if cents > 0 else ""
    return sign + dollars(cents, always_cents=always_cents)


def net_dollars(cents: int) -> str:
    """Formats what was won or lost, as in "+$50", "-$50" or "even"."""
    return signed_dollars(cents) if cents else "even"


def is_an_amount(text: str) -> bool:
    return _match(text) is not None


def parse_dollars(text: str) -> int:
    """Returns the cents in an amount as people type it: 100, $1,000, 37.50 or 1.5k."""
    match = _match(text)
    if match is None:
        raise Refusal(f"{text!r} is not an amount, such as 100.")
    whole = int(re.sub("[, ]", "", match["whole"]))
    cents = whole * DOLLAR + int((match["part"] or "").ljust(2, "0"))
    return cents * 1000 if match["thousands"] else cents


def _match(text: str) -> re.Match[str] | None:
    return _AMOUNT.fullmatch(with_plain_digits(text).strip())
