"""The coach's live advice: what each move is worth, and what to bet."""

from typing import NamedTuple

from app.game.money import dollars
from app.odds.advice import Advice
from app.odds.outlook import Outlook
from app.text import percent, signed_percent
from app.toolkit.drawing import (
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
from app.ui.inks import TableInk
from app.ui.widgets.rows import sentences_within
from app.ui.widgets.working import chances_lines
from app.wording.working import move_name, move_value

_ROWS_FOR_A_BOX = 8
ROWS_FOR_THE_REASON = 12
"""A lower panel leaves the reason to the words under the table."""


class Counsel(NamedTuple):
    """What a `CoachPanel` shows: the advice on a move, or else the outlook, or else a remark."""

    advice: Advice | None = None
    bet: int = 0
    """The bet at stake or, with an outlook, the bet suggested. It is 0 where bets are fixed."""
    outlook: Outlook | None = None
    remark: str = ""
    """Why the bet is suggested, or else the words to show where there is nothing to advise."""
    by_touch: bool = False


class CoachPanel(ContentPanel[Counsel]):
    """The side panel of the live coach. It needs three rows, and in eight it has a box."""

    def draw_content(self, canvas: Canvas, content: Counsel, look: Look) -> None:
        is_boxed = canvas.height >= _ROWS_FOR_A_BOX
        top = 0
        if is_boxed:
            offers_more = content.advice is not None and not content.by_touch
            canvas.box(Ink.LINE, "Coach · E explains" if offers_more else "Coach", Ink.STRONG)
            top = 1
        x = top + 1
        width = canvas.width - 2 * x
        if content.advice and is_boxed:
            _draw_advice_in_full(canvas, x, width, content.advice, content.bet)
        elif content.advice:
            _draw_advice_in_brief(canvas, x, width, content.advice, content.bet)
        elif content.outlook:
            lines = _next_hand(content, content.outlook, width, canvas.height - 2 * top)
            canvas.put_lines(x, top, lines)
        else:
            canvas.put_lines(x, top, paragraph(content.remark, width))


def _draw_advice_in_full(canvas: Canvas, x: int, width: int, advice: Advice, bet: int) -> None:
    """Draws the table of chances and, if the panel is tall enough, the reason."""
    table = chances_lines(advice, bet, None, width)
    y = canvas.put_lines(x, 1, table[: canvas.height - 2])  # At most the worst move is cut off.
    if canvas.height >= ROWS_FOR_THE_REASON:
        rows = canvas.height - 1 - y
        reason = sentences_within(reason_words(advice), width, rows)
        canvas.put_lines(x, y + 1 if len(reason) < rows else y, reason)


def _draw_advice_in_brief(canvas: Canvas, x: int, width: int, advice: Advice, bet: int) -> None:
    """Draws the moves on two rows and the chances of a bust on the third.

    Moves that need more room lose their cents. If that is not enough, they share the third row.
    """
    rows = _moves_in_rows(advice, bet, width, cents=True)
    if len(rows) > 2:
        rows = _moves_in_rows(advice, bet, width, cents=False)
    canvas.put_lines(x, 0, rows)
    if len(rows) > 2:
        x += length(rows[2])
    canvas.put_line(x, 2, _chances_of_a_bust(advice, width))


def reason_words(advice: Advice) -> tuple[Span, ...]:
    """Returns the verdict and any facts. The facts are muted, so they are the first to give way."""
    sentences = (advice.reason.verdict, Ink.TEXT), (advice.reason.facts, Ink.MUTED)
    return tuple((text, ink) for text, ink in sentences if text)


def _next_hand(counsel: Counsel, outlook: Outlook, width: int, rows: int) -> list[Line]:
    """Returns the lines that say what the next hand is worth, what to bet on it, and why."""
    ink = Ink.BAD if round(outlook.edge, 3) < 0 else Ink.GOOD
    lead: Span = (" RARE EDGE ", TableInk.ROYAL) if outlook.is_rare else ("Next hand:", Ink.TEXT)
    worth: Line = [lead, (f" ≈{signed_percent(outlook.edge)}", ink)]
    lines: list[Line] = [[*worth, (" with best play", Ink.TEXT)]]
    if length(lines[0]) > width:
        lines = [worth, [("with best play", Ink.TEXT)]]
    if not counsel.bet:
        return lines
    if rows >= _ROWS_FOR_A_BOX:
        lines.append([])
    how = "" if counsel.by_touch else "  Press K"
    lines.append([(f"▸ Bet {dollars(counsel.bet)}", Ink.ACCENT), (how, Ink.MUTED)])
    why = paragraph(counsel.remark, width, Ink.MUTED)
    return lines + why if len(lines) + len(why) <= rows else lines


def _moves_in_rows(advice: Advice, bet: int, width: int, *, cents: bool) -> list[list[Span]]:
    """Arranges the moves and their values in rows, with as many moves to a row as fit."""
    rows: list[list[Span]] = [[]]
    for move in advice.ranked:
        words = (
            f"{move_name(advice, move, short=True)} {move_value(advice, move, bet, cents=cents)}"
        )
        if length(rows[-1]) + len(words) > width:
            rows.append([])
        rows[-1].append((f"{words} ", Ink.ACCENT if move is advice.best else Ink.TEXT))
    return rows


def _chances_of_a_bust(advice: Advice, width: int) -> Line:
    you = percent(advice.bust_chance)
    dealer = percent(advice.dealer_bust_chance)
    return first_that_fits(
        width,
        [(f"Bust if hit {you} · dealer {dealer}", Ink.MUTED)],
        [(f"Bust {you}, dealer {dealer}", Ink.MUTED)],
    )
