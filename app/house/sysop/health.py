"""Whether the house really works. Each host is asked on the feed, tries itself out, and replies."""

import os
import selectors
import time
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

import msgspec

from app.errors import Refusal
from app.house.house import House
from app.house.runtime.bus import Topic
from app.house.runtime.feed import new_process_name, parse_line
from app.house.runtime.presence import ProcessRecord, callers_of, living_processes
from app.house.settings.config import Config

TRIAL_SECONDS = 8.0
_REPLY_SECONDS = 10.0


@dataclass(frozen=True, slots=True)
class Health:
    """A host's reply. A fault is empty if there is none."""

    call_fault: str = ""
    """Why a call does not get as far as a first screen."""
    solver_fault: str = ""
    solver_failure: str = ""
    """The last one, even if the solver has since been replaced."""


@dataclass(frozen=True, slots=True)
class HouseStatus:
    hosts: Mapping[str, ProcessRecord]
    """By their names in run/."""
    replies: Mapping[str, Health]
    """By the same names. A host that has started since they were asked has none."""
    callers: int
    write_fault: str | None
    data_path: str
    config: Config

    @property
    def answers(self) -> bool:
        return bool(self.replies) and not any(each.call_fault for each in self.replies.values())

    @property
    def has_coach(self) -> bool:
        return bool(self.replies) and not any(each.solver_fault for each in self.replies.values())

    @property
    def is_well(self) -> bool:
        return self.answers and self.has_coach and not self.write_fault


def status_of(house: House, earlier: HouseStatus | None) -> HouseStatus:
    replies = earlier.replies if earlier else _ask_hosts(house)
    processes = living_processes(house.feed)
    hosts = {name: each for name, each in processes.items() if each.listens_on}
    return HouseStatus(
        config=house.snapshot().config,
        hosts=hosts,
        replies={name: replies[name] for name in hosts if name in replies},
        callers=len(callers_of(processes)),
        write_fault=house.folder.why_unwritable(),
        data_path=str(house.folder.path),
    )


def _ask_hosts(house: House) -> dict[str, Health]:
    """Returns each host's reply. Blocks until all have replied, or for ten seconds."""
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


def _lines_from(pipe: int) -> Iterator[tuple[str, str]]:
    deadline, unread = time.monotonic() + _REPLY_SECONDS, b""
    with selectors.DefaultSelector() as selector:
        selector.register(pipe, selectors.EVENT_READ)
        while (left := deadline - time.monotonic()) > 0 and selector.select(left):
            *lines, unread = (unread + os.read(pipe, 2**16)).split(b"\n")
            yield from map(parse_line, lines)
