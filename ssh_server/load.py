"""Keeps a busy worker responsive.

All of a worker's callers share one core. `Strain` says when to skip animation, which leaves the
core for moves. `collect_garbage` chooses when to collect, since every caller waits meanwhile.
"""

import asyncio
import gc
import sys
import time
from collections.abc import Callable

from app.throttle import Bucket

# A share is the part of one core's time that the process has used, from 0 to 1.
_QUIET_SHARE = 0.01
_BUSY_SHARE = 0.45
_FULL_SHARE = 0.9

_SAMPLE_SECONDS = 0.25
_FEWEST_CALLERS_TO_STRAIN = 10
_ANIMATIONS_A_SECOND = 15
_ANIMATIONS_AT_ONCE = 6

_ROUND_SECONDS = 2.0
_YOUNG_COLLECTIONS_A_ROUND = 20
_MOST_YOUNG_OBJECTS = 100_000
_NEVER = 10**9
_FEWEST_DEPARTURES_TO_COLLECT = 25
_BLOCKS_A_CALLER = 10_000
"""The blocks of memory that are allowed for each caller before growth counts as garbage."""


class _Stopwatch:
    """Measures the time that has passed since it was made, and the CPU time used in it."""

    def __init__(self) -> None:
        self._wall_start = time.monotonic()
        self._cpu_start = time.process_time()

    def seconds(self) -> float:
        return time.monotonic() - self._wall_start

    def share_of_a_core(self) -> float:
        return (time.process_time() - self._cpu_start) / self.seconds()


class Strain:
    """A test of whether the process has lately been so busy that animation should give way.

    Animations are rationed too, since a crowd would start more than a core can play before their
    cost could be measured.
    """

    def __init__(self, callers: Callable[[], int]) -> None:
        self._callers = callers
        self._watch = _Stopwatch()
        self._share = 0.0
        self._animations = Bucket(_ANIMATIONS_A_SECOND, _ANIMATIONS_AT_ONCE)

    def __call__(self, animating: bool = False) -> bool:
        """Returns whether to give way. If `animating`, a no uses up one animation of the ration."""
        if self._watch.seconds() >= _SAMPLE_SECONDS:
            self._share = self._watch.share_of_a_core()
            self._watch = _Stopwatch()
        if self._callers() < _FEWEST_CALLERS_TO_STRAIN:
            return False
        if self._share > _BUSY_SHARE:
            return True
        if animating:
            ration_is_overdrawn = self._animations.spend(0) > 0
            if ration_is_overdrawn:
                return True
            self._animations.spend(1)
        return False


async def collect_garbage(callers: Callable[[], int], departures: Callable[[], int]) -> None:
    """Takes over garbage collection, which stops every caller for as long as it takes.

    Python would run full collections in the thick of play. Here they run when the host is quiet,
    or when memory matters more than the pause: many callers have left, or it has doubled.
    """
    gc.collect()
    gc.freeze()
    gc.set_threshold(_MOST_YOUNG_OBJECTS, _NEVER, _NEVER)
    # These are as they stood at the last full collection, and at the last one in a quiet round.
    blocks_before = sys.getallocatedblocks()
    departures_before = departures()
    departures_when_quiet = departures_before
    share = 0.0
    while True:
        watch = _Stopwatch()
        await _collect_the_young(share)
        share = watch.share_of_a_core()
        is_quiet = share < _QUIET_SHARE
        many = max(_FEWEST_DEPARTURES_TO_COLLECT, callers() // 2)
        many_have_left = departures() - departures_before >= many
        if is_quiet:
            is_due = many_have_left or departures() > departures_when_quiet
        else:
            is_due = many_have_left or _memory_has_doubled(blocks_before, callers())
        if is_due:
            gc.collect()
            blocks_before = sys.getallocatedblocks()
            departures_before = departures()
            if is_quiet:  # a collection in a busy round misses the calls that are still ending
                departures_when_quiet = departures_before


def _memory_has_doubled(blocks_before: int, callers: int) -> bool:
    return sys.getallocatedblocks() > 2 * blocks_before + _BLOCKS_A_CALLER * callers


async def _collect_the_young(share: float) -> None:
    """Collects young objects for one round, by the clock, which keeps each pause short.

    Python collects only when the number of objects has grown. A move merely replaces objects, so
    every caller's new objects would pile up for one long pause.

    A quiet host collects only once in the round. So does a host whose core is full, where each
    collection would walk through all the moves that wait their turn.
    """
    times = _YOUNG_COLLECTIONS_A_ROUND if _QUIET_SHARE <= share <= _FULL_SHARE else 1
    for _ in range(times):
        await asyncio.sleep(_ROUND_SECONDS / times)
        gc.collect(0)
