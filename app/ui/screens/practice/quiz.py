"""Practice at decisions: the player's own mistakes, and thin decks."""

from textual import events
from textual.binding import Binding

from app.errors import Refusal
from app.game.money import dollars
from app.game.tables import Move
from app.house.coach.practice import Mistakes, Quiz, ThinDecks, Verdict
from app.house.session import Session
from app.store.records import Progress
from app.ui.screens.practice.position import Exhibit, PositionScreen, worths
from app.ui.screens.table.guard import check_not_repeated
from app.ui.screens.table.nashville import MOVE_KEYS, NASHVILLE_MOVES
from app.ui.theme.inks import Ink
from app.ui.widgets.bars import Title
from app.ui.widgets.notes import GAP, Note

_KEYS = """
H S D P R :: Hit, stand, double, split or surrender, as at the table.
Enter :: Go on, once you have answered."""
_SOLVER_MS = 30  # charged for each decision, since all callers share the solver


class QuizScreen(PositionScreen):
    BINDINGS = [*NASHVILLE_MOVES, Binding("enter,space", "next", "Next")]

    def __init__(self, session: Session, quiz: Quiz) -> None:
        super().__init__(session)
        self.quiz = quiz

    def question(self) -> Note:
        raise NotImplementedError

    def explanation(self, verdict: Verdict) -> Note:
        raise NotImplementedError

    async def load(self) -> None:
        if not self.is_ready and not await self._ask():
            raise Refusal("No mistakes are waiting. Those that you make at Nashville come here.")

    def exhibit(self) -> Exhibit:
        decision, verdict = self.quiz.decision, self.quiz.verdict
        if verdict is None:
            return Exhibit(decision, self.question(), last_line=(("Your move?", Ink.STRONG),))
        said = (" RIGHT ", Ink.WON), (f" {verdict.move.capitalize()} is best.", Ink.TEXT)
        if mistake := verdict.mistake:
            better = f" {mistake.best.capitalize()}, not {mistake.chosen}."
            said = (" WRONG ", Ink.LOST), (better, Ink.TEXT)
        return Exhibit(decision, self.explanation(verdict), last_line=said)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "move":
            return not self.quiz.verdict and parameters[0] in self.quiz.decision.position.moves
        return action != "next" or self.quiz.verdict is not None

    async def answer(self, event: events.Event) -> None:
        """A move that is not on offer is put to the house all the same, which says why."""
        if isinstance(event, events.Key) and not await self.app.run_binding(event.key):
            if self.quiz.verdict:
                self.say("Press Enter to go on.")
            elif event.key in MOVE_KEYS:
                await self.action_move(MOVE_KEYS[event.key])
            else:
                self.say("Choose one of the moves below.")

    async def action_move(self, move: str) -> None:
        check_not_repeated(self.app)
        await self.quiz.answer(Move(move))

    async def action_next(self) -> None:
        if not await self._ask():
            await self.action_escape()

    async def action_escape(self) -> None:
        marks = self.quiz.marks
        await self.back(f"{self.title}: {marks.right} of {marks.asked} right." * bool(marks.asked))

    async def _ask(self) -> bool:
        self.app.charge(_SOLVER_MS)
        return await self.quiz.ask()


class MistakesScreen(QuizScreen):
    TITLE = "Mistakes"
    HELP = f"""\
Each of these is a decision that you got wrong, with the very cards that were unseen. It comes \
back, once a sitting, until you are right twice running. The dollars are what each move gains on \
average, at the bet that you made.
{_KEYS}"""

    quiz: Mistakes

    def __init__(self, session: Session, progress: Progress) -> None:
        super().__init__(session, Mistakes(session.live.solver, session.visit, progress))

    def heading(self) -> Title:
        number = self.quiz.marks.asked + (self.quiz.verdict is None)
        return super().heading()._replace(hand=f"{number} of {self.quiz.length}")

    def question(self) -> Note:
        said = f"You had {dollars(self.quiz.decision.bet)} on this hand, and missed the best move."
        return Note("A second chance", ((said, Ink.TEXT),))

    def explanation(self, verdict: Verdict) -> Note:
        bet = self.quiz.decision.bet
        remark = verdict.remark, Ink.MUTED if verdict.mistake else Ink.GOOD
        return Note(f"On a {dollars(bet)} bet", (*worths(verdict.advice, bet), GAP, remark))


class ThinDecksScreen(QuizScreen):
    TITLE = "Thin decks"
    HELP = f"""\
Near the end of the deck, the cards that are left matter more than the basic chart. In each of \
these positions the chart is wrong. The unseen cards include the dealer's face-down card.
{_KEYS}"""

    def __init__(self, session: Session, _progress: Progress) -> None:
        super().__init__(session, ThinDecks(session.live.solver, session.visit))

    def heading(self) -> Title:
        marks = self.quiz.marks
        score = f"{marks.right} of {marks.asked} right" * bool(marks.asked)
        return super().heading()._replace(hand=score)

    def question(self) -> Note:
        clue = "Which unseen cards would bust you? Which would bust the dealer?"
        return Note(
            "Read the deck", (("The chart is wrong here.", Ink.TEXT), GAP, (clue, Ink.MUTED))
        )

    def explanation(self, verdict: Verdict) -> Note:
        bet = self.quiz.decision.bet
        values = (f"On a {dollars(bet)} bet:", Ink.MUTED), *worths(verdict.advice, bet)
        return Note("Why", ((verdict.remark, Ink.TEXT),), values)
