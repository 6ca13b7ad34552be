"""The kinds of game. Saved games and lists are keyed by their names."""

from dataclasses import dataclass, replace
from typing import Literal

from app.game.table_view import SEATS
from app.game.tables import Table


@dataclass(frozen=True, slots=True)
class GameKind:
    """One kind of game. Differences that need no code of their own are fields here."""

    name: str
    """Saved games and lists are stored under this, so it must never change."""
    title: str
    rules: Table
    """Which rules apply: Nashville's or Timex's."""
    seats: int = 1
    """A table of more than one seat has clocks, chat and watchers."""
    listed: bool = True
    """The game can be cashed out, to a winners list of its own."""
    is_set_deal: bool = False
    """The game is a set run of hands at one bet, scored by its moves, as the Daily Deal is."""
    coach: Literal["never", "optional", "review", "each move", "live"] = "never"
    """When the coach speaks. Unless this is "never", every move is graded.

    - "optional": the player's own Coach option decides.
    - "review": the coach names the worst mistake after each round.
    - "each move": the coach marks each move as soon as it is made.
    - "live": the coach advises before each move.
    """
    ranked: bool = False
    """The score enters the Daily Deal's ranking."""

    def __post_init__(self) -> None:
        if self.coach != "never" and self.rules is not Table.NASHVILLE:
            raise ValueError(f"{self.title} can have no coach: the solver knows only Nashville.")


NASHVILLE = GameKind("nashville", "Nashville", Table.NASHVILLE, coach="optional")
TIMEX = GameKind("timex", "Timex", Table.TIMEX)
SHARED = GameKind("shared", "Shared", Table.NASHVILLE, seats=SEATS, coach="review")
_DEAL = GameKind("", "", Table.NASHVILLE, listed=False, is_set_deal=True, coach="each move")
DAILY = replace(_DEAL, name="daily", title="Daily Deal", ranked=True)
PRACTICE_DEAL = replace(_DEAL, name="practice deal", title="Practice deal")
REPLAY = replace(_DEAL, name="replay", title="Replay", coach="live")

_WITH_A_WINNERS_LIST = [
    NASHVILLE,
    TIMEX,
    SHARED,
]
KINDS = {kind.name: kind for kind in _WITH_A_WINNERS_LIST}
"""The kinds that have a winners list, by name."""
