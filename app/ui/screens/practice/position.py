"""A stored decision, laid out as it was at the table, with some words about it."""

from collections.abc import Iterator
from typing import NamedTuple

from textual.geometry import Region

from app.game.money import dollars, signed_dollars
from app.game.state import Hand
from app.game.table_view import Cards
from app.game.tables import Move
from app.house import Decision
from app.odds.advice import Advice
from app.ui.drawing import (
    Canvas,
    Ink,
    Line,
    Look,
    Panel,
    Regions,
    Span,
    paragraphs,
    with_side_column,
)
from app.ui.screens.drawn import DrawnScreen
from app.ui.widgets.animation import Frame
from app.ui.widgets.counter import Counter, Deck
from app.ui.widgets.felt import Felt
from app.ui.widgets.scene import Scene
from app.wording.practice import decision_asides

GAP: Span = ("", Ink.TEXT)
_FULL_COUNTER, _BRIEF_COUNTER, _LEAST_FELT = 8, 3, 4


class Note(NamedTuple):
    title: str
    paragraphs: tuple[Span, ...]
    extra: tuple[Span, ...] = ()
    """Shown only where there is room to spare."""

    def lines(self, width: int) -> list[Line]:
        return paragraphs(self.paragraphs, width)


class Notes(Panel[Note]):
    """Where room is short, the extra goes first, then the gaps, the border and the end."""

    def draw(self, canvas: Canvas, content: Note, look: Look) -> None:
        close = content._replace(paragraphs=tuple(p for p in content.paragraphs if p != GAP))
        whole = content._replace(paragraphs=(*content.paragraphs, GAP, *content.extra))
        for note in (whole, content, close):
            if len(lines := note.lines(canvas.width - 4)) <= canvas.height - 2:
                canvas.box(Ink.LINE, content.title, Ink.STRONG)
                canvas.put_lines(2, 1, lines)
                return
        lines = close.lines(canvas.width - 2)
        canvas.put_lines(1, len(lines) < canvas.height, lines)


class Exhibit(NamedTuple):
    decision: Decision
    note: Note
    """Beside the table. What matters most goes first."""
    headline: str = ""
    """Across the middle of the table."""
    last_line: tuple[Span, ...] = ()
    """Under the table. Up to 38 cells fit in any window."""


class PositionScreen(DrawnScreen):
    def __init__(self) -> None:
        self.felt, self.counter, self.notes = Felt("felt"), Counter("counter"), Notes("notes")
        super().__init__(self.felt, self.counter, self.notes)

    def exhibit(self) -> Exhibit:
        """What to show now."""
        raise NotImplementedError

    def present(self) -> None:
        super().present()
        decision, note, headline, last_line = self.exhibit()
        if asides := [(aside, Ink.TEXT) for aside in decision_asides(decision)]:
            note = note._replace(paragraphs=(*note.paragraphs, GAP, *asides))
        hand, unseen = Hand(decision.cards, decision.bet), frozenset(decision.unseen.split())
        frame = Frame(Cards(((hand,),), (decision.up, None), unseen))
        self.felt.content = Scene(
            frame, headline=headline, words=self.notices(), prompt=last_line, money=False
        )
        self.counter.content, self.notes.content = Deck(unseen), note

    def regions(self, body: Region) -> Regions:
        if body.width < 80 or body.height < 20:
            return dict(self._stacked(body))
        felt, side = with_side_column(body)
        counter, notes = side.split_horizontal(_FULL_COUNTER)
        return {"felt": felt, "counter": counter, "notes": notes}

    def _stacked(self, body: Region) -> Iterator[tuple[str, Region]]:
        """A narrow window is shared out by the note's length."""
        lines = self.notes.content.lines(body.width - 2) if self.notes.content else []
        rows = sum(line != [GAP] for line in lines)
        if body.height >= 26:
            rows = len(lines) + 2  # for its border
        elif body.height - rows > _LEAST_FELT + _BRIEF_COUNTER:
            rows += 1  # for a gap under the counter
        body, notes = body.split_horizontal(-max(1, min(rows, body.height - _LEAST_FELT)))
        yield "notes", notes
        if body.height >= _LEAST_FELT + _BRIEF_COUNTER:
            rows = _FULL_COUNTER if body.height >= 24 else _BRIEF_COUNTER
            body, counter = body.split_horizontal(-rows)
            yield "counter", counter
        yield "felt", body


def explanation(advice: Advice, bet: int, remark: Span = GAP) -> Note:
    """Each move's expected gain, best first, and the reason. Every review ends in this."""

    def worth(move: Move) -> Span:
        gain = signed_dollars(round(advice.values[move] * bet), always_cents=True)
        marker, ink = ("▸", Ink.ACCENT) if move is advice.best else (" ", Ink.TEXT)
        return f"{marker} {move.capitalize():<10}{'≈' * (move in advice.estimates) + gain:>14}", ink

    reason = str(advice.reason), Ink.TEXT
    return Note(f"On a {dollars(bet)} bet", (*map(worth, advice.ranked), GAP, reason), (remark,))
