"""Where the two bars and the body of a screen go, in a window of a given size.

For a caller who plays by touch, the key bar is a pad of buttons. The pad goes under the body, or
beside the body on a phone that lies on its side.
"""

from collections.abc import Mapping
from functools import lru_cache
from typing import TypeAlias

from textual.geometry import Region, Size

SMALLEST = Size(40, 16)
LARGEST = Size(220, 66)
"""A larger window has the screen centred in it."""
_WIDTH_FOR_ONE_ROW_OF_KEYS = 80

# A page chooses the size of its text so that one of these two fits: see its emulator.js.
_ROOM_FOR_A_PAD_BELOW = Size(40, 26)
_ROOM_FOR_A_PAD_BESIDE = Size(76, 16)
_BODY_WIDTH_BESIDE_A_PAD = 43
_NARROWEST_PAD = 36
_WIDEST_PAD = 43
_FEWEST_BODY_ROWS = 13
_UPRIGHT_PHONE = Size(60, 30)
"""A window that is narrower than this, and at least as tall, is taken for a phone's."""

Regions: TypeAlias = Mapping[str, Region]
"""The place of each panel, by the panel's name."""


def too_small(window: Size) -> bool:
    return not _holds(window, SMALLEST)


def is_tall_and_narrow(window: Size) -> bool:
    return window.width < _UPRIGHT_PHONE.width and window.height >= _UPRIGHT_PHONE.height


def has_room_for_a_pad(window: Size) -> bool:
    return _holds(window, _ROOM_FOR_A_PAD_BELOW) or _holds(window, _ROOM_FOR_A_PAD_BESIDE)


def pad_is_beside(window: Size) -> bool:
    return window.width >= _ROOM_FOR_A_PAD_BESIDE.width and window.height < _UPRIGHT_PHONE.height


def pad_width(window: Size) -> int:
    width = min(window.width, LARGEST.width)
    if pad_is_beside(window):
        return max(_NARROWEST_PAD, min(_WIDEST_PAD, width - _BODY_WIDTH_BESIDE_A_PAD))
    return width


@lru_cache(maxsize=256)
def bars_and_body(window: Size, pad_rows: int = 0) -> tuple[Regions, Region]:
    """Shares out the window. `pad_rows` is the height that the buttons want, if there are any."""
    width = min(window.width, LARGEST.width)
    height = min(window.height, LARGEST.height)
    screen = Region((window.width - width) // 2, (window.height - height) // 2, width, height)
    title, below_title = screen.split_horizontal(1)
    if not pad_rows:
        rows_of_keys = 1 if width >= _WIDTH_FOR_ONE_ROW_OF_KEYS else 2
        body, keys = below_title.split_horizontal(-rows_of_keys)
    elif pad_is_beside(window):
        body, keys = below_title.split_vertical(-pad_width(window))
    else:
        body_rows = max(_FEWEST_BODY_ROWS, below_title.height - pad_rows)
        body, keys = below_title.split_horizontal(body_rows)
    return {"title": title, "keys": keys}, body


def _holds(window: Size, size: Size) -> bool:
    return window.width >= size.width and window.height >= size.height
