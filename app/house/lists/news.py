"""What has happened on the winners lists since a player last looked."""

from dataclasses import replace

from app.house.accounts.visit import Visit
from app.house.house import HouseSnapshot
from app.house.kinds import DAILY, KINDS
from app.house.lists.days import void_words
from app.text import ordinal


def _place_on(snapshot: HouseSnapshot, name: str, handle: str | None) -> tuple[int, int] | None:
    """The season, and the place in it."""
    for place, entry in enumerate(snapshot.winners[name], 1):
        if entry.handle == handle:
            return snapshot.seasons[name].number, place
    return None


def has_news(snapshot: HouseSnapshot, visit: Visit) -> bool:
    """Answers from memory, so that a list's change costs idle callers no read."""
    places = {name: _place_on(snapshot, name, visit.handle) for name in KINDS}
    moved = any(visit.record(name).told_place != place for name, place in places.items())
    return moved or visit.record(DAILY.name).voided is not None


def take_news(visit: Visit) -> list[str]:
    """Each thing is told once."""
    snapshot, news = visit.house.snapshot(), []
    with visit.edit() as (file, account):
        if (deals := file.at_table(DAILY.name)).voided:
            news.append(void_words(deals.voided, was_early=deals.voided_as_early))
            file.put_table(replace(deals, voided=None))
        for name, kind in KINDS.items():
            record, title = file.at_table(name), kind.title
            was, now = record.told_place, _place_on(snapshot, name, account.handle)
            if was == now:
                continue
            if was and was[0] != snapshot.seasons[name].number:
                news.append(f"Season {was[0]} of the {title} list has ended, and a new one begun.")
            elif was and now is None:
                news.append(f"You are no longer on the {title} list.")
            elif was and now and now[1] > was[1]:
                news.append(f"You were passed on the {title} list, and are now {ordinal(now[1])}.")
            record.told_place = now
            file.put_table(record)
    visit.refresh()
    return news
