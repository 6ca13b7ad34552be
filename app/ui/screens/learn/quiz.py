"""Questions about decisions: what every quiz does, and the player's own mistakes."""

import math

from textual import events
from textual.binding import Binding

from app.errors import Refusal
from app.game.money import dollars
from app.game.tables import Move
from app.house import Explanation, Judgement, Mistakes, Quiz
from app.toolkit.drawing import Ink, Span
from app.toolkit.terminal.keyboard import READING_SECONDS
from app.toolkit.widgets.bars import Title, buttons_for
from app.toolkit.widgets.buttons import Pad
from app.ui.inks import TableInk
from app.ui.screens.chart import ChartScreen
from app.ui.screens.position import EXPLAIN, Exhibit, PositionScreen, asides_on, cards_at, explained
from app.ui.screens.table.pad import move_rows
from app.ui.screens.table.style import MOVE_KEYS, NASHVILLE_KEYS
from app.ui.widgets.notes import Note
from app.ui.widgets.scene import Prompt
from app.wording.quizzes import TOO_SOON, chart_remark, judgement_words, marks_words

KEYS_HELP = """
H S D P R :: Hit, stand, double, split or surrender, as at the table.
Enter :: Go on, once you have answered.
C :: See the basic chart.
E :: See an answer's whole working, if the window is too small for it."""
_MOVES = {binding.key: binding.description.lower() for binding in NASHVILLE_KEYS}
_SOLVER_MS = 30
"""The caller is charged this much CPU for each question, since all callers share the solver."""


def mark_of(*, right: bool) -> Span:
    return (" RIGHT ", TableInk.WON) if right else (" WRONG ", TableInk.LOST)


class QuizScreen(PositionScreen):
    """A screen that asks for the move in one position after another, and explains each answer."""

    BINDINGS = [
        *NASHVILLE_KEYS,
        Binding("enter,space", "next", "Next"),
        Binding("c", "chart", "Chart"),
        EXPLAIN,
    ]

    MOVE_KEYS = MOVE_KEYS

    quiz: Quiz
    _seen_at = math.inf
    """The earliest time at which the question can have reached the caller's screen."""

    async def first_question(self) -> Quiz:
        raise NotImplementedError

    def question(self) -> Note:
        raise NotImplementedError

    def remarks(self, judgement: Judgement) -> tuple[Span, ...]:
        """Returns what is said of an answer, besides its reason and its working."""
        raise NotImplementedError

    async def finish(self) -> None:
        """Leaves the screen, since the quiz has no more questions."""
        await self.action_escape()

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

    @property
    def number(self) -> int:
        """Returns the number, in this sitting, of the question that is on the screen."""
        is_open = self.quiz.judgement is None  # The marks do not yet count an open question.
        return self.quiz.marks.asked + 1 if is_open else self.quiz.marks.asked

    def exhibit(self) -> Exhibit:
        decision = self.quiz.decision
        judgement = self.quiz.judgement
        if judgement is None:
            note = self.question()
            note = note._replace(paragraphs=(*note.paragraphs, *asides_on(decision)))
            return Exhibit(cards_at(decision), note, Prompt((("Your move?", Ink.STRONG),)))
        verdict = (
            mark_of(right=not judgement.grade.mistake),
            (f" {judgement_words(judgement)}", Ink.TEXT),
        )
        explanation = Explanation(decision, judgement.grade.chosen, judgement.advice)
        return explained(explanation, verdict, *self.remarks(judgement))

    def buttons(self, width: int) -> Pad:
        """Puts each move where it is at a table."""
        return *move_rows(buttons_for(self.hints())), self.last_buttons(width)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "move":
            return not self.quiz.judgement and parameters[0] in self.quiz.decision.position.moves
        return action not in ("next", "explain") or self.quiz.judgement is not None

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
            await self.finish()

    async def action_escape(self) -> None:
        score = marks_words(self.quiz.marks)
        await self.back(f"{self.title}: {score}." if score else "")


class MistakesScreen(QuizScreen):
    """A quiz of the decisions that the player once got wrong."""

    TITLE = "Mistakes"
    HELP = f"""\
Each of these is a decision that you got wrong, with the very cards that were unseen. The \
costliest come first. Each comes back, once a sitting, until you are right twice running. The \
dollars are what each move gains on average, at the bet that you made.
{KEYS_HELP}"""

    quiz: Mistakes

    async def first_question(self) -> Quiz:
        return await self.session.course.mistakes()

    def heading(self) -> Title:
        return super().heading()._replace(progress=f"{self.number} of {self.quiz.length}")

    def question(self) -> Note:
        said = f"You had {dollars(self.quiz.decision.bet)} on this hand, and missed the best move."
        return Note("A second chance", ((said, Ink.TEXT),))

    def remarks(self, judgement: Judgement) -> tuple[Span, ...]:
        ink = Ink.MUTED if judgement.grade.mistake else Ink.GOOD
        return (judgement.remark, ink), (chart_remark(judgement.advice), Ink.MUTED)
