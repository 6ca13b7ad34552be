"""A winners list's seasons.

Ending a season takes two writes. The first copies the list to a file of its own. The second, to the
house file, empties the list and counts the season. The season has not ended until that second
write, so it ends exactly once, even if a crash comes between the two.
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
"""For each length of season, a function that gives the first day of a date's week or month."""
_MOST_DAYS_BETWEEN_ZONES = 2
"""A change of time zone can move the date back by this much."""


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
    """Files a winners list away, begins its next season, and returns the season that ended."""
    season = lists.season(table)
    now = house.clock()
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
    """Dates every season from today, after a change to the seasons' length or the time zone.

    So the change itself ends no season before the next boundary.
    """
    if old.seasons == new.seasons:  # Only the zone has changed, so a season that was due ends.
        end_due_seasons(house, lists, old)
    today = house.today(new)
    for table in KINDS:
        season = lists.season(table)
        began = today
        # In a zone further west, the season may have begun on a date that is still to come. That
        # date is kept, because no midnight may count twice.
        if season.began_on and 0 < (season.began_on - today).days <= _MOST_DAYS_BETWEEN_ZONES:
            began = season.began_on
        lists.put_season(replace(season, began_on=began, last_began_on=None))


def end_due_seasons(house: House, lists: HouseFile, config: Config) -> None:
    """Ends each season whose week or month is over. A season with no date is dated today."""
    for table in KINDS:
        season = lists.season(table)
        if season.began_on is None and config.seasons in _FIRST_DAY:
            lists.put_season(replace(season, began_on=house.today(config)))
        elif _is_due(house, season, config):
            end_season(house, lists, table, config)
            log.info("season %d of %s has ended", season.number, table)


def turn_seasons(house: House) -> HouseSnapshot:
    """Ends the seasons that are due, and returns the house as it then is."""
    snapshot = house.snapshot()
    if not any(_is_due(house, season, snapshot.config) for season in snapshot.seasons.values()):
        return snapshot
    with house.edit() as lists:
        end_due_seasons(house, lists, config_in(lists))
    return house.snapshot()


def season_now(house: House, table: str) -> int:
    """Returns the number of the season that a game belongs to if it opens now."""
    return turn_seasons(house).seasons[table].number


def rewrite_past_entries(house: House, change: Rewrite) -> list[Damaged]:
    """Applies a change to every entry of every past season. Hold the house's lock.

    Returns the errors of the damaged files that had to be passed over.
    """
    passed_over = []
    for name in season_file_names(house.folder):
        try:
            with edit_season(house.folder, name) as file:
                season = file.past()
                entries = tuple(filter(None, map(change, season.entries)))
                displaced = change(season.displaced) if season.displaced else None
                if (entries, displaced) != (season.entries, season.displaced):
                    file.put_past(replace(season, entries=entries, displaced=displaced))
        except Damaged as damage:
            passed_over.append(damage)
    return passed_over


def _is_due(house: House, season: Season, config: Config) -> bool:
    """Says whether `end_due_seasons` has work to do on a season: to end it, or to date it."""
    first_day = _FIRST_DAY.get(config.seasons)
    if first_day is None:  # Seasons do not end by themselves.
        return False
    began = season.began_on
    if began is None:
        return True
    boundary = first_day(house.today(config))
    if boundary < first_day(began):
        # If a clock that ran ahead began this season, the boundaries that it skipped still count.
        return (season.last_began_on or began) < boundary
    return began < boundary
