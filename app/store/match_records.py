"""The records of a match, which a shared table's file holds beside its seats."""

from dataclasses import dataclass, field
from typing import Literal, TypeAlias

from app.store.grades import Choice

Exit: TypeAlias = Literal["", "left", "broke", "absent", "excused"]
"""Why an entrant did not see a match through.

An "absent" entrant played none of its rounds. An "excused" entrant had no choice: their game
reached the house's cap on hands, or they are a bot that had to give up its seat.
"""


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
    has_played: bool = False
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
    audience: dict[str, int] = field(default_factory=dict)
    """The claims of those who were seated at the end, who see the podium until they play on.

    Each has the number of deals that it may be in before then. That is 1 if a bet was already
    placed, since that bet was no wish to leave the podium.
    """
