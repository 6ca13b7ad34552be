"""Opening the house in a process, and the chores that go on while it is open."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from functools import partial

from app.errors import logging_errors
from app.house.daily.days import forget_old_days
from app.house.daily.scoring import rank_waiting_deals
from app.house.house import House
from app.house.live import LiveHouse
from app.house.play.closing import list_waiting_scores
from app.house.play.seasons import turn_seasons
from app.house.play.shared.room import open_room, room_of

CHORE_SECONDS = 1.5

_CHORES: tuple[Callable[[House], object], ...] = (
    list_waiting_scores,
    turn_seasons,
    forget_old_days,
)


@asynccontextmanager
async def opened(live: LiveHouse) -> AsyncIterator[None]:
    with live.house.folder.in_use(), live.following_the_feed(), open_room(live):
        try:
            await _do_chores(live)
            # Apart from the others, since it waits for the solver.
            for chores in (_do_chores, rank_waiting_deals):
                live.background.spawn(_keep_doing(chores, live))
            yield
        finally:
            await live.background.close()
            live.solver.close()


async def _keep_doing(chores: Callable[[LiveHouse], Awaitable[None]], live: LiveHouse) -> None:
    while True:
        await asyncio.sleep(CHORE_SECONDS)
        with logging_errors("a chore"):
            await chores(live)


async def _do_chores(live: LiveHouse) -> None:
    """What the feed cannot bring: midnight, a file edited by hand, a killed process's work."""
    on_disk = partial(live.in_thread, _attempt_each, live.house)
    for chore in (live.stay_on_the_feed, on_disk, live.reload, room_of(live).look_round):
        with logging_errors("a chore"):
            await chore()


def _attempt_each(house: House) -> None:
    for chore in _CHORES:
        with logging_errors("a chore"):
            chore(house)
