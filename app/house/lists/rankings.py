"""Keeps the Daily Deal's rankings true to the players' files.

A day's ranking is a copy of what the players' tries hold: the score, the streak and the grid. A
banned account is out of every ranking until its ban is lifted.
"""

from contextlib import suppress
from datetime import date
from pathlib import PurePath

from app.house.house import House
from app.house.kinds import DAILY
from app.house.runtime.bus import Topic
from app.store.day_file import DayFile, Ranking, day_file_name, edit_day, read_day, stored_days
from app.store.errors import Damaged
from app.store.file_cache import FileCache
from app.store.folder import Folder
from app.store.player_file import read_player


def _parse(folder: Folder, name: str, content: bytes) -> Ranking:
    ranking = DayFile(name, content).ranking()
    _bring_up_to_date(folder, date.fromisoformat(PurePath(name).stem), ranking)
    return ranking


_rankings = FileCache(_parse)


def stored_ranking(folder: Folder, day: date) -> Ranking | None:
    """Returns a day's ranking, which is shared and must not be changed."""
    return _rankings.read(folder, day_file_name(day))


def rename_in_rankings(house: House, handle: str, new_handle: str | None) -> list[Damaged]:
    """Renames a player in every day's ranking or, given no new handle, strikes the player off.

    Returns the errors of the damaged files that had to be passed over.
    """
    passed_over = []
    for day in stored_days(house.folder):
        try:
            with edit_day(house.folder, day) as file:
                ranking = file.ranking()
                if ranking.rename(handle, new_handle) if new_handle else ranking.remove(handle):
                    file.put_ranking(ranking)
        except Damaged as damage:
            passed_over.append(damage)
    house.feed.publish(Topic.RANKING)
    return passed_over


def complete_old_rankings(house: House) -> None:
    """Saves what the rankings of an earlier release lack, so that it is looked up only once."""
    for day in stored_days(house.folder):
        with suppress(Damaged):  # It is logged, and must not hold up the other days.
            seen = read_day(house.folder, day)
            if seen and _without_grids(seen.ranking()):
                with edit_day(house.folder, day) as file:
                    ranking = file.ranking()
                    _bring_up_to_date(house.folder, day, ranking)
                    if file.exists:
                        file.put_ranking(ranking)


def _without_grids(ranking: Ranking) -> set[str]:
    return set(ranking.handles).difference(ranking.grids)


def _bring_up_to_date(folder: Folder, day: date, ranking: Ranking) -> None:
    """Brings the scores that an earlier release ranked up to date, from the players' files.

    Each gets its grid, or is removed if its player is banned. Any later change to either is
    written to the day's file, so the result may be cached by that file alone.
    """
    for handle in _without_grids(ranking):
        with suppress(Damaged):  # The row stands, without its marks.
            player = read_player(folder, handle)
            attempts = player.at_table(DAILY.name).attempts if player else []
            ranking.grids[handle] = next((each.grid for each in attempts if each.day == day), "")
            if player and player.account().banned:
                ranking.remove(handle)
