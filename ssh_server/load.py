"""Keeping one busy process responsive."""

import asyncio
import gc
import sys
import time
from collections.abc import Callable

from app.throttle import Bucket

_BUSY_SHARE = 0.45
_FEWEST_CALLERS_TO_STRAIN = 10
_ANIMATIONS_A_SECOND, _ANIMATIONS_AT_ONCE = 15, 6
_ROUND_SECONDS = 2.0
_QUIET_SHARE, _FULL_SHARE = 0.01, 0.9
_YOUNG_COLLECTIONS_A_ROUND = 20
_MOST_YOUNG, _NEVER = 100_000, 10**9


class _Stopwatch:
    def __init__(self) -> None:
        self._wall, self._cpu = time.monotonic(), time.process_time()

    def seconds(self) -> float:
        return time.monotonic() - self._wall

    def share_of_a_core(self) -> float:
        return (time.process_time() - self._cpu) / self.seconds()


class Strain:
    """Whether the process has lately used so much of its core that animation should give way.

    Animations are rationed too, since a crowd would start more than a core can play before their
    cost could be measured.
    """

    def __init__(self, callers: Callable[[], int]) -> None:
        self._callers = callers
        self._watch = _Stopwatch()
        self._share = 0.0
        self._animations = Bucket(_ANIMATIONS_A_SECOND, _ANIMATIONS_AT_ONCE)

    def __call__(self, animating: bool = False) -> bool:
        if self._watch.seconds() >= 0.25:
            self._share, self._watch = self._watch.share_of_a_core(), _Stopwatch()
        if self._callers() < _FEWEST_CALLERS_TO_STRAIN:
            return False
        if self._share > _BUSY_SHARE or (animating and self._animations.spend(0)):
            return True
        self._animations.spend(animating)
        return False


async def collect_garbage(callers: Callable[[], int], departures: Callable[[], int]) -> None:
    """Takes over collections, which stop every caller for as long as they take.

    Python would run full ones in the thick of play. Here they run when the host is quiet, or once
    so many have left that their memory matters more than the pause.
    """
    gc.collect()
    gc.freeze()
    gc.set_threshold(_MOST_YOUNG, _NEVER, _NEVER)
    gone = gone_when_quiet = departures()
    share, blocks = 0.0, sys.getallocatedblocks()
    while True:
        watch = _Stopwatch()
        await _collect_the_young(share)
        share = watch.share_of_a_core()
        quiet = share < _QUIET_SHARE
        many_left = departures() - gone >= max(25, callers() // 2)
        doubled = not quiet and sys.getallocatedblocks() > 2 * blocks + 10_000 * callers()
        if (quiet and departures() > gone_when_quiet) or many_left or doubled:
            gc.collect()
            gone, blocks = departures(), sys.getallocatedblocks()
            if quiet:  # one in a busy round misses the calls that are still ending
                gone_when_quiet = gone


async def _collect_the_young(share: float) -> None:
    """Collects young objects for one round, by the clock, which keeps each pause short.

    Python waits for the number of objects to grow. A move only replaces some, so every caller's
    would pile up for one long pause. On a full core it would walk the moves that wait their turn.
    """
    times = _YOUNG_COLLECTIONS_A_ROUND if _QUIET_SHARE <= share <= _FULL_SHARE else 1
    for _ in range(times):
        await asyncio.sleep(_ROUND_SECONDS / times)
        gc.collect(0)
