"""The winners lists, the daily rankings and the ladder as text, JSON, CSV or an ANSI bulletin."""

import csv
import io
import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from app.game.money import dollars
from app.game.winners import Entry, Order, in_order
from app.house import KINDS, HouseSnapshot
from app.house.lists.days import Results
from app.house.settings.config import Config
from app.store.ladder_file import Ladder, Rung
from app.wording.daily import given
from app.wording.outcomes import record_line
from app.wording.practice import EMPTY_LADDER


@dataclass(frozen=True, slots=True)
class Listing:
    heading: str
    lines: list[str]
    """The rows for people. The first three columns of each hold its place."""
    records: list[dict[str, object]]
    """The rows for programs."""
    columns: tuple[str, ...]
    """The fields that go into CSV. JSON has every field."""


def as_text(listing: Listing) -> str:
    return "\n".join([listing.heading, *listing.lines])


def as_ansi(listing: Listing) -> str:
    """Draws a box in sixteen colours, ASCII and CRLF, which any BBS can post as it is."""
    heading = listing.heading.encode("ascii", "replace").decode()
    width = max(map(len, [heading, *listing.lines]))
    rule = f"\x1b[0;32m+{'=' * (width + 2)}+\x1b[0m"

    def row(text: str, colour: str) -> str:
        return f"\x1b[0;32m| \x1b[{colour}m{text:<{width}}\x1b[0;32m |\x1b[0m"

    body = [row(line, "1;37" if line.startswith("  1") else "0;36") for line in listing.lines]
    return "\r\n".join([rule, row(heading.center(width), "1;33"), rule, *body, rule]) + "\r"


def as_json(listing: Listing) -> str:
    return json.dumps(listing.records)


def as_csv(listing: Listing) -> str:
    output = io.StringIO()
    writer = csv.DictWriter(output, listing.columns, extrasaction="ignore", lineterminator="\n")
    writer.writeheader()
    for record in listing.records:
        is_like_a_formula = str(record["handle"]).startswith("-")  # to a spreadsheet
        writer.writerow(
            record | {"handle": f"'{record['handle']}"} if is_like_a_formula else record
        )
    return output.getvalue().removesuffix("\n")


FORMATS: dict[str, Callable[[Listing], str]] = {
    "text": as_text,
    "json": as_json,
    "csv": as_csv,
    "ansi": as_ansi,
}


def entry_fields(config: Config, entry: Entry) -> dict[str, object]:
    day = str(config.day_of(entry.at))
    return {"handle": entry.handle, "balance_cents": entry.balance_cents, "date": day}


def winners_listing(
    config: Config, title: str, entries: Sequence[Entry], record: Entry | None, order: Order
) -> Listing:
    rows = [
        (place, entry, str(config.day_of(entry.at))) for place, entry in in_order(entries, order)
    ]
    lines = [
        f"{place:>3}  {entry.handle:<16}  {dollars(entry.balance_cents):>13}  {day}"
        for place, entry, day in rows
    ]
    if record and record not in entries:
        lines.append(f"{'':>3}  {record_line(config, record)}")
    return Listing(
        heading=f"{title} at {config.house_name}",
        lines=lines or ["Nobody is on the list yet."],
        records=[
            entry_fields(config, entry)
            | {"hands": entry.hands, "live_coach": entry.coached}
            | {"season_record": record and entry_fields(config, record)}
            for _, entry, _ in rows
        ],
        columns=("handle", "balance_cents", "date"),
    )


def winners_bulletin(
    snapshot: HouseSnapshot, table: str, form: str, order: Order = Order.BALANCE
) -> str:
    title = f"{KINDS[table].title} winners"
    entries, record = snapshot.winners[table], snapshot.record(table)
    return FORMATS[form](winners_listing(snapshot.config, title, entries, record, order))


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


def ladder_bulletin(config: Config, ladder: Ladder, form: str, most: int | None = None) -> str:
    rungs = list(ladder.rungs(most))
    lines = [
        f"{place:>3}  {handle:<16}  {rating:>5}  best streak {streak}"
        for place, handle, rating, streak in rungs
    ]
    listing = Listing(
        heading=f"Puzzle ladder at {config.house_name}",
        lines=lines or [EMPTY_LADDER],
        records=[rung._asdict() for rung in rungs],
        columns=Rung._fields,
    )
    return FORMATS[form](listing)
