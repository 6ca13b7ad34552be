"""What is stored of moves that wait for a grade, and of mistakes and hands that are graded."""

from dataclasses import dataclass, field

from app.game.cards import Card
from app.game.grades import Decision
from app.game.position import HandKind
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
    """A mistake that comes back in Mistakes."""

    decision: Decision
    times_right: int = 0
    """How many times in a row the player has got the decision right in Mistakes."""
    game_id: str = ""
    """The game in which the mistake was made. Its review also shows `move` and `cost_cents`."""
    move: Move | None = None
    cost_cents: int = 0


@dataclass(slots=True)
class Slips:
    """The costliest mistakes of the last game of one kind that had any."""

    table: str
    lessons: list[Lesson] = field(default_factory=list)


@dataclass(slots=True)
class OpenHand:
    """A hand that will count towards the player's edge, once it is over and wholly graded."""

    game_id: str
    number: int
    bet: int
    edge: float | None = None
    """The edge before the deal, or None until the bet is graded."""
    given_cents: dict[HandKind, int] = field(default_factory=dict)
    """What the hand's moves gave away, by the kind of hand that each was made on."""
    below_chart_cents: int = 0
    """How much of that the chart's moves would have saved."""


@dataclass(slots=True)
class EdgeHands:
    """The latest hands that count towards a player's edge, oldest first.

    They are stored as parallel lists, which are read ten times as fast as a record for each.
    """

    bets: list[int] = field(default_factory=list)
    edges: list[float] = field(default_factory=list)
    given_cents: list[int] = field(default_factory=list)
    below_chart_cents: list[int] = field(default_factory=list)
    kinds: str = ""
    """For each hand, the letter of the `HandKind` on which it gave most away, or "-" for none."""

    def __post_init__(self) -> None:
        columns = (self.bets, self.edges, self.given_cents, self.below_chart_cents)
        if (
            any(len(column) != len(self.kinds) for column in columns)
            or min(self.bets, default=1) <= 0
        ):
            raise ValueError("The hands of the edge are not whole")


@dataclass(frozen=True, slots=True)
class ChartHand:
    """A hand of the chart's drill, and the dealer's up card."""

    cards: tuple[Card, ...]
    up: Card
