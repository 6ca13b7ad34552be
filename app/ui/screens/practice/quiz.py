"""Practice at decisions: what every quiz does, and the player's own mistakes."""

import math

from textual import events
from textual.binding import Binding

from app.errors import Refusal
from app.game.money import dollars
from app.game.tables import Move
from app.house import Judgement, Mistakes, Quiz
from app.toolkit.drawing import Ink
from app.toolkit.terminal.keyboard import READING_SECONDS
from app.toolkit.widgets.bars import Title, buttons_for
from app.toolkit.widgets.buttons import Pad, in_one_row
from app.ui.inks import TableInk
from app.ui.screens.chart import ChartScreen
from app.ui.screens.position import Exhibit, Note, PositionScreen, explanation
from app.ui.screens.table.pad import move_rows
from app.ui.screens.table.style import MOVE_KEYS, NASHVILLE_KEYS
from app.wording.practice import TOO_SOON, judgement_words, marks_words

KEYS_HELP = """
H S D P R :: Hit, stand, double, split or surrender, as at the table.
Enter :: Go on, once you have answered."""
_MOVES = {binding.key: binding.description.lower() for binding in NASHVILLE_KEYS}
_SOLVER_MS = 30
"""The caller is charged this much CPU for each question, since all callers share the solver."""


class QuizScreen(PositionScreen):
    """A screen that asks for the move in one position after another, and explains each answer."""

    BINDINGS = [
        *NASHVILLE_KEYS,
        Binding("enter,space", "next", "Next"),
        Binding("c", "chart", "Chart"),
    ]

    MOVE_KEYS = MOVE_KEYS

    quiz: Quiz
    _seen_at = math.inf
    """The earliest time at which the question can have reached the caller's screen."""

    async def first_question(self) -> Quiz:
        raise NotImplementedError

    def question(self) -> Note:
        raise NotImplementedError

    def explanation(self, judgement: Judgement) -> Note:
        raise NotImplementedError

    async def load(self) -> None:
        if not self.is_ready:
            self.app.turns.charge(_SOLVER_MS)
            self.quiz = await self.first_question()

    async def entered(self) -> None:
        await super().entered()
        self._note_question()

    def _note_question(self) -> None:
        self._seen_at = self.app.clock() + self.app.stream.round_trip
        self.app.frames.measure_latency()

    def exhibit(self) -> Exhibit:
        decision = self.quiz.decision
        judgement = self.quiz.judgement
        if judgement is None:
            return Exhibit(decision, self.question(), last_line=(("Your move?", Ink.STRONG),))
        mark = (" WRONG ", TableInk.LOST) if judgement.mistake else (" RIGHT ", TableInk.WON)
        said = mark, (f" {judgement_words(judgement)}", Ink.TEXT)
        return Exhibit(decision, self.explanation(judgement), last_line=said)

    def buttons(self, width: int) -> Pad:
        """Puts each move where it is at a table."""
        offered = buttons_for(self.hints())
        chart = [button for button in offered if button.key == "c"]
        usual = in_one_row([*chart, *buttons_for(self.usual_hints())], width)
        return *move_rows(offered), usual

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "move":
            return not self.quiz.judgement and parameters[0] in self.quiz.decision.position.moves
        return action != "next" or self.quiz.judgement is not None

    async def answer(self, event: events.Event) -> None:
        if isinstance(event, events.Key) and not await self.app.run_binding(event.key):
            await self._answer_unbound_key(event.key)

    async def _answer_unbound_key(self, key: str) -> None:
        if self.quiz.judgement:
            self.say("Press Enter to go on.")
        elif key in _MOVES:
            # The move is not on offer, but it goes to the house all the same, which says why not.
            await self.action_move(_MOVES[key])
        else:
            self.say("Choose one of the moves below.")

    async def action_move(self, move: str) -> None:
        if self.app.guard.key_time < self._seen_at + READING_SECONDS:
            raise Refusal(TOO_SOON)
        self.app.guard.check_not_repeated()
        await self.quiz.answer(Move(move))

    async def action_chart(self) -> None:
        await self.open(ChartScreen())

    async def action_next(self) -> None:
        self.app.turns.charge(_SOLVER_MS)
        if await self.quiz.ask():
            self._note_question()
        else:
            await self.action_escape()

    async def action_escape(self) -> None:
        score = marks_words(self.quiz.marks)
        await self.back(f"{self.title}: {score}." if score else "")


class MistakesScreen(QuizScreen):
    """A quiz of the decisions that the player once got wrong."""

    TITLE = "Mistakes"
    HELP = f"""\
Each of these is a decision that you got wrong, with the very cards that were unseen. It comes \
back, once a sitting, until you are right twice running. The dollars are what each move gains on \
average, at the bet that you made.
{KEYS_HELP}"""

    quiz: Mistakes

    async def first_question(self) -> Quiz:
        return await self.session.practice.mistakes()

    def heading(self) -> Title:
        number = self.quiz.marks.asked
        if self.quiz.judgement is None:
            number += 1  # The marks do not yet count the question that is open.
        return super().heading()._replace(progress=f"{number} of {self.quiz.length}")

    def question(self) -> Note:
        said = f"You had {dollars(self.quiz.decision.bet)} on this hand, and missed the best move."
        return Note("A second chance", ((said, Ink.TEXT),))

    def explanation(self, judgement: Judgement) -> Note:
        remark = judgement.remark, Ink.MUTED if judgement.mistake else Ink.GOOD
        return explanation(judgement.advice, self.quiz.decision.bet, judgement.move, remark)
