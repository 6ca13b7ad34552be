"""The title bar and the footer."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from textual.geometry import Region

from app.ui.drawing import Canvas, Ink, Line, Look, Panel, first_that_fits, length, wrap

_PLAIN_ARROWS = {"↑↓": "Up/Dn", "←→": "Lt/Rt"}
_ARROW_KEYS = {
    **dict.fromkeys(("↑↓", "Up/Dn"), ("up", "down")),
    **dict.fromkeys(("←→", "Lt/Rt"), ("left", "right")),
}


class Title(NamedTuple):
    screen: str
    handle: str = ""
    hand: str = ""
    balance: str = ""
    minutes: int | None = None
    """Left of a call that has a limit."""
    figure: str = "balance "
    """What `balance` is, where there is room to say."""


class Hint(NamedTuple):
    cap: str
    label: str
    key: str = ""
    """What a click on it presses."""


def what_to_press(*hints: Hint) -> str:
    keys = [f"{hint.cap} to {hint.label.lower()}" for hint in hints if hint.key]
    return f"Press {', '.join(keys)}." if keys else ""


class Footer(NamedTuple):
    left: tuple[Hint, ...]
    right: tuple[Hint, ...]
    alert: str = ""


class TitleBar(Panel[Title]):
    GROUND = Ink.BAR

    def draw(self, canvas: Canvas, content: Title, look: Look) -> None:
        def status(*parts: str, word: str = "") -> Line:
            said = " · ".join(part for part in parts if part)
            if not content.balance:
                return [(said, Ink.BAR_MUTED)]
            return [(f"{said} · {word}", Ink.BAR_MUTED), (content.balance, Ink.BAR_STRONG)]

        clock = "" if content.minutes is None else f"{content.minutes} min left"
        name: Line = [("BLACKJACK", Ink.BAR_KEY)]
        screen = (content.screen, Ink.BAR)
        right = first_that_fits(
            canvas.width - 3 - (9 if content.balance else len(content.screen)),
            status(clock, content.handle, content.hand, word=content.figure),
            status(clock, content.handle, content.hand),
            status(clock, content.hand),
            status(content.hand),
        )
        room = canvas.width - 3 - length(right)
        left = first_that_fits(room, [*name, ("  ", Ink.BAR), screen], [screen], name, [])
        canvas.put_line(1, 0, left)
        canvas.put_line(canvas.width - 1 - length(right), 0, right)


class KeyBar(Panel[Footer]):
    GROUND = Ink.BAR

    def draw(self, canvas: Canvas, content: Footer, look: Look) -> None:
        if content.alert:
            for y, line in enumerate(wrap(content.alert, canvas.width - 2)):
                canvas.put(0, y, f" {line}".ljust(canvas.width), Ink.SELECTED)
            return
        for x, y, hint in _arranged(content, canvas.width, canvas.height, look.spell("↑") != "↑"):
            end = canvas.put_line(x, y, ((hint.cap, Ink.BAR_KEY), (f" {hint.label}", Ink.BAR)))
            self.targets += _arrow_targets(x, y, hint.cap)
            self.targets.append((Region(x, y, end - x, 1), hint.key))


def _arrow_targets(x: int, y: int, cap: str) -> list[tuple[Region, str]]:
    """Each arrow of a pair presses its own key, and takes in the space beside it."""
    if cap not in _ARROW_KEYS:
        return []
    first, second = _ARROW_KEYS[cap]
    half = len(cap) // 2
    return [
        (Region(x - 1, y, half + 1, 1), first),
        (Region(x + half, y, len(cap) - half + 1, 1), second),
    ]


@lru_cache(maxsize=256)
def _arranged(footer: Footer, width: int, rows: int, plain: bool) -> list[tuple[int, int, Hint]]:
    """When all cannot fit, the usual keys give way to the screen's own, Esc last."""
    arrows = _PLAIN_ARROWS if plain else {}
    own = [hint._replace(cap=arrows.get(hint.cap, hint.cap)) for hint in footer.left]
    for gap, skipped in ((2, 0), (1, 0), (1, 1), (1, 2)):
        usual = footer.right[min(skipped, len(footer.right) - 1) :]
        start = width - 1 - sum(_width(hint) + gap for hint in usual) + gap
        placed = _flow(own, 1, 0, [width] * (rows - 1) + [start - 1], gap)
        if len(placed) == len(own):
            break
    return placed + _flow(usual, start, rows - 1, [width] * rows, gap)


def _flow(
    hints: Sequence[Hint], x: int, y: int, ends: list[int], gap: int
) -> list[tuple[int, int, Hint]]:
    """As many as fit before the end of each row."""
    placed = []
    for hint in hints:
        if x + _width(hint) > ends[y]:
            x, y = 1, y + 1
            if y == len(ends) or x + _width(hint) > ends[y]:
                break
        placed.append((x, y, hint))
        x += _width(hint) + gap
    return placed


def _width(hint: Hint) -> int:
    return len(hint.cap) + 1 + len(hint.label)
