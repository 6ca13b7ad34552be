"""tables/<number>.json: a shared table's deck and its seats' money, so that a move is one write."""

from contextlib import AbstractContextManager
from dataclasses import dataclass, field
from typing import Any, get_args

import msgspec

from app.game.events import Event
from app.game.grades import Wager
from app.game.state import Result, Seat, TableState
from app.game.table_view import SEATS
from app.store.database import Database
from app.store.errors import Damaged
from app.store.folder import Folder
from app.store.grades import Choice, Lesson
from app.store.records import Journal, Moment, Totals

_EVENTS = {kind.__name__: kind for kind in get_args(Event)}


@dataclass(slots=True)
class Occupant:
    handle: str
    claim: str
    """Names the table and the game. The player's file holds it until the game is closed there."""
    journal: Journal
    active_at: Moment
    connection: str = ""
    """The token of the connection that sat down last."""
    process: str = ""
    """The one that answers for this seat's clocks."""
    away_since: Moment | None = None
    bet: int = 0
    """For the next round. It is not staked until the deal."""
    totals: Totals = field(default_factory=Totals)
    choices: list[Choice] = field(default_factory=list)
    wagers: list[Wager] = field(default_factory=list)
    lessons: list[Lesson] = field(default_factory=list)
    rounds: list[Result] = field(default_factory=list)
    """The last few. Like the three lists above, they go to the player's file at the end."""
    level: int | None = None
    """The call's, where that is not the account's."""
    sits_out: bool = False
    """They let the time for bets pass, and are not waited for until they bet again."""
    wants_bots: bool = True
    is_bot: bool = False


@dataclass(frozen=True, slots=True)
class Leaver:
    """A game that is cashed out, but may not have reached its player's file."""

    occupant: Occupant
    seat: Seat
    at: Moment
    idle: bool = False


@dataclass(frozen=True, slots=True)
class Remark:
    at: Moment
    handle: str
    text: str
    spoken: bool = True
    """Or else it tells what they did."""
    account: str = ""
    """The speaker's, which outlives a change of handle."""


@dataclass(slots=True)
class SavedTable:
    number: int
    state: TableState
    occupants: list[Occupant | None]
    last_round: list[Result | None]
    """By seat. It stays on the felt until the next deal."""
    rounds: int = 0
    shuffled: bool = True
    """Since the last deal began."""
    deadline: Moment | None = None
    """For the bets, or for the open decision."""
    leavers: list[Leaver] = field(default_factory=list)
    chat: list[Remark] = field(default_factory=list)
    version: int = 0
    events: list[tuple[str, Any]] = field(default_factory=list)
    """Of the last deal or move: each one's kind, and its fields."""

    def last_events(self) -> tuple[Event, ...]:
        return tuple(msgspec.convert(fields, _EVENTS[kind]) for kind, fields in self.events)

    def add_event(self, event: Event) -> None:
        self.events.append((type(event).__name__, msgspec.to_builtins(event)))

    def seated(self) -> dict[int, Occupant]:
        """The people."""
        return {at: each for at, each in enumerate(self.occupants) if each and not each.is_bot}

    def bots(self) -> dict[int, Occupant]:
        return {at: each for at, each in enumerate(self.occupants) if each and each.is_bot}

    def is_whole(self) -> bool:
        seats = self.state.seats
        return (
            len(seats) == len(self.occupants) == len(self.last_round) == SEATS
            and self.state.is_whole()
            and all(kind in _EVENTS for kind, _ in self.events)
            and len(self.state.dealer) == 2 * self.state.in_round == 2 * self.state.face_down
            and all(self.occupants[place] for place, seat in enumerate(seats) if seat.hands)
        )


class TableFile(Database):
    def saved(self) -> SavedTable | None:
        table = self.only("table", SavedTable)
        whole = table and table.is_whole() and self.name == table_file_name(table.number)
        if self.exists and not whole:
            raise Damaged(self.name, "is damaged (its table is not whole)")
        return table

    def put_saved(self, table: SavedTable) -> None:
        self.put_only("table", table)


def table_file_name(number: int) -> str:
    return f"tables/{number}.json"


def table_numbers(folder: Folder) -> list[int]:
    return sorted(int(name) for name in folder.names("tables", ".json") if name.isdecimal())


def read_table(folder: Folder, number: int) -> SavedTable | None:
    return TableFile.read(folder, table_file_name(number)).saved()


def edit_table(folder: Folder, number: int) -> AbstractContextManager[TableFile]:
    """Lock a player before a table, never after."""
    return TableFile.transaction(folder, table_file_name(number), f"table.{number}")


def verify_table(name: str, content: bytes) -> None:
    TableFile(name, content).saved()
