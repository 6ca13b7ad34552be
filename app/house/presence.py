"""Who is on. Each process keeps a list of its own callers beside its pipe."""

from dataclasses import dataclass, field

import msgspec

from app.house.feed import CALLERS, RUN
from app.house.house import House
from app.store.records import Moment


@dataclass(frozen=True, slots=True)
class Presence:
    id: str
    address: str
    since: Moment
    handle: str | None = None
    """None until they sign in."""
    where: str = "menus"
    hidden: bool = False
    """Only the sysop may be told of them."""


@dataclass(slots=True)
class Process:
    since: Moment
    listens_on: str = ""
    """Empty unless it is a host."""
    callers: list[Presence] = field(default_factory=list)


def announce(house: House, name: str, process: Process) -> None:
    house.folder.write(f"{RUN}/{name}.json", msgspec.json.encode(process), durable=False)
    house.feed.publish(CALLERS)


def running(house: House) -> dict[str, Process]:
    """Only the living are asked, so a killed process leaves no ghost."""
    files = {name: house.folder.read(f"{RUN}/{name}.json") for name in house.feed.living()}
    return {name: msgspec.json.decode(file, type=Process) for name, file in files.items() if file}


def callers_of(processes: dict[str, Process]) -> list[Presence]:
    everyone = (caller for process in processes.values() for caller in process.callers)
    return sorted(everyone, key=lambda caller: caller.since)
