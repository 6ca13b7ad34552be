"""Runs the solver off the event loop, for every caller in the process."""

import asyncio
from concurrent.futures import ThreadPoolExecutor

from app.game.position import Position
from app.odds.advice import Advice

LONGEST_QUEUE = 64


def _solve(position: Position) -> Advice:
    from app.odds.solver import advise  # NumPy loads only once somebody wants a coach

    return advise(position)


class Coach:
    def __init__(self) -> None:
        self._thread = ThreadPoolExecutor(1, "coach")
        self._waiting = 0

    async def advise(self, position: Position) -> Advice | None:
        """None when the queue is full: no advice is better than late advice."""
        if self._waiting >= LONGEST_QUEUE:
            return None
        self._waiting += 1
        try:
            return await asyncio.get_running_loop().run_in_executor(self._thread, _solve, position)
        finally:
            self._waiting -= 1

    def close(self) -> None:
        self._thread.shutdown(wait=False, cancel_futures=True)
