"""A stored decision, laid out as it was at the table, with some words about it."""

from collections.abc import Iterator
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
from app.ui.widgets.coach import flowed, move_worth
from app.ui.widgets.deck_counter import DeckCounter
from app.ui.widgets.scene import Prompt, Scene
from app.wording.practice import decision_asides

GAP: Span = ("", Ink.TEXT)
_BRIEF_COUNTER, _LEAST_FELT, _ROOM_FOR_A_HEADLINE = 3, 3, 22


class Note(NamedTuple):
    title: str
    paragraphs: tuple[Span, ...]
    extra: tuple[Span, ...] = ()
    """Shown only where there is room to spare."""
    values: tuple[tuple[str, str, AnyInk], ...] = ()
    """Each move and its worth, above the paragraphs."""

    def lines(self, width: int, *, close: bool = False) -> list[Line]:
        if close:
            said = (paragraph for paragraph in self.paragraphs if paragraph != GAP)
            values = [
                (name.strip().replace("▸ ", "▸"), f"{value} ", ink)
                for name, value, ink in self.values
            ]
            runs = [
                [*run[:-1], (run[-1][0].rstrip(), run[-1][1])]
                for run in flowed(values, width + 1)
                if run
            ]
            return [*runs, *paragraphs(said, width)]
        rows = [(f"{name:<17}{value:>12}", ink) for name, value, ink in self.values]
        return paragraphs((*rows, *[GAP] * bool(rows), *self.paragraphs), width)


class Notes(ContentPanel[Note]):
    """Where room is short, the extra goes first, then the gaps, the border and the end."""

    def draw_content(self, canvas: Canvas, content: Note, look: Look) -> None:
        whole = content._replace(paragraphs=(*content.paragraphs, GAP, *content.extra))
        for note, close in ((whole, False), (content, False), (whole, True)):
            if len(lines := note.lines(canvas.width - 4, close=close)) <= canvas.height - 2:
                canvas.box(Ink.LINE, content.title, Ink.STRONG)
                canvas.put_lines(2, 1, lines)
                return
        lines = whole.lines(canvas.width - 2, close=True)
        if len(lines) > canvas.height:
            lines = content.lines(canvas.width - 2, close=True)
        canvas.put_lines(1, len(lines) < canvas.height, lines)


class Exhibit(NamedTuple):
    decision: Decision | Wager
    note: Note
    """Beside the table. What matters most goes first."""
    headline: str = ""
    """Across the middle of the table."""
    last_line: tuple[Span, ...] = ()
    """Under the table. Up to 38 cells fit in any window."""


class PositionScreen(DrawnGameScreen):
    def __init__(self) -> None:
        self.felt, self.counter, self.notes = (
            CardTable(name="felt"),
            DeckCounter(name="counter"),
            Notes(name="notes"),
        )
        super().__init__(self.felt, self.counter, self.notes)

    def exhibit(self) -> Exhibit:
        """What to show now."""
        raise NotImplementedError

    def present(self) -> None:
        super().present()
        decision, note, headline, last_line = self.exhibit()
        cards = Cards(((),), (), unseen := frozenset(decision.unseen.split()))
        if isinstance(decision, Decision):
            cards = Cards(((Hand(decision.cards, decision.bet),),), (decision.up, None), unseen)
            if asides := [(aside, Ink.TEXT) for aside in decision_asides(decision)]:
                note = note._replace(paragraphs=(*note.paragraphs, GAP, *asides))
        if headline and self.app.size.height < _ROOM_FOR_A_HEADLINE:
            note, headline = (
                note._replace(paragraphs=((headline, Ink.ACCENT), *note.paragraphs)),
                "",
            )
        scene = Scene(
            Frame(cards),
            wagers=(decision.bet,),
            headline=headline,
            words=self.notices(),
            prompt=Prompt(last_line),
            money=not cards.in_round,
        )
        self.felt.show(scene)
        self.counter.unseen = unseen
        self.notes.content = note

    def regions(self, body: Region) -> Regions:
        if body.width < 80 or body.height < 20:
            return dict(self._stacked(body))
        felt, side = with_side_column(body)
        counter, notes = side.split_horizontal(COUNTER_ROWS)
        return {"felt": felt, "counter": counter, "notes": notes}

    def _stacked(self, body: Region) -> Iterator[tuple[str, Region]]:
        """A narrow window is shared out by the note's length."""
        note, is_tall = self.notes.content or Note("", ()), body.height >= 26
        rows = len(note.lines(body.width - 2 - 2 * is_tall, close=not is_tall)) + 2
        counter = COUNTER_ROWS if is_tall else _BRIEF_COUNTER
        body, notes = body.split_horizontal(-min(rows, body.height - counter - _LEAST_FELT))
        yield from zip(("felt", "counter"), body.split_horizontal(-counter), strict=True)
        yield "notes", notes


def explanation(advice: Advice, bet: int, played: Move, remark: Span = GAP) -> Note:
    """Each move's expected gain, best first, and the reason. Every review ends in this."""
    worths = {move: move_worth(advice, move, bet) for move in advice.ranked}
    if played is not advice.best:
        name, value, _ = worths[played]
        worths[played] = f"{name} (you)", value, Ink.BAD
    values = tuple(worths.values())
    return Note(f"On a {dollars(bet)} bet", ((str(advice.reason), Ink.TEXT),), (remark,), values)
