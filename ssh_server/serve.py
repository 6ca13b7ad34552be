"""Runs a host as a process: its log, its signals and its resource limits."""

import asyncio
import logging
import resource
import signal
import sys
from collections.abc import Callable
from typing import Any

import uvloop

from app.errors import log, log_error, logging_errors
from app.logs import LogWriter
from ssh_server.host import Host
from ssh_server.load import collect_garbage


def serve(host: Host, address: str, port: int, announce: Callable[[int], None]) -> None:
    """Runs the host until SIGTERM or SIGINT."""
    signal.signal(signal.SIGHUP, signal.SIG_IGN)  # the solver's process inherits this
    writer = LogWriter()
    logging.getLogger().addHandler(writer)
    log.setLevel(logging.INFO)
    for problem in host.running.allowlist.problems:
        log.warning("%s", problem)
    with logging_errors("raising the limit on open files"):
        most_files = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
        resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    sys.setswitchinterval(0.0005)  # a save needs the GIL back after each of its system calls
    loop = uvloop.new_event_loop()
    loop.set_exception_handler(log_loop_error)
    try:
        # Not asyncio.run, which would wait for every task, and so for a stuck disk.
        loop.run_until_complete(_run(host, address, port, announce))
    finally:
        writer.flush()


def log_loop_error(_loop: asyncio.AbstractEventLoop, context: dict[str, Any]) -> None:
    """Logs an error without the callback's arguments, which can hold what a caller typed."""
    if error := context.get("exception"):
        log_error(error, "a callback")
    else:
        log.error("crash in the event loop: %s", context["message"])


async def _run(host: Host, address: str, port: int, announce: Callable[[int], None]) -> None:
    stop = asyncio.Event()
    for each in (signal.SIGTERM, signal.SIGINT):
        asyncio.get_running_loop().add_signal_handler(each, stop.set)
    try:
        bound = await host.listen(address, port)
        host.running.solver.start()
        host.running.tasks.spawn(
            collect_garbage(lambda: len(host.sessions.tasks), lambda: host.sessions.departures)
        )
        announce(bound)
        await stop.wait()
        log.info("closing down")
    finally:
        await host.close()
