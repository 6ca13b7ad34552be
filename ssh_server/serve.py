"""Runs a host as a process: its log, its signals and its resource limits."""

import asyncio
import logging
import queue
import resource
import signal
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import uvloop

from app.house.cores import keep_to_one_core
from app.house.house import log
from app.text import plain
from app.ui.screens.menu import import_every_screen
from ssh_server.host import Host
from ssh_server.load import collect_garbage


class Loop(uvloop.Loop):
    def call_later(self, delay: float, *args: Any, **options: Any) -> asyncio.TimerHandle:  # type: ignore[override]
        """uvloop rounds to the millisecond, and a timer that came early would find nothing due."""
        return super().call_later(delay + 0.0015 * (delay > 0), *args, **options)


class _LogWriter(logging.Handler):
    """Writes from a thread, so that a stuck terminal or pipe cannot stop play."""

    def __init__(self) -> None:
        super().__init__()
        self.setFormatter(logging.Formatter("%(asctime)s %(message)s", "%Y-%m-%dT%H:%M:%S%z"))
        self._lines: queue.Queue[str] = queue.Queue(maxsize=10_000)
        threading.Thread(target=self._write, name="log", daemon=True).start()

    def emit(self, record: logging.LogRecord) -> None:
        with suppress(queue.Full):
            self._lines.put_nowait(plain(self.format(record)))

    def flush(self) -> None:
        deadline = time.monotonic() + 0.5
        while self._lines.unfinished_tasks and time.monotonic() < deadline:
            time.sleep(0.01)

    def _write(self) -> None:
        while True:
            line = self._lines.get()
            with suppress(OSError, ValueError):
                print(f"{line}\n", end="", file=sys.stderr, flush=True)  # in one write
            self._lines.task_done()


def serve(host: Host, address: str, port: int, announce: Callable[[int], None]) -> None:
    """Returns after SIGTERM or SIGINT."""
    signal.signal(signal.SIGHUP, signal.SIG_IGN)  # the solver's process inherits this
    writer = _LogWriter()
    logging.getLogger().addHandler(writer)
    log.setLevel(logging.INFO)
    for problem in host.live.allowlist.problems:
        log.warning("%s", problem)
    with suppress(ValueError, OSError):
        most_files = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
        resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    sys.setswitchinterval(0.0005)  # a save needs the GIL back after each of its system calls
    # Not asyncio.run, which would wait for every task, and so for a stuck disk.
    Loop().run_until_complete(_run(host, address, port, announce))
    writer.flush()


async def _run(host: Host, address: str, port: int, announce: Callable[[int], None]) -> None:
    stop = asyncio.Event()
    for each in (signal.SIGTERM, signal.SIGINT):
        asyncio.get_running_loop().add_signal_handler(each, stop.set)
    bound = await host.listen(address, port)
    host.live.solver.start()
    import_every_screen()
    host.live.background.spawn(keep_to_one_core())
    host.live.background.spawn(
        collect_garbage(lambda: len(host.sessions.running), lambda: host.sessions.departures)
    )
    announce(bound)
    await stop.wait()
    log.info("closing down")
    await host.close()
