"""Practice at counting: cards off a fresh deck, and then the count against the clock."""

import re
from typing import NamedTuple

from app.errors import Refusal
from app.game.cards import DECK, Card, running_count, true_count
from app.house.accounts.visit import Visit
from app.house.coach.quiz import save_progress
from app.house.runtime.tasks import in_thread
from app.store.records import Progress
from app.text import with_plain_digits

ANSWER_SECONDS = 10
_NUMBER = re.compile(r"[+-]?([0-9]+\.?[0-9]*|\.[0-9]+)")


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

    def __init__(self, visit: Visit, best: int) -> None:
        self._visit = visit
        self.best = best
        self.number = self.highest_open
        """Of the level that is dealt next, or is being played."""
        self.seen: list[Card] = []
        self.verdicts: list[CountVerdict] = []
        self.dealing = False
        self._stock: list[Card] = []
        self._questions: dict[str, float] = {}
        self._asked_at = visit.house.steady_seconds()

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
        self.dealing = False
        self._asked_at = self._visit.house.steady_seconds()

    async def answer(self, typed: str) -> CountVerdict:
        if not (name := self.question):
            raise Refusal("No count is asked for now.")
        given = read_count(typed, whole=not self.verdicts)
        seconds = self._visit.house.steady_seconds() - self._asked_at
        verdict = CountVerdict(name, given, self._questions[name], seconds)
        passes = len(self._questions) == 1 and all(v.right for v in (*self.verdicts, verdict))

        def mark(progress: Progress) -> None:
            progress.counts = progress.counts.plus(verdict.right)
            if passes:
                progress.best_counting_level = max(progress.best_counting_level, self.number)

        self.best = (await in_thread(save_progress, self._visit, mark)).best_counting_level
        self.verdicts.append(verdict)
        del self._questions[name]
        self._asked_at = self._visit.house.steady_seconds()
        return verdict


def read_count(typed: str, *, whole: bool) -> float:
    text = with_plain_digits(typed).strip().replace(",", ".")
    if not _NUMBER.fullmatch(text):
        raise Refusal("Type a number, such as 3, 0 or -2.")
    if whole and not float(text).is_integer():
        raise Refusal("A running count is a whole number.")
    return float(text)
