"""Questions about decisions: a player's own mistakes, the chart's drill, and puzzles."""

from app.game.cards import total
from app.game.grades import Decision
from app.game.tables import Move
from app.house import SET_LENGTH, Judgement, Puzzles, Quiz
from app.plain import speech
from app.plain.chart import ChartReader
from app.plain.dialogue import Dialogue
from app.wording.course import Page, chart_summary, puzzles_summary
from app.wording.quizzes import (
    HOW_TO_READ_A_PUZZLE,
    PUZZLES,
    TOO_SOON,
    change_words,
    chart_remark,
    decision_asides,
    judgement_words,
    marks_words,
    milestone_words,
    rule_behind,
    standing_words,
)


class Quizzes(Dialogue):
    """The dialogues that read out a decision, take a move, and explain the answer."""

    async def mistakes(self) -> None:
        quiz = await self.session.course.mistakes()
        while judgement := await self._ask(quiz):
            self._explain(quiz, judgement)
            if not await quiz.ask():
                break
        self._give_the_marks(quiz)

    async def chart_drill(self) -> bool:
        """Asks one set. Returns whether the player wants another."""
        drill = await self.session.course.chart_drill()
        self.say(f"Level {drill.level}.")
        while judgement := await self._ask(drill, with_counter=False):
            grade = judgement.grade
            if grade.chosen is grade.best:
                self.say("Right.")
            else:
                self.say(_verdict(judgement), str(judgement.advice.reason))
                self.say(rule_behind(drill.decision, grade.best), judgement.remark)
            if not await drill.ask():
                return await self.offer_page(chart_summary(drill, self.session.course.standing))
        self._give_the_marks(drill)
        return False

    async def puzzles(self) -> None:
        self.session.report_whereabouts("puzzles")
        is_new = self.session.puzzle_standing.answered < SET_LENGTH
        self.say(PUZZLES, HOW_TO_READ_A_PUZZLE if is_new else "", self._standing())
        quiz = await self.session.puzzles.begin()
        while judgement := await self._ask(quiz):
            self._explain(quiz, judgement)
            if not await self._rate(quiz):
                return
            await quiz.ask()
        self._give_the_marks(quiz)

    async def offer_page(self, page: Page) -> bool:
        """Reads out a page of the course, and asks whether to go on from it."""
        self.say(f"{page.result}." if page.result else "")
        self.say(*(speech.aloud(_as_sentence(line)) for line in page.text.splitlines()))
        return await self.confirm(page.going_on)

    async def _rate(self, quiz: Puzzles) -> bool:
        """Tells what a puzzle's answer did. Returns False if the player stops after a set."""
        if quiz.change:
            self.say(f"{change_words(quiz.change).capitalize()}. {self._standing()}")
        self.say(*milestone_words(quiz.milestones, self.session.puzzle_standing))
        if finished := quiz.milestones.finished_set:
            return await self.offer_page(puzzles_summary(finished, self.session.course.standing))
        return True

    def _standing(self) -> str:
        return standing_words(self.session.puzzle_standing, guest=self.session.me.guest)

    def _explain(self, quiz: Quiz, judgement: Judgement) -> None:
        self.say(_verdict(judgement), *speech.explanation(judgement.advice, quiz.decision.bet))
        self.say(chart_remark(judgement.advice), judgement.remark)

    def _give_the_marks(self, quiz: Quiz) -> None:
        if score := marks_words(quiz.marks):
            self.say(f"You got {score}.")

    async def _ask(self, quiz: Quiz, *, with_counter: bool = True) -> Judgement | None:
        """Reads out the decision, and judges the player's move. Returns None if they stop."""
        decision = quiz.decision
        self.say(f"You have {speech.cards(decision.cards)}, against {speech.cards([decision.up])}.")
        if with_counter:
            self.say(*speech.counter(decision.unseen.split()), *decision_asides(decision))
        move = await self._choose_a_move(decision)
        return await quiz.answer(move) if move else None

    async def _choose_a_move(self, decision: Decision) -> Move | None:
        choices = {speech.MOVE_KEYS[move]: move.value for move in decision.position.moves}
        lead = f"With {total(decision.cards)}"
        while True:
            key = await self.choose(lead, choices | {"t": "chart", "q": "stop"})
            if key == "q":
                return None
            if key == "t":
                await ChartReader(self.session, self.lines).read_chart()
            elif self.lines.was_hasty:
                self.say(TOO_SOON)
            else:
                return Move(choices[key])


def _verdict(judgement: Judgement) -> str:
    return f"{'Wrong' if judgement.grade.mistake else 'Right'}. {judgement_words(judgement)}"


def _as_sentence(line: str) -> str:
    """Returns a heading as a sentence, and any other line as it is."""
    heading = line.removeprefix("# ")
    return line if heading == line else heading + ("" if heading[-1] in ".?" else ".")
