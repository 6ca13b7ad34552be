"""What is stored. A field added later needs a default, so that older files still open."""

from dataclasses import dataclass, field
from datetime import datetime
from typing import Annotated, Literal, TypeAlias

from msgspec import Meta

from app.game.state import Game, Result
from app.game.tables import Move, Table

Moment: TypeAlias = Annotated[datetime, Meta(tz=True)]


@dataclass(frozen=True, slots=True)
class Options:
    animation: Literal["normal", "fast", "slow", "off"] = "normal"
    bell: Literal["timex", "on", "off"] = "timex"
    four_colours: bool = False
    colours: Literal["auto", "truecolor", "256", "16", "none"] = "auto"
    charset: Literal["auto", "utf-8", "cp437", "ascii"] = "auto"
    coach: Literal["off", "live", "review"] = "off"
    drill: bool = False


@dataclass(frozen=True, slots=True)
class AccountKey:
    identity: str
    """An SSH key's fingerprint, or "local:<uid>"."""
    label: str
    added_at: Moment


@dataclass(slots=True)
class Account:
    id: str
    """Tells this account from a later one with the same handle."""
    handle: str
    level: Annotated[int, Meta(ge=0, le=254)]
    created_at: Moment
    last_visit: Moment | None = None
    banned: bool = False
    password_hash: str | None = None
    keys: list[AccountKey] = field(default_factory=list)
    options: Options = Options()


@dataclass(frozen=True, slots=True)
class Mistake:
    hand_number: int
    situation: str
    chosen: Move
    best: Move
    cost_cents: int


@dataclass(frozen=True, slots=True)
class Skill:
    """The coach's grades, added up."""

    decisions: int = 0
    best: int = 0
    given_cents: int = 0
    costliest: Mistake | None = None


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
    skill: Skill = Skill()


@dataclass(slots=True)
class Totals:
    games: int = 0
    wins: int = 0
    ties: int = 0
    losses: int = 0
    best_cents: int | None = None
    skill: Skill = Skill()


@dataclass(slots=True)
class TableRecord:
    """All that one player has at one table."""

    table: Table
    seat: str = ""
    """The token of the connection that sat down last."""
    game: Game | None = None
    overdue: bool = False
    """The game is from an earlier day, and closes after its open round."""
    closing_at: Moment | None = None
    """The game has ended, but may not have reached the winners list."""
    charged_at: Moment | None = None
    """When the last daily play was spent."""
    carried_cents: int = 0
    journal: Journal | None = None
    totals: Totals = field(default_factory=Totals)


@dataclass(frozen=True, slots=True)
class PlayedHand:
    table: Table
    number: int
    result: Result


@dataclass(frozen=True, slots=True)
class AuditEntry:
    at: Moment
    who: str
    what: str
