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
from app.store.grades import Choice, EdgeHands, Lesson, OpenHand
from app.store.match_records import Match, Offer
from app.store.records import Journal, Moment, Totals

_EVENTS = {kind.__name__: kind for kind in get_args(Event)}


@dataclass(frozen=True, slots=True)
class Companion:
    """Somebody who sat with a player, and the cents that they had won when the two parted."""

    handle: str
    net_cents: int
    is_bot: bool = False


@dataclass(slots=True)
class Occupant:
    """The person or bot in one seat of a shared table, with the story of their game so far."""

    handle: str
    claim: str
    """A token that names the table and the game.

    The player's file holds the same token until the game is closed there.
    """
    journal: Journal
    active_at: Moment
    connection: str = ""
    """The token of the connection that sat down last."""
    process: str = ""
    """The process that answers for this seat's clocks."""
    away_since: Moment | None = None
    bet: int = 0
    """The bet for the next round, which is not staked until the deal."""
    totals: Totals = field(default_factory=Totals)
    choices: list[Choice] = field(default_factory=list)
    wagers: list[Wager] = field(default_factory=list)
    open_hands: list[OpenHand] = field(default_factory=list)
    edge_hands: EdgeHands = field(default_factory=EdgeHands)
    lessons: list[Lesson] = field(default_factory=list)
    rounds: list[Result] = field(default_factory=list)
    """The last few rounds.

    Like the five fields above, they go to the player's file when the game ends.
    """
    level: int | None = None
    """The level that the player's call gives them, or None to go by their account's level."""
    sits_out: bool = False
    """Whether the player let the time for bets pass, and is not waited for until they bet again."""
    wants_bots: bool = True
    is_bot: bool = False
    companions: list[Companion] = field(default_factory=list)
    """The last few people who played here and left first. A leaver also notes those who stay."""

    @property
    def net_cents(self) -> int:
        """Returns the cents won, less those lost, in the finished rounds since sitting down."""
        return self.journal.latest_cents - self.journal.balances[0]


@dataclass(frozen=True, slots=True)
class Leaver:
    """A game that is cashed out, but may not have reached its player's file."""

    occupant: Occupant
    seat: Seat
    at: Moment
    idle: bool = False
    """Whether the game was cashed out because its player was idle."""


@dataclass(frozen=True, slots=True)
class Remark:
    """One line of a shared table's chat."""

    at: Moment
    handle: str
    text: str
    spoken: bool = True
    """Whether the player said the text. If not, the text tells what the player did."""
    account: str = ""
    """The id of the speaker's account, which outlives a change of handle."""


@dataclass(slots=True)
class SavedTable:
    """All that is stored of one shared table: its cards, its seats, its clock and its chat."""

    number: int
    state: TableState
    occupants: list[Occupant | None]
    last_round: list[Result | None]
    """Each seat's result in the last round, which stays on the felt until the next deal."""
    rounds: int = 0
    shuffled: bool = True
    """Whether the deck has been shuffled since the last deal began."""
    deadline: Moment | None = None
    """When the time runs out for the bets, or for the open decision."""
    leavers: list[Leaver] = field(default_factory=list)
    chat: list[Remark] = field(default_factory=list)
    version: int = 0
    """A count that rises with each deal or move, so that a stale move can be told."""
    events: list[tuple[str, Any]] = field(default_factory=list)
    """The events of the last deal or move, each as the name of its class and its fields."""
    offer: Offer | None = None
    match: Match | None = None
    """The match that is being played, or else the last match while its podium is on show."""

    def last_events(self) -> tuple[Event, ...]:
        return tuple(msgspec.convert(fields, _EVENTS[kind]) for kind, fields in self.events)

    def add_event(self, event: Event) -> None:
        self.events.append((type(event).__name__, msgspec.to_builtins(event)))

    def seated(self) -> dict[int, Occupant]:
        """Returns the people at the table by their places, and leaves out the bots."""
        return {at: each for at, each in enumerate(self.occupants) if each and not each.is_bot}

    def bots(self) -> dict[int, Occupant]:
        return {at: each for at, each in enumerate(self.occupants) if each and each.is_bot}

    def is_whole(self) -> bool:
        """Says whether the table's parts agree with each other, as they may not after an edit."""
        seats = self.state.seats
        return (
            len(seats) == len(self.occupants) == len(self.last_round) == SEATS
            and self.state.is_whole()
            and all(kind in _EVENTS for kind, _ in self.events)
            and self._dealer_fits_the_round()
            and all(self.occupants[place] for place, seat in enumerate(seats) if seat.hands)
        )

    def _dealer_fits_the_round(self) -> bool:
        """Says whether the dealer has two cards, one face down, in a round, and none otherwise."""
        state = self.state
        if state.in_round:
            return len(state.dealer) == 2 and state.face_down
        return not state.dealer and not state.face_down


class TableFile(Database):
    """The file of one shared table, which holds a `SavedTable`."""

    def saved(self) -> SavedTable | None:
        """Returns the table, or None if the file does not exist and no table has been put in it."""
        table = self.only("table", SavedTable)
        if self.exists and not self._is_sound(table):
            raise Damaged(self.name, "is damaged (its table is not whole)")
        return table

    def _is_sound(self, table: SavedTable | None) -> bool:
        return table is not None and table.is_whole() and self.name == table_file_name(table.number)

    def put_saved(self, table: SavedTable) -> None:
        self.put_only("table", table)


def table_file_name(number: int) -> str:
    return f"tables/{number}.json"


def table_numbers(folder: Folder) -> list[int]:
    return sorted(int(name) for name in folder.names("tables", ".json") if name.isdecimal())


def read_table(folder: Folder, number: int) -> SavedTable | None:
    return TableFile.read(folder, table_file_name(number)).saved()


def edit_table(folder: Folder, number: int) -> AbstractContextManager[TableFile]:
    """Opens a transaction on a shared table. Lock a player before a table, never after."""
    return TableFile.transaction(folder, table_file_name(number), f"table.{number}")


def verify_table(name: str, content: bytes) -> None:
    """Raises `Damaged` unless the content is a whole table that belongs under this name."""
    TableFile(name, content).saved()
