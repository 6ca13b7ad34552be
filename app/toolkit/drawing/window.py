"""Where the two bars and the body of a screen go, in a window of a given size."""

from collections.abc import Mapping
from functools import lru_cache
from typing import TypeAlias

from textual.geometry import Region, Size

SMALLEST = Size(40, 16)
LARGEST = Size(220, 66)
"""A larger window has the screen centred in it."""
_WIDTH_FOR_ONE_ROW_OF_KEYS = 80

Regions: TypeAlias = Mapping[str, Region]
"""The place of each panel, by the panel's name."""


def too_small(window: Size) -> bool:
    return window.width < SMALLEST.width or window.height < SMALLEST.height


@lru_cache(maxsize=256)
def bars_and_body(window: Size) -> tuple[Regions, Region]:
    width = min(window.width, LARGEST.width)
    height = min(window.height, LARGEST.height)
    screen = Region((window.width - width) // 2, (window.height - height) // 2, width, height)
    rows_of_keys = 1 if width >= _WIDTH_FOR_ONE_ROW_OF_KEYS else 2
    title, below_title = screen.split_horizontal(1)
    body, keys = below_title.split_horizontal(-rows_of_keys)
    return {"title": title, "keys": keys}, body
