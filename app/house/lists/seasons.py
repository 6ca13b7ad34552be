"""A winners list's seasons.

Ending one writes the old list to a file of its own, and then empties the list and counts the season
in one write of the house file. Only that second write makes it so, so each ends exactly once.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import date, datetime, timedelta
from typing import Self

from app.errors import log
from app.game.winners import Entry, ranked
from app.house.house import House, HouseSnapshot, config_in
from app.house.kinds import KINDS
from app.house.settings.config import Config
from app.store.errors import Damaged
from app.store.house_file import (
    HouseFile,
    PastSeason,
    Rewrite,
    Season,
    best_of,
    edit_season,
    season_file_name,
    season_file_names,
)

_FIRST_DAY: dict[str, Callable[[date], date]] = {
    "weekly": lambda day: day - timedelta(days=day.weekday()),
    "monthly": lambda day: day.replace(day=1),
}


@dataclass(frozen=True, slots=True)
class SeasonView:
    """A winners list as it stood when its season ended."""

    number: int
    ended_at: datetime
    entries: tuple[Entry, ...]
    """The entries, best first."""
    record: Entry | None
    """The season's best score, whether or not it kept a place on the list."""

    @classmethod
    def of(cls, season: PastSeason) -> Self:
        record = best_of(season.displaced, *season.entries)
        return cls(season.number, season.ended_at, season.entries, record)


def end_season(house: House, lists: HouseFile, table: str, config: Config) -> PastSeason:
    season, now = lists.season(table), house.clock()
    ended = PastSeason(table, season.number, now, ranked(lists.winners(table)), season.displaced)
    with edit_season(house.folder, season_file_name(table, season.number)) as file:
        file.put_past(ended)
    lists.put_winners(table, ())
    today = config.day_of(now)
    lists.put_season(
        Season(table, season.number + 1, began_on=today, last_began_on=season.began_on)
    )
    return ended


def restart_calendar(house: House, lists: HouseFile, old: Config, new: Config) -> None:
    """So that a new length of season, or a new time zone, ends none before the next boundary."""
    if old.seasons == new.seasons:
        end_due_seasons(house, lists, old)
    today = house.today(new)
    for table in KINDS:
        season = lists.season(table)
        # A zone further west is up to two dates behind, and no midnight may count twice.
        began = season.began_on or today
        began = began if 0 < (began - today).days <= 2 else today
        lists.put_season(replace(season, began_on=began, last_began_on=None))


def end_due_seasons(house: House, lists: HouseFile, config: Config) -> None:
    for table in KINDS:
        season = lists.season(table)
        if season.began_on is None and config.seasons in _FIRST_DAY:
            lists.put_season(replace(season, began_on=house.today(config)))
        elif _is_due(house, season, config):
            end_season(house, lists, table, config)
            log.info("season %d of %s has ended", season.number, table)


def turn_seasons(house: House) -> HouseSnapshot:
    """Ends those that are due, and returns the house as it then is."""
    snapshot = house.snapshot()
    if not any(_is_due(house, season, snapshot.config) for season in snapshot.seasons.values()):
        return snapshot
    with house.edit() as lists:
        end_due_seasons(house, lists, config_in(lists))
    return house.snapshot()


def season_now(house: House, table: str) -> int:
    """The season of a game that opens now."""
    return turn_seasons(house).seasons[table].number


def rewrite_past_entries(house: House, change: Rewrite) -> list[Damaged]:
    """Hold the house's lock. Returns the files that had to be passed over."""
    passed_over = []
    for name in season_file_names(house.folder):
        try:
            with edit_season(house.folder, name) as file:
                season = file.past()
                entries = tuple(filter(None, map(change, season.entries)))
                displaced = season.displaced and change(season.displaced)
                if (entries, displaced) != (season.entries, season.displaced):
                    file.put_past(replace(season, entries=entries, displaced=displaced))
        except Damaged as damage:
            passed_over.append(damage)
    return passed_over


def _is_due(house: House, season: Season, config: Config) -> bool:
    first_day = _FIRST_DAY.get(config.seasons)
    began = season.began_on
    if first_day is None or began is None:
        return first_day is not None
    boundary = first_day(house.today(config))
    if boundary < first_day(began):
        # If a clock that ran ahead began this season, the boundaries that it skipped still count.
        return (season.last_began_on or began) < boundary
    return began < boundary
