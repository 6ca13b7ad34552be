"""The kinds of game. Saved games and lists are keyed by their names."""

from dataclasses import dataclass, replace
from typing import Literal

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
    is_set_deal: bool = False
    """It is played as the Daily Deal is: a set run of hands at one bet, scored by its moves."""
    coach: Literal["never", "optional", "review", "each move", "live"] = "never"
    """Unless never, its moves are graded. Only an optional one is the player's to turn live."""
    ranked: bool = False
    """It ends on the day's page, where its score is ranked."""


NASHVILLE = GameKind("nashville", "Nashville", Table.NASHVILLE, coach="optional")
TIMEX = GameKind("timex", "Timex", Table.TIMEX)
SHARED = GameKind("shared", "Shared", Table.NASHVILLE, seats=SEATS, coach="review")
_DEAL = GameKind("", "", Table.NASHVILLE, listed=False, is_set_deal=True, coach="each move")
DAILY = replace(_DEAL, name="daily", title="Daily Deal", ranked=True)
PRACTICE_DEAL = replace(_DEAL, name="practice deal", title="Practice deal")
REPLAY = replace(_DEAL, name="replay", title="Replay", coach="live")

KINDS = {kind.name: kind for kind in (NASHVILLE, TIMEX, SHARED)}
"""Those that have a winners list."""
