"""A health check, for the command and the console alike."""

from dataclasses import dataclass

from app.house import presence
from app.house.house import House
from app.house.presence import Process
from app.text import plural


@dataclass(frozen=True, slots=True)
class Status:
    hosts: list[Process]
    callers: int
    fault: str | None
    """Why nothing can be saved."""

    @property
    def is_well(self) -> bool:
        return bool(self.hosts) and not self.fault


def status_of(house: House) -> Status:
    processes = presence.running(house)
    hosts = [process for process in processes.values() if process.listens_on]
    return Status(hosts, len(presence.callers_of(processes)), house.folder.why_unwritable())


def status_lines(house: House, status: Status) -> list[str]:
    when, fault = house.snapshot().config.local_time, status.fault
    hosts = [f"A host is on {host.listens_on}, since {when(host.since)}." for host in status.hosts]
    return [
        *(hosts or ["No host is running."]),
        f"{plural(status.callers, 'caller')} on.",
        f"{house.folder.path} {f'cannot be written: {fault}' if fault else 'can be written'}.",
    ]


def status_record(status: Status) -> dict[str, object]:
    since = min((host.since for host in status.hosts), default=None)
    return {
        "running": bool(status.hosts),
        "since": since and since.isoformat(timespec="seconds"),
        "callers": status.callers,
        "writable": not status.fault,
        "hosts": [host.listens_on for host in status.hosts],
    }
