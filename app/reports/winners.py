"""The winners lists and the Daily Deal's rankings, as listings."""

from collections.abc import Sequence

from app.game.money import dollars
from app.game.winners import Entry, Order, in_order
from app.house.house import HouseSnapshot
from app.house.kinds import KINDS
from app.house.lists.days import Results
from app.house.settings.config import Config
from app.reports.listing import FORMATS, Listing
from app.wording.daily import given


def winners_listing(config: Config, title: str, entries: Sequence[Entry], order: Order) -> Listing:
    rows = [
        (place, entry, str(config.day_of(entry.at))) for place, entry in in_order(entries, order)
    ]
    lines = [
        f"{place:>3}  {entry.handle:<16}  {dollars(entry.balance_cents):>13}  {day}"
        for place, entry, day in rows
    ]
    return Listing(
        heading=f"{title} at {config.house_name}",
        lines=lines or ["Nobody is on the list yet."],
        records=[
            {"handle": entry.handle, "balance_cents": entry.balance_cents, "date": day}
            | {"hands": entry.hands, "live_coach": entry.coached}
            for _, entry, day in rows
        ],
        columns=("handle", "balance_cents", "date"),
    )


def winners_bulletin(
    snapshot: HouseSnapshot, table: str, form: str, order: Order = Order.BALANCE
) -> str:
    title = f"{KINDS[table].title} winners"
    return FORMATS[form](winners_listing(snapshot.config, title, snapshot.winners[table], order))


def daily_bulletin(config: Config, results: Results, form: str, most: int | None = None) -> str:
    rows = list(results.rows(most))
    lines = [
        f"{row.place:>3}  {row.handle:<16}  {given(row.given_cents):>9} given away" for row in rows
    ]
    if results.basic_cents is not None:
        lines.append(f"{'':>3}  {'basic strategy':<16}  {given(results.basic_cents):>9} given away")
    heading = f"Daily Deal of {results.day} at {config.house_name}"
    listing = Listing(
        heading=heading + ("" if results.closed else ", so far"),
        lines=lines or ["Nobody has finished it."],
        records=[row._asdict() for row in rows],
        columns=("place", "handle", "given_cents", "streak"),
    )
    return FORMATS[form](listing)
