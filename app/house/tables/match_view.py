"""All that a front end is shown of a match at a shared table."""

from typing import NamedTuple

from app.store.match_records import Exit

MATCH_ROUNDS = 12
RANKED_LAST = ("left", "broke", "absent")
"""The exits that put an entrant behind all who stayed."""


class OfferView(NamedTuple):
    """A match that has been offered, and that begins with a deal once two are in it."""

    handles: tuple[str, ...]
    """Those who are in it so far. Whoever made the offer comes first, and any bots come last."""
    has_accepted: bool
    """Whether this caller is among them."""


class Standing(NamedTuple):
    """One entrant's row in a match. Equal gains share a place."""

    place: int
    handle: str
    gain_cents: int
    exit: Exit
    seat: int | None
    """The entrant's place at the table, or None once they have left it."""
    is_own: bool
    is_bot: bool
    best_percent: int | None
    """The share of the entrant's moves that were best, or None if there is none to show."""

    @property
    def is_out(self) -> bool:
        return self.exit in RANKED_LAST


class MatchView(NamedTuple):
    """A match that is being played, or has just ended."""

    number: int
    """What tells this match from the table's other matches."""
    rounds_played: int
    is_over: bool
    standings: tuple[Standing, ...]
    """The entrants, with the leader first."""
    is_graded: bool
    """Whether every move so far counts in the shares of best moves."""

    @property
    def round(self) -> int:
        """Returns the number of the open round, or else of the coming round."""
        return min(self.rounds_played + 1, MATCH_ROUNDS)

    @property
    def own(self) -> Standing | None:
        """Returns the caller's row, or None if the caller is outside the match."""
        return next((row for row in self.standings if row.is_own), None)

    @property
    def was_called_off(self) -> bool:
        """Says whether the match stopped early because the bots had to leave the table."""
        return any(row.is_bot and row.exit == "excused" for row in self.standings)

    @property
    def winners(self) -> list[Standing]:
        if self.was_called_off:
            return []
        return [row for row in self.standings if row.place == 1]

    def at_seat(self, seat: int) -> Standing | None:
        return next((row for row in self.standings if row.seat == seat), None)
