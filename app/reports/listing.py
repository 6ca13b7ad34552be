"""A list as text, JSON, CSV or an ANSI bulletin."""

import csv
import io
import json
from collections.abc import Callable
from dataclasses import dataclass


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
