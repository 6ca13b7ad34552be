"""The winners lists, the Daily Deal and the ladder as text, JSON, CSV or an ANSI bulletin."""

import csv
import io
import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from app.game.money import dollars
from app.game.winners import Entry, Order, in_order
from app.house import KINDS, Week, WeekRow
from app.house.house import HouseSnapshot
from app.house.lists.days import Results
from app.house.settings.config import Config
from app.ladder import Rung
from app.store.ladder_file import Ladder
from app.text import plural
from app.wording.daily import THE_CHART, score_words
from app.wording.outcomes import record_line
from app.wording.quizzes import EMPTY_LADDER
from app.wording.weeks import EMPTY_WEEK

# These are the parameters of ANSI's escape sequence for colour.
_GREEN = "0;32"
_CYAN = "0;36"
_BRIGHT_YELLOW = "1;33"
_BRIGHT_WHITE = "1;37"
_RESET = "0"


@dataclass(frozen=True, slots=True)
class Listing:
    """A ranked list, ready to be printed in any of the formats."""

    heading: str
    lines: list[str]
    """The rows for people. The first three characters of a row hold its place."""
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
    rule = f"{_ansi(_GREEN)}+{'=' * (width + 2)}+{_ansi(_RESET)}"

    def row(text: str, colour: str) -> str:
        return f"{_ansi(_GREEN)}| {_ansi(colour)}{text:<{width}}{_ansi(_GREEN)} |{_ansi(_RESET)}"

    rows = [rule, row(heading.center(width), _BRIGHT_YELLOW), rule]
    for line in listing.lines:
        is_first_place = line.startswith("  1")
        rows.append(row(line, _BRIGHT_WHITE if is_first_place else _CYAN))
    rows.append(rule)
    return "\r\n".join(rows) + "\r"  # Whoever prints the text adds the last line feed.


def _ansi(colour: str) -> str:
    return f"\x1b[{colour}m"


def as_json(listing: Listing) -> str:
    return json.dumps(listing.records)


def as_csv(listing: Listing) -> str:
    output = io.StringIO()
    writer = csv.DictWriter(output, listing.columns, extrasaction="ignore", lineterminator="\n")
    writer.writeheader()
    for record in listing.records:
        handle = str(record["handle"])
        if handle.startswith("-"):  # A spreadsheet would take the handle for a formula.
            handle = f"'{handle}"
        writer.writerow(record | {"handle": handle})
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
    """Returns a winners list. The season's record gets a line only if it is not on the list."""
    season_record = entry_fields(config, record) if record else None
    lines = []
    records = []
    for place, entry in in_order(entries, order):
        balance = dollars(entry.balance_cents)
        lines.append(f"{place:>3}  {entry.handle:<16}  {balance:>13}  {config.day_of(entry.at)}")
        extra = {"hands": entry.hands, "live_coach": entry.coached, "season_record": season_record}
        records.append(entry_fields(config, entry) | extra)
    if record and record not in entries:
        lines.append(f"{'':>3}  {record_line(config, record)}")
    return Listing(
        heading=f"{title} at {config.house_name}",
        lines=lines or ["Nobody is on the list yet."],
        records=records,
        columns=("handle", "balance_cents", "date"),
    )


def winners_bulletin(
    snapshot: HouseSnapshot, table: str, form: str, order: Order = Order.BALANCE
) -> str:
    title = f"{KINDS[table].title} winners"
    record = snapshot.record(table)
    listing = winners_listing(snapshot.config, title, snapshot.winners[table], record, order)
    return FORMATS[form](listing)


def daily_bulletin(config: Config, results: Results, form: str, most: int | None = None) -> str:
    rows = list(results.rows(most))
    lines = [_score_line(row.place, row.handle, row.given_cents, row.grid) for row in rows]
    if results.basic_cents is not None:
        lines.append(_score_line("", THE_CHART, results.basic_cents))
    heading = f"Daily Deal of {results.day} at {config.house_name}"
    if not results.closed:
        heading += ", so far"
    listing = Listing(
        heading=heading,
        lines=lines or ["Nobody has finished it."],
        records=[row._asdict() for row in rows],
        columns=("place", "handle", "given_cents", "streak"),
    )
    return FORMATS[form](listing)


def _score_line(place: int | str, name: str, given_cents: int, grid: str | None = None) -> str:
    return (
        f"{place:>3}  {name:<16}  {score_words(given_cents):>9} given away  {grid or ''}".rstrip()
    )


def week_bulletin(config: Config, week: Week, form: str) -> str:
    rows = list(week.rows())
    lines = [
        f"{place:>3}  {handle:<16}  {plural(points, 'point'):>13} from {plural(deals, 'deal')}"
        for place, handle, points, deals in rows
    ]
    heading = f"Week of {week.monday} at {config.house_name}"
    listing = Listing(
        heading=heading if week.closed else f"{heading}, so far",
        lines=lines or [EMPTY_WEEK],
        records=[row._asdict() for row in rows],
        columns=WeekRow._fields,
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
