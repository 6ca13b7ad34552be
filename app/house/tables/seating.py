"""From a kind of game to its backend, and so to a live table."""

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


@dataclass
class Seating:
    """Takes one caller from table to table. They are at one at a time."""

    visit: Visit
    room: Room
    process: Process
    solver: Solver
    config: Callable[[], Config]
    why_no_bets: str = ""
    _table: LiveTable | None = None
    _last_views: dict[GameKind, TableView] = field(default_factory=dict)

    async def sit(self, kind: GameKind, number: int | None = None) -> LiveTable:
        """At a shared table, the player's own seat comes before `number` or the fullest."""
        if kind.seats == 1:
            return await self._sit_alone(_SOLO_BACKENDS.get(kind, SoloBackend)(self.visit, kind))
        wanted = number
        while True:
            try:
                return await self._join(wanted or (await self.room.lobby()).fullest)
            except SeatedElsewhere as own:
                wanted = own.number
            except TableFull:
                if wanted == number and number is not None:
                    raise
                wanted = number

    async def return_to_seat(self) -> LiveTable | None:
        """For one who has just arrived, and whose line may have dropped at a shared table."""
        if self.visit.record(SHARED.name).seat and (number := (await self.lobby()).own):
            return await self._join(number)
        return None

    async def watch(self, number: int) -> LiveTable:
        return await self._join(number, watch=True)

    async def unranked_deal(self, day: date | None = None) -> LiveTable:
        """A closed day's decks, with the coach, or else a practice deal."""
        return await self._sit_alone(await in_thread(UnrankedBackend, self.visit, day))

    async def lobby(self) -> Lobby:
        return await self.room.lobby(self.visit.record(SHARED.name).seat)

    def last_views(self) -> Mapping[GameKind, TableView]:
        """Of each kind of game that was played in this call."""
        view = self._table and self._table.view
        if view and (view.story or (view.kind.seats > 1 and view.own is not None)):
            self._last_views[view.kind] = view
        return self._last_views

    @property
    def has_sat(self) -> bool:
        return self._table is not None

    @property
    def is_in_round(self) -> bool:
        return self._table is not None and self._table.is_in_round

    @property
    def has_a_shared_game(self) -> bool:
        """Whether the player has begun a game at a shared table, and is not yet cashed out."""
        view = self.last_views().get(SHARED)
        if view is None or view.story is None:
            return False
        return not isinstance(view.prompt, Over | Gone)

    def leave(self) -> None:
        if self._table:
            self.last_views()
            self._table.leave()

    async def _sit_alone(self, backend: SoloBackend) -> LiveTable:
        topics = (Topic.SETTINGS, player_topic(self.visit.handle or ""))
        return await self._open(
            backend, Follower(self.process, backend.look, topics, self.visit.id)
        )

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
