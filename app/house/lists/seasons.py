"""A winners list's seasons.

Ending one writes the old list to a file of its own, and then empties the list and counts the season
in one write of the house file. Only that second write makes it so, so each ends exactly once.
"""

from collections.abc import Callable
from dataclasses import replace
from datetime import date, timedelta

from app.errors import log
from app.game.winners import Entry
from app.house.house import House, HouseSnapshot, config_in
from app.house.kinds import KINDS
from app.house.settings.config import Config
from app.store.house_file import (
    HouseFile,
    PastSeason,
    Season,
    edit_season,
    season_file_name,
    season_file_names,
)

_FIRST_DAY: dict[str, Callable[[date], date]] = {
    "weekly": lambda day: day - timedelta(days=day.weekday()),
    "monthly": lambda day: day.replace(day=1),
}


def end_season(house: House, lists: HouseFile, table: str) -> PastSeason:
    number, now = lists.season(table).number, house.clock()
    ended = PastSeason(table, number, now, lists.winners(table)[: config_in(lists).winners_size])
    with edit_season(house.folder, season_file_name(table, number)) as file:
        file.put_past(ended)
    lists.put_winners(table, ())
    lists.put_season(Season(table, number + 1, now))
    return ended


def restart_calendar(house: House, lists: HouseFile) -> None:
    """So that choosing weekly or monthly seasons ends none before the next boundary."""
    for table in KINDS:
        lists.put_season(replace(lists.season(table), began_at=house.clock()))


def end_due_seasons(house: House, lists: HouseFile) -> None:
    config = config_in(lists)
    for table in KINDS:
        if (season := lists.season(table)).began_at is None and config.seasons in _FIRST_DAY:
            lists.put_season(replace(season, began_at=house.clock()))
        elif _is_due(house, season, config):
            log.info("season %d of %s has ended", end_season(house, lists, table).number, table)


def turn_seasons(house: House) -> HouseSnapshot:
    """Ends those that are due, and returns the house as it then is."""
    snapshot = house.snapshot()
    if not any(_is_due(house, season, snapshot.config) for season in snapshot.seasons.values()):
        return snapshot
    with house.edit() as lists:
        end_due_seasons(house, lists)
    return house.snapshot()


def season_now(house: House, table: str) -> int:
    """The season of a game that opens now."""
    return turn_seasons(house).seasons[table].number


def rewrite_past_entries(house: House, change: Callable[[Entry], Entry | None]) -> None:
    """For an account that is renamed or deleted. Hold the house's lock."""
    for name in season_file_names(house.folder):
        with edit_season(house.folder, name) as file:
            season = file.past()
            if (entries := tuple(filter(None, map(change, season.entries)))) != season.entries:
                file.put_past(replace(season, entries=entries))


def _is_due(house: House, season: Season, config: Config) -> bool:
    first_day = _FIRST_DAY.get(config.seasons)
    if first_day is None or season.began_at is None:
        return first_day is not None
    return config.day_of(season.began_at) < first_day(house.today(config))
