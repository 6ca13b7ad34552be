"""The coach's live advice, in dollars."""

from typing import NamedTuple

from app.game.money import signed_dollars
from app.game.tables import Move
from app.odds.advice import Advice
from app.ui.canvas import Canvas, Line, first_that_fits, length, paragraph
from app.ui.inks import Ink
from app.ui.look import Look
from app.ui.widgets.panel import Panel

_SHORT_NAMES = {Move.SURRENDER: "Surr", Move.DOUBLE: "Dbl"}


class Counsel(NamedTuple):
    advice: Advice | None
    bet: int = 0
    excuse: str = ""
    """Shown while there is no advice."""


class CoachPanel(Panel[Counsel]):
    def draw(self, canvas: Canvas, content: Counsel, look: Look) -> None:
        advice, boxed = content.advice, canvas.height >= 8
        if boxed:
            canvas.box(Ink.LINE, "Coach", Ink.STRONG)
        x = 1 + boxed
        width = canvas.width - 2 * x
        if advice is None:
            canvas.put_lines(x, boxed, paragraph(content.excuse, width, Ink.MUTED))
            return
        moves = advice.ranked
        if boxed:
            for y, move in enumerate(moves, 1):
                name, value, ink = _describe(advice, move, content.bet)
                canvas.put(x, y, name + value.rjust(width - len(name)), ink)
            canvas.put_line(x, 6, _chances(advice, width))
            if not advice.trusted:
                canvas.put(x, 7, " Thin deck: rough, not graded ", Ink.BAD)
            return
        y = 0
        for move in moves:
            name, value, ink = _describe(advice, move, content.bet, short=True)
            if x + len(name) + 1 + len(value) > canvas.width:
                x, y = 1, y + 1
            x = canvas.put(x, y, f"{name} {value}", ink) + 1
        if y < 2:
            rough: Line = [] if advice.trusted else [("Ungraded. ", Ink.BAD)]
            canvas.put_line(1, 2, [*rough, *_chances(advice, width - length(rough))])


def _describe(advice: Advice, move: Move, bet: int, *, short: bool = False) -> tuple[str, str, Ink]:
    best = move is advice.best
    name = _SHORT_NAMES.get(move, move.capitalize()) if short else move.capitalize()
    marker = "▸" + " " * (not short) if best else "" if short else "  "
    value = signed_dollars(round(advice.values[move] * bet), always_cents=True)
    return marker + name, "≈" * (move is Move.SPLIT) + value, Ink.ACCENT if best else Ink.TEXT


def _chances(advice: Advice, width: int) -> Line:
    you, dealer = f"{advice.bust_chance:.0%}", f"{advice.dealer_bust_chance:.0%}"
    return first_that_fits(
        width,
        [(f"Bust: you {you} · dealer {dealer}", Ink.MUTED)],
        [(f"Bust {you}, dealer {dealer}", Ink.MUTED)],
    )
