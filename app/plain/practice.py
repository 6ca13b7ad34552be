"""Practice: mistakes, counting, puzzles and the basic chart."""

from collections.abc import Awaitable, Callable, Iterator
from functools import partial
from itertools import groupby

from app.errors import Refusal
from app.game.cards import DECK, RANKS, total
from app.game.grades import Decision
from app.game.tables import Move
from app.house import Puzzles, Quiz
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

_UPS = [speech.RANK_NAMES[RANKS[up - 1]] for up in UP_CARDS]


class Courses(Dialogue):
    async def offer(self) -> None:
        practice = self.session.practice
        self.session.report_whereabouts("practice")
        waiting = (await practice.progress()).mistakes_waiting
        items: dict[str, Choice] = {
            "m": (f"mistakes, {waiting or 'none'} waiting", partial(self._quiz, practice.mistakes)),
            "c": ("counting", self._counting),
            "t": ("puzzles", self.puzzles),
            "b": ("basic chart", self.read_chart),
        }
        await self.act("Practice", items | {"q": ("back to the menu", stay)})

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
            if isinstance(quiz, Puzzles) and (change := quiz.change):
                self.say(f"{change_words(change).capitalize()}. {self._standing()}")
            if not await quiz.ask():
                break
        if score := marks_words(quiz.marks):
            self.say(f"You got {score}.")

    async def _ask_for_a_move(self, decision: Decision) -> Move | None:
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
        """The cards come all at once, since a listener sets their own pace."""
        counting = await self.session.practice.counting()
        self.say(*COUNTING.splitlines())
        while await self.confirm(f"Deal level {counting.number}, of {counting.level.cards} cards"):
            counting.start()
            while not counting.all_seen:
                counting.deal()
            self.say(f"{listed(speech.RANK_NAMES[card[0]] for card in counting.seen)}.")
            await self.ask("Press Enter when you have counted them:")
            counting.deal()
            while counting.question:
                unseen = (
                    f", with {len(DECK) - len(counting.seen)} unseen" if counting.verdicts else ""
                )
                try:
                    verdict = await counting.answer(
                        await self.ask(f"The {counting.question}{unseen}?")
                    )
                    self.say(count_verdict_words(verdict, speech.signed))
                except Refusal as refusal:
                    self.say(str(refusal))
            self.say("Passed." if counting.passed else "")
            counting.choose(counting.number + counting.passed)

    async def read_chart(self) -> None:
        parts = {"h": CHART.hard, "s": CHART.soft, "p": CHART.pairs}
        key = await self.choose(
            "Which part", {"h": "hard totals", "s": "soft totals", "p": "pairs"}
        )
        self.say(*(f"{row.label}: {'; '.join(_runs(row))}." for row in parts[key]))


def _runs(row: Row) -> Iterator[str]:
    """For example "stand against 2 to 6"."""
    cells = zip(row.moves, row.undoubled, _UPS, strict=True)
    for (move, otherwise), run in groupby(cells, lambda cell: cell[:2]):
        first, *rest = (up for _, _, up in run)
        advice = f"double or else {otherwise}" if move is Move.DOUBLE else move
        yield f"{advice} against {first} to {rest[-1]}" if rest else f"{advice} against {first}"
