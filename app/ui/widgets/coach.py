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
from app.ui.widgets.rows import sentences_within

_SHORT_NAMES = {Move.SURRENDER: "Surr", Move.DOUBLE: "Dbl"}
_ROWS_FOR_A_BOX = 8
# In a box, these rows come under the five that the moves can take.
_CHANCES_Y = 6
_REASON_Y = 8


class Counsel(NamedTuple):
    """What a `CoachPanel` shows: the advice on a move, or else the outlook, or else a remark."""

    advice: Advice | None = None
    bet: int = 0
    """The bet at stake or, with an outlook, the bet suggested. It is 0 where bets are fixed."""
    outlook: Outlook | None = None
    remark: str = ""
    """The words to show where there is nothing to advise."""


class CoachPanel(ContentPanel[Counsel]):
    """The side panel of the live coach. It needs three rows, and in eight it has a box."""

    def draw_content(self, canvas: Canvas, content: Counsel, look: Look) -> None:
        is_boxed = canvas.height >= _ROWS_FOR_A_BOX
        top = 0
        if is_boxed:
            canvas.box(Ink.LINE, "Coach", Ink.STRONG)
            top = 1
        x = top + 1
        width = canvas.width - 2 * x
        if content.advice and is_boxed:
            _draw_advice_in_full(canvas, x, width, content.advice, content.bet)
        elif content.advice:
            _draw_advice_in_brief(canvas, x, width, content.advice, content.bet)
        elif content.outlook:
            lines = _next_hand(content.outlook, content.bet, width, is_roomy=is_boxed)
            canvas.put_lines(x, top, lines)
        else:
            canvas.put_lines(x, top, paragraph(content.remark, width))


def _draw_advice_in_full(canvas: Canvas, x: int, width: int, advice: Advice, bet: int) -> None:
    """Draws a row for each move, the chances of a bust, and any reason to overrule the chart."""
    for y, move in enumerate(advice.ranked, 1):
        name, value, ink = move_worth(advice, move, bet)
        canvas.put(x, y, name + value.rjust(width - len(name)), ink)
    canvas.put_line(x, _CHANCES_Y, _chances(advice, width))
    if advice.reason.overrules_the_chart:
        rows = canvas.height - 1 - _REASON_Y
        canvas.put_lines(x, _REASON_Y, sentences_within(reason_words(advice), width, rows))


def _draw_advice_in_brief(canvas: Canvas, x: int, width: int, advice: Advice, bet: int) -> None:
    """Draws the moves on two rows and the chances on the third.

    Moves that need more room lose their cents. If that is not enough, they share the third row.
    """
    moves = advice.ranked
    rows = moves_in_rows([move_worth(advice, move, bet, short=True) for move in moves], width)
    if len(rows) > 2:
        in_dollars = [move_worth(advice, move, bet, short=True, cents=False) for move in moves]
        rows = moves_in_rows(in_dollars, width)
    canvas.put_lines(x, 0, rows)
    if len(rows) > 2:
        x += length(rows[2])
    canvas.put_line(x, 2, _chances(advice, width))


def reason_words(advice: Advice) -> tuple[Span, Span]:
    """Returns the facts and the verdict. The facts are muted, so `fitted` drops them first."""
    return (advice.reason.facts, Ink.MUTED), (advice.reason.verdict, Ink.TEXT)


def _next_hand(outlook: Outlook, bet: int, width: int, *, is_roomy: bool) -> list[Line]:
    """Returns the lines that say what the next hand is worth, and what to bet on it."""
    edge = round(outlook.edge, 3) + 0.0  # The addition turns -0.0 into 0.0.
    ink = Ink.BAD if edge < 0 else Ink.GOOD
    worth: list[Span] = [("Next hand: ", Ink.TEXT), (f"≈{edge:+.1%}", ink)]
    lines: list[Line] = [[*worth, (" with best play", Ink.TEXT)]]
    if length(lines[0]) > width:
        lines = [worth, [("with best play", Ink.TEXT)]]
    if not bet:
        return lines
    if is_roomy:
        lines.append([])
    lines.append([("▸ Bet ", Ink.ACCENT), (dollars(bet), Ink.ACCENT), ("  K takes it", Ink.MUTED)])
    return lines + paragraph(_why_that_bet(edge, bet), width, Ink.MUTED)


def _why_that_bet(edge: float, bet: int) -> str:
    if edge < 0:
        return "The house has the edge."
    if edge == 0:
        return "It is an even game."
    if bet <= DOLLAR:
        return "Too slight to risk more."
    return f"On average it gains {dollars(round(edge * bet), always_cents=True)}."


def moves_in_rows(moves: list[tuple[str, str, AnyInk]], width: int) -> list[list[Span]]:
    """Arranges what `move_worth` returns in rows, with as many moves to a row as fit."""
    rows: list[list[Span]] = [[]]
    for name, value, ink in moves:
        if length(rows[-1]) + len(name) + 1 + len(value) > width:
            rows.append([])
        rows[-1].append((f"{name} {value} ", ink))
    return rows


def move_worth(
    advice: Advice, move: Move, bet: int, *, short: bool = False, cents: bool = True
) -> tuple[str, str, AnyInk]:
    """Returns a move's name, its worth in money, and their ink. The best move is marked."""
    is_best = move is advice.best
    name = move.capitalize()
    if short:
        name = _SHORT_NAMES.get(move, name)
        marker = "▸" if is_best else ""
    else:
        marker = "▸ " if is_best else "  "
    digits = 0 if cents else -2  # The gain is in cents, so -2 rounds it to dollars.
    gain = round(round(advice.values[move] * bet, digits))
    value = signed_dollars(gain, always_cents=cents)
    if move in advice.estimates:
        value = f"≈{value}"
    return marker + name, value, Ink.ACCENT if is_best else Ink.TEXT


def _chances(advice: Advice, width: int) -> Line:
    you = f"{advice.bust_chance:.0%}"
    dealer = f"{advice.dealer_bust_chance:.0%}"
    return first_that_fits(
        width,
        [(f"Bust if hit {you} · dealer {dealer}", Ink.MUTED)],
        [(f"Bust {you}, dealer {dealer}", Ink.MUTED)],
    )
