"""Runs a worker as a process: its log, its signals, and its line to the supervisor."""

import asyncio
import json
import logging
import os
import resource
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, NoReturn

import msgspec
import uvloop

from app import signals
from app.errors import Refusal, log, log_error, logging_errors
from app.house import House, RunningHouse
from app.house.runtime.bus import Topic
from app.logs import LogWriter
from app.store.folder import Folder
from app.store.migrations import FORMAT
from ssh_server.host import Host
from ssh_server.launch import Plan
from ssh_server.load import collect_garbage
from ssh_server.supervisor import CLOSE_SECONDS, PLAN

_SUPERVISOR = 0
"""A socket, which is our standard input. supervisor.py lists what is said on it."""
_MOST_FILES_ON_MACOS = 10_240


def work() -> NoReturn:
    """Runs until a closing signal, the supervisor's end, or the last caller after a reload."""
    if PLAN not in os.environ:
        raise Refusal("A worker is started by 'blackjack serve'.")
    plan = msgspec.json.decode(os.environ[PLAN], type=Plan)
    if plan.format != FORMAT:
        raise Refusal(
            f"The new code stores format {FORMAT} and the running host format {plan.format}, "
            "so they cannot share the house: restart the host instead."
        )
    host = Host(RunningHouse(House(Folder(Path(plan.data)), overrides=plan.overrides)))
    os.dup2(1, 2)
    writer = LogWriter()
    logging.getLogger().addHandler(writer)
    log.setLevel(logging.INFO)
    for problem in host.running.allowlist.problems:
        log.warning("%s", problem)
    with logging_errors("raising the limit on open files"):
        raise_file_limit()
    sys.setswitchinterval(0.0005)  # a save needs the GIL back after each of its system calls
    loop, status = uvloop.new_event_loop(), 0
    loop.set_exception_handler(log_loop_error)
    try:
        # Not asyncio.run, which would wait for every task, and so for a stuck disk.
        loop.run_until_complete(_run(host, plan))
    except Refusal as refusal:
        _tell(str(refusal))
        status = 2
    finally:
        writer.flush()
    os._exit(status)  # a thread that is stuck on the disk must not hold up the exit


def raise_file_limit() -> None:
    current, ceiling = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = ceiling
    if ceiling == resource.RLIM_INFINITY:  # as on macOS, which may refuse to grant that many
        wanted = max(current, _MOST_FILES_ON_MACOS)
    resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, ceiling))


def log_loop_error(_loop: asyncio.AbstractEventLoop, context: dict[str, Any]) -> None:
    """Logs an error without the callback's arguments, which can hold what a caller typed."""
    if error := context.get("exception"):
        log_error(error, "a callback")
    else:
        log.error("crash in the event loop: %s", context["message"])


async def _run(host: Host, plan: Plan) -> None:
    loop, running, stop = asyncio.get_running_loop(), host.running, asyncio.Event()

    async def drain(seconds: int) -> None:
        await host.stop_listening()
        _tell("draining")
        await host.drain(seconds)
        stop.set()

    def on_order(line: str) -> None:
        if line:
            running.tasks.spawn(drain(int(line.removeprefix("drain "))))
        elif not stop.is_set():
            log.error("the supervisor has gone, so this worker is closing down")
            stop.set()

    for each in signals.CLOSING:
        loop.add_signal_handler(each, stop.set)
    running.bus.subscribe(Topic.RELOAD, lambda request: _tell(f"reload {request}"))
    try:
        threading.Thread(target=_hear, args=(loop, on_order), daemon=True).start()
        port = await host.listen(plan)
        running.solver.start()
        running.tasks.spawn(
            collect_garbage(lambda: len(host.sessions.tasks), lambda: host.sessions.departures)
        )
        _tell(f"ready {json.dumps(_announcement(host, plan, port))}")
        await stop.wait()
    finally:
        await host.close()


def _tell(line: str) -> None:
    with suppress(OSError):  # the supervisor has gone, as `_hear` finds too
        os.write(_SUPERVISOR, f"{line}\n".encode(errors="replace"))


def _hear(loop: asyncio.AbstractEventLoop, on_order: Callable[[str], None]) -> None:
    """In a thread, so that a worker whose loop is stuck still ends with its supervisor."""
    with suppress(ConnectionError), os.fdopen(_SUPERVISOR, "rb", 0, closefd=False) as orders:
        for line in orders:
            loop.call_soon_threadsafe(on_order, line.decode())
    loop.call_soon_threadsafe(on_order, "")
    time.sleep(CLOSE_SECONDS)
    os._exit(1)


def _announcement(host: Host, plan: Plan, port: int) -> str:
    address = plan.address
    name = "localhost" if address in ("127.0.0.1", "::1", "0.0.0.0", "::", "") else address
    listening = f"[{address}]" if ":" in address else address or "*"
    call = f"ssh {'' if port == 22 else f'-p {port} '}{name}"
    lines = [
        f"Listening on {listening}:{port}",
        f"Data folder: {plan.data}",
        f"Host key:    {host.fingerprint} (ED25519)",
        f"To play:     {'ssh to the port of your proxy' if plan.proxies else call}",
    ]
    if not host.running.allowlist.keys:
        lines.append(f"No sysop yet: {plan.sysop_command}")
    return "\n".join(lines)
