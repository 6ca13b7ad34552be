"""A shared table as any front end meets it, from a seat or as a watcher."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from app.errors import Refusal
from app.game.tables import Move
from app.house.accounts.visit import Visit
from app.house.running import RunningHouse
from app.house.tables.shared.croupier import TableFull
from app.house.tables.shared.seat import Departure, SeatedElsewhere, SharedSeat
from app.house.tables.shared.view import SeatView, TableView
from app.house.tables.solo import TakenOver

_CASHED_OUT = "Your seat has been cashed out."


class SharedTable:
    """A command returns once it is saved. `listener` is called after any change."""

    view: TableView

    def __init__(self, live: RunningHouse, visit: Visit, number: int) -> None:
        room = live.room
        self.number = number
        self.listener: Callable[[], None] = lambda: None
        self.ended: Departure | Refusal | None = None
        """Why there is nothing more to do here."""
        self._live, self._followed = live, room.table(number)
        self._seat = SharedSeat(visit, room.ledger, number)
        self._sitting = self._arrived = self._gone = False
        self._collecting: asyncio.Task[None] | None = None

    @property
    def place(self) -> int | None:
        return self.view.place_of(self._seat.claim)

    @property
    def own(self) -> SeatView | None:
        return None if (place := self.place) is None else self.view.seats[place]

    @property
    def is_watching(self) -> bool:
        return not self._sitting

    @property
    def watchers(self) -> int:
        return self._followed.watchers

    async def watch(self) -> None:
        await self._arrive(partial(self._live.room.ledger.look, self.number))

    async def sit(self) -> None:
        self._sitting = True
        await self._arrive(self._seat.sit)

    def get_up(self) -> None:
        """A seat is kept for a while, as for a dropped line."""
        if self._gone:
            return
        self._gone, self.listener = True, lambda: None
        self._seat.visit.at_end.discard(self.get_up)
        self._followed.remove_viewer(self._changed)
        if self._sitting and not self.ended and self._live.process.is_running:
            self._live.tasks.spawn(self._followed.run(self._seat.drop))

    async def bet(self, cents: int) -> None:
        await self._run(partial(self._seat.bet, cents))

    async def move(self, move: Move) -> None:
        await self._run(partial(self._seat.move, move, self.view.question))

    async def leave(self) -> None:
        await self._run(self._seat.leave)

    async def say(self, text: str) -> None:
        await self._run(partial(self._seat.say, text))

    async def _arrive(self, command: Callable[[], TableView | None]) -> None:
        self._seat.visit.at_end.add(self.get_up)
        self._followed.add_viewer(self._changed)
        try:
            await self._followed.run(command)
            self._arrived = True
            self._changed()
            if isinstance(self.ended, Refusal):
                raise self.ended
        except Refusal:
            self.get_up()
            raise

    async def _run(self, command: Callable[[], TableView | None]) -> None:
        await self._followed.run(command)
        if self._collecting:
            await asyncio.wait([self._collecting])

    def _changed(self) -> None:
        if not self._arrived or self.ended or self._collecting:
            return
        if view := self._followed.view:
            self.view = view
        if self.is_watching:
            self.ended = None if view and view.seated else Refusal("That table has closed.")
        elif view and self._seat.claim in view.leavers:
            self._collecting = self._live.tasks.spawn(self._collect())
        elif not (view and self.own):
            self.ended = Refusal(_CASHED_OUT)
        elif self.own.connection != self._seat.connection:
            self.ended = TakenOver()
        self.listener()

    async def _collect(self) -> None:
        with suppress(Refusal):  # the game is safe among the leavers, for the chores to close
            await self._followed.run(self._seat.collect)
        self.ended = self._seat.departure or Refusal(_CASHED_OUT)
        self.listener()


async def take_seat(live: RunningHouse, visit: Visit, number: int | None = None) -> SharedTable:
    """The player's own if they have one. Or else at that table, or the fullest with room."""
    room, wanted = live.room, number
    while True:
        if wanted is None:
            await room.survey()
        table = SharedTable(live, visit, wanted or room.fullest())
        try:
            await table.sit()
        except SeatedElsewhere as own:
            wanted = own.number
        except TableFull:
            if wanted == number and number is not None:
                raise
            wanted = number
        else:
            return table
