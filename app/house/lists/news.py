"""What has happened on the winners lists since a player last looked."""

from collections.abc import Iterable

from app.house.accounts.visit import Visit
from app.house.house import HouseSnapshot
from app.house.kinds import KINDS
from app.store.records import TableRecord
from app.text import ordinal


def place_on(snapshot: HouseSnapshot, name: str, handle: str) -> tuple[int, int] | None:
    """The season, and the place in it."""
    for place, entry in enumerate(snapshot.winners[name], 1):
        if entry.handle == handle:
            return snapshot.seasons[name].number, place
    return None


def has_moved(snapshot: HouseSnapshot, handle: str, records: Iterable[TableRecord]) -> bool:
    listed = (record for record in records if record.table in KINDS)
    return any(record.told_place != place_on(snapshot, record.table, handle) for record in listed)


def take_news(visit: Visit) -> list[str]:
    """Each thing is told once."""
    snapshot, news = visit.house.snapshot(), []
    with visit.edit() as (file, account):
        for record in (record for record in file.records() if record.table in KINDS):
            was, now = record.told_place, place_on(snapshot, record.table, account.handle)
            if was == now:
                continue
            title = KINDS[record.table].title
            if was and was[0] != snapshot.seasons[record.table].number:
                news.append(f"Season {was[0]} of the {title} list has ended, and a new one begun.")
            elif was and now is None:
                news.append(f"You are no longer on the {title} list.")
            elif was and now and now[1] > was[1]:
                news.append(f"You were passed on the {title} list, and are now {ordinal(now[1])}.")
            record.told_place = now
            file.put_table(record)
    return news
