"""Keeping one busy process responsive."""

import asyncio
import gc
import sys
import time
from collections.abc import Callable

_BUSY_SHARE = 0.45
_FEWEST_CALLERS_TO_STRAIN = 10
_ROUND_SECONDS = 2.0
_NEVER = 10**9
# New objects between young collections. Few make the pauses short, but on a full core the moves
# that wait their turn would set off one after another.
_YOUNG, _YOUNG_ON_A_FULL_CORE, _FULL_SHARE = 2_000, 100_000, 0.8


class Strain:
    """Whether the process has lately used so much of its core that animation should give way."""

    def __init__(self, callers: Callable[[], int]) -> None:
        self._callers = callers
        self._wall, self._cpu = time.monotonic(), time.process_time()
        self._share = 0.0

    def __call__(self) -> bool:
        wall, cpu = time.monotonic(), time.process_time()
        if wall - self._wall >= 0.25:
            self._share = (cpu - self._cpu) / (wall - self._wall)
            self._wall, self._cpu = wall, cpu
        return self._share > _BUSY_SHARE and self._callers() >= _FEWEST_CALLERS_TO_STRAIN


async def collect_garbage(callers: Callable[[], int], departures: Callable[[], int]) -> None:
    """Takes over collections, which stop every caller for as long as they take.

    Python would run full ones in the thick of play. Here they run when the host is quiet, or once
    so many have come or left that their memory matters more than the pause.
    """
    gc.collect()
    gc.freeze()
    gone, blocks, crowd = departures(), sys.getallocatedblocks(), callers()
    share = 0.0
    while True:
        gc.set_threshold(_YOUNG_ON_A_FULL_CORE if share > _FULL_SHARE else _YOUNG, _NEVER, _NEVER)
        cpu = time.process_time()
        await asyncio.sleep(_ROUND_SECONDS)
        share = (time.process_time() - cpu) / _ROUND_SECONDS
        quiet = share < 0.01
        left = departures() - gone
        doubled = not quiet and sys.getallocatedblocks() > 2 * blocks + 10_000 * callers()
        grown = callers() >= 25 + crowd * 5 // 4  # signing in and sitting down leave garbage too
        if (left and quiet) or left >= max(25, callers() // 2) or grown or doubled:
            gc.collect()
            gone, blocks, crowd = departures(), sys.getallocatedblocks(), callers()
