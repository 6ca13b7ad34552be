"""How long a shared table waits, and for whom. These functions only read the table.

There are two kinds of clock. The table's deadline limits the time for the bets or for one decision,
and runs only while somebody is kept waiting. Each seat also has an expiry, at which the house
cashes out a player who is idle or whose line has dropped.
"""

from datetime import datetime, timedelta

from app.house.accounts.visit import GUEST
from app.store.table_file import Occupant, SavedTable

TO_BET = timedelta(seconds=15)
TO_DECIDE = timedelta(seconds=20)
TO_RETURN = timedelta(minutes=2)
"""How long a seat is kept after its player's line has dropped."""
IDLE = timedelta(minutes=3)
"""How long a seat is kept for a connected player who does nothing."""
CLOCK_SLACK = timedelta(seconds=2)
"""A wall clock that is set by less than this changes nothing at a table."""


def waited_for(table: SavedTable) -> dict[int, Occupant]:
    """Returns, by place, the people whom a deal waits for: all but the away and the sitting out."""
    return {
        place: occupant
        for place, occupant in table.seated().items()
        if not occupant.away_since and not occupant.sits_out
    }


def someone_waits(table: SavedTable) -> bool:
    """Returns whether a connected player is kept waiting by another's decision or bet."""
    if table.state.in_round:
        return any(place != table.state.turn for place in waited_for(table))
    return any(occupant.bet for occupant in waited_for(table).values())


def time_allowed(table: SavedTable) -> timedelta:
    return TO_DECIDE if table.state.in_round else TO_BET


def expiry(table: SavedTable, place: int) -> datetime | None:
    """Returns when the house gives up the seat, or None while the seat cannot expire.

    A seat with a bet or with cards is kept until its round is over. The exception is the seat of a
    player who is away on their own turn, since that seat holds the round up.
    """
    occupant = table.seated()[place]
    has_cards = bool(table.state.seats[place].hands)
    if occupant.away_since is None:
        return None if has_cards or occupant.bet else occupant.active_at + IDLE
    if has_cards and table.state.turn != place:
        return None
    can_return = occupant.handle != GUEST
    return occupant.away_since + TO_RETURN if can_return else occupant.away_since


def is_ahead_of_the_clock(table: SavedTable, now: datetime) -> bool:
    """Returns whether the table records a moment still to come, as when the clock is set back."""
    moments = [leaver.at for leaver in table.leavers]
    for occupant in table.seated().values():
        moments.append(occupant.away_since or occupant.active_at)
    if table.deadline:
        moments.append(table.deadline - TO_DECIDE)
    return any(moment > now + CLOCK_SLACK for moment in moments)
