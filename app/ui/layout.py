"""Where each widget goes in a window of a given size."""

from enum import Enum, auto

from textual.geometry import Region, Size

SMALLEST = Size(40, 16)
LARGEST = Size(132, 44)
"""A larger window has the game centred in it."""

_BOX = 8  # the counter and the coach, each with its border


class Arrangement(Enum):
    SHEET = auto()
    TABLE = auto()
    COACHED_TABLE = auto()


def too_small(window: Size) -> bool:
    return window.width < SMALLEST.width or window.height < SMALLEST.height


def regions(window: Size, arrangement: Arrangement) -> dict[str, Region]:
    if too_small(window):
        return {"note": window.region}
    width, height = min(window.width, LARGEST.width), min(window.height, LARGEST.height)
    frame = Region((window.width - width) // 2, (window.height - height) // 2, width, height)
    title, body = frame.split_horizontal(1)
    body, keys = body.split_horizontal(-1 if width >= 80 else -2)
    placed = {"title": title, "keys": keys}
    if arrangement is Arrangement.SHEET:
        return placed | {"sheet": body}
    coached = arrangement is Arrangement.COACHED_TABLE
    if width >= 80 and body.height >= 2 * _BOX:
        return placed | _side_by_side(body, coached)
    return placed | _stacked(body, coached)


def _side_by_side(body: Region, coached: bool) -> dict[str, Region]:
    felt, side = body.split_vertical(-34 if body.width < 120 else -46)
    placed = {"felt": felt}
    placed["counter"], side = side.split_horizontal(_BOX)
    if coached:
        placed["coach"], side = side.split_horizontal(_BOX if side.height > 10 else side.height)
    return placed | {"winners": side} if side.height else placed


def _stacked(body: Region, coached: bool) -> dict[str, Region]:
    placed = {}
    if body.height >= 36:
        body, placed["winners"] = body.split_horizontal(-5)
    body, placed["counter"] = body.split_horizontal(-_BOX if body.height >= 26 else -4)
    if coached:
        body, placed["coach"] = body.split_horizontal(-3)
    return placed | {"felt": body}
