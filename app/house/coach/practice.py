"""Practice: the house asks, judges and scores. No money is at stake.

Each command waits for its own answer from the solver, so a caller never has two questions there.
"""

import re
import secrets
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from app.errors import Refusal
from app.game.cards import DECK, Card, running_count, true_count
from app.game.money import DOLLAR
from app.game.tables import Move
from app.house.accounts.visit import Visit
from app.house.coach.grading import finish_grading, mistake_in
from app.house.coach.solver import Solver
from app.house.kinds import NASHVILLE
from app.house.runtime.tasks import in_thread
from app.odds.advice import Advice
from app.store.records import Decision, Marks, Mistake, Progress

TIMES_TO_LEARN = 2
PUZZLE_BET = 100 * DOLLAR
"""Nothing is staked. It only puts the moves' values in dollars."""
ANSWER_SECONDS = 10

_NUMBER = re.compile(r"[+-]?([0-9]+\.?[0-9]*|\.[0-9]+)")


async def progress_of(solver: Solver, visit: Visit) -> Progress:
    """With every mistake so far, even one that was still waiting for its grade."""
    file, _ = await in_thread(visit.read)
    record = file.at_table(NASHVILLE.name)
    if await finish_grading(solver, visit, record) is not record:
        file, _ = await in_thread(visit.read)
    return file.progress()


async def _score(visit: Visit, change: Callable[[Progress], None]) -> Progress:
    def save() -> Progress:
        with visit.edit() as (file, _):
            progress = file.progress()
            change(progress)
            file.put_progress(progress)
        return progress

    return await in_thread(save)


@dataclass(frozen=True, slots=True)
class Verdict:
    move: Move
    advice: Advice
    mistake: Mistake | None
    remark: str


class Quiz:
    """Decisions, one at a time. Each takes one answer."""

    decision: Decision

    def __init__(self, solver: Solver, visit: Visit) -> None:
        self._solver, self._visit = solver, visit
        self.verdict: Verdict | None = None
        self.marks = Marks()
        """Of this sitting."""

    async def ask(self) -> bool:
        """Moves on to the next decision, if there is one."""
        if decision := await self._next():
            self.decision, self.verdict = decision, None
        return decision is not None

    async def answer(self, move: Move) -> Verdict:
        if self.verdict:
            raise Refusal("That one is answered.")
        if move not in self.decision.position.moves:
            raise Refusal(f"This hand cannot {move}.")
        advice = await self._solver.advice(self.decision.position, urgent=True)
        mistake = mistake_in(self.decision, move, advice)
        right = mistake is None
        progress = await _score(self._visit, lambda saved: self._mark(saved, right))
        self.marks = self.marks.plus(right)
        self.verdict = Verdict(move, advice, mistake, self._remark(progress))
        return self.verdict

    async def _next(self) -> Decision | None:
        raise NotImplementedError

    def _mark(self, progress: Progress, right: bool) -> None:
        raise NotImplementedError

    def _remark(self, progress: Progress) -> str:
        raise NotImplementedError


class Mistakes(Quiz):
    """A sitting asks each mistake once, so that its answer is never still on the screen."""

    def __init__(self, solver: Solver, visit: Visit, progress: Progress) -> None:
        super().__init__(solver, visit)
        self._waiting = deque(dict.fromkeys(lesson.decision for lesson in progress.lessons))
        self.length = len(self._waiting)

    async def _next(self) -> Decision | None:
        return self._waiting.popleft() if self._waiting else None

    def _mark(self, progress: Progress, right: bool) -> None:
        """The lesson goes to the back, unless it is learned, here or on another connection."""
        asked = [lesson for lesson in progress.lessons if lesson.decision == self.decision]
        progress.lessons = [lesson for lesson in progress.lessons if lesson not in asked]
        for lesson in asked[:1]:
            lesson.times_right = lesson.times_right + 1 if right else 0
            if lesson.times_right < TIMES_TO_LEARN:
                progress.lessons.append(lesson)
            else:
                progress.learned += 1

    def _remark(self, progress: Progress) -> str:
        lesson = next((each for each in progress.lessons if each.decision == self.decision), None)
        if lesson is None:
            return "Learned. It will not come back."
        if lesson.times_right:
            return "Get it right once more, and it is learned."
        return "It comes back until you are right twice running."


class ThinDecks(Quiz):
    """Positions where the chart is wrong. The reason is held back, since it names the answer."""

    _reason = ""

    async def _next(self) -> Decision:
        puzzle = await self._solver.thin_puzzle(secrets.randbits(64))
        self._reason, unseen = puzzle.reason, " ".join(puzzle.unseen)
        number = self.marks.asked + 1
        return Decision(number, PUZZLE_BET, puzzle.position, puzzle.hand, puzzle.up, unseen)

    def _mark(self, progress: Progress, right: bool) -> None:
        progress.thin_decks = progress.thin_decks.plus(right)

    def _remark(self, progress: Progress) -> str:
        return self._reason


class Level(NamedTuple):
    cards: int
    seconds: float
    """That each card is shown for."""
    asks_true_count: bool = True


LEVELS = (
    Level(8, 1.5, asks_true_count=False),
    Level(10, 1.3, asks_true_count=False),
    Level(13, 1.1, asks_true_count=False),
    Level(13, 1.0),
    Level(18, 0.9),
    Level(22, 0.8),
    Level(26, 0.7),
    Level(26, 0.6),
    Level(32, 0.5),
    Level(32, 0.4),
)


class CountVerdict(NamedTuple):
    name: str
    given: float
    truth: float
    seconds: float

    @property
    def accurate(self) -> bool:
        """A true count may be rounded either way."""
        return abs(self.given - self.truth) < 1

    @property
    def right(self) -> bool:
        return self.accurate and self.seconds <= ANSWER_SECONDS


class Counting:
    """Cards off a fresh deck, and then the count. Passing a level opens the next."""

    def __init__(self, solver: Solver, visit: Visit, progress: Progress) -> None:
        self._solver, self._visit = solver, visit
        self.best = progress.best_counting_level
        self.number = self.highest_open
        """Of the level that is dealt next, or is being played."""
        self.seen: list[Card] = []
        self.verdicts: list[CountVerdict] = []
        self.dealing = False
        self._stock: list[Card] = []
        self._questions: dict[str, float] = {}
        self._asked_at = visit.house.clock()

    @property
    def level(self) -> Level:
        return LEVELS[self.number - 1]

    @property
    def highest_open(self) -> int:
        return min(self.best + 1, len(LEVELS))

    @property
    def question(self) -> str:
        """The name of the count that is asked for now, if one is."""
        return next(iter(self._questions), "")

    @property
    def all_seen(self) -> bool:
        return len(self.seen) == self.level.cards

    @property
    def passed(self) -> bool:
        return bool(self.verdicts) and not self.question and all(v.right for v in self.verdicts)

    def choose(self, number: int) -> None:
        """Gives up any level that is under way."""
        if self.highest_open < number <= len(LEVELS):
            raise Refusal(f"Pass level {self.highest_open} first.")
        self.number = max(1, min(number, len(LEVELS)))
        self.seen, self.verdicts, self._questions, self.dealing = [], [], {}, False

    def start(self) -> None:
        self.choose(self.number)
        self._stock, self.dealing = list(DECK), True
        self._visit.house.shuffle(self._stock)
        self.deal()

    def deal(self) -> None:
        """The next card or, after the last, the first question."""
        if not self.all_seen:
            self.seen.append(self._stock.pop(0))
            return
        running = running_count(self._stock)
        self._questions = {"running count": running}
        if self.level.asks_true_count:
            self._questions["true count"] = true_count(running, len(self._stock))
        self.dealing, self._asked_at = False, self._visit.house.clock()

    async def answer(self, typed: str) -> CountVerdict:
        if not (name := self.question):
            raise Refusal("No count is asked for now.")
        given = _read_count(typed, whole=not self.verdicts)
        seconds = (self._visit.house.clock() - self._asked_at).total_seconds()
        verdict = CountVerdict(name, given, self._questions[name], seconds)
        passes = len(self._questions) == 1 and all(v.right for v in (*self.verdicts, verdict))

        def mark(progress: Progress) -> None:
            progress.counts = progress.counts.plus(verdict.right)
            progress.best_counting_level = max(progress.best_counting_level, self.number * passes)

        self.best = (await _score(self._visit, mark)).best_counting_level
        self.verdicts.append(verdict)
        del self._questions[name]
        self._asked_at = self._visit.house.clock()
        return verdict


def _read_count(typed: str, *, whole: bool) -> float:
    text = typed.strip().replace(",", ".").replace("−", "-")
    if not _NUMBER.fullmatch(text):
        raise Refusal("Type a number, such as 3, 0 or -2.")
    if whole and not float(text).is_integer():
        raise Refusal("A running count is a whole number.")
    return float(text)
