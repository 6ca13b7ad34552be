"""What news can be about."""

from enum import StrEnum


class Topic(StrEnum):
    # These travel on the feed, where another version of the game may be reading.
    HOUSE = "house"  # the house file or the allowlist
    CALLERS = "callers"
    ANNOUNCEMENT = "announcement"
    SEATING = "tables"
    RANKING = "daily"
    HEALTH = "health"  # its text is the process to reply to

    # These stay within a process, once it has read what changed.
    SETTINGS = "settings"  # or the day
    ALLOWLIST = "allowlist"
    AUDIT = "audit"
    WINNERS = "winners"
    ROSTER = "roster"
    COMPANY = "company"
    SOLVER = "solver"


def player_topic(handle: str) -> str:
    """An account was changed, or one of its seats was taken. The text is the call that did it."""
    return f"player/{handle.lower()}"


def table_topic(number: int) -> str:
    """A shared table was changed. The text is the process that did it."""
    return f"table/{number}"


def hang_up_topic(caller_id: str) -> str:
    return f"hang-up/{caller_id}"
