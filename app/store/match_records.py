"""The records of a match, which a shared table's file holds beside its seats."""

from dataclasses import dataclass, field
from typing import Literal, TypeAlias

from app.store.grades import Choice

Exit: TypeAlias = Literal["", "left", "broke", "capped"]
"""How an entrant's game ended during a match. A "capped" game reached the house's cap on hands."""


@dataclass(slots=True)
class Offer:
    """A match that somebody has offered, and that has not begun."""

    after_round: int
    """The number of rounds that the table had dealt when the match was offered."""
    claims: list[str]
    """The seats of those who have accepted. Whoever made the offer comes first."""


@dataclass(slots=True)
class Entrant:
    """One person or bot in a match."""

    claim: str
    handle: str
    start_cents: int
    """The entrant's balance before the match's first deal."""
    is_bot: bool = False
    gain_cents: int = 0
    exit: Exit = ""
    decisions: int = 0
    best: int = 0
    """How many of the `decisions` got the best move."""
    choices: list[Choice] = field(default_factory=list)
    """The moves that wait for a grade. They are copies, since their player may leave first."""


@dataclass(slots=True)
class Match:
    """A score that is kept over some rounds of a table's ordinary game. It holds no money."""

    first_round: int
    """The table's number for the match's first round."""
    entrants: list[Entrant]
    last_round: int | None = None
    """The table's number for the round after which the match ended, or None while it goes on."""
    audience: list[str] = field(default_factory=list)
    """The seats that see the podium: those there at the end, until each is next dealt in."""
