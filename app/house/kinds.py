"""The kinds of game. Saved games and lists are keyed by their names."""

from dataclasses import dataclass
from typing import Literal

from app.game.daily import BET
from app.game.table_view import SEATS
from app.game.tables import Table


@dataclass(frozen=True, slots=True)
class GameKind:
    """Every difference between games that is data."""

    name: str
    title: str
    rules: Table
    seats: int = 1
    """More than one brings clocks, chat and watchers."""
    listed: bool = True
    """It can be cashed out, to a winners list of its own."""
    fixed_bet: int | None = None
    coach: Literal["never", "optional", "always"] = "never"
    """With a coach, its moves are graded as they are made."""


NASHVILLE = GameKind("nashville", "Nashville", Table.NASHVILLE, coach="optional")
TIMEX = GameKind("timex", "Timex", Table.TIMEX)
SHARED = GameKind("shared", "Shared", Table.NASHVILLE, seats=SEATS)
DAILY = GameKind("daily", "Daily Deal", Table.NASHVILLE, listed=False, fixed_bet=BET)
REPLAY = GameKind("replay", "Replay", Table.NASHVILLE, listed=False, fixed_bet=BET, coach="always")

KINDS = {kind.name: kind for kind in (NASHVILLE, TIMEX, SHARED, DAILY, REPLAY) if kind.listed}
"""Those that have a winners list."""
