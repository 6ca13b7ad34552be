"""The file `clock`: what the wall clock last showed, and how it has leapt."""

from dataclasses import dataclass, field
from datetime import date

import msgspec

from app.errors import log
from app.store.folder import Folder
from app.store.records import Moment

CLOCK_FILE = "clock"


@dataclass(slots=True)
class Leap:
    """A long step of the clock between two readings. It is negative if the clock went back."""

    left_at: Moment
    seconds: float


@dataclass(slots=True)
class ClockLog:
    """The house's memory of its wall clock. It describes one machine, so no backup holds it."""

    seen: Moment
    """The latest reading of the wall clock that was noted."""
    leaps: list[Leap] = field(default_factory=list)
    """The latest leaps that have not been undone, oldest first."""
    days_in_doubt: list[date] = field(default_factory=list)
    """The days to come that have been dealt already, probably under a fast clock."""
    void_days: list[date] = field(default_factory=list)
    """The days that were dealt too early, until every trace of their deals is gone."""


def read_clock_log(folder: Folder) -> ClockLog | None:
    """Returns the log, or None if its file is missing or damaged."""
    if (content := folder.read(CLOCK_FILE)) is None:
        return None
    try:
        return msgspec.json.decode(content, type=ClockLog)
    except (msgspec.DecodeError, UnicodeDecodeError):
        log.warning("%s is damaged, so the clock is watched afresh", CLOCK_FILE)
        return None


def write_clock_log(folder: Folder, clock_log: ClockLog) -> None:
    """Saves the log. Hold the lock `_clock`, and take it before any other."""
    folder.write(CLOCK_FILE, msgspec.json.encode(clock_log))
