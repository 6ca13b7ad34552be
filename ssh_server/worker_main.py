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
from app.house import RunningHouse
from app.house.house import House
from app.house.runtime.bus import Topic
from app.logs import LogWriter
from app.store.folder import Folder
from app.store.migrations import FORMAT
from ssh_server.host import Host
from ssh_server.launch import Plan
from ssh_server.load import collect_garbage
from ssh_server.worker_process import CLOSE_SECONDS, PLAN

_SUPERVISOR = 0
"""The socket to the supervisor, which is standard input. worker_process.py lists its lines."""
_MOST_FILES_ON_MACOS = 10_240
_THREAD_SWITCH_SECONDS = 0.0005
"""This is short because a save needs the GIL back after each of its system calls."""
_SSH_PORT = 22
_REACHED_AS_LOCALHOST = ("127.0.0.1", "::1", "0.0.0.0", "::", "")


def work() -> NoReturn:
    """Runs this process as a worker.

    It ends at a closing signal, when the supervisor ends, or with its last caller after a reload.
    """
    plan = _read_plan()
    host = Host(RunningHouse(House(Folder(Path(plan.data)), overrides=plan.overrides)))
    # Standard error has led to the supervisor while the worker loaded. From here on it is the log.
    os.dup2(1, 2)
    writer = LogWriter()
    logging.getLogger().addHandler(writer)
    log.setLevel(logging.INFO)
    for problem in host.running.allowlist.problems:
        log.warning("%s", problem)
    with logging_errors("raising the limit on open files"):
        raise_file_limit()
    sys.setswitchinterval(_THREAD_SWITCH_SECONDS)
    status = 0
    loop = uvloop.new_event_loop()
    loop.set_exception_handler(log_loop_error)
    try:
        # asyncio.run is not used, as it would wait for every task, and so for a stuck disk.
        loop.run_until_complete(_run(host, plan))
    except Refusal as refusal:
        _tell(str(refusal))
        status = 2
    finally:
        writer.flush()
    os._exit(status)  # a thread that is stuck on the disk must not hold up the exit


def _read_plan() -> Plan:
    """Returns the supervisor's plan. Refuses to work for a host that stores another format."""
    if PLAN not in os.environ:
        raise Refusal("A worker is started by 'blackjack serve'.")
    plan = msgspec.json.decode(os.environ[PLAN], type=Plan)
    if plan.format != FORMAT:
        raise Refusal(
            f"The new code stores format {FORMAT} and the running host format {plan.format}, "
            "so they cannot share the house: restart the host instead."
        )
    return plan


def raise_file_limit() -> None:
    """Lets this process open as many files as the system allows, since each call takes one."""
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
    """Opens the host, obeys the supervisor until it is time to stop, and closes the host."""
    loop = asyncio.get_running_loop()
    running = host.running
    stop = asyncio.Event()

    async def drain(seconds: int) -> None:
        await host.stop_listening()
        _tell("draining")
        await host.drain(seconds)
        stop.set()

    def on_order(line: str) -> None:
        """Obeys a line from the supervisor. An empty line means that the supervisor has gone."""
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
    """Sends a line to the supervisor."""
    with suppress(OSError):  # the supervisor has gone, as `_hear` finds too
        os.write(_SUPERVISOR, f"{line}\n".encode(errors="replace"))


def _hear(loop: asyncio.AbstractEventLoop, on_order: Callable[[str], None]) -> None:
    """Passes the supervisor's lines to the loop, and ends the process soon after the last.

    This runs in a thread, so that a worker whose loop is stuck still ends with its supervisor.
    """
    with suppress(ConnectionError), os.fdopen(_SUPERVISOR, "rb", 0, closefd=False) as orders:
        for line in orders:
            loop.call_soon_threadsafe(on_order, line.decode())
    loop.call_soon_threadsafe(on_order, "")
    time.sleep(CLOSE_SECONDS)
    os._exit(1)


def _announcement(host: Host, plan: Plan, port: int) -> str:
    """Returns the text that `blackjack serve` prints once the host answers calls."""
    lines = [
        f"Listening on {_shown_address(plan.address)}:{port}",
        f"Data folder: {plan.data}",
        f"Host key:    {host.fingerprint} (ED25519)",
        f"To play:     {_how_to_call(plan, port)}",
    ]
    if host.web_port:
        lines.append(f"Or open:     {_link_to_the_page(plan, host.web_port)}")
    if plan.web_fault:
        lines.append(f"No web page: {plan.web_fault} Choose another port with --web.")
    if not host.running.allowlist.keys:
        lines.append(f"No sysop yet: {plan.sysop_command}")
    return "\n".join(lines)


def _shown_address(address: str) -> str:
    if ":" in address:  # IPv6 goes in brackets before a port
        return f"[{address}]"
    return address or "*"


def _link_to_the_page(plan: Plan, port: int) -> str:
    name = "localhost" if plan.web_host in _REACHED_AS_LOCALHOST else plan.web_host
    return f"http://{_shown_address(name)}:{port}"


def _how_to_call(plan: Plan, port: int) -> str:
    if plan.proxies:
        return "ssh to the port of your proxy"
    name = "localhost" if plan.address in _REACHED_AS_LOCALHOST else plan.address
    if port == _SSH_PORT:
        return f"ssh {name}"
    return f"ssh -p {port} {name}"
