"""Where each widget goes in a window of a given size."""

from collections.abc import Mapping
from enum import Enum, auto
from functools import lru_cache

from textual.geometry import Region, Size

SMALLEST = Size(40, 16)
LARGEST = Size(220, 66)
"""A larger window has the game centred in it."""

_BOX = 8  # the counter and the coach, each with its border


class Arrangement(Enum):
    SHEET = auto()
    TABLE = auto()
    COACHED_TABLE = auto()
    MACHINE = auto()
    SHARED_TABLE = auto()
    DECK = auto()


def too_small(window: Size) -> bool:
    return window.width < SMALLEST.width or window.height < SMALLEST.height


@lru_cache(maxsize=256)
def regions(window: Size, arrangement: Arrangement) -> Mapping[str, Region]:
    """Every caller with such a window shares the answer."""
    if too_small(window):
        return {"note": window.region}
    width, height = min(window.width, LARGEST.width), min(window.height, LARGEST.height)
    frame = Region((window.width - width) // 2, (window.height - height) // 2, width, height)
    title, body = frame.split_horizontal(1)
    body, keys = body.split_horizontal(-1 if width >= 80 else -2)
    placed = {"title": title, "keys": keys}
    if arrangement is Arrangement.SHEET:
        return placed | {"sheet": body}
    if arrangement is Arrangement.MACHINE:
        return placed | {"machine": body}
    if arrangement is Arrangement.SHARED_TABLE:
        return placed | _with_chat(body)
    if arrangement is Arrangement.DECK:
        return placed | _deck(body)
    coached = arrangement is Arrangement.COACHED_TABLE
    if width >= 80 and body.height >= 2 * _BOX:
        return placed | _side_by_side(body, coached)
    return placed | _stacked(body, coached)


def _side_by_side(body: Region, coached: bool) -> dict[str, Region]:
    felt, side = body.split_vertical(-34 if body.width < 120 else -46)
    placed = {"felt": felt}
    placed["counter"], side = side.split_horizontal(_BOX)
    if side.height >= _BOX + 4:
        rows = min(side.height - _BOX, max(6, min(13, side.height // 4)))
        placed["winners"], side = side.split_horizontal(rows)
    if coached:
        placed["coach"], side = side.split_horizontal(_BOX if side.height >= 14 else side.height)
    return placed | {"game": side} if side.height else placed


def _stacked(body: Region, coached: bool) -> dict[str, Region]:
    placed = {}
    if body.height >= 39:
        body, placed["winners"] = body.split_horizontal(-6)
    body, placed["counter"] = body.split_horizontal(-_BOX if body.height >= 30 else -3)
    if coached:
        body, placed["coach"] = body.split_horizontal(-3)
    return placed | {"felt": body}


def _with_chat(body: Region) -> dict[str, Region]:
    """Under six rows, the chat has no room for a border."""
    rows = max(6, body.height // 5) if body.height >= 22 else 3 if body.height >= 16 else 2
    felt, chat = body.split_horizontal(-rows)
    return {"shared_felt": felt, "chat": chat}


def _deck(body: Region) -> dict[str, Region]:
    width, height = min(body.width, 46), min(body.height, _BOX + 13)
    x, y = body.x + (body.width - width) // 2, body.y + (body.height - height) // 2
    counter, winners = Region(x, y, width, height).split_horizontal(_BOX)
    return {"counter": counter, "winners": winners}
