"""Work that is done in threads."""

import asyncio
import threading

import pytest

from app.house.runtime.bus import Bus
from app.house.runtime.tasks import in_thread
from tests.support import eventually


async def test_a_stuck_file_holds_up_only_its_own_caller(live):
    disk = threading.Event()
    stuck = [asyncio.create_task(in_thread(disk.wait, 10)) for _ in range(50)]
    assert await in_thread(sum, [1, 2]) == 3
    disk.set()
    assert all(await asyncio.gather(*stuck))


@pytest.mark.crashes
async def test_work_goes_on_when_its_caller_leaves_and_its_crash_is_logged(live, caplog):
    begun, disk = threading.Event(), threading.Event()
    waiting = asyncio.create_task(in_thread(lambda: begun.set() or disk.wait(10) / 0))
    await eventually(begun.is_set)
    waiting.cancel()
    await asyncio.wait([waiting])
    disk.set()
    await eventually(lambda: "work whose caller had left: ZeroDivisionError" in caplog.text)


async def test_listeners_who_have_left_hold_up_nobody():
    bus, heard = Bus(), []
    stops = [bus.subscribe("news", lambda _text: None, 5) for _ in range(3)]
    bus.subscribe("news", heard.append, 5)
    bus.publish("news", "hello")
    for stop in stops:
        stop()
    await eventually(lambda: heard == ["hello"], seconds=2)
