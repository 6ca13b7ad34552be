"""The course's third step: the player watches cards from a fresh deck, and gives the count."""

import re
from typing import NamedTuple

from app.errors import Refusal
from app.game.cards import DECK, Card, running_count, true_count
from app.house.accounts.visit import Visit
from app.house.learning.quiz import save_progress
from app.house.runtime.tasks import in_thread
from app.store.records import Progress
from app.text import with_plain_digits

ANSWER_SECONDS = 10
"""An answer that takes longer than this is marked wrong."""
_NUMBER = re.compile(r"[+-]?([0-9]+\.?[0-9]*|\.[0-9]+)")


class Level(NamedTuple):
    """One level: how many cards are dealt, how fast, and what is asked afterwards."""

    cards: int
    seconds: float
    """How long each card is shown."""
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
    """A player's answer to one question, beside the correct count and the time that they took."""

    name: str
    """The count that was asked for: "running count" or "true count"."""
    given: float
    truth: float
    seconds: float

    @property
    def accurate(self) -> bool:
        """Says whether the number is correct, however late.

        A true count may be rounded either way.
        """
        return abs(self.given - self.truth) < 1

    @property
    def right(self) -> bool:
        """Says whether the answer is both accurate and in time."""
        return self.accurate and self.seconds <= ANSWER_SECONDS


class Counting:
    """One sitting at the counting levels. Passing a level opens the next.

    `start` deals a level's first card. The front end calls `deal` for each further card for as long
    as `dealing` is true, and then calls `answer` for each `question`.
    """

    def __init__(self, visit: Visit, best: int) -> None:
        self._visit = visit
        self.best = best
        """The highest level that the player has passed, or 0."""
        self.number = self.highest_open
        """The number, from 1, of the level that is being played or is dealt next."""
        self.seen: list[Card] = []
        self.verdicts: list[CountVerdict] = []
        self.dealing = False
        self._stock: list[Card] = []
        self._questions: dict[str, float] = {}
        """The counts that are still to be asked for, in order, each with its correct answer."""
        self._asked_at = visit.house.steady_seconds()

    @property
    def level(self) -> Level:
        return LEVELS[self.number - 1]

    @property
    def highest_open(self) -> int:
        return min(self.best + 1, len(LEVELS))

    @property
    def question(self) -> str:
        """Returns the name of the count that is being asked for. It is empty if none is."""
        return next(iter(self._questions), "")

    @property
    def all_seen(self) -> bool:
        return len(self.seen) == self.level.cards

    @property
    def passed(self) -> bool:
        is_over = bool(self.verdicts) and not self.question
        return is_over and all(verdict.right for verdict in self.verdicts)

    def choose(self, number: int) -> None:
        """Selects the level to deal next, and gives up any level that is under way."""
        if self.highest_open < number <= len(LEVELS):
            raise Refusal(f"Pass level {self.highest_open} first.")
        self.number = max(1, min(number, len(LEVELS)))
        self.seen = []
        self.verdicts = []
        self._questions = {}
        self.dealing = False

    def start(self) -> None:
        self.choose(self.number)
        self.dealing = True
        self._stock = list(DECK)
        self._visit.house.shuffle(self._stock)
        self.deal()

    def deal(self) -> None:
        """Shows the next card or, after the last card, asks the first question."""
        if not self.all_seen:
            self.seen.append(self._stock.pop(0))
            return
        running = running_count(unseen=self._stock)
        self._questions = {"running count": running}
        if self.level.asks_true_count:
            self._questions["true count"] = true_count(running, len(self._stock))
        self.dealing = False
        self._asked_at = self._visit.house.steady_seconds()

    async def answer(self, typed: str) -> CountVerdict:
        """Judges the answer to the open question, and saves the player's progress."""
        name = self.question
        if not name:
            raise Refusal("No count is asked for now.")
        is_running_count = not self.verdicts  # The running count is always asked for first.
        given = read_count(typed, whole=is_running_count)
        seconds = self._visit.house.steady_seconds() - self._asked_at
        verdict = CountVerdict(name, given, self._questions[name], seconds)
        is_last_question = len(self._questions) == 1
        passes = is_last_question and all(each.right for each in (*self.verdicts, verdict))

        def record_answer(progress: Progress) -> None:
            progress.counts = progress.counts.plus(verdict.right)
            if passes:
                progress.best_counting_level = max(progress.best_counting_level, self.number)

        saved = await in_thread(save_progress, self._visit, record_answer)
        self.best = saved.best_counting_level
        self.verdicts.append(verdict)
        del self._questions[name]
        self._asked_at = self._visit.house.steady_seconds()
        return verdict


def read_count(typed: str, *, whole: bool) -> float:
    """Parses a count that a player typed. A comma may stand for the decimal point."""
    text = with_plain_digits(typed).strip().replace(",", ".")
    if not _NUMBER.fullmatch(text):
        raise Refusal("Type a number, such as 3, 0 or -2.")
    if whole and not float(text).is_integer():
        raise Refusal("A running count is a whole number.")
    return float(text)
