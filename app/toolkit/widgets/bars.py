"""The two bars of every screen: the title bar at the top, and the key bar at the bottom."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple, TypeAlias

from textual.geometry import Region

from app.toolkit.drawing import Canvas, ContentPanel, Ink, Line, Look, first_that_fits, length, wrap
from app.toolkit.widgets.buttons import BUTTON_ROWS, LEADING, PLAIN, Pad, TouchButton, draw_pad

_PLAIN_ARROWS = {"↑↓": "Up/Dn", "←→": "Lt/Rt"}
"""The words for each pair of arrows, on a terminal that has no arrows."""
_ARROW_KEYS = {
    **dict.fromkeys(("↑↓", "Up/Dn"), ("up", "down")),
    **dict.fromkeys(("←→", "Lt/Rt"), ("left", "right")),
}
"""The two keys that each pair of arrows stands for."""
_EVER_TIGHTER = ((2, 0), (1, 0), (1, 1), (1, 2))
"""The key bar's layouts, in the order tried: the gap between hints, and the usual hints dropped."""


class Title(NamedTuple):
    """What the title bar shows. The screen's name is at the left, and the rest at the right."""

    screen: str
    user: str = ""
    progress: str = ""
    """How far the caller has come, such as "3 of 10"."""
    figure: str = ""
    """The number that matters most, which stands out at the far right."""
    caption: str = ""
    """The words that say what the figure is. They are shown only where there is room."""
    minutes: int | None = None
    """The minutes that are left of a call that has a limit."""


class Hint(NamedTuple):
    """One entry of the key bar, such as "Esc Back"."""

    cap: str
    """The key, as it is shown."""
    label: str
    key: str = ""
    """The name of the key that a click on the hint presses."""


_Placed: TypeAlias = tuple[int, int, Hint]
"""A hint with its column and its row."""

MOVE = Hint("↑↓", "Move")
CHOOSE = Hint("Enter", "Choose", "enter")


def what_to_press(*hints: Hint) -> str:
    """Returns the hints as a sentence, such as "Press Enter to choose, Esc to quit.", or ""."""
    keys = [f"{hint.cap} to {hint.label.lower()}" for hint in hints if hint.key]
    return f"Press {', '.join(keys)}." if keys else ""


class KeyHints(NamedTuple):
    """What the key bar shows."""

    left: tuple[Hint, ...]
    """The hints for the screen's own keys."""
    right: tuple[Hint, ...]
    """The hints for the usual keys, which most screens share."""
    notification: str = ""
    """A notice to show in place of the hints or above the buttons, or "" for none."""
    pad: Pad = ()
    """The buttons that take the place of the hints, for a caller who plays by touch."""

    def pad_rows(self, width: int) -> int:
        """Returns the rows that the buttons and the notification want, or 0 with no buttons."""
        if not self.pad:
            return 0
        notification = wrap(self.notification, width - 2) if self.notification else []
        return BUTTON_ROWS * len(self.pad) + len(notification)


def buttons_for(hints: Iterable[Hint]) -> list[TouchButton]:
    """Returns the buttons that do what the hints offer.

    A finger chooses a row and scrolls a page by itself, so the hints for those get no button.
    """
    buttons = []
    for hint in hints:
        if hint.cap == "←→":
            buttons.append(TouchButton(f"‹ {hint.label}", "left"))
            buttons.append(TouchButton(f"{hint.label} ›", "right"))
        elif hint.key and hint.label != CHOOSE.label:
            paint = LEADING if hint.key == "enter" else PLAIN
            buttons.append(TouchButton(hint.label, hint.key, hint.cap, paint))
    return buttons


class TitleBar(ContentPanel[Title]):
    """The top row of a screen. As the window narrows, it leaves out what matters least."""

    GROUND = Ink.BAR

    def draw_content(self, canvas: Canvas, content: Title, look: Look) -> None:
        room = canvas.width - 3  # Each end has a margin, and the two sides have a gap between them.
        app_name = self.app.title.upper()
        kept_for_the_left = len(app_name) if content.figure else len(content.screen)
        right = first_that_fits(room - kept_for_the_left, *_right_sides(content))
        name = (app_name, Ink.BAR_KEY)
        screen = (content.screen, Ink.BAR)
        both = [name, ("  ", Ink.BAR), screen]
        left = first_that_fits(room - length(right), both, [screen], [name], [])
        canvas.put_line(1, 0, left)
        canvas.put_line(canvas.width - 1 - length(right), 0, right)


def _right_sides(title: Title) -> list[Line]:
    """Returns the right side of the title bar in full, and then ever shorter."""

    def side(*parts: str, caption: str = "") -> Line:
        words = " · ".join(part for part in parts if part)
        if not title.figure:
            return [(words, Ink.BAR_MUTED)]
        lead = f"{words} · {caption} " if caption else f"{words} · "
        return [(lead, Ink.BAR_MUTED), (title.figure, Ink.BAR_STRONG)]

    clock = "" if title.minutes is None else f"{title.minutes} min left"
    return [
        side(clock, title.user, title.progress, caption=title.caption),
        side(clock, title.user, title.progress),
        side(clock, title.progress),
        side(title.progress),
    ]


class KeyBar(ContentPanel[KeyHints]):
    """The bottom of a screen. It names the keys that work now, and each can be clicked.

    For a caller who plays by touch, it is a pad of buttons instead.
    """

    GROUND = Ink.BAR

    def draw_content(self, canvas: Canvas, content: KeyHints, look: Look) -> None:
        if content.pad:
            canvas.cover(Canvas(canvas.width, canvas.height))
        if content.notification:
            draw_notification(canvas, content.notification)
        if content.pad:
            self.targets = draw_pad(canvas, content.pad, look)
        elif not content.notification:
            lacks_arrows = look.spell("↑") != "↑"
            picture, self.targets = _drawn_hints(content, canvas.width, canvas.height, lacks_arrows)
            canvas.cover(picture)


@lru_cache(maxsize=256)
def _drawn_hints(
    hints: KeyHints, width: int, rows: int, lacks_arrows: bool
) -> tuple[Canvas, list[tuple[Region, str]]]:
    """Returns the bar and its clickable places, which callers share and so must not change."""
    canvas = Canvas(width, rows, Ink.BAR)
    targets = []
    for x, y, hint in _arranged(hints, width, rows, lacks_arrows):
        end = canvas.put_line(x, y, ((hint.cap, Ink.BAR_KEY), (f" {hint.label}", Ink.BAR)))
        targets += _arrow_targets(x, y, hint.cap)
        targets.append((Region(x, y, end - x, 1), hint.key))
    return canvas, targets


def draw_notification(canvas: Canvas, text: str) -> int:
    """Draws the text across the top of the canvas. Returns how many rows it needs."""
    lines = wrap(text, canvas.width - 2)
    for y, line in enumerate(lines):
        canvas.put(0, y, f" {line}".ljust(canvas.width), Ink.SELECTED)
    return len(lines)


def _arrow_targets(x: int, y: int, cap: str) -> list[tuple[Region, str]]:
    """Returns where to click for each arrow of a pair. Each takes in the space beside it."""
    if cap not in _ARROW_KEYS:
        return []
    first, second = _ARROW_KEYS[cap]
    half = len(cap) // 2
    return [
        (Region(x - 1, y, half + 1, 1), first),
        (Region(x + half, y, len(cap) - half + 1, 1), second),
    ]


def _arranged(hints: KeyHints, width: int, rows: int, lacks_arrows: bool) -> list[_Placed]:
    """Places the screen's own hints from the left, and the usual hints at the last row's right.

    When they do not all fit, the gaps narrow, and then the first of the usual hints give way. The
    last usual hint, such as Esc, always stays.
    """
    own = list(hints.left)
    if lacks_arrows:
        own = [hint._replace(cap=_PLAIN_ARROWS.get(hint.cap, hint.cap)) for hint in own]
    for gap, dropped in _EVER_TIGHTER:
        usual = hints.right[min(dropped, len(hints.right) - 1) :]
        usual_width = sum(_width(hint) + gap for hint in usual) - gap
        usual_start = width - 1 - usual_width
        row_ends = [width] * (rows - 1) + [usual_start - 1]
        placed = _flow(own, 1, 0, row_ends, gap)
        if len(placed) == len(own):
            break
    return placed + _flow(usual, usual_start, rows - 1, [width] * rows, gap)


def _flow(hints: Sequence[Hint], x: int, y: int, ends: list[int], gap: int) -> list[_Placed]:
    """Places as many hints as fit, row by row from `x` and `y`. `ends` gives each row's end."""
    placed = []
    for hint in hints:
        if x + _width(hint) > ends[y]:
            x = 1
            y += 1
            if y == len(ends) or x + _width(hint) > ends[y]:
                break
        placed.append((x, y, hint))
        x += _width(hint) + gap
    return placed


def _width(hint: Hint) -> int:
    return len(hint.cap) + 1 + len(hint.label)
