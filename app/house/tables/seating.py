"""Seats a caller: picks the backend for a kind of game, and opens a live table on it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from datetime import date

from app.house.accounts.visit import Visit
from app.house.coach.solver import Solver
from app.house.kinds import DAILY, SHARED, GameKind
from app.house.runtime.bus import Topic, player_topic
from app.house.runtime.process import Process
from app.house.runtime.tasks import in_thread
from app.house.settings.config import Config
from app.house.tables.backend import Saved, TableBackend
from app.house.tables.daily import DailyBackend, UnrankedBackend
from app.house.tables.follower import Follower
from app.house.tables.live import LiveTable
from app.house.tables.shared.backend import SeatedElsewhere, SharedBackend
from app.house.tables.shared.croupier import TableFull
from app.house.tables.shared.room import Lobby, Room
from app.house.tables.solo import SoloBackend
from app.house.tables.view import Gone, Over, TableView

_SOLO_BACKENDS: dict[GameKind, type[SoloBackend]] = {DAILY: DailyBackend}
"""The kinds of solo game that need a backend other than `SoloBackend`."""


@dataclass
class Seating:
    """One caller's way to the tables. Sitting down at a table leaves the table before it."""

    visit: Visit
    room: Room
    process: Process
    solver: Solver
    config: Callable[[], Config]
    why_no_bets: str = ""
    """The reason why every new bet is refused. It is set when the call is about to be ended."""
    _table: LiveTable | None = None
    _last_views: dict[GameKind, TableView] = field(default_factory=dict)

    async def sit(self, kind: GameKind, number: int | None = None) -> LiveTable:
        """Seats the player at a game of this kind.

        In a shared game, a player who already has a seat goes back to that seat. Anyone else goes
        to table `number` or, if no number is given, to the fullest table that has room.
        """
        if kind.seats > 1:
            return await self._sit_with_others(number)
        backend_class = _SOLO_BACKENDS.get(kind, SoloBackend)
        return await self._sit_alone(backend_class(self.visit, kind))

    async def return_to_seat(self) -> LiveTable | None:
        """Takes a caller who has just arrived back to the shared seat where their line dropped.

        Returns None if no table is keeping a seat for the caller.
        """
        if not self.visit.record(SHARED.name).seat:
            return None
        lobby = await self.lobby()
        return await self._join(lobby.own) if lobby.own else None

    async def watch(self, number: int) -> LiveTable:
        return await self._join(number, watch=True)

    async def unranked_deal(self, day: date | None = None) -> LiveTable:
        """Opens a coached replay of a closed day's decks or, given no day, a practice deal."""
        return await self._sit_alone(await in_thread(UnrankedBackend, self.visit, day))

    async def lobby(self) -> Lobby:
        return await self.room.lobby(self.visit.record(SHARED.name).seat)

    def last_views(self) -> Mapping[GameKind, TableView]:
        """Returns the latest view of each kind of game that was played in this call."""
        self._remember_view()
        return self._last_views

    @property
    def has_sat(self) -> bool:
        return self._table is not None

    @property
    def is_in_round(self) -> bool:
        return self._table is not None and self._table.is_in_round

    @property
    def has_a_shared_game(self) -> bool:
        """Says whether the player has begun a game at a shared table, and is not yet cashed out."""
        view = self.last_views().get(SHARED)
        if view is None or view.story is None:
            return False
        return not isinstance(view.prompt, Over | Gone)

    def leave(self) -> None:
        if self._table:
            self._remember_view()
            self._table.leave()

    def _remember_view(self) -> None:
        """Keeps the table's view, if the player has begun a game there or has a shared seat."""
        if self._table is None:
            return
        view = self._table.view
        has_shared_seat = view.kind.seats > 1 and view.own is not None
        if view.story or has_shared_seat:
            self._last_views[view.kind] = view

    async def _sit_alone(self, backend: SoloBackend) -> LiveTable:
        topics = (Topic.SETTINGS, player_topic(self.visit.handle or ""))
        follower = Follower(self.process, backend.look, topics, self.visit.id)
        return await self._open(backend, follower)

    async def _sit_with_others(self, asked_for: int | None) -> LiveTable:
        """Tries shared tables until the player is seated, since a table may fill at any moment."""
        number = asked_for
        while True:
            try:
                return await self._join(number or (await self.room.lobby()).fullest)
            except SeatedElsewhere as own_seat:
                number = own_seat.number
            except TableFull:
                if asked_for is not None and number == asked_for:
                    raise
                number = asked_for

    async def _join(self, number: int, *, watch: bool = False) -> LiveTable:
        backend = SharedBackend(self.visit, self.room.ledger, number, watch=watch)
        return await self._open(backend, self.room.follower(number))

    async def _open(self, backend: TableBackend[Saved], follower: Follower[Saved]) -> LiveTable:
        table = LiveTable(backend, follower, self.process, self.solver, self.config)
        table.why_no_bets = lambda: self.why_no_bets
        await table.sit()
        self.leave()
        self._table = table
        return table
