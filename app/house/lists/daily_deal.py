"""One player's Daily Deals, away from the table: how they went, and their mistakes."""

from contextlib import suppress
from dataclasses import dataclass
from datetime import date

from app.errors import Refusal
from app.house.accounts.visit import Visit
from app.house.coach.grading import add_lessons
from app.house.coach.solver import Solver, SolverDown
from app.house.kinds import DAILY
from app.house.lists.days import DAYS_KEPT, Results, closed_secret, results, unless_damaged
from app.house.lists.scoring import Slip, attempt_on, finished_deals, grade_deal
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
    reviewed: bool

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
        if finished and (last := finished[-1]).given_cents is not None:
            house = self._visit.house
            with unless_damaged(last.day, house.today((await in_thread(house.snapshot)).config)):
                self.latest = DealResult(
                    await in_thread(results, house, last.day),
                    last.given_cents,
                    last.decisions,
                    last.best,
                    last.streak,
                    last.as_guest,
                    last.reviewed,
                )
        return self.latest

    def has_finished(self, day: date) -> bool:
        attempts = self._visit.record(DAILY.name).attempts
        return any(attempt.day == day and attempt.streak for attempt in attempts)

    async def mistakes(self, day: date, *, reviewed: bool = True) -> list[Slip]:
        """Refuses until the day has closed. The first look also sends them to Practice."""
        visit = self._visit
        secret = await in_thread(closed_secret, visit.house, day)
        file, _ = await in_thread(visit.read)
        moves = attempt_on(file.at_table(DAILY.name), day).moves
        slips = [slip for slip in await grade_deal(self._solver, secret, moves) if slip]

        def save() -> None:
            with visit.edit() as (file, _):
                attempt = attempt_on(record := file.at_table(DAILY.name), day)
                if not attempt.in_practice:
                    add_lessons(file, [slip.decision for slip in slips])
                attempt.in_practice, attempt.reviewed = True, attempt.reviewed or reviewed
                file.put_table(record)
            visit.refresh()

        await in_thread(save)
        return slips

    async def news(self, today: date) -> list[str]:
        """Sends the mistakes of days that have closed to Practice, and gives the last place."""
        days = [
            attempt.day
            for attempt in self._visit.record(DAILY.name).attempts
            if attempt.streak and not attempt.in_practice
            if 1 <= (today - attempt.day).days <= DAYS_KEPT
        ]
        last = await self.last_result() if days else None
        for day in days:
            with suppress(Refusal):  # it stays open for half an hour after its midnight
                await self.mistakes(day, reviewed=False)
        if not (last and last.results.closed and last.place):
            return []
        return [f"You came {ordinal(last.place)} of {len(last.results):,} in your last Daily Deal."]
