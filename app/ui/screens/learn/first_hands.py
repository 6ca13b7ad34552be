"""The course's first step: a few set hands, with the words that teach each move."""

import re

from textual.binding import Binding

from app.game.table_view import Cards
from app.game.tables import Move
from app.game.words import result_sentence
from app.house import SET_HANDS, FirstHands, Step
from app.toolkit.drawing import Ink
from app.toolkit.widgets.bars import Title, buttons_for
from app.toolkit.widgets.buttons import Pad
from app.ui.screens.position import Exhibit, PositionScreen
from app.ui.screens.table.pad import move_rows
from app.ui.screens.table.style import MOVE_KEYS, NASHVILLE_KEYS
from app.ui.widgets.notes import GAP, Note
from app.ui.widgets.scene import Prompt
from app.wording.course import passed_words
from app.wording.instructions import NASHVILLE_MOVES
from app.wording.own_edge import STEP_NAMES

_KEYS = {binding.description.lower(): binding.key.upper() for binding in NASHVILLE_KEYS}


class FirstHandsScreen(PositionScreen):
    """Deals the set hands one by one, and says which move to make and why."""

    TITLE = STEP_NAMES[Step.GAME]
    BINDINGS = [*NASHVILLE_KEYS, Binding("enter,space", "next", "Next")]
    MOVE_KEYS = MOVE_KEYS
    HAS_COUNTER = False
    HELP = f"""\
These hands are laid out beforehand, and no money is at stake. Make the move that is named.

{NASHVILLE_MOVES}
Enter :: Go on to the next hand."""

    _hands: FirstHands

    async def load(self) -> None:
        if not self.is_ready:
            self._hands = await self.session.course.first_hands()

    def heading(self) -> Title:
        progress = f"hand {self._hands.number} of {len(SET_HANDS)}"
        return super().heading()._replace(progress=progress)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "move":
            return parameters[0] in self._hands.view.legal
        return action != "next" or self._hands.cue is None

    def buttons(self, width: int) -> Pad:
        return *move_rows(buttons_for(self.hints())), self.last_buttons(width)

    def exhibit(self) -> Exhibit:
        hand = self._hands.hand
        view = self._hands.view
        cards = Cards((view.hands,), view.dealer, view.unseen)
        if cue := self._hands.cue:
            press = f"Press {_KEYS[cue.move]} to {cue.move}."
            prompt = self.for_keys_or_touch(press, f"Tap {cue.move.capitalize()}.")
            note = self._note(cue.words)
            return Exhibit(cards, note, Prompt(((prompt, Ink.ACCENT),)))
        assert view.last_result is not None
        prompt = self.for_keys_or_touch("Press Enter to go on.", "Tap Next.")
        return Exhibit(
            cards,
            self._note(hand.moral),
            Prompt(((prompt, Ink.ACCENT),)),
            headline=result_sentence(view.last_result, view.rules),
        )

    def _note(self, words: str) -> Note:
        """Returns the words as a note, with a paragraph for each sentence."""
        sentences = re.split(r"(?<=\.) ", words)
        spans = [span for sentence in sentences for span in (GAP, (sentence, Ink.TEXT))]
        return Note(self._hands.hand.title, tuple(spans[1:]))

    def action_move(self, move: str) -> None:
        self.app.guard.check_not_repeated()
        self._hands.move(Move(move))

    async def action_next(self) -> None:
        self.app.guard.check_not_repeated()
        if not await self._hands.next_hand():
            await self.back(passed_words(Step.GAME, self.session.course.standing))
