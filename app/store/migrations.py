"""From each stored format to the next.

A file is brought up to date in memory as it is read, and reaches the disk in the new format only
with its next change. So reading or checking never rewrites one, and a crash cannot leave one half
migrated. A step works on plain JSON, because the records' classes describe only today's format.
"""

from collections.abc import Callable
from typing import Any

Tables = dict[str, dict[str, Any]]


def _to_format_2(tables: Tables) -> None:
    """A score waits apart from its game, and moves made with live advice are counted apart."""
    for account in tables.get("account", {}).values():
        advised = account.get("options", {}).get("coach") == "live"
        for record in tables.get("tables", {}).values():
            totals = record.setdefault("totals", {})
            if journal := record.get("journal"):
                journal["complete"] = False  # it was graded only while the coach was on
            for tally in filter(None, (totals, journal)):
                if advised and "skill" in tally:
                    tally["advised"] = tally.pop("skill")
            if closed_at := record.pop("closing_at", None):
                game, record["game"], record["overdue"] = record["game"], None, False
                balance = record["carried_cents"] = game["balance"]
                totals["games"] = totals.get("games", 0) + 1
                totals["best_cents"] = max(balance, totals.get("best_cents") or 0)
                record["unlisted"] = [
                    {"balance_cents": balance, "at": closed_at, "hands": game["hands_played"]}
                ]


_STEPS: tuple[Callable[[Tables], None], ...] = (_to_format_2,)
FORMAT = len(_STEPS) + 1


def migrate(tables: Tables, version: int) -> None:
    for step in _STEPS[version - 1 :]:
        step(tables)
    tables["meta"]["1"]["format"] = FORMAT
