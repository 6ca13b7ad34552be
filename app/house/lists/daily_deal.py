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
from app.text import ordinal

UNSCORED = "The coach is away just now. Your finished deal is saved, and will be scored later."


@dataclass(frozen=True, slots=True)
class DealResult:
    results: Results
    given_cents: int
    decisions: int
    best: int
    streak: int
    as_guest: bool
    grid: str
    earlier: tuple[int, ...]
    """The player's scores before it, as far as they are kept."""

    @property
    def place(self) -> int | None:
        return None if self.as_guest else self.results.ranking.place_of(self.given_cents)

    @property
    def podium(self) -> int | None:
        """One of the first three places, with somebody behind it."""
        results, place = self.results, self.place
        last = results.row(-1).place if results else 0
        return place if place and place <= 3 and place < last else None


class DailyDeal:
    def __init__(self, solver: Solver, visit: Visit) -> None:
        self._solver, self._visit = solver, visit
        self.latest: DealResult | None = None
        """What `last_result` gave."""

    async def last_result(self) -> DealResult | None:
        """Of the last deal that was finished. Refuses while it cannot be scored."""
        try:
            finished = await finished_deals(self._solver, self._visit)
        except SolverDown:
            raise SolverDown(UNSCORED) from None
        if not finished:
            self.latest = None  # a deal that was the latest may have become void
        elif (last := finished[-1]).given_cents is not None:
            house = self._visit.house
            with unless_damaged(last.day, house.today((await in_thread(house.snapshot)).config)):
                self.latest = DealResult(
                    await in_thread(results, house, last.day),
                    last.given_cents,
                    last.decisions,
                    last.best,
                    last.streak,
                    last.as_guest,
                    last.grid,
                    tuple(each.given_cents or 0 for each in finished[:-1]),
                )
        return self.latest

    def has_finished(self, day: date) -> bool:
        attempts = self._visit.record(DAILY.name).attempts
        return any(attempt.day == day and attempt.streak for attempt in attempts)

    async def review(self, day: date) -> list[ReviewPage]:
        """Of a deal that the player has finished."""
        file, _ = await in_thread(self._visit.read)
        attempt = attempt_on(file.at_table(DAILY.name), day)
        stored = await in_thread(dealt_from, self._visit.house, attempt)
        if not (attempt.streak and stored):
            raise Refusal(f"Your deal of {day} is unfinished, or is no longer kept.")
        _, lessons = await grade_deal(self._solver, stored.secret, attempt.moves)
        return await slips_in(self._solver, lessons)

    async def news(self, today: date) -> list[str]:
        """The final place in the last deal, once."""
        finished = [each for each in self._visit.record(DAILY.name).attempts if each.streak]
        finished = [each for each in finished if each.day <= today]
        if not finished:
            return []
        if finished[-1].day == today and finished[-1].told:
            # They were told under a clock that ran ahead, so that place was not the final one.
            await in_thread(self._note_told, today, told=False)
        if finished[-1].told or finished[-1].day == today:
            return []
        if not ((last := await self.last_result()) and last.results.closed):
            return []
        await in_thread(self._note_told, finished[-1].day, told=True)
        if not (last.place and len(last.results)):
            return []
        return [f"You came {ordinal(last.place)} of {len(last.results):,} in your last Daily Deal."]

    def _note_told(self, day: date, *, told: bool) -> None:
        with self._visit.edit() as (file, _):
            attempt_on(record := file.at_table(DAILY.name), day).told = told
            file.put_table(record)
        self._visit.refresh()
