"""Whether a host really works. It is asked on the feed, tries itself out, and replies."""

import asyncio
import os
import selectors
import time
from collections.abc import Awaitable, Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass

import msgspec

from app.errors import Refusal
from app.house.house import House
from app.house.running import RunningHouse
from app.house.runtime.feed import new_process_name, parse_line
from app.house.runtime.presence import living_processes
from app.house.runtime.tasks import in_thread
from app.house.runtime.topics import Topic

TRIAL_SECONDS, _REPLY_SECONDS = 8.0, 10.0


@dataclass(frozen=True, slots=True)
class Health:
    call_fault: str = ""
    """Why a call does not get as far as a first screen."""
    solver_fault: str = ""
    solver_failure: str = ""
    """The last one, even if the solver has since been replaced."""


def ask_hosts(house: House) -> dict[str, Health]:
    """Of each host, by its name in run/. Blocks until all have replied, or for ten seconds."""
    hosts = {name for name, process in living_processes(house.feed).items() if process.listens_on}
    if not hosts:
        return {}
    found: dict[str, Health] = {}
    try:
        with house.feed.listening(own_name := new_process_name()) as pipe:
            for host in hosts:
                house.feed.send(host, Topic.HEALTH, own_name)
            for topic, text in _lines_from(pipe):
                if topic in hosts:
                    found[topic] = msgspec.json.decode(text, type=Health)
                if found.keys() == hosts:
                    break
        silent = Health(f"it gave no reply in {_REPLY_SECONDS:g} s")
    except Refusal as refusal:
        silent = Health(f"it could not be asked. {refusal}".removesuffix("."))
    return dict.fromkeys(hosts, silent) | found


async def reply(live: RunningHouse, call_self: Callable[[], Awaitable[str]], asker: str) -> None:
    call_fault, solver_fault = await asyncio.gather(call_self(), _solver_fault(live))
    health = Health(call_fault[:400], solver_fault, live.solver.last_failure)
    text = msgspec.json.encode(health).decode()
    await in_thread(live.house.feed.send, asker, live.process.name, text)


async def _solver_fault(live: RunningHouse) -> str:
    with suppress(Refusal, TimeoutError):
        await asyncio.wait_for(live.solver.outlook("ATTT", urgent=True), TRIAL_SECONDS)
        return ""
    return live.solver.last_failure if live.solver.is_down else "gave no answer"


def _lines_from(pipe: int) -> Iterator[tuple[str, str]]:
    deadline, unread = time.monotonic() + _REPLY_SECONDS, b""
    with selectors.DefaultSelector() as selector:
        selector.register(pipe, selectors.EVENT_READ)
        while (left := deadline - time.monotonic()) > 0 and selector.select(left):
            *lines, unread = (unread + os.read(pipe, 2**16)).split(b"\n")
            yield from map(parse_line, lines)
