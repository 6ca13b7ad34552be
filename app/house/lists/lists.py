"""The lists that must be read from disk, which are those of earlier seasons."""

from app.errors import Refusal
from app.house.house import House
from app.house.lists.seasons import SeasonView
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
