"""The lists that must be read from disk: earlier seasons, and the Daily Deal's."""

from contextlib import suppress

from app.errors import Refusal
from app.house.house import House
from app.house.lists.days import ONE_DAY, Results, results
from app.house.lists.seasons import SeasonView
from app.store.errors import Damaged
from app.store.house_file import SeasonFile, season_file_name


class Lists:
    def __init__(self, house: House) -> None:
        self._house = house

    def past_season(self, table: str, number: int) -> SeasonView:
        current = self._house.snapshot().seasons[table].number
        file = SeasonFile.read(self._house.folder, season_file_name(table, number))
        if not (file.exists and number < current):
            raise Refusal(f"There is no season {number}: the {table} list is in season {current}.")
        return SeasonView.of(file.past())

    def deal(self, days_ago: int = 0) -> Results:
        today = self._house.today(self._house.snapshot().config)
        return results(self._house, today - days_ago * ONE_DAY)

    def streaks(self) -> list[tuple[str, int]]:
        """Those that are still alive, longest first."""
        alive: dict[str, int] = {}
        for days_ago in (1, 0):
            with suppress(Damaged):  # the other day still counts
                ranking = self.deal(days_ago).ranking
                alive |= zip(ranking.handles, ranking.streaks, strict=True)
        return sorted(alive.items(), key=lambda row: (-row[1], row[0].lower()))
