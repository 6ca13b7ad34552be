"""What reaches the log, and what must not."""

import asyncio
import logging
import subprocess
import sys
import threading
from types import SimpleNamespace

import pytest

from app.logs import LogWriter, RepeatFilter
from ssh_server.worker_main import log_loop_error
from tests.process import ROOT
from tests.support import eventually


def record(text, level=logging.INFO, at=0):
    return logging.makeLogRecord({"msg": text, "levelno": level, "created": at})


async def test_a_line_of_the_log_is_written_whole(monkeypatch):
    writes = []
    monkeypatch.setattr("sys.stderr", SimpleNamespace(write=writes.append, flush=lambda: None))
    LogWriter().emit(record("hello"))
    await eventually(lambda: writes)
    assert writes[0].endswith(" hello\n")


async def test_a_log_that_was_not_read_says_how_many_lines_it_lost(monkeypatch):
    writes, read_again = [], threading.Event()
    stuck = SimpleNamespace(write=writes.append, flush=lambda: read_again.wait(10))
    monkeypatch.setattr("sys.stderr", stuck)
    monkeypatch.setattr("app.logs._MOST_LINES_WAITING", 1)
    writer = LogWriter()
    writer.emit(record("being written"))
    await eventually(lambda: writes)
    for text in ("waiting", "lost", "lost too"):
        writer.emit(record(text))
    read_again.set()
    await eventually(lambda: "waiting" in "".join(writes))
    writer.emit(record("later"))
    await eventually(lambda: "later" in "".join(writes))
    assert "(2 lines were lost" in "".join(writes)


def test_a_lasting_fault_is_logged_once_a_minute_and_hides_no_other():
    lets_through = RepeatFilter().filter
    faults = [("disk", 0), ("disk", 30), ("pipe", 31), ("disk", 61)]
    passed = [(text, at) for text, at in faults if lets_through(record(text, logging.ERROR, at))]
    assert passed == [("disk", 0), ("pipe", 31), ("disk", 61)]
    assert all(lets_through(record("sign-in")) for _ in range(3))


@pytest.mark.crashes
async def test_a_callbacks_crash_is_logged_without_its_arguments(caplog):
    loop = asyncio.get_running_loop()
    loop.set_exception_handler(log_loop_error)
    loop.call_soon(int, "swordfish")
    await eventually(lambda: "crash in a callback: ValueError" in caplog.text)
    assert "swordfish" not in caplog.text


def test_local_play_prints_its_errors_once_it_has_ended(data):
    script = f"""
import os, sys
from app.errors import log
from app.main import app
os.environ["BLACKJACK_DATA"] = {str(data)!r}
app()
log.error("a fault")
print("the game's last frame", file=sys.stderr)"""
    ended = subprocess.run([sys.executable, "-c", script], cwd=ROOT, capture_output=True, text=True)
    frame, fault = ended.stderr.splitlines()
    assert (frame, fault.partition(" ")[2]) == ("the game's last frame", "a fault")
