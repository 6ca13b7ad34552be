"""Who is on. Each process keeps a list of its own callers beside its pipe."""

from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass, field

import msgspec

from app.errors import Refusal, logging_errors
from app.house.runtime.bus import Topic
from app.house.runtime.feed import RUN, Feed
from app.store.records import Moment

_LAST_CALLERS, _MOST_LAST = f"{RUN}/last-callers", 12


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
class ProcessRecord:
    """What one process says of itself."""

    since: Moment
    listens_on: str = ""
    """Empty unless it takes a host's calls."""
    callers: list[Presence] = field(default_factory=list)
    host: str = ""
    """The name of the host whose worker it is."""


def write_process_record(feed: Feed, name: str, process: ProcessRecord) -> None:
    feed.folder.write(f"{RUN}/{name}.json", msgspec.json.encode(process), durable=False)
    signed_in = {
        each.handle: each.hidden for each in process.callers if each.handle not in (None, "guest")
    }
    with suppress(Refusal):  # it is only a pleasantry
        newest = [str(handle) for handle, hidden in signed_in.items() if not hidden][::-1]
        update_last_callers(feed, newest, without=signed_in.keys())
    feed.publish(Topic.CALLERS)


def has_process_record(feed: Feed, name: str) -> bool:
    return (feed.folder.path / RUN / f"{name}.json").exists()


def read_last_callers(feed: Feed) -> list[str]:
    """Returns the handles of the latest callers, newest first."""
    return (feed.folder.read(_LAST_CALLERS) or b"").decode(errors="replace").split()


def update_last_callers(feed: Feed, newest: list[str], without: Collection[str | None]) -> None:
    with feed.folder.lock("_last_callers"):
        before = read_last_callers(feed)
        handles = [*newest, *(handle for handle in before if handle not in without)][:_MOST_LAST]
        if handles != before:
            feed.folder.write(_LAST_CALLERS, " ".join(handles).encode(), durable=False)


def living_processes(feed: Feed) -> dict[str, ProcessRecord]:
    """Reads the record of each living process, so a killed one leaves no callers behind."""
    files = {name: feed.folder.read(f"{RUN}/{name}.json") for name in feed.living()}
    processes = {}
    for name, file in files.items():
        with logging_errors(f"reading {RUN}/{name}.json"):
            if file:
                processes[name] = msgspec.json.decode(file, type=ProcessRecord)
    return processes


def callers_of(processes: dict[str, ProcessRecord]) -> list[Presence]:
    everyone = (caller for process in processes.values() for caller in process.callers)
    return sorted(everyone, key=lambda caller: caller.since)


def everyone_on(feed: Feed) -> list[Presence]:
    return callers_of(living_processes(feed))
