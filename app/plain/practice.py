"""Practice: mistakes, counting, puzzles and the basic chart."""

from collections.abc import Awaitable, Callable, Iterator
from functools import partial
from itertools import groupby

from app.errors import Refusal
from app.game.cards import DECK, RANKS, total
from app.game.grades import Decision
from app.game.tables import Move
from app.house import Counting, Puzzles, Quiz
from app.odds.chart import CHART
from app.odds.lessons import UP_CARDS, Row
from app.plain import speech
from app.plain.dialogue import Choice, Dialogue, stay
from app.text import listed
from app.wording.practice import (
    COUNTING,
    PUZZLES,
    TOO_SOON,
    change_words,
    count_verdict_words,
    decision_asides,
    judgement_words,
    marks_words,
    standing_words,
)

_UP_CARD_NAMES = [speech.RANK_NAMES[RANKS[up - 1]] for up in UP_CARDS]


class Courses(Dialogue):
    """The dialogues of the Practice menu, in which no money is at stake."""

    async def offer(self) -> None:
        practice = self.session.practice
        self.session.report_whereabouts("practice")
        waiting = (await practice.progress()).mistakes_waiting
        choices: dict[str, Choice] = {
            "m": (f"mistakes, {waiting or 'none'} waiting", partial(self._quiz, practice.mistakes)),
            "c": ("counting", self._counting),
            "t": ("puzzles", self.puzzles),
            "b": ("basic chart", self.read_chart),
            "q": ("back to the menu", stay),
        }
        await self.act("Practice", choices)

    async def puzzles(self) -> None:
        self.session.report_whereabouts("puzzles")
        self.say(PUZZLES, self._standing())
        await self._quiz(self.session.puzzles.begin)

    def _standing(self) -> str:
        return standing_words(self.session.puzzle_standing, guest=self.session.me.guest)

    async def _quiz(self, begin: Callable[[], Awaitable[Quiz]]) -> None:
        quiz = await begin()
        while move := await self._ask_for_a_move(quiz.decision):
            judgement = await quiz.answer(move)
            self.say(f"{'Wrong' if judgement.mistake else 'Right'}. {judgement_words(judgement)}")
            self.say(*speech.explanation(judgement.advice, quiz.decision.bet), judgement.remark)
            if isinstance(quiz, Puzzles) and quiz.change:
                self.say(f"{change_words(quiz.change).capitalize()}. {self._standing()}")
            if not await quiz.ask():
                break
        if score := marks_words(quiz.marks):
            self.say(f"You got {score}.")

    async def _ask_for_a_move(self, decision: Decision) -> Move | None:
        """Reads out the decision, and returns the player's move, or None if the player stops."""
        self.say(f"You have {speech.cards(decision.cards)}, against {speech.cards([decision.up])}.")
        self.say(*speech.counter(decision.unseen.split()), *decision_asides(decision))
        choices = {speech.MOVE_KEYS[move]: move.value for move in decision.position.moves}
        while True:
            key = await self.choose(f"With {total(decision.cards)}", choices | {"q": "stop"})
            if key == "q":
                return None
            if not self.lines.was_hasty:
                return Move(choices[key])
            self.say(TOO_SOON)

    async def _counting(self) -> None:
        """Runs the counting levels. The cards come all at once, so a listener sets the pace."""
        counting = await self.session.practice.counting()
        self.say(*COUNTING.splitlines())
        while await self.confirm(f"Deal level {counting.number}, of {counting.level.cards} cards"):
            counting.start()
            while not counting.all_seen:
                counting.deal()
            self.say(f"{listed(speech.RANK_NAMES[card[0]] for card in counting.seen)}.")
            await self.ask("Press Enter when you have counted them:")
            counting.deal()  # Dealing past the last card opens the questions, and starts the clock.
            while counting.question:
                await self._ask_for_the_count(counting)
            next_level = counting.number
            if counting.passed:
                self.say("Passed.")
                next_level += 1
            counting.choose(next_level)

    async def _ask_for_the_count(self, counting: Counting) -> None:
        unseen = ""
        if counting.verdicts:  # The second question is the true count, which needs this figure.
            unseen = f", with {len(DECK) - len(counting.seen)} unseen"
        try:
            typed = await self.ask(f"The {counting.question}{unseen}?")
            verdict = await counting.answer(typed)
            self.say(count_verdict_words(verdict, speech.signed))
        except Refusal as refusal:
            self.say(str(refusal))

    async def read_chart(self) -> None:
        parts = {"h": CHART.hard, "s": CHART.soft, "p": CHART.pairs}
        key = await self.choose(
            "Which part", {"h": "hard totals", "s": "soft totals", "p": "pairs"}
        )
        self.say(*(f"{row.label}: {'; '.join(_runs(row))}." for row in parts[key]))


def _runs(row: Row) -> Iterator[str]:
    """Yields a phrase for each run of up cards with one move, such as "stand against 2 to 6"."""
    advice = map(_cell_words, row.moves, row.undoubled)
    cells = zip(advice, _UP_CARD_NAMES, strict=True)
    for words, run in groupby(cells, key=lambda cell: cell[0]):
        first, *rest = (up_card for _, up_card in run)
        yield f"{words} against {first} to {rest[-1]}" if rest else f"{words} against {first}"


def _cell_words(move: Move, undoubled: Move) -> str:
    return f"double or else {undoubled}" if move is Move.DOUBLE else f"{move}"
