"""The records in a player's file, and the house's audit entry.

A field's name is its name on disk. A new field needs a default, so that older files can still be
read. Any other change needs a step in `migrations`.

A field called `table` holds the name of a kind of game.
"""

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
from app.store.grades import ChartHand, Choice, Lesson, OpenHand

Moment: TypeAlias = Annotated[datetime, Meta(tz=True)]
"""A date and time that has a time zone. A stored time without a zone counts as damage."""


@dataclass(frozen=True, slots=True)
class AccountKey:
    """An identity that signs a caller in to an account without a password."""

    identity: str
    """An SSH key's fingerprint, "local:<uid>", or a board's "door:..." identity."""
    label: str
    added_at: Moment
    by_password: bool = False
    """Whether someone added the key by logging in with the account's password."""


@dataclass(slots=True)
class Account:
    """Who a player is, how they sign in, what they may do and which options they chose."""

    id: str
    """The id that tells this account from a later account with the same handle."""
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
    """The last few addresses from which the player signed in, newest last."""


@dataclass(slots=True)
class Journal:
    """The story of the open game, or else of the last game: its balances and its grades."""

    id: str
    opened_at: Moment
    balances: list[int]
    """The balance at the start, and after every `stride` hands."""
    latest_cents: int
    """The balance after the last finished hand."""
    stride: int = 1
    """The hands between two `balances`. This doubles whenever a long game's list is thinned."""
    hands: int = 0
    season: int = 1
    skill: Skill = NO_GRADES
    advised: Skill = NO_GRADES
    """The grades of the decisions that were made with live advice, which `skill` leaves out."""
    coached: bool = False
    """Whether any bet or move was made with the live coach's advice."""
    expected_cents: float = 0
    """What the bets were worth with best play."""
    abandoned_cents: int = 0
    """What cashing out in mid-hand gave away."""
    complete: bool = True
    """Whether every bet and decision has been put to the solver."""
    costs: list[int | None] = field(default_factory=list)
    """What the mistakes of every `stride` hands cost, or None where there was no decision."""
    bets: Bets = NO_BETS
    missed: Misbet | None = None
    """The worst bet that was too small."""
    overbet: Misbet | None = None
    """The worst bet that was too large."""


@dataclass(slots=True)
class Totals:
    """A player's results and grades, added up over their games of one kind."""

    games: int = 0
    wins: int = 0
    ties: int = 0
    losses: int = 0
    best_cents: int | None = None
    """The highest balance with which a game has closed."""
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
    """The moves so far, with a letter for each."""
    in_round: bool = False
    """Whether the last hand that was dealt is still open."""
    streak: int = 0
    """The player's run of days that this try completed, or 0 while the try is unfinished."""
    as_guest: bool = False
    given_cents: int | None = None
    """The score, which is what the try's mistakes gave away, or None until it is graded."""
    decisions: int = 0
    best: int = 0
    """How many of the `decisions` were the best move."""
    in_practice: bool = False
    """Whether the try's mistakes have been added to the player's lessons."""
    told: bool = False
    """Whether the player has been told their final place."""
    grid: str = ""
    """A mark for each hand, which shows how well the hand was played."""
    decks: str = ""
    """A mark of the day's secret, which tells it from a secret drawn after the file was lost."""

    @property
    def is_unscored(self) -> bool:
        """Says whether the try is finished and still waits for its score."""
        return self.streak > 0 and self.given_cents is None


@dataclass(slots=True)
class TableRecord:
    """All that one player has in one kind of game."""

    table: str
    seat: str = ""
    """The token of the connection that sat down last, or the claim to a shared table's seat."""
    game: Game | None = None
    overdue: bool = False
    """Whether the game is from an earlier day, and so closes after its open round."""
    advised: bool = False
    """Whether the live coach has been on during the decision or the bet that is now open."""
    counted_after: int = 0
    """The hand after which the drill last asked for the count."""
    choices: list[Choice] = field(default_factory=list)
    """The moves that wait for a grade."""
    wagers: list[Wager] = field(default_factory=list)
    """The bets that wait for a grade."""
    open_hands: list[OpenHand] = field(default_factory=list)
    unlisted: list[Score] = field(default_factory=list)
    """The scores of games that have closed, but may not have reached the winners list."""
    told_place: tuple[int, int] | None = None
    """The season and the place on the list that the player last knew of."""
    attempts: list[Attempt] = field(default_factory=list)
    voided: date | None = None
    """The day of a deal that is void, until the player has been told."""
    voided_as_early: bool = False
    """Whether the void deal was dealt under a clock that ran ahead. If not, its decks were lost."""
    charged_at: Moment | None = None
    """When the last daily play was spent."""
    carried_cents: int = 0
    """The last game's closing balance, for a house that carries money over to the next game."""
    journal: Journal | None = None
    totals: Totals = field(default_factory=Totals)


@dataclass(frozen=True, slots=True)
class PlayedHand:
    """One of a player's recent hands, with its number in its game."""

    table: str
    number: int
    result: Result


@dataclass(slots=True)
class Progress:
    """How a player is getting on in the course, and with their mistakes."""

    lessons: list[Lesson] = field(default_factory=list)
    learned: int = 0
    """How many lessons the player has learned, and so been rid of."""
    counts: Marks = NO_MARKS
    best_counting_level: int = 0
    thin_decks: Marks = NO_MARKS
    """The marks from a course that is not offered. Nothing adds to them, but Stats shows them."""
    first_hands_played: int = 0
    """The furthest that the player has come through the course's set hands."""
    chart_levels_passed: int = 0
    missed_hands: list[ChartHand] = field(default_factory=list)
    """The hands that the player has missed in the chart's drill, and not got right since."""
    best_bets: int = 0
    """The most bets that the player has got right in one set."""

    @property
    def has_begun_the_course(self) -> bool:
        in_drills = self.chart_levels_passed or self.best_counting_level or self.best_bets
        return bool(self.first_hands_played or in_drills)


@dataclass(frozen=True, slots=True)
class OpenPuzzle:
    """The puzzle that a player has been asked and has not answered yet."""

    decision: Decision
    level: int
    points: int
    """The puzzle's rating. It is never shown, since it tells whether the chart is right."""


@dataclass(slots=True)
class Rating:
    """How a player is getting on at Puzzles."""

    curve: Annotated[list[int], Meta(min_length=1)] = field(default_factory=lambda: [1000])
    """The player's latest ratings, ending with their present rating."""
    marks: Marks = NO_MARKS
    streak: int = 0
    best_streak: int = 0
    asked: OpenPuzzle | None = None
    best_set: int = 0
    """The most puzzles that the player has solved in one set of ten."""

    @property
    def points(self) -> int:
        return self.curve[-1]

    @property
    def answered(self) -> int:
        return self.marks.asked


@dataclass(frozen=True, slots=True)
class AuditEntry:
    """One line of the house's audit log, which says who changed what, and when."""

    at: Moment
    who: str
    what: str
