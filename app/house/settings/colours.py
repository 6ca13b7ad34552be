"""The house's themes, and what makes a set of colours readable."""

# ruff: noqa: E501

import math
from collections.abc import Mapping
from typing import NamedTuple

from app.errors import Refusal
from app.options import THEME_TITLES


class Colour(NamedTuple):
    """One colour, chosen separately for each kind of terminal."""

    rgb: str
    xterm: int
    ansi: int
    """The number among the 16 ANSI colours, from 0 to 15. Only 0 to 7 can be a background."""


ROLES = {
    "background": "Background",
    "bar": "Title and key bars",
    "text": "Text",
    "muted": "Quiet text",
    "accent": "Highlight",
    "good": "Gains",
    "bad": "Losses",
    "felt": "Felt",
    "felt_text": "Text on felt",
    "card": "Card face",
    "black_suit": "Black suits",
    "red_suit": "Red suits",
    "card_back": "Card back",
}

# Each cell is a `Colour`: its hex value, its xterm number and its ANSI number. Never change a hex
# value, because a stored colour that differs from the value here counts as the sysop's own.
# fmt: off
_CHART = {
    #              felt                 ansi                 amber                contrast             paper
    "background": ("#0c1411 233 0",  "#000000 16 0",   "#120b00 232 0",  "#000000 16 0",   "#fcfbf6 231 7"),
    "bar":        ("#1c2b25 235 0",  "#0000aa 19 4",   "#2e1d00 234 0",  "#262626 235 0",  "#e2dfd4 253 7"),
    "text":       ("#e9e6da 254 15", "#ffffff 231 15", "#ffb000 214 11", "#ffffff 231 15", "#111111 16 0"),
    "muted":      ("#8ba398 108 7",  "#00aaaa 37 6",   "#b87c00 136 3",  "#d0d0d0 252 7",  "#5f5c55 240 0"),
    "accent":     ("#ffd166 221 11", "#ffff55 227 11", "#ffdd8a 222 11", "#ffff00 226 11", "#c00000 124 1"),
    "good":       ("#7ee2a0 114 10", "#55ff55 83 10",  "#ffcc4d 220 11", "#00ff66 47 10",  "#111111 16 0"),
    "bad":        ("#ff8578 210 9",  "#ff5555 203 9",  "#ff7a33 208 9",  "#ff7777 210 9",  "#c00000 124 1"),
    "felt":       ("#0f5a38 23 2",   "#0000aa 19 4",   "#241700 233 0",  "#000000 16 0",   "#fcfbf6 231 7"),
    "felt_text":  ("#f1f7ee 255 0",  "#55ffff 87 14",  "#ffb000 214 11", "#ffffff 231 15", "#111111 16 0"),
    "card":       ("#fbfaf4 231 7",  "#ffffff 231 7",  "#ffb93b 214 3",  "#ffffff 231 7",  "#fcfbf6 231 7"),
    "black_suit": ("#16181d 16 0",   "#000000 16 0",   "#120b00 16 0",   "#000000 16 0",   "#111111 16 0"),
    "red_suit":   ("#c81e2b 160 1",  "#aa0000 124 1",  "#8f1d00 88 0",   "#c00000 124 1",  "#d00000 160 1"),
    "card_back":  ("#274b9f 25 4",   "#aa00aa 127 5",  "#6b4500 94 0",   "#0000d0 20 4",   "#0000b8 19 4"),
}
# fmt: on


def by_theme(chart: Mapping[str, tuple[str, ...]]) -> dict[str, dict[str, Colour]]:
    """Reads a chart that has a row for each colour and a column for each theme."""

    def colour(rgb: str, xterm: str, ansi: str) -> Colour:
        return Colour(rgb, int(xterm), int(ansi))

    themes = {}
    for column, theme in enumerate(THEME_TITLES):
        themes[theme] = {name: colour(*cells[column].split()) for name, cells in chart.items()}
    return themes


THEMES = by_theme(_CHART)

LEAST_CONTRAST = 3.0
"""The WCAG ratio for large text, which terminal cells resemble."""

_READ_TOGETHER = (
    *((ink, "background") for ink in ("text", "muted", "accent", "good", "bad")),
    *((ink, "bar") for ink in ("text", "muted", "accent")),
    *((ink, "felt") for ink in ("felt_text", "accent")),
    *((ink, "card") for ink in ("black_suit", "red_suit", "card_back")),
)
"""Each pair of roles of which the first is drawn on the second."""


def contrast(one: str, other: str) -> float:
    """Returns the WCAG contrast ratio of two hex colours, from 1 to 21."""
    darker, lighter = sorted((_luminance(one), _luminance(other)))
    return (lighter + 0.05) / (darker + 0.05)


def check_readable(colours: Mapping[str, str]) -> None:
    """Refuses a palette in which any colour has too little contrast with what it is drawn on."""
    for ink, paper in _READ_TOGETHER:
        ratio = contrast(colours[ink], colours[paper])
        if ratio < LEAST_CONTRAST:
            raise Refusal(
                f"{ROLES[ink]} would be unreadable against {ROLES[paper].lower()}: "
                f"contrast {int(ratio * 10) / 10}, and {LEAST_CONTRAST:g} is needed."
            )


def _luminance(rgb: str) -> float:
    """Returns the relative luminance of a hex colour, by WCAG's formula."""
    red, green, blue = (_linear(level / 255) for level in bytes.fromhex(rgb[1:]))
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def _linear(level: float) -> float:
    """Undoes the sRGB gamma curve of one channel, whose level is from 0 to 1."""
    if level <= 0.04045:
        return level / 12.92
    return math.pow((level + 0.055) / 1.055, 2.4)
