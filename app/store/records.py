"""What is stored. A new field needs a default, and any other change a step in `migrations`."""

from dataclasses import dataclass, field
from datetime import date, datetime
from typing import Annotated, TypeAlias

from msgspec import Meta

from app.game.grades import (
    NO_BETS,
    NO_GRADES,
    NO_MARKS,
    Bets,
    Decision,
    Marks,
    Misbet,
    Skill,
    Wager,
)
from app.game.state import Game, Result
from app.options import Options
from app.store.grades import Choice, Lesson

Moment: TypeAlias = Annotated[datetime, Meta(tz=True)]


@dataclass(frozen=True, slots=True)
class AccountKey:
    identity: str
    """An SSH key's fingerprint, or "local:<uid>"."""
    label: str
    added_at: Moment
    by_password: bool = False
    """Whether someone added the key by logging in with the account's password."""


@dataclass(slots=True)
class Account:
    id: str
    """Tells this account from a later one with the same handle."""
    handle: str
    level: Annotated[int, Meta(ge=0, le=254)]
    created_at: Moment
    last_visit: Moment | None = None
    banned: bool = False
    muted: bool = False
    password_hash: str | None = None
    keys: list[AccountKey] = field(default_factory=list)
    options: Options = field(default_factory=Options)
    addresses: list[str] = field(default_factory=list)
    """The last few that it was signed in from, newest last."""


@dataclass(slots=True)
class Journal:
    """The open game's story, or else the last game's."""

    id: str
    opened_at: Moment
    balances: list[int]
    """At the start, and after every `stride` hands."""
    latest_cents: int
    stride: int = 1
    hands: int = 0
    season: int = 1
    skill: Skill = NO_GRADES
    advised: Skill = NO_GRADES
    """Decisions made with live advice, which `skill` leaves out."""
    coached: bool = False
    """Some bet or move was made with the live coach's advice."""
    expected_cents: float = 0
    """What the bets were worth with best play."""
    abandoned_cents: int = 0
    """What cashing out in mid-hand gave away."""
    complete: bool = True
    """Every bet and decision has been put to the solver."""
    costs: list[int | None] = field(default_factory=list)
    """What the moves of every `stride` hands gave away. None where there was no decision."""
    bets: Bets = NO_BETS
    missed: Misbet | None = None
    """The worst bet that was too small."""
    overbet: Misbet | None = None


@dataclass(slots=True)
class Totals:
    games: int = 0
    wins: int = 0
    ties: int = 0
    losses: int = 0
    best_cents: int | None = None
    skill: Skill = NO_GRADES
    advised: Skill = NO_GRADES
    bets: Bets = NO_BETS


@dataclass(frozen=True, slots=True)
class Score:
    """What a closed game offers to its winners list."""

    balance_cents: int
    at: Moment
    hands: int
    coached: bool | None = None
    season: int = 1


@dataclass(slots=True)
class Attempt:
    """One day's try at the Daily Deal. Its game is its moves, played on that day's decks."""

    day: date
    closes_at: Moment
    moves: str = ""
    in_round: bool = False
    """The last hand that was dealt is still open."""
    streak: int = 0
    """The days in a row that it made, or 0 while it is unfinished."""
    as_guest: bool = False
    given_cents: int | None = None
    decisions: int = 0
    best: int = 0
    in_practice: bool = False
    told: bool = False
    """The player has heard their final place."""
    grid: str = ""
    decks: str = ""
    """Tells the day's secret from one that was drawn after its file was lost."""

    @property
    def is_unscored(self) -> bool:
        return self.streak > 0 and self.given_cents is None


@dataclass(slots=True)
class TableRecord:
    """All that one player has in one kind of game."""

    table: str
    seat: str = ""
    """The token of the connection that sat down last."""
    game: Game | None = None
    overdue: bool = False
    """The game is from an earlier day, and closes after its open round."""
    advised: bool = False
    """The live coach has been on during the decision that is now open."""
    counted_after: int = 0
    """The hand after which the drill last asked for the count."""
    choices: list[Choice] = field(default_factory=list)
    wagers: list[Wager] = field(default_factory=list)
    unlisted: list[Score] = field(default_factory=list)
    """Of games that have closed, but may not have reached the winners list."""
    told_place: tuple[int, int] | None = None
    """The season and the place on the list that the player last knew of."""
    attempts: list[Attempt] = field(default_factory=list)
    voided: date | None = None
    """The day of a deal that is void, until the player has been told."""
    voided_as_early: bool = False
    """That deal was dealt under a clock that ran ahead. Otherwise its decks were lost."""
    charged_at: Moment | None = None
    """When the last daily play was spent."""
    carried_cents: int = 0
    journal: Journal | None = None
    totals: Totals = field(default_factory=Totals)


@dataclass(frozen=True, slots=True)
class PlayedHand:
    table: str
    number: int
    result: Result


@dataclass(slots=True)
class Progress:
    """How a player is getting on in Practice."""

    lessons: list[Lesson] = field(default_factory=list)
    learned: int = 0
    counts: Marks = NO_MARKS
    best_counting_level: int = 0
    thin_decks: Marks = NO_MARKS
    """The marks from a course that is not offered. Nothing adds to them, but Stats shows them."""


@dataclass(frozen=True, slots=True)
class OpenPuzzle:
    decision: Decision
    level: int
    points: int
    """Its rating, which tells whether the chart is right. It is never shown."""


@dataclass(slots=True)
class Rating:
    """How a player is getting on at Puzzles."""

    curve: Annotated[list[int], Meta(min_length=1)] = field(default_factory=lambda: [1000])
    """The latest ratings, ending with today's."""
    marks: Marks = NO_MARKS
    streak: int = 0
    best_streak: int = 0
    asked: OpenPuzzle | None = None

    @property
    def points(self) -> int:
        return self.curve[-1]

    @property
    def answered(self) -> int:
        return self.marks.asked


@dataclass(frozen=True, slots=True)
class AuditEntry:
    at: Moment
    who: str
    what: str
