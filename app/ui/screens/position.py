"""A position laid out as it would be at the table, with some words about it."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from textual.binding import Binding
from textual.geometry import Region

from app.game.cards import Card
from app.game.grades import Decision
from app.game.state import Hand
from app.game.table_view import Cards
from app.house import Explanation
from app.toolkit.drawing import Ink, Regions, Span
from app.toolkit.widgets.bars import Hint, buttons_for
from app.toolkit.widgets.buttons import ButtonRow, in_one_row
from app.ui.layout import COUNTER_ROWS, with_side_column
from app.ui.screens.base import DrawnGameScreen
from app.ui.screens.working import WorkingScreen
from app.ui.widgets.animation import Frame
from app.ui.widgets.card_table import CardTable
from app.ui.widgets.deck_counter import DeckCounter
from app.ui.widgets.notes import BOX_COLUMNS, BOX_ROWS, Note, Notes
from app.ui.widgets.scene import NO_PROMPT, Prompt, Scene
from app.ui.widgets.working import ChancesPanel, chances_lines
from app.wording.quizzes import decision_asides
from app.wording.working import TABLE_WIDTH

EXPLAIN = Binding("e", "explain", "Explain")
_BRIEF_COUNTER_ROWS = 3
_FEWEST_FELT_ROWS = 3
_WANTED_FELT_ROWS = 7
_ROWS_FOR_A_NOTICE = 2
_HEIGHT_FOR_A_FULL_COUNTER = 26
_CHANCES_WIDTH = TABLE_WIDTH + 1


class Exhibit(NamedTuple):
    """Some cards, and all the words that are shown with them."""

    cards: Cards
    note: Note
    prompt: Prompt = NO_PROMPT
    """The line under the table. Up to 38 cells fit in any window."""
    wager: int = 0
    """The bet that waits for a deal."""
    headline: str = ""
    """The words across the middle of the table."""
    explanation: Explanation | None = None
    """The decision whose table of chances is shown, once the player has moved."""


class PositionScreen(DrawnGameScreen):
    """A screen that shows an exhibit: the table, the counter of unseen cards, and a note."""

    HAS_COUNTER = True

    def __init__(self) -> None:
        self.felt = CardTable(name="felt")
        self.counter = DeckCounter(name="counter")
        self.chances = ChancesPanel(name="chances")
        self.notes = Notes(name="notes")
        super().__init__(self.felt, self.counter, self.chances, self.notes)

    def exhibit(self) -> Exhibit:
        """Returns what to show now."""
        raise NotImplementedError

    def present(self) -> None:
        exhibit = self.exhibit()
        self.counter.unseen = exhibit.cards.unseen
        self.chances.content = exhibit.explanation
        self.notes.content = exhibit.note
        super().present()
        scene = Scene(
            Frame(exhibit.cards),
            wagers=(exhibit.wager,),
            headline=exhibit.headline,
            words=self.notices(Ink.ACCENT),
            prompt=exhibit.prompt,
            money=exhibit.explanation is None,
        )
        self.felt.show(scene)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "explain" or self.chances.content is not None

    def hints(self) -> Iterator[Hint]:
        """Offers the working's own page only where the window may be too small for the working."""
        for hint in super().hints():
            if hint.key != EXPLAIN.key or self.app.by_touch or self._is_note_cut():
                yield hint

    def last_buttons(self, width: int) -> ButtonRow:
        """Returns the pad's last row, with the chart and the working if they are on offer."""
        own = [button for button in buttons_for(self.hints()) if button.key in ("c", EXPLAIN.key)]
        return in_one_row([*own, *buttons_for(self.usual_hints())], width)

    async def action_explain(self) -> None:
        assert self.chances.content is not None
        await self.open(WorkingScreen(self.chances.content))

    def regions(self, body: Region) -> Regions:
        if body.width < 80 or body.height < 20:
            return self._stacked(body)
        if self.chances.content:
            return self._over_the_working(body)
        felt, side = with_side_column(body)
        if not self.HAS_COUNTER:
            return {"felt": felt, "notes": side}
        counter, notes = side.split_horizontal(COUNTER_ROWS)
        return {"felt": felt, "counter": counter, "notes": notes}

    def _over_the_working(self, body: Region) -> Regions:
        """Gives the note the whole width, and puts the table and the chances above it."""
        note_rows = min(self._note_rows(body.width), body.height - _WANTED_FELT_ROWS)
        above, notes = body.split_horizontal(-note_rows)
        felt, side = above.split_vertical(-_CHANCES_WIDTH)
        placed = {"felt": felt, "notes": notes, "chances": side}
        spare_rows = side.height - self._chances_rows()
        if self._needs_counter() and spare_rows >= _BRIEF_COUNTER_ROWS:
            counter_rows = COUNTER_ROWS if spare_rows >= COUNTER_ROWS else _BRIEF_COUNTER_ROWS
            placed["chances"], placed["counter"] = side.split_horizontal(-counter_rows)
        return placed

    def _stacked(self, body: Region) -> Regions:
        """Shares out a small window from the bottom up. The felt gets what the rest leave."""
        rows = {"chances": self._chances_rows()}
        is_tall = body.height >= _HEIGHT_FOR_A_FULL_COUNTER
        if self._needs_counter() and not self.chances.content:
            rows["counter"] = COUNTER_ROWS if is_tall else _BRIEF_COUNTER_ROWS
        elif self._needs_counter() and is_tall:
            rows["counter"] = _BRIEF_COUNTER_ROWS
        room = body.height - sum(rows.values())
        note_rows = self._note_rows(body.width)
        if room - note_rows < _WANTED_FELT_ROWS and not self.chances.content:
            note_rows = self._note_rows(body.width, with_extra=False)
        felt_rows = _FEWEST_FELT_ROWS + (_ROWS_FOR_A_NOTICE if self.notice else 0)
        placed = {}
        body, placed["notes"] = body.split_horizontal(-max(1, min(note_rows, room - felt_rows)))
        for name, height in rows.items():
            if height:
                body, placed[name] = body.split_horizontal(-height)
        return placed | {"felt": body}

    def _needs_counter(self) -> bool:
        """Says whether to show the counter. A working that lists the unseen cards replaces it."""
        working = self.notes.content.working if self.notes.content else None
        return self.HAS_COUNTER and not (working and working.next_cards)

    def _note_rows(self, width: int, *, with_extra: bool = True) -> int:
        note = self.notes.content or Note("", ())
        if not with_extra:
            note = note._replace(extra=())
        return len(note.lines(width - BOX_COLUMNS)) + BOX_ROWS

    def _chances_rows(self) -> int:
        shown = self.chances.content
        return len(chances_lines(shown.advice, 0, None, TABLE_WIDTH)) if shown else 0

    def _is_note_cut(self) -> bool:
        _, body = self.bars_and_body(self.app.size)
        place = self.regions(body)["notes"]
        note = self.notes.content or Note("", ())
        return len(note.lines(place.width - 2, gaps=False)) > place.height


def cards_at(decision: Decision) -> Cards:
    """Returns the cards as they lay at the decision."""
    hands = (Hand(decision.cards, decision.bet),)
    return Cards((hands,), (decision.up, None), frozenset(decision.unseen.split()))


def before_the_deal(unseen: Iterable[Card]) -> Cards:
    return Cards(((),), (), frozenset(unseen))


def asides_on(decision: Decision) -> tuple[Span, ...]:
    return tuple((aside, Ink.TEXT) for aside in decision_asides(decision))


def explained(explanation: Explanation, verdict: tuple[Span, ...], *remarks: Span) -> Exhibit:
    """Returns the exhibit of a move that was made: the reason, the working, and some remarks."""
    decision, _, advice = explanation
    reason = (str(advice.reason), Ink.STRONG), *asides_on(decision)
    note = Note("Why", reason, tuple(each for each in remarks if each[0]), advice.working)
    return Exhibit(cards_at(decision), note, Prompt(verdict), explanation=explanation)
