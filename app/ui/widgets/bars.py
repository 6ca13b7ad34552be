"""The title bar and the footer."""

from typing import NamedTuple

from app.ui.canvas import Canvas, Line, first_that_fits, length, wrap
from app.ui.theme.inks import Ink
from app.ui.theme.look import Look
from app.ui.widgets.panel import Panel

_PLAIN_ARROWS = {"↑↓": "Up/Dn", "←→": "Lt/Rt"}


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
        arrows = _PLAIN_ARROWS if look.spell("↑") != "↑" else {}
        left = tuple((arrows.get(cap, cap), label) for cap, label in content.left)
        # When all cannot fit, the standard keys give way to the screen's own, Esc last.
        for gap, skipped in ((2, 0), (1, 0), (1, 1), (1, 2)):
            right = _spans(content.right[skipped:], gap)
            right_x = canvas.width - 1 - length(right)
            rows, left_over = _flow(left, [canvas.width] * (canvas.height - 1) + [right_x - 1], gap)
            if not left_over:
                break
        canvas.put_lines(1, 0, rows)
        canvas.put_line(right_x, canvas.height - 1, right)


def _spans(keys: tuple[tuple[str, str], ...], gap: int) -> Line:
    spans = []
    for number, (cap, label) in enumerate(keys, 1):
        spans += [(cap, Ink.BAR_KEY), (f" {label}" + " " * gap * (number < len(keys)), Ink.BAR)]
    return spans


def _flow(keys: tuple[tuple[str, str], ...], ends: list[int], gap: int) -> tuple[list[Line], int]:
    """As many keys on each row as fit, and how many are left over."""
    rows = []
    for end in ends:
        count = len(keys)
        while count and 1 + length(_spans(keys[:count], gap)) > end:
            count -= 1
        rows.append(_spans(keys[:count], gap))
        keys = keys[count:]
    return rows, len(keys)
