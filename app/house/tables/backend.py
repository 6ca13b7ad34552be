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


class Unseated(Refusal):
    """There is nothing more to do at this table, from this connection."""


class TakenOver(Unseated):
    def __init__(self) -> None:
        super().__init__("Your seat was taken over from another connection.")


class StaleMove(Refusal):
    def __init__(self) -> None:
        super().__init__("The table had moved on, so that key did nothing.")


class TableBackend(ABC, Generic[Saved]):
    """One connection's commands. Each blocks, and returns the table as it was saved."""

    def __init__(self, visit: Visit, kind: GameKind) -> None:
        self.visit, self.house, self.kind = visit, visit.house, kind
        self.where = kind.name
        """For the list of who is on."""
        self.record = TableRecord(kind.name)
        """The player's own, as last saved, with what waits there to be graded."""

    @abstractmethod
    def sit(self) -> Saved:
        """Takes the player's seat, from any other connection."""

    @abstractmethod
    def move(
        self, move: Move, bet: int = 0, version: int | None = None, answers: Answers = NO_ANSWERS
    ) -> Saved:
        """With a version, it answers the decision that the player saw, or none."""

    @abstractmethod
    def view_of(self, saved: Saved) -> TableView | None:
        """As this connection sees it, without blocking. None if it is time to `collect`."""

    def collect(self) -> Saved:
        """Closes a game that has left the table."""
        raise NotImplementedError

    def drop(self) -> Saved:
        """Tells the other seats that the line has dropped."""
        raise NotImplementedError

    def say(self, text: str) -> Saved:
        raise Refusal("There is no chat at this table.")

    def keep_seat(self) -> Saved:
        """Counts the player as present, at a table that cashes out those who are not."""
        raise NotImplementedError

    def cycle_coach(self) -> Saved:
        raise Refusal("There is no coach at this table.")

    def take_grades(self, answers: Answers) -> Saved:
        raise Refusal("There is no coach at this table.")

    def answer_count(self, count: int | None) -> Saved:
        raise Refusal("No count is asked for now.")
