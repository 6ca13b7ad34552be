"""A stored decision, laid out as it was at the table, with some words about it."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from textual.geometry import Region, Size

from app.game.money import signed_dollars
from app.game.state import Hand
from app.game.tables import RULES, Move, Table
from app.game.view import View
from app.house.session import Session
from app.odds.advice import Advice
from app.store.records import Decision
from app.ui.canvas import Span
from app.ui.layout import regions
from app.ui.screens.drawn import DrawnScreen
from app.ui.theme.inks import Ink
from app.ui.widgets.counter import Counter, Deck
from app.ui.widgets.felt import Felt, Scene
from app.ui.widgets.notes import GAP, Note, Notes
from app.ui.widgets.panel import Panel

_FULL_COUNTER, _BRIEF_COUNTER, _LEAST_FELT = 8, 3, 4


class Exhibit(NamedTuple):
    decision: Decision
    note: Note
    """Beside the table. What matters most goes first."""
    headline: str = ""
    """Across the middle of the table."""
    last_line: tuple[Span, ...] = ()
    """Under the table. Up to 38 cells fit in any window."""


class PositionScreen(DrawnScreen):
    def __init__(self, session: Session) -> None:
        self.felt, self.counter, self.notes = Felt("felt"), Counter("counter"), Notes("notes")
        super().__init__(session, self.felt, self.counter, self.notes)

    def exhibit(self) -> Exhibit:
        """What to show now."""
        raise NotImplementedError

    def present(self) -> None:
        super().present()
        decision, note, headline, last_line = self.exhibit()
        if asides := tuple(_asides(decision)):
            note = note._replace(paragraphs=(*note.paragraphs, GAP, *asides))
        if note != self.notes.content:
            self._scene = None  # a narrow window is shared out by the note's length
        view, ink = _view_of(decision), Ink.BAD if self.notice_is_bad else Ink.GOOD
        words = ((self.notice, ink),) if self.notice else ()
        self.felt.content = Scene(
            view, headline=headline, words=words, prompt=last_line, money=False
        )
        self.counter.content = Deck(view.unseen)
        self.notes.content = note

    def places(self, window: Size) -> list[tuple[Panel[Any], Region]]:
        placed = super().places(window)
        if (body := regions(window, self.arrangement).get("sheet")) is None:
            return placed
        if body.width >= 80 and body.height >= 20:
            felt, side = body.split_vertical(-34 if body.width < 120 else -46)
            counter, notes = side.split_horizontal(_FULL_COUNTER)
            return [*placed, (self.felt, felt), (self.counter, counter), (self.notes, notes)]
        return [*placed, *self._stacked(body)]

    def _stacked(self, body: Region) -> Iterator[tuple[Panel[Any], Region]]:
        lines = self.notes.content.lines(body.width - 2) if self.notes.content else []
        rows = sum(line != [GAP] for line in lines)
        if body.height >= 26:
            rows = len(lines) + 2  # for its border
        elif body.height - rows > _LEAST_FELT + _BRIEF_COUNTER:
            rows += 1  # for a gap under the counter
        body, notes = body.split_horizontal(-max(1, min(rows, body.height - _LEAST_FELT)))
        yield self.notes, notes
        if body.height >= _LEAST_FELT + _BRIEF_COUNTER:
            rows = _FULL_COUNTER if body.height >= 24 else _BRIEF_COUNTER
            body, counter = body.split_horizontal(-rows)
            yield self.counter, counter
        yield self.felt, body


def worths(advice: Advice, bet: int) -> Iterator[Span]:
    """Each move's expected gain, best first, as paragraphs for a note."""
    for move in advice.ranked:
        gain = signed_dollars(round(advice.values[move] * bet), always_cents=True)
        marker, ink = ("▸", Ink.ACCENT) if move is advice.best else (" ", Ink.TEXT)
        yield f"{marker} {move.capitalize():<10}{'≈' * (move is Move.SPLIT) + gain:>14}", ink


def _asides(decision: Decision) -> Iterator[Span]:
    """What bears on the decision, and is not on the felt."""
    position = decision.position
    if value := position.face_down:
        card = "an ace" if value == 1 else f"worth {value}"
        yield f"A shuffle showed that the face-down card is {card}.", Ink.TEXT
    if position.hand_waiting:
        yield "A second split hand plays next.", Ink.TEXT


def _view_of(decision: Decision) -> View:
    return View(
        table=Table.NASHVILLE,
        stakes=RULES[Table.NASHVILLE].stakes,
        balance=0,
        in_round=True,
        hands=(Hand(decision.cards, decision.bet),),
        dealer=(decision.up, None),
        active=0,
        unseen=frozenset(decision.unseen.split()),
        legal=decision.position.moves,
        highest_bet=0,
        last_bet=decision.bet,
        last_result=None,
        hands_played=decision.hand_number - 1,
        ending=None,
    )
