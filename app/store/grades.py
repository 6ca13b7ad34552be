"""What is stored of moves that wait for a grade, and of mistakes that wait for practice."""

from dataclasses import dataclass, field

from app.game.grades import Decision
from app.game.tables import Move


@dataclass(frozen=True, slots=True)
class Choice:
    """A move that waits for its grade."""

    game_id: str
    decision: Decision
    move: Move
    advised: bool = False
    """Whether the live coach was on during the decision."""


@dataclass(slots=True)
class Lesson:
    """A mistake that comes back in Practice."""

    decision: Decision
    times_right: int = 0
    """How many times in a row the player has got the decision right in Practice."""
    game_id: str = ""
    """The game in which the mistake was made. Its review also shows `move` and `cost_cents`."""
    move: Move | None = None
    cost_cents: int = 0


@dataclass(slots=True)
class Slips:
    """The costliest mistakes of the last game of one kind that had any."""

    table: str
    lessons: list[Lesson] = field(default_factory=list)
