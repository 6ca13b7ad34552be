"""The seam between a live table and the files that its game is kept in."""

from abc import ABC, abstractmethod
from typing import Generic, TypeVar

from app.errors import Refusal
from app.game.tables import Move
from app.house.accounts.visit import Visit
from app.house.coach.grading import NO_ANSWERS, Answers
from app.house.kinds import GameKind
from app.house.tables.view import TableView
from app.store.records import TableRecord

Saved = TypeVar("Saved")
"""What a backend's commands return: the table as it was saved, in that backend's own form."""


class Unseated(Refusal):
    """There is nothing more to do at this table, from this connection."""


class TakenOver(Unseated):
    """The same player has sat down from another connection, which has the seat from then on."""

    def __init__(self) -> None:
        super().__init__("Your seat was taken over from another connection.")


class StaleMove(Refusal):
    """A move was meant for an earlier version of the table than the saved version."""

    def __init__(self) -> None:
        super().__init__("The table had moved on, so that key did nothing.")


class TableBackend(ABC, Generic[Saved]):
    """The commands that one connection has at every kind of table.

    Each command blocks, and returns the table as it was saved. `SoloBackend` adds the coach and
    the count, and `SharedBackend` adds the chat, the bots and the keeping of a seat.
    """

    def __init__(self, visit: Visit, kind: GameKind) -> None:
        self.visit = visit
        self.house = visit.house
        self.kind = kind
        self.where = kind.name
        """The place that the list of who is on shows for this caller."""
        self.record = TableRecord(kind.name)
        """The player's record as it was last saved, with the moves that wait there for a grade."""

    @abstractmethod
    def sit(self) -> Saved:
        """Takes the player's seat, from any other connection."""

    @abstractmethod
    def move(
        self, move: Move, bet: int = 0, version: int | None = None, answers: Answers = NO_ANSWERS
    ) -> Saved:
        """Makes a move. If a version is given, the table must still be at that version."""

    @abstractmethod
    def view_of(self, saved: Saved) -> TableView | None:
        """Returns the table as this connection sees it, without blocking.

        Only a shared table returns None, when the player's game has left it and must be collected.
        """
