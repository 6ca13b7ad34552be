"""The coach's live advice: what each move is worth, and what to bet."""

from typing import NamedTuple

from app.game.money import DOLLAR, dollars, signed_dollars
from app.game.tables import Move
from app.odds.advice import Advice
from app.odds.outlook import Outlook
from app.toolkit.drawing import (
    AnyInk,
    Canvas,
    ContentPanel,
    Ink,
    Line,
    Look,
    Span,
    first_that_fits,
    length,
    paragraph,
)
from app.ui.widgets.rows import fitted

_SHORT_NAMES = {Move.SURRENDER: "Surr", Move.DOUBLE: "Dbl"}


class Counsel(NamedTuple):
    advice: Advice | None = None
    bet: int = 0
    """The one at stake, or else the one suggested, if bets are free."""
    outlook: Outlook | None = None
    remark: str = ""
    """Where there is nothing to advise."""


class CoachPanel(ContentPanel[Counsel]):
    def draw_content(self, canvas: Canvas, content: Counsel, look: Look) -> None:
        advice, boxed = content.advice, canvas.height >= 8
        if boxed:
            canvas.box(Ink.LINE, "Coach", Ink.STRONG)
        x = 1 + boxed
        width = canvas.width - 2 * x
        if advice is None:
            if content.outlook:
                canvas.put_lines(x, boxed, _next_hand(content.outlook, content.bet, width, boxed))
            else:
                canvas.put_lines(x, boxed, paragraph(content.remark, width))
            return
        moves = advice.ranked
        if boxed:
            for y, move in enumerate(moves, 1):
                name, value, ink = move_worth(advice, move, content.bet)
                canvas.put(x, y, name + value.rjust(width - len(name)), ink)
            canvas.put_line(x, 6, _chances(advice, width))
            if advice.reason.overrules_the_chart:
                canvas.put_lines(x, 8, fitted(reason_words(advice), width, canvas.height - 9))
            return
        for cents in (True, False):  # whole dollars, if that is what leaves the last row free
            rows = flowed(
                [move_worth(advice, move, content.bet, short=True, cents=cents) for move in moves],
                width,
            )
            if len(rows) <= 2:
                break
        canvas.put_lines(1, 0, rows)
        canvas.put_line(1 if len(rows) <= 2 else 1 + length(rows[2]), 2, _chances(advice, width))


def reason_words(advice: Advice) -> tuple[Span, Span]:
    """Where room is short, the verdict stays."""
    return (advice.reason.facts, Ink.MUTED), (advice.reason.verdict, Ink.TEXT)


def _next_hand(outlook: Outlook, bet: int, width: int, roomy: bool) -> list[Line]:
    shown = round(outlook.edge, 3) + 0.0  # never -0.0
    edge = f"≈{shown:+.1%}"
    ink = Ink.BAD if shown < 0 else Ink.GOOD
    worth: list[Span] = [("Next hand: ", Ink.TEXT), (edge, ink)]
    lines: list[Line] = [[*worth, (" with best play", Ink.TEXT)]]
    if length(lines[0]) > width:
        lines = [worth, [("with best play", Ink.TEXT)]]
    if not bet:
        return lines
    suggestion: Line = [
        ("▸ Bet ", Ink.ACCENT),
        (dollars(bet), Ink.ACCENT),
        ("  K takes it", Ink.MUTED),
    ]
    return [*lines, *[[]] * roomy, suggestion, *paragraph(_why(shown, bet), width, Ink.MUTED)]


def _why(edge: float, bet: int) -> str:
    if edge <= 0:
        return "The house has the edge." if edge else "It is an even game."
    if bet <= DOLLAR:
        return "Too slight to risk more."
    return f"On average it gains {dollars(round(edge * bet), always_cents=True)}."


def flowed(moves: list[tuple[str, str, AnyInk]], width: int) -> list[list[Span]]:
    rows: list[list[Span]] = [[]]
    for name, value, ink in moves:
        if length(rows[-1]) + len(name) + 1 + len(value) > width:
            rows.append([])
        rows[-1].append((f"{name} {value} ", ink))
    return rows


def move_worth(
    advice: Advice, move: Move, bet: int, *, short: bool = False, cents: bool = True
) -> tuple[str, str, AnyInk]:
    best = move is advice.best
    name = _SHORT_NAMES.get(move, move.capitalize()) if short else move.capitalize()
    marker = "▸" + " " * (not short) if best else "" if short else "  "
    value = signed_dollars(
        round(round(advice.values[move] * bet, 0 if cents else -2)), always_cents=cents
    )
    return marker + name, "≈" * (move in advice.estimates) + value, Ink.ACCENT if best else Ink.TEXT


def _chances(advice: Advice, width: int) -> Line:
    you, dealer = f"{advice.bust_chance:.0%}", f"{advice.dealer_bust_chance:.0%}"
    return first_that_fits(
        width,
        [(f"Bust if hit {you} · dealer {dealer}", Ink.MUTED)],
        [(f"Bust {you}, dealer {dealer}", Ink.MUTED)],
    )
