"""Where each widget goes in a window of a given size. Callers with like windows share answers."""

from functools import lru_cache

from textual.geometry import Region

from app.toolkit.drawing import Regions

COUNTER_ROWS, _BOX = 6, 8  # each with its border
_FOUR_SEATS = 80


def with_side_column(body: Region) -> tuple[Region, Region]:
    return body.split_vertical(-34 if body.width < 126 else -46)


@lru_cache(maxsize=256)
def table_regions(body: Region, panels: tuple[str, ...]) -> Regions:
    """Of the felt, and of as many of those panels as there is room for."""
    if not panels:
        return {"felt": body}
    if "chat" in panels and (with_side_column(body)[0].width < _FOUR_SEATS or body.height < 22):
        return _chat_below(body)
    if body.width >= 80 and body.height >= 2 * _BOX:
        return _side_by_side(body, panels)
    return _stacked(body, panels)


def _side_by_side(body: Region, panels: tuple[str, ...]) -> Regions:
    felt, side = with_side_column(body)
    placed = {"felt": felt}
    placed["counter"], side = side.split_horizontal(COUNTER_ROWS)
    coach = 2 * _BOX if "reason" in panels else _BOX
    if "winners" in panels and side.height >= coach + 4:
        rows = min(side.height - coach, max(6, min(13, side.height // 4)))
        placed["winners"], side = side.split_horizontal(rows)
    if "coach" in panels:
        placed["coach"], side = side.split_horizontal(
            coach if side.height >= coach + 6 else side.height
        )
    return placed | {panels[-1]: side} if side.height else placed


def _stacked(body: Region, panels: tuple[str, ...]) -> Regions:
    placed = {}
    if "winners" in panels and body.height >= 39:
        body, placed["winners"] = body.split_horizontal(-6)
    body, placed["counter"] = body.split_horizontal(-COUNTER_ROWS if body.height >= 26 else -3)
    if "grid" in panels:
        body, placed["grid"] = body.split_horizontal(-1)
    if "coach" in panels:
        body, placed["coach"] = body.split_horizontal(-3)
    return placed | {"felt": body}


def _chat_below(body: Region) -> Regions:
    """Under six rows, neither the chat nor the counter has room for a border."""
    if body.width >= 80 and body.height >= 22:
        felt, band = body.split_horizontal(-_BOX if body.height >= 24 else -6)
        chat, counter = band.split_vertical(-34)
        counter = counter._replace(height=COUNTER_ROWS)
    else:
        body, chat = body.split_horizontal(-max(2, min(_BOX, body.height - 14)))
        counter, felt = body.split_horizontal(3)
    return {"felt": felt, "counter": counter, "chat": chat}


def deck_regions(body: Region) -> Regions:
    width, height = min(body.width, 46), min(body.height, _BOX + 13)
    x, y = body.x + (body.width - width) // 2, body.y + (body.height - height) // 2
    counter, winners = Region(x, y, width, height).split_horizontal(_BOX)
    return {"counter": counter, "winners": winners}
