"""Who is on. Each process keeps a list of its own callers beside its pipe."""

from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass, field

import msgspec

from app.errors import Refusal, logging_errors
from app.house.runtime.bus import Topic
from app.house.runtime.feed import RUN, Feed
from app.store.records import Moment

_LAST_CALLERS = f"{RUN}/last-callers"
_MOST_LAST_CALLERS = 12


@dataclass(frozen=True, slots=True)
class Presence:
    """One caller on the list of who is on."""

    id: str
    address: str
    since: Moment
    handle: str | None = None
    """The caller's handle, or None until they sign in."""
    where: str = "menus"
    hidden: bool = False
    """Only the sysop may be told of a hidden caller."""


@dataclass(slots=True)
class ProcessRecord:
    """What one process says of itself."""

    since: Moment
    listens_on: str = ""
    """The address and port at which the process takes calls, or empty if it takes none."""
    callers: list[Presence] = field(default_factory=list)
    host: str = ""
    """The name of the host whose worker the process is, if it is a worker."""


def write_process_record(feed: Feed, name: str, process: ProcessRecord) -> None:
    """Saves a process's record, updates the latest callers, and tells the other processes."""
    feed.folder.write(f"{RUN}/{name}.json", msgspec.json.encode(process), durable=False)
    hidden_by_handle = {
        caller.handle: caller.hidden
        for caller in process.callers
        if caller.handle is not None and caller.handle != "guest"
    }
    newest = [handle for handle, hidden in reversed(hidden_by_handle.items()) if not hidden]
    with suppress(Refusal):  # the list of the latest callers is only a pleasantry
        update_last_callers(feed, newest, without=hidden_by_handle.keys())
    feed.publish(Topic.CALLERS)


def has_process_record(feed: Feed, name: str) -> bool:
    return (feed.folder.path / RUN / f"{name}.json").exists()


def read_last_callers(feed: Feed) -> list[str]:
    """Returns the handles of the latest callers, newest first."""
    return (feed.folder.read(_LAST_CALLERS) or b"").decode(errors="replace").split()


def update_last_callers(feed: Feed, newest: list[str], without: Collection[str]) -> None:
    """Takes the handles in `without` off the latest callers, and puts `newest` at the front."""
    with feed.folder.lock("_last_callers"):
        before = read_last_callers(feed)
        kept = [handle for handle in before if handle not in without]
        handles = [*newest, *kept][:_MOST_LAST_CALLERS]
        if handles != before:
            feed.folder.write(_LAST_CALLERS, " ".join(handles).encode(), durable=False)


def living_processes(feed: Feed) -> dict[str, ProcessRecord]:
    """Reads the record of each living process, so a killed process leaves no callers behind."""
    files = {name: feed.folder.read(f"{RUN}/{name}.json") for name in feed.living()}
    processes = {}
    for name, file in files.items():
        with logging_errors(f"reading {RUN}/{name}.json"):
            if file:
                processes[name] = msgspec.json.decode(file, type=ProcessRecord)
    return processes


def callers_of(processes: dict[str, ProcessRecord]) -> list[Presence]:
    """Returns the callers of all the processes, in the order in which they came."""
    everyone = (caller for process in processes.values() for caller in process.callers)
    return sorted(everyone, key=lambda caller: caller.since)


def everyone_on(feed: Feed) -> list[Presence]:
    return callers_of(living_processes(feed))
