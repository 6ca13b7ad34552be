"""One player's Daily Deals, away from the table: how they went, and everybody's rankings."""

from dataclasses import dataclass
from datetime import date

from app.errors import Refusal
from app.house.accounts.visit import Visit
from app.house.coach.review import ReviewPage, slips_in
from app.house.coach.solver import Solver, SolverDown
from app.house.kinds import DAILY
from app.house.lists.days import Results, closed_secret, dealt_from, results, unless_damaged
from app.house.lists.scoring import attempt_on, finished_deals, grade_deal, moves_by_the_chart
from app.house.lists.weeks import Week, week_of
from app.house.lists.wrong_clock import watch_clock
from app.house.runtime.tasks import in_thread
from app.store.day_file import Day
from app.store.player_file import PlayerFile, read_player
from app.store.records import Attempt

UNSCORED = "The coach is away just now. Your finished deal is saved, and will be scored later."
FINISH_FIRST = "Finish the deal first. Then you can see how the others played it."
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
    place: int | None
    """The player's place in the day's ranking. A guest has none, and nor has a banned player."""
    grid: str
    """A colour's letter for each hand, from `grid_of`."""
    earlier: tuple[int, ...]
    """The player's scores in earlier deals, oldest first, as far as they are kept."""

    @property
    def podium(self) -> int | None:
        """Returns the player's place, if it is among the first three and somebody did worse."""
        place = self.place
        if place is None:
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
            day_results = await in_thread(self._results_of, last.day)
            self.latest = _result_of(self._visit.profile.handle, last, earlier, day_results)
        return self.latest

    async def ranking(self, day: date) -> Results:
        """Returns a day's results, as this player may see them."""
        return await in_thread(self._results_of, day)

    async def week(self, day: date) -> Week:
        """Returns the table of the week that has this day in it."""
        return await in_thread(week_of, self._visit.house, day)

    async def review(self, day: date, handle: str | None = None) -> list[ReviewPage]:
        """Returns a page for each mistake in a player's finished deal, or else in the caller's."""
        secret = await in_thread(self._secret_of, day)
        moves = await in_thread(self._moves_of, handle or self._visit.profile.handle, day)
        return await self._slips(secret, moves)

    async def review_the_chart(self, day: date) -> list[ReviewPage]:
        """Returns a page for each mistake that the chart alone makes on the day's decks."""
        secret = await in_thread(self._secret_of, day)
        return await self._slips(secret, await in_thread(moves_by_the_chart, secret))

    async def news(self, today: date) -> DealResult | None:
        """Returns the result of the player's last deal, once, after its day has closed."""
        finished = [attempt for attempt in self._finished_attempts() if attempt.day <= today]
        if not finished:
            return None
        last = finished[-1]
        if last.day == today:
            if last.told:
                # The player was told under a clock that ran ahead, so that place was not final.
                await in_thread(self._note_told, today, told=False)
            return None
        if last.told:
            return None
        result = await self.last_result()
        if result is None or not result.results.closed:
            return None
        await in_thread(self._note_told, last.day, told=True)
        return result if result.place else None

    def _results_of(self, day: date) -> Results:
        file, _ = self._visit.read()
        return results(self._visit.house, day, file.at_table(DAILY.name))

    def _secret_of(self, day: date) -> str:
        """Returns the day's secret, but only to a player who can no longer gain by its cards."""
        visit = self._visit
        file, _ = visit.read()
        if finished := self._finished_try(file, day):
            _, stored = finished
            return stored.secret
        if not results(visit.house, day).closed:
            raise Refusal(FINISH_FIRST)
        watch_clock(visit.house)
        return closed_secret(visit.house, day, None if visit.guest else visit.account_id)

    def _moves_of(self, handle: str, day: date) -> str:
        file = read_player(self._visit.house.folder, handle)
        if file and (finished := self._finished_try(file, day)):
            attempt, _ = finished
            return attempt.moves
        raise Refusal(f"The deal that {handle} played on {day} is no longer kept.")

    def _finished_try(self, file: PlayerFile, day: date) -> tuple[Attempt, Day] | None:
        """Returns a player's finished try with its day, unless that day's decks are lost."""
        for attempt in file.at_table(DAILY.name).attempts:
            is_finished = attempt.day == day and attempt.streak
            if is_finished and (stored := dealt_from(self._visit.house, attempt)):
                return attempt, stored
        return None

    async def _slips(self, secret: str, moves: str) -> list[ReviewPage]:
        _, lessons = await grade_deal(self._solver, secret, moves)
        return await slips_in(self._solver, lessons)

    def _finished_attempts(self) -> list[Attempt]:
        """Returns the finished tries as the visit last read them. Only these have a streak."""
        return [attempt for attempt in self._visit.record(DAILY.name).attempts if attempt.streak]

    def _note_told(self, day: date, *, told: bool) -> None:
        with self._visit.edit() as (file, _):
            record = file.at_table(DAILY.name)
            attempt_on(record, day).told = told
            file.put_table(record)
        self._visit.refresh()


def _result_of(
    handle: str, attempt: Attempt, earlier: list[Attempt], day_results: Results
) -> DealResult:
    assert attempt.given_cents is not None  # `finished_deals` returns only tries with a score.
    row = day_results.row_of(handle)
    return DealResult(
        results=day_results,
        given_cents=attempt.given_cents,
        decisions=attempt.decisions,
        best=attempt.best,
        streak=attempt.streak,
        place=row.place if row else None,
        grid=attempt.grid,
        earlier=tuple(each.given_cents or 0 for each in earlier),
    )
