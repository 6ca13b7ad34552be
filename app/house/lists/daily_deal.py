"""One player's Daily Deals, away from the table: how they went, and their mistakes."""

from dataclasses import dataclass
from datetime import date

from app.errors import Refusal
from app.house.accounts.visit import Visit
from app.house.coach.review import ReviewPage, slips_in
from app.house.coach.solver import Solver, SolverDown
from app.house.kinds import DAILY
from app.house.lists.days import Results, dealt_from, results, unless_damaged
from app.house.lists.scoring import attempt_on, finished_deals, grade_deal
from app.house.runtime.tasks import in_thread
from app.store.records import Attempt
from app.text import ordinal

UNSCORED = "The coach is away just now. Your finished deal is saved, and will be scored later."
_PODIUM_PLACES = 3


@dataclass(frozen=True, slots=True)
class DealResult:
    """How one player did in a Daily Deal that they finished, beside everyone's results that day."""

    results: Results
    given_cents: int
    """The score, which is what the player's mistakes gave away. Lower is better."""
    decisions: int
    best: int
    """How many of the decisions got the best move."""
    streak: int
    as_guest: bool
    grid: str
    """A colour's letter for each hand, from `grid_of`."""
    earlier: tuple[int, ...]
    """The player's scores in earlier deals, oldest first, as far as they are kept."""

    @property
    def place(self) -> int | None:
        """Returns the player's place in the day's ranking. A guest has no place."""
        return None if self.as_guest else self.results.ranking.place_of(self.given_cents)

    @property
    def podium(self) -> int | None:
        """Returns the player's place, if it is among the first three and somebody did worse."""
        place = self.place
        if place is None or len(self.results) == 0:
            return None
        last_place = self.results.row(-1).place
        return place if place <= _PODIUM_PLACES and place < last_place else None


class DailyDeal:
    """One caller's way to the results, reviews and news of their own finished deals."""

    def __init__(self, solver: Solver, visit: Visit) -> None:
        self._solver = solver
        self._visit = visit
        self.latest: DealResult | None = None
        """The result that `last_result` last returned."""

    async def last_result(self) -> DealResult | None:
        """Returns the result of the last finished deal. It refuses while that cannot be scored."""
        try:
            finished = await finished_deals(self._solver, self._visit)
        except SolverDown:
            raise SolverDown(UNSCORED) from None
        if not finished:
            self.latest = None  # The deal that was the latest may have become void.
            return None
        *earlier, last = finished
        house = self._visit.house
        snapshot = await in_thread(house.snapshot)
        with unless_damaged(last.day, house.today(snapshot.config)):
            day_results = await in_thread(results, house, last.day)
            self.latest = _result_of(last, earlier, day_results)
        return self.latest

    def has_finished(self, day: date) -> bool:
        return any(attempt.day == day for attempt in self._finished_attempts())

    async def review(self, day: date) -> list[ReviewPage]:
        """Returns a page for each mistake in a deal that the player has finished."""
        file, _ = await in_thread(self._visit.read)
        attempt = attempt_on(file.at_table(DAILY.name), day)
        stored = await in_thread(dealt_from, self._visit.house, attempt)
        if not attempt.streak or stored is None:
            raise Refusal(f"Your deal of {day} is unfinished, or is no longer kept.")
        _, lessons = await grade_deal(self._solver, stored.secret, attempt.moves)
        return await slips_in(self._solver, lessons)

    async def news(self, today: date) -> list[str]:
        """Tells the player their final place in their last deal, once, after its day has closed."""
        finished = [attempt for attempt in self._finished_attempts() if attempt.day <= today]
        if not finished:
            return []
        last = finished[-1]
        if last.day == today:
            if last.told:
                # The player was told under a clock that ran ahead, so that place was not final.
                await in_thread(self._note_told, today, told=False)
            return []
        if last.told:
            return []
        result = await self.last_result()
        if result is None or not result.results.closed:
            return []
        await in_thread(self._note_told, last.day, told=True)
        players = len(result.results)
        if result.place is None or players == 0:
            return []
        return [f"You came {ordinal(result.place)} of {players:,} in your last Daily Deal."]

    def _finished_attempts(self) -> list[Attempt]:
        """Returns the finished tries as the visit last read them. Only these have a streak."""
        return [attempt for attempt in self._visit.record(DAILY.name).attempts if attempt.streak]

    def _note_told(self, day: date, *, told: bool) -> None:
        with self._visit.edit() as (file, _):
            record = file.at_table(DAILY.name)
            attempt_on(record, day).told = told
            file.put_table(record)
        self._visit.refresh()


def _result_of(attempt: Attempt, earlier: list[Attempt], day_results: Results) -> DealResult:
    assert attempt.given_cents is not None  # `finished_deals` returns only tries with a score.
    return DealResult(
        results=day_results,
        given_cents=attempt.given_cents,
        decisions=attempt.decisions,
        best=attempt.best,
        streak=attempt.streak,
        as_guest=attempt.as_guest,
        grid=attempt.grid,
        earlier=tuple(each.given_cents or 0 for each in earlier),
    )
