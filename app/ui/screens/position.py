"""A stored decision, laid out as it was at the table, with some words about it."""

from typing import NamedTuple

from textual.geometry import Region

from app.game.grades import Decision, Wager
from app.game.money import dollars
from app.game.state import Hand
from app.game.table_view import Cards
from app.game.tables import Move
from app.odds.advice import Advice
from app.toolkit.drawing import (
    AnyInk,
    Canvas,
    ContentPanel,
    Ink,
    Line,
    Look,
    Regions,
    Span,
    paragraphs,
)
from app.ui.layout import COUNTER_ROWS, with_side_column
from app.ui.screens.base import DrawnGameScreen
from app.ui.widgets.animation import Frame
from app.ui.widgets.card_table import CardTable
from app.ui.widgets.coach import move_worth, moves_in_rows
from app.ui.widgets.deck_counter import DeckCounter
from app.ui.widgets.scene import Prompt, Scene
from app.wording.practice import decision_asides

GAP: Span = ("", Ink.TEXT)
"""A paragraph that stands for a blank line."""
_BRIEF_COUNTER_ROWS = 3
_FEWEST_FELT_ROWS = 3
_HEIGHT_FOR_A_HEADLINE = 22
"""In a lower window the headline goes into the note, and not across the table."""


class Note(NamedTuple):
    """The words about a position, which go in a box beside the table or beneath it."""

    title: str
    paragraphs: tuple[Span, ...]
    extra: tuple[Span, ...] = ()
    """More paragraphs, which are shown only where there is room to spare."""
    values: tuple[tuple[str, str, AnyInk], ...] = ()
    """The name, worth and ink of each move, which go above the paragraphs."""

    def lines(self, width: int, *, compact: bool = False) -> list[Line]:
        """Returns the note's lines. A compact note has no gaps, and runs its moves together."""
        if compact:
            without_gaps = (paragraph for paragraph in self.paragraphs if paragraph != GAP)
            return [*self._moves_run_together(width), *paragraphs(without_gaps, width)]
        moves = [(f"{name:<17}{value:>12}", ink) for name, value, ink in self.values]
        if moves:
            moves.append(GAP)
        return paragraphs((*moves, *self.paragraphs), width)

    def _moves_run_together(self, width: int) -> list[Line]:
        moves = [
            (name.strip().replace("▸ ", "▸"), f"{value} ", ink) for name, value, ink in self.values
        ]
        lines: list[Line] = []
        # The last move of a line may overrun by the space after it, which is then cut off.
        for line in moves_in_rows(moves, width + 1):
            if line:
                last_text, last_ink = line[-1]
                lines.append([*line[:-1], (last_text.rstrip(), last_ink)])
        return lines

    def with_paragraphs(self, *spans: Span) -> "Note":
        return self._replace(paragraphs=spans)


class Notes(ContentPanel[Note]):
    """The panel that shows a note, in the fullest form that fits.

    In a box, it tries the whole note, then the note without its extra, then the whole note made
    compact. After that it gives up the box, then the extra, and last the end of the note.
    """

    def draw_content(self, canvas: Canvas, content: Note, look: Look) -> None:
        whole = content.with_paragraphs(*content.paragraphs, GAP, *content.extra)
        for note, compact in ((whole, False), (content, False), (whole, True)):
            lines = note.lines(canvas.width - 4, compact=compact)
            if len(lines) <= canvas.height - 2:
                canvas.box(Ink.LINE, content.title, Ink.STRONG)
                canvas.put_lines(2, 1, lines)
                return
        lines = whole.lines(canvas.width - 2, compact=True)
        if len(lines) > canvas.height:
            lines = content.lines(canvas.width - 2, compact=True)
        top = 1 if len(lines) < canvas.height else 0
        canvas.put_lines(1, top, lines)


class Exhibit(NamedTuple):
    """One decision or bet, and all the words that are shown with it."""

    decision: Decision | Wager
    note: Note
    """The words beside the table. What matters most goes first, since the end may be cut off."""
    headline: str = ""
    """The words across the middle of the table."""
    last_line: tuple[Span, ...] = ()
    """The line under the table. Up to 38 cells fit in any window."""


class PositionScreen(DrawnGameScreen):
    """A screen that shows an exhibit: the table, the counter of unseen cards, and a note."""

    def __init__(self) -> None:
        self.felt = CardTable(name="felt")
        self.counter = DeckCounter(name="counter")
        self.notes = Notes(name="notes")
        super().__init__(self.felt, self.counter, self.notes)

    def exhibit(self) -> Exhibit:
        """Returns what to show now."""
        raise NotImplementedError

    def present(self) -> None:
        super().present()
        decision, note, headline, last_line = self.exhibit()
        cards = _cards_at(decision)
        if isinstance(decision, Decision):
            note = _with_asides(note, decision)
        if headline and self.room.height < _HEIGHT_FOR_A_HEADLINE:
            note = note.with_paragraphs((headline, Ink.ACCENT), *note.paragraphs)
            headline = ""
        scene = Scene(
            Frame(cards),
            wagers=(decision.bet,),
            headline=headline,
            words=self.notices(),
            prompt=Prompt(last_line),
            money=not cards.in_round,
        )
        self.felt.show(scene)
        self.counter.unseen = cards.unseen
        self.notes.content = note

    def regions(self, body: Region) -> Regions:
        if body.width < 80 or body.height < 20:
            return self._stacked(body)
        felt, side = with_side_column(body)
        counter, notes = side.split_horizontal(COUNTER_ROWS)
        return {"felt": felt, "counter": counter, "notes": notes}

    def _stacked(self, body: Region) -> Regions:
        """Shares out a small window from top to bottom. The felt gets what the note leaves."""
        note = self.notes.content or Note("", ())
        if body.height >= 26:
            lines = note.lines(body.width - 4)
            counter_rows = COUNTER_ROWS
        else:
            lines = note.lines(body.width - 2, compact=True)
            counter_rows = _BRIEF_COUNTER_ROWS
        note_rows = min(len(lines) + 2, body.height - counter_rows - _FEWEST_FELT_ROWS)
        above, notes = body.split_horizontal(-note_rows)
        felt, counter = above.split_horizontal(-counter_rows)
        return {"felt": felt, "counter": counter, "notes": notes}


def _cards_at(decision: Decision | Wager) -> Cards:
    """Returns the cards as they lay at the decision. At a bet, none had been dealt."""
    unseen = frozenset(decision.unseen.split())
    if not isinstance(decision, Decision):
        return Cards(((),), (), unseen)
    hands = (Hand(decision.cards, decision.bet),)
    return Cards((hands,), (decision.up, None), unseen)


def _with_asides(note: Note, decision: Decision) -> Note:
    asides = [(aside, Ink.TEXT) for aside in decision_asides(decision)]
    return note.with_paragraphs(*note.paragraphs, GAP, *asides) if asides else note


def explanation(advice: Advice, bet: int, played: Move, remark: Span = GAP) -> Note:
    """Returns a note of each move's expected gain, best first, and the reason for the best."""
    worths = {move: move_worth(advice, move, bet) for move in advice.ranked}
    if played is not advice.best:
        name, value, _ = worths[played]
        worths[played] = f"{name} (you)", value, Ink.BAD
    values = tuple(worths.values())
    return Note(f"On a {dollars(bet)} bet", ((str(advice.reason), Ink.TEXT),), (remark,), values)
