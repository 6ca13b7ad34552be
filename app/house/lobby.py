"""The house as the event loop sees it: blocking calls go to threads, and changes come back."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from functools import partial
from itertools import takewhile
from typing import ParamSpec, TypeVar

from app.errors import Refusal
from app.house.accounts.visit import Visit
from app.house.house import AT_CONSOLE, Board, House, log
from app.house.keys.allowlist import Allowlist
from app.house.play.closing import finish_all_closings
from app.house.play.coach import Coach
from app.store.errors import Damaged

Arguments = ParamSpec("Arguments")
Answer = TypeVar("Answer")

POLL_SECONDS = 0.5
SPREAD_SECONDS = 1.0
"""A change is passed round within this time, so that its redraws do not come all at once."""

_MOST_THREADS = 512  # made on demand: with one each, a stuck file holds up only its own caller


class Lobby:
    def __init__(self, house: House) -> None:
        """Refuses if the folder cannot be written or the house file is damaged."""
        house.folder.prepare()
        self.house = house
        self.board = starting_board(house)
        self.allowlist = house.allowlist()
        self.coach = Coach()
        self.revision = 0
        """Rises with each change that could alter what a caller may do."""
        self._listeners: dict[int, Callable[[], None]] = {}
        self._threads = ThreadPoolExecutor(_MOST_THREADS, "house")
        self._holding = ExitStack()
        self._watcher: asyncio.Task[None] | None = None
        self._changed = False
        self._complaint = ""

    @property
    def is_open(self) -> bool:
        return self._watcher is not None

    async def open(self) -> None:
        self._holding.enter_context(self.house.folder.in_use())
        await self.call(finish_all_closings, self.house)
        self._watcher = asyncio.create_task(self._watch())

    async def close(self) -> None:
        if self._watcher:
            self._watcher.cancel()
            with suppress(asyncio.CancelledError):
                await self._watcher
        self._watcher = None
        self._holding.close()
        self._threads.shutdown(wait=False)
        self.coach.close()

    async def call(
        self, action: Callable[Arguments, Answer], *args: Arguments.args, **kwargs: Arguments.kwargs
    ) -> Answer:
        """Run one whole use case in a thread. Cancelling the wait does not undo it."""
        loop = asyncio.get_running_loop()
        return await loop.run_in_executor(self._threads, partial(action, *args, **kwargs))

    def join(self, visit: Visit, on_change: Callable[[], None]) -> None:
        self.house.visits[visit.line] = visit
        self._listeners[visit.line] = on_change

    def leave(self, visit: Visit) -> None:
        self.house.visits.pop(visit.line, None)
        self._listeners.pop(visit.line, None)

    async def look(self) -> None:
        """Read the house file and the allowlist now. Other processes may have written them."""
        try:
            board, allowlist = await self.call(self._read)
        except Refusal as refusal:
            if str(refusal) != self._complaint:
                log.error("%s", refusal)
            self._complaint = str(refusal)
            return
        self._complaint = ""
        if board is self.board and allowlist == self.allowlist:
            return
        for entry in takewhile(lambda new: (new,) != self.board.audit[-1:], reversed(board.audit)):
            if entry.who.endswith(AT_CONSOLE):  # another process, with no log of its own
                log.info("sysop: %s %s", entry.who, entry.what)
        before = (self.board.config, self.board.audit[-1:], self.allowlist)
        self.revision += before != (board.config, board.audit[-1:], allowlist)
        self.board, self.allowlist, self._changed = board, allowlist, True

    def _read(self) -> tuple[Board, Allowlist]:
        return self.house.board(), self.house.allowlist()

    async def _watch(self) -> None:
        while True:
            await asyncio.sleep(POLL_SECONDS)
            await self.look()
            if self._changed:
                self._changed = False
                await self._pass_round()
            if self.house.closings_pending:
                with suppress(Refusal):
                    await self.call(finish_all_closings, self.house)

    async def _pass_round(self) -> None:
        loop = asyncio.get_running_loop()
        lines = list(self._listeners)
        start, gap = loop.time(), min(0.004, SPREAD_SECONDS / max(len(lines), 1))
        for turn, line in enumerate(lines):
            await asyncio.sleep(start + turn * gap - loop.time())
            if listener := self._listeners.get(line):
                listener()


def starting_board(house: House) -> Board:
    try:
        return house.board()
    except Damaged as damage:
        raise Refusal(
            f"{house.folder.path / damage.name} {damage.problem} and was left as it is: "
            "bring back a backup with 'blackjack restore FILE', "
            "or move it away to start with default settings and empty lists."
        ) from None
