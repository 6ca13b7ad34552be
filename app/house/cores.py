"""Where this process's threads run. Only Linux lets it choose.

They take turns at the GIL, so a second core gains them nothing, and each handover to it costs a
wake-up and a cold cache.
"""

import asyncio
import os
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

_ALLOWED = os.sched_getaffinity(0) if hasattr(os, "sched_getaffinity") else set()
_STAY_SECONDS, _LOOK_SECONDS = 2.0, 0.03
_home = set(_ALLOWED)
_roaming: set[int] = set()


async def keep_to_one_core() -> None:
    """Now and then the loop is let loose, and the rest follow to where the kernel puts it."""
    global _home
    with suppress(OSError):
        while len(_ALLOWED) > 1:
            _place(0, _ALLOWED)
            await asyncio.sleep(_LOOK_SECONDS)
            core = int(Path("/proc/thread-self/stat").read_bytes().rpartition(b")")[2].split()[36])
            _home = {core}
            for thread in {int(each.name) for each in Path("/proc/self/task").iterdir()} - _roaming:
                _place(thread, _home)
            await asyncio.sleep(_STAY_SECONDS)


@contextmanager
def on_any_core() -> Iterator[None]:
    """For work that needs no GIL, and for starting a process, which inherits its cores."""
    _roaming.add(thread := threading.get_native_id())
    _place(thread, _ALLOWED)
    try:
        yield
    finally:
        _roaming.discard(thread)
        _place(thread, _home)


def _place(thread: int, cores: set[int]) -> None:
    if len(_ALLOWED) > 1:
        with suppress(OSError):
            os.sched_setaffinity(thread, cores)
