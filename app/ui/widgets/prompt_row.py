"""A table's last row: its prompt, and the chips of a table that has no room for them on a rail."""

from textual.geometry import Region

from app.game.money import DOLLAR
from app.toolkit.drawing import Canvas, Ink, Line, Look, length
from app.ui.art.furniture import chip
from app.ui.widgets.scene import Prompt

CHIP_KEY = "chip_"
CLEAR_KEY = "clear_bet"
_WIDEST = 72
"""The most columns that the prompt and chips span, so that they stay together in a wide window."""


def chip_key(cents: int) -> str:
    """Names the key that a click on a chip presses."""
    return f"{CHIP_KEY}{cents}"


def draw_prompt_row(
    canvas: Canvas,
    row: Region,
    prompt: Prompt,
    look: Look,
    *,
    with_chips: bool = True,
    centred: bool = True,
) -> list[tuple[Region, str]]:
    """Draws the row, and returns the places that can be clicked.

    The chips keep to the right, so that they stay under the pointer as the prompt changes.
    """
    line: Line = prompt.line
    targets = []
    if with_chips and prompt.is_betting:
        margin = max(1, (row.width - _WIDEST) // 2) if centred else 0
        chips_width = sum(_chip_width(cents) + 1 for cents in prompt.tray)
        room = row.width - 2 * margin - chips_width
        if fitting := _prompt_within(room, prompt):
            line = fitting
            row = Region(row.x + margin, row.y, room, 1)
            targets = _draw_chips(canvas, row.right + 1, row.y, prompt.tray, look)
    x = row.x
    if centred:
        x += max(0, row.width - length(line)) // 2
    for text, ink in line:
        end = canvas.put_line(x, row.y, [(text, ink)])
        if prompt.is_betting and ink is Ink.SELECTED:  # A click on the bet clears it.
            targets.append((Region(x, row.y, end - x, 1), CLEAR_KEY))
        x = end
    return targets


def _prompt_within(room: int, prompt: Prompt) -> Line | None:
    """Returns the longest form of the prompt that fits, or None if no form does.

    Words give way to the chips only for a player who can click.
    """
    lines = (prompt.line, *prompt.shorter_lines) if prompt.has_pointer else (prompt.line,)
    return next((line for line in lines if length(line) <= room), None)


def _draw_chips(
    canvas: Canvas, x: int, y: int, tray: tuple[int, ...], look: Look
) -> list[tuple[Region, str]]:
    targets = []
    for cents in tray:
        width = _chip_width(cents)
        canvas.paste(x, y, chip(cents, look, width))
        targets.append((Region(x, y, width, 1), chip_key(cents)))
        x += width + 1
    return targets


def _chip_width(cents: int) -> int:
    return len(str(cents // DOLLAR)) + 2
