"""The house's threads, and the cores that they run on."""

import asyncio
import os
import subprocess
import sys
import threading
import weakref
from pathlib import Path

import pytest

from app.house import threads
from app.house.threads import Threads
from tests.process import ROOT, serving
from tests.support import eventually

CORES = os.sched_getaffinity(0) if sys.platform == "linux" else set()
with_a_choice_of_cores = pytest.mark.skipif(len(CORES) < 2, reason="needs Linux and two cores")


@pytest.fixture
def pool():
    yield (pool := Threads())
    pool.close()


def printed_by(script):
    return subprocess.check_output([sys.executable, "-c", script], cwd=ROOT, text=True).split()


async def test_an_answer_or_an_error_comes_back_from_the_thread_that_worked_last(pool):
    together = threading.Barrier(3)
    await asyncio.gather(*(pool.run(together.wait) for _ in range(3)))
    with pytest.raises(ZeroDivisionError):
        await pool.run(lambda: 1 / 0)
    assert len({await pool.run(threading.get_ident) for _ in range(5)}) == 1


async def test_work_past_the_most_threads_waits_its_turn_and_a_cancel_loses_none(pool, monkeypatch):
    monkeypatch.setattr(threads, "MOST_THREADS", 2)
    disk, done = threading.Event(), []
    stuck = [pool.run(lambda: disk.wait() and done.append("stuck")) for _ in range(2)]
    queued = pool.run(lambda: done.append("queued"))
    stuck[0].cancel()
    assert done == []
    disk.set()
    await asyncio.gather(queued, stuck[1])
    await eventually(lambda: sorted(done) == ["queued", "stuck", "stuck"])


async def test_an_idle_thread_keeps_nothing_of_its_last_job(pool):
    answer = weakref.ref(await pool.run(threading.Event))
    await eventually(lambda: answer() is None)


def test_the_program_ends_only_when_a_write_under_way_has():
    assert printed_by("""
import asyncio, threading
from app.house.threads import Threads
async def main():
    pool = Threads()
    pool.run(lambda: threading.main_thread().join() or sum(range(10**6)) and print("saved"))
    pool.close()
asyncio.run(main())
""") == ["saved"]


@with_a_choice_of_cores
async def test_a_host_keeps_its_threads_on_one_core_and_leaves_the_solver_free(data):
    with serving(data) as host:
        tasks = Path(f"/proc/{host.process.pid}/task")

        def cores_in_use():
            return set().union(*(os.sched_getaffinity(int(each.name)) for each in tasks.iterdir()))

        await eventually(lambda: len(cores_in_use()) == 1)
        (solver,) = (tasks / str(host.process.pid) / "children").read_text().split()
        assert os.sched_getaffinity(int(solver)) == CORES


@with_a_choice_of_cores
def test_a_password_is_hashed_on_any_core_and_its_thread_then_comes_home():
    assert printed_by("""
import asyncio, hashlib, os
from app.house.accounts.passwords import hash_password
from app.house.cores import keep_to_one_core
async def main():
    keeper = asyncio.create_task(keep_to_one_core())
    while len(os.sched_getaffinity(0)) > 1:
        await asyncio.sleep(0.005)
    hashlib.scrypt = lambda *_, **__: print(len(os.sched_getaffinity(0))) or b""
    hash_password("long enough")
    print(len(os.sched_getaffinity(0)))
asyncio.run(main())
""") == [str(len(CORES)), "1"]
