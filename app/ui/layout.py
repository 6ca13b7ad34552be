"""Works out where each of a table's widgets goes in a window of a given size.

A wide window has the felt at the left, and the panels in a column beside it. A narrow window has
the panels under the felt. A shared table needs a wide felt, so its chat goes underneath sooner.
A negative number given to one of `Region`'s splits counts from the right or from the bottom.
"""

from functools import lru_cache

from textual.geometry import Region

from app.toolkit.drawing import Regions

# The heights of panels include their borders.
COUNTER_ROWS = 6
_BOX_ROWS = 8
_LEAST_BOX_ROWS = 6
"""Under this many rows, neither the chat nor the counter has room for a border."""
_UNBOXED_ROWS = 3
_MOST_WINNERS_ROWS = 13
_LEAST_WINNERS_ROWS = 4

_SIDE_WIDTH = 34
_WIDE_SIDE_WIDTH = 46
_FELT_WIDTH_FOR_FOUR_SEATS = 80

# These are the least sizes of the body, which is the window without its bars.
_WIDTH_FOR_A_SIDE_COLUMN = 80
_WIDTH_FOR_A_WIDE_SIDE_COLUMN = 126
_HEIGHT_FOR_A_SIDE_COLUMN = 2 * _BOX_ROWS
_HEIGHT_FOR_CHAT_WITH_COUNTER = 22
_HEIGHT_FOR_A_FULL_CHAT = 24
_HEIGHT_FOR_A_BOXED_COUNTER = 26
_HEIGHT_FOR_STACKED_WINNERS = 39

_ROWS_KEPT_FROM_THE_CHAT = 14
"""The rows that the counter and the felt keep in a small window, before the chat may grow."""
_LEAST_CHAT_ROWS = 2
_LEAST_CHAT_ROWS_BY_TOUCH = 4


def with_side_column(body: Region) -> tuple[Region, Region]:
    """Splits the body into its main part and a column at the right."""
    is_wide = body.width >= _WIDTH_FOR_A_WIDE_SIDE_COLUMN
    side_width = _WIDE_SIDE_WIDTH if is_wide else _SIDE_WIDTH
    return body.split_vertical(-side_width)


@lru_cache(maxsize=256)
def table_regions(body: Region, panels: tuple[str, ...], by_touch: bool = False) -> Regions:
    """Returns the regions of the felt, and of as many of the named panels as there is room for.

    Callers with like windows share the answer, so it must not be changed.
    """
    if not panels:
        return {"felt": body}
    if "chat" in panels and not _has_room_for_chat_beside(body):
        return _chat_below(body, _LEAST_CHAT_ROWS_BY_TOUCH if by_touch else _LEAST_CHAT_ROWS)
    if body.width >= _WIDTH_FOR_A_SIDE_COLUMN and body.height >= _HEIGHT_FOR_A_SIDE_COLUMN:
        return _side_by_side(body, panels)
    return _stacked(body, panels)


def _has_room_for_chat_beside(body: Region) -> bool:
    felt, _ = with_side_column(body)
    return felt.width >= _FELT_WIDTH_FOR_FOUR_SEATS and body.height >= _HEIGHT_FOR_CHAT_WITH_COUNTER


def _side_by_side(body: Region, panels: tuple[str, ...]) -> Regions:
    """Fills the side column from the top. The last of the panels gets the rows that are left."""
    felt, side = with_side_column(body)
    placed = {"felt": felt}
    placed["counter"], side = side.split_horizontal(COUNTER_ROWS)
    # With no coach, one box's rows are still kept from the winners, and go to the last panel.
    has_tall_coach = "coach" in panels and "grid" not in panels
    coach_rows = 2 * _BOX_ROWS if has_tall_coach else _BOX_ROWS
    spare = side.height - coach_rows
    if "winners" in panels and spare >= _LEAST_WINNERS_ROWS:
        wanted = max(_LEAST_BOX_ROWS, min(_MOST_WINNERS_ROWS, side.height // 4))
        placed["winners"], side = side.split_horizontal(min(spare, wanted))
    if "coach" in panels:
        if side.height - coach_rows < _LEAST_BOX_ROWS:
            coach_rows = side.height
        placed["coach"], side = side.split_horizontal(coach_rows)
    if side.height:
        placed[panels[-1]] = side
    return placed


def _stacked(body: Region, panels: tuple[str, ...]) -> Regions:
    """Takes rows for the panels from the bottom up, and leaves the rest to the felt."""
    placed = {}
    if "winners" in panels and body.height >= _HEIGHT_FOR_STACKED_WINNERS:
        body, placed["winners"] = body.split_horizontal(-_LEAST_BOX_ROWS)
    counter_rows = COUNTER_ROWS if body.height >= _HEIGHT_FOR_A_BOXED_COUNTER else _UNBOXED_ROWS
    body, placed["counter"] = body.split_horizontal(-counter_rows)
    if "grid" in panels:
        body, placed["grid"] = body.split_horizontal(-1)
    if "coach" in panels:
        body, placed["coach"] = body.split_horizontal(-_UNBOXED_ROWS)
    return placed | {"felt": body}


def _chat_below(body: Region, least_chat_rows: int) -> Regions:
    """Puts the chat under the felt. The counter goes beside the chat, or else above the felt."""
    if body.width >= _WIDTH_FOR_A_SIDE_COLUMN and body.height >= _HEIGHT_FOR_CHAT_WITH_COUNTER:
        chat_rows = _BOX_ROWS if body.height >= _HEIGHT_FOR_A_FULL_CHAT else _LEAST_BOX_ROWS
        felt, band = body.split_horizontal(-chat_rows)
        chat, counter = band.split_vertical(-_SIDE_WIDTH)
        counter = counter._replace(height=COUNTER_ROWS)
    else:
        chat_rows = max(least_chat_rows, min(_BOX_ROWS, body.height - _ROWS_KEPT_FROM_THE_CHAT))
        body, chat = body.split_horizontal(-chat_rows)
        counter, felt = body.split_horizontal(_UNBOXED_ROWS)
    return {"felt": felt, "counter": counter, "chat": chat}


def deck_regions(body: Region) -> Regions:
    """Returns the regions of the deck's own screen: the counter over the winners, centred."""
    width = min(body.width, _WIDE_SIDE_WIDTH)
    height = min(body.height, _BOX_ROWS + _MOST_WINNERS_ROWS)
    x = body.x + (body.width - width) // 2
    y = body.y + (body.height - height) // 2
    counter, winners = Region(x, y, width, height).split_horizontal(_BOX_ROWS)
    return {"counter": counter, "winners": winners}
