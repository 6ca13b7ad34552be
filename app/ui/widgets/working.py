"""The coach's working in inks: the table of chances, and what each unseen card would do."""

from app.game.tables import Move
from app.house import Explanation
from app.odds.advice import Advice, Working
from app.toolkit.drawing import Canvas, ContentPanel, Ink, Line, Look, paragraph
from app.wording.working import TABLE_WIDTH, cards_heading, cards_rows, chances_table


class ChancesPanel(ContentPanel[Explanation]):
    """The panel that shows each move's value, and its chance to win, tie and lose."""

    def draw_content(self, canvas: Canvas, content: Explanation, look: Look) -> None:
        lines = chances_lines(content.advice, content.decision.bet, content.played, canvas.width)
        canvas.put_lines(1, 0, lines)


def chances_lines(advice: Advice, bet: int, played: Move | None, width: int) -> list[Line]:
    def ink_of(move: Move | None) -> Ink:
        if move is None:
            return Ink.MUTED
        if move is advice.best:
            return Ink.ACCENT
        return Ink.STRONG if move is played else Ink.TEXT

    rows = chances_table(advice, bet, played, short=width < TABLE_WIDTH)
    return [[(row.text, ink_of(row.move))] for row in rows]


def cards_lines(working: Working | None, width: int) -> list[Line]:
    """Returns what each unseen card would do, under a heading. A thick deck gets no lines."""
    if working is None or not (rows := cards_rows(working, width)):
        return []
    return [
        *paragraph(cards_heading(working), width, Ink.MUTED),
        *(
            [(row.label, Ink.STRONG), (row.cards, Ink.ACCENT), (row.words, Ink.TEXT)]
            for row in rows
        ),
    ]
