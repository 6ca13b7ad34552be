"""The title bar and the footer."""

from typing import NamedTuple

from app.ui.canvas import Canvas, Line, first_that_fits, length, wrap
from app.ui.inks import Ink
from app.ui.look import Look
from app.ui.widgets.panel import Panel


class Title(NamedTuple):
    screen: str
    handle: str = ""
    hand: str = ""
    balance: str = ""


class Footer(NamedTuple):
    left: tuple[tuple[str, str], ...]
    """Each key's cap and label."""
    right: tuple[tuple[str, str], ...]
    alert: str = ""


class TitleBar(Panel[Title]):
    GROUND = Ink.BAR

    def draw(self, canvas: Canvas, content: Title, look: Look) -> None:
        def status(*parts: str, word: str = "") -> Line:
            said = " · ".join(part for part in parts if part)
            if not content.balance:
                return [(said, Ink.BAR_MUTED)]
            return [(f"{said} · {word}", Ink.BAR_MUTED), (content.balance, Ink.BAR_STRONG)]

        name: Line = [("BLACKJACK", Ink.BAR_KEY)]
        screen = (content.screen, Ink.BAR)
        right = first_that_fits(
            canvas.width - 3 - (9 if content.balance else len(content.screen)),
            status(content.handle, content.hand, word="balance "),
            status(content.handle, content.hand),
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
        for gap in (2, 1):
            right = _spans(content.right, gap)
            right_x = canvas.width - 1 - length(right)
            ends = [canvas.width] * (canvas.height - 1) + [right_x - 1]
            if (rows := _flow(content.left, ends, gap, drop=gap == 1)) is not None:
                canvas.put_lines(1, 0, rows)
                canvas.put_line(right_x, canvas.height - 1, right)
                return


def _spans(keys: tuple[tuple[str, str], ...], gap: int) -> Line:
    spans = []
    for number, (cap, label) in enumerate(keys, 1):
        spans += [(cap, Ink.BAR_KEY), (f" {label}" + " " * gap * (number < len(keys)), Ink.BAR)]
    return spans


def _flow(
    keys: tuple[tuple[str, str], ...], ends: list[int], gap: int, *, drop: bool
) -> list[Line] | None:
    """As many keys on each row as fit. None if some are left over and may not be dropped."""
    rows = []
    for end in ends:
        count = len(keys)
        while count and 1 + length(_spans(keys[:count], gap)) > end:
            count -= 1
        rows.append(_spans(keys[:count], gap))
        keys = keys[count:]
    return rows if drop or not keys else None
