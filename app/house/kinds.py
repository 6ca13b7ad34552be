"""The kinds of game. Saved games and lists are keyed by their names."""

from dataclasses import dataclass

from app.game.tables import Table


@dataclass(frozen=True, slots=True)
class GameKind:
    name: str
    title: str
    rules: Table
    coached: bool = False
    """Its moves are graded, and it has the coach and the counting drill."""


NASHVILLE = GameKind("nashville", "Nashville", Table.NASHVILLE, coached=True)
TIMEX = GameKind("timex", "Timex", Table.TIMEX)
SHARED = GameKind("shared", "Shared", Table.NASHVILLE)
DAILY = GameKind("daily", "Daily Deal", Table.NASHVILLE)
REPLAY = GameKind("replay", "Replay", Table.NASHVILLE, coached=True)

KINDS = {kind.name: kind for kind in (NASHVILLE, TIMEX, SHARED)}
"""Those that have a winners list."""
