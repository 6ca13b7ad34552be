"""The winners list as text, JSON, CSV or an ANSI bulletin."""

import csv
import io
import json
from collections.abc import Callable

from app.game.money import dollars
from app.game.winners import Entry, Order, in_order
from app.house.house import HouseSnapshot
from app.house.kinds import KINDS

_NOBODY = "Nobody is on the list yet."


def as_text(snapshot: HouseSnapshot, table: str, order: Order) -> str:
    return "\n".join([_heading(snapshot, table), *(_lines(snapshot, table, order) or [_NOBODY])])


def as_ansi(snapshot: HouseSnapshot, table: str, order: Order) -> str:
    """Sixteen colours, ASCII and CRLF: any BBS can post it as it is."""
    heading = _heading(snapshot, table).encode("ascii", "replace").decode()
    lines = _lines(snapshot, table, order) or [_NOBODY]
    width = max(map(len, [heading, *lines]))
    rule = f"\x1b[0;32m+{'=' * (width + 2)}+\x1b[0m"

    def row(text: str, colour: str) -> str:
        return f"\x1b[0;32m| \x1b[{colour}m{text:<{width}}\x1b[0;32m |\x1b[0m"

    body = [row(line, "1;37" if line.startswith("  1") else "0;36") for line in lines]
    return "\r\n".join([rule, row(heading.center(width), "1;33"), rule, *body, rule]) + "\r"


def as_json(snapshot: HouseSnapshot, table: str, order: Order) -> str:
    return json.dumps(
        [
            {
                "handle": entry.handle,
                "balance_cents": entry.balance_cents,
                "date": _date(snapshot, entry),
                "hands": entry.hands,
                "live_coach": entry.coached,
            }
            for _, entry in in_order(snapshot.winners[table], order)
        ]
    )


def as_csv(snapshot: HouseSnapshot, table: str, order: Order) -> str:
    output = io.StringIO()
    writer = csv.writer(output, lineterminator="\n")
    writer.writerow(["handle", "balance_cents", "date"])
    for _, entry in in_order(snapshot.winners[table], order):
        guard = "'" * entry.handle.startswith("-")  # a spreadsheet would take it for a formula
        writer.writerow([guard + entry.handle, entry.balance_cents, _date(snapshot, entry)])
    return output.getvalue().removesuffix("\n")


FORMATS: dict[str, Callable[[HouseSnapshot, str, Order], str]] = {
    "text": as_text,
    "json": as_json,
    "csv": as_csv,
    "ansi": as_ansi,
}


def _heading(snapshot: HouseSnapshot, table: str) -> str:
    return f"{KINDS[table].title} winners at {snapshot.config.house_name}"


def _lines(snapshot: HouseSnapshot, table: str, order: Order) -> list[str]:
    return [
        f"{place:>3}  {entry.handle:<16}  {dollars(entry.balance_cents):>13}  "
        + _date(snapshot, entry)
        for place, entry in in_order(snapshot.winners[table], order)
    ]


def _date(snapshot: HouseSnapshot, entry: Entry) -> str:
    return entry.at.astimezone(snapshot.config.zone).date().isoformat()
