"""The lists that must be read from disk: earlier seasons, and the Daily Deal's."""

from contextlib import suppress

from app.errors import Refusal
from app.house.house import House
from app.house.lists.days import ONE_DAY, Results, results
from app.house.lists.seasons import SeasonView
from app.store.errors import Damaged
from app.store.house_file import SeasonFile, season_file_name


class Lists:
    """A reader of the lists that the house's snapshot does not hold. Every method reads files."""

    def __init__(self, house: House) -> None:
        self._house = house

    def past_season(self, table: str, number: int) -> SeasonView:
        current = self._house.snapshot().seasons[table].number
        file = SeasonFile.read(self._house.folder, season_file_name(table, number))
        if not file.exists or number >= current:
            raise Refusal(f"There is no season {number}: the {table} list is in season {current}.")
        return SeasonView.of(file.past())

    def deal(self, days_ago: int = 0) -> Results:
        """Returns the results of today's Daily Deal, or of an earlier day's."""
        today = self._house.today(self._house.snapshot().config)
        return results(self._house, today - days_ago * ONE_DAY)

    def streaks(self) -> list[tuple[str, int]]:
        """Returns each live Daily Deal streak as a handle and a number of days, longest first.

        A streak is alive if its player was ranked yesterday or today.
        """
        alive: dict[str, int] = {}
        for days_ago in (1, 0):  # Today comes last, so that its streaks replace yesterday's.
            with suppress(Damaged):  # The other day still counts.
                ranking = self.deal(days_ago).ranking
                alive |= zip(ranking.handles, ranking.streaks, strict=True)
        return sorted(alive.items(), key=lambda row: (-row[1], row[0].lower()))
