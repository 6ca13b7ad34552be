"""Whether the house really works. Each worker is asked on the feed, and replies.

A reload is asked for in the same way.
"""

import json
import os
import selectors
import time
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

import msgspec

from app.errors import Refusal
from app.house.house import House
from app.house.runtime.bus import Topic
from app.house.runtime.feed import PIPE_READ_BYTES, new_process_name, parse_line, supervisor_of
from app.house.runtime.presence import ProcessRecord, callers_of, living_processes
from app.house.settings.config import Config

TRIAL_SECONDS = 8.0
"""The time that a worker allows for its trial call, and for its trial of the solver."""
_REPLY_SECONDS = 10.0
_RELOAD_SECONDS = 80.0


@dataclass(frozen=True, slots=True)
class Health:
    """A worker's reply. A fault is empty if there is none."""

    call_fault: str = ""
    """The reason that a call does not get as far as a first screen."""
    solver_fault: str = ""
    solver_failure: str = ""
    """The solver's last failure, even if the solver has since been replaced."""
    page_on: str = ""
    """The address and port of the web page, if the worker serves one."""
    page_fault: str = ""
    """The reason why there is no page, though the host was asked to serve one."""


@dataclass(frozen=True, slots=True)
class HouseStatus:
    """What a check of the house found: its hosts, their workers' health, and its disk."""

    hosts: Mapping[str, Mapping[str, ProcessRecord]]
    """Each host's workers that take calls, by their names in run/."""
    replies: Mapping[str, Health]
    """Each worker's reply, by its name. A worker that started after the asking has no reply."""
    retired: list[ProcessRecord]
    """The workers from before a reload, which take no new calls."""
    callers: int
    write_fault: str | None
    data_path: str
    config: Config

    @property
    def answers(self) -> bool:
        """Returns True if there are workers, and a call to each gets as far as a first screen."""
        return bool(self.replies) and not any(each.call_fault for each in self.replies.values())

    @property
    def has_coach(self) -> bool:
        """Returns True if there are workers, and none reports a fault in its solver."""
        return bool(self.replies) and not any(each.solver_fault for each in self.replies.values())

    @property
    def is_well(self) -> bool:
        lacks_its_page = any(each.page_fault for each in self.replies.values())
        return self.answers and self.has_coach and not self.write_fault and not lacks_its_page


def status_of(house: House, earlier: HouseStatus | None) -> HouseStatus:
    """Checks the house. Given an `earlier` status, it reuses the workers' replies from that."""
    replies = earlier.replies if earlier else _ask_workers(house)
    processes = living_processes(house.feed)
    return HouseStatus(
        config=house.snapshot().config,
        hosts=_hosts_in(processes),
        replies={name: replies[name] for name in _serving(processes) if name in replies},
        retired=[each for each in processes.values() if each.host and not each.listens_on],
        callers=len(callers_of(processes)),
        write_fault=house.folder.why_unwritable(),
        data_path=str(house.folder.path),
    )


def reload_hosts(house: House, drain_seconds: int) -> dict[str, str]:
    """Reloads each host in turn. Returns each host's fault, which is empty if it reloaded."""
    faults = {}
    for host, workers in _hosts_in(living_processes(house.feed)).items():
        if not all(worker.host for worker in workers.values()):
            faults[host] = "It is of a version that cannot reload: restart it."
            continue
        own_name = new_process_name()
        with house.feed.listening(own_name) as pipe:
            request = json.dumps([drain_seconds, house.feed.pipe_path(own_name)])
            # Workers pass the request on, as only they remake their pipes if run/ is deleted.
            for name in (supervisor_of(host), *workers):
                house.feed.send(name, Topic.RELOAD, request)
            lines = _lines_from(pipe, _RELOAD_SECONDS)
            replies = (text for topic, text in lines if topic == "reloaded")
            faults[host] = next(replies, f"It gave no reply in {_RELOAD_SECONDS:g} s.")
    return faults


def _serving(processes: Mapping[str, ProcessRecord]) -> dict[str, ProcessRecord]:
    """Returns the processes that take calls."""
    return {name: each for name, each in processes.items() if each.listens_on}


def _hosts_in(processes: Mapping[str, ProcessRecord]) -> dict[str, dict[str, ProcessRecord]]:
    """Groups the processes that take calls by their host."""
    hosts: dict[str, dict[str, ProcessRecord]] = {}
    for name, worker in _serving(processes).items():
        hosts.setdefault(worker.host or name, {})[name] = worker
    return hosts


def _ask_workers(house: House) -> dict[str, Health]:
    """Returns each worker's reply. Blocks until all have replied, or for ten seconds."""
    workers = _serving(living_processes(house.feed)).keys()
    if not workers:
        return {}
    own_name = new_process_name()
    found: dict[str, Health] = {}
    try:
        with house.feed.listening(own_name) as pipe:
            for worker in workers:
                house.feed.send(worker, Topic.HEALTH, own_name)
            for topic, text in _lines_from(pipe, _REPLY_SECONDS):
                if topic in workers:
                    found[topic] = msgspec.json.decode(text, type=Health)
                if found.keys() == workers:
                    break
        silent = Health(f"it gave no reply in {_REPLY_SECONDS:g} s")
    except Refusal as refusal:
        silent = Health(f"it could not be asked. {refusal}".removesuffix("."))
    return dict.fromkeys(workers, silent) | found


def _lines_from(pipe: int, seconds: float) -> Iterator[tuple[str, str]]:
    """Yields the topic and the text of each line that arrives within that many seconds."""
    deadline = time.monotonic() + seconds
    partial_line = b""
    with selectors.DefaultSelector() as selector:
        selector.register(pipe, selectors.EVENT_READ)
        while True:
            seconds_left = deadline - time.monotonic()
            if seconds_left <= 0 or not selector.select(seconds_left):
                return
            received = partial_line + os.read(pipe, PIPE_READ_BYTES)
            *lines, partial_line = received.split(b"\n")
            yield from map(parse_line, lines)
