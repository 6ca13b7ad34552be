"""A health check, for the command and the console alike."""

from app.house import presence
from app.house.feed import pid_of
from app.house.house import House
from app.text import plural


class Status:
    """Making one reads the house and tries a write, so it blocks."""

    def __init__(self, house: House) -> None:
        self._folder, self._config = house.folder.path, house.snapshot().config
        processes = presence.running(house)
        self._hosts = {name: each for name, each in processes.items() if each.listens_on}
        self._callers = len(presence.callers_of(processes))
        self._fault = house.folder.why_unwritable()

    @property
    def is_well(self) -> bool:
        return bool(self._hosts) and not self._fault

    def lines(self) -> list[str]:
        when = self._config.local_time
        hosts = [
            f"A host is on {host.listens_on}, since {when(host.since)}, as process {pid_of(name)}."
            for name, host in self._hosts.items()
        ]
        verdict = f"cannot be written: {self._fault}" if self._fault else "can be written"
        return [
            *(hosts or ["No host is running."]),
            f"{plural(self._callers, 'caller')} on.",
            f"{self._folder} {verdict}.",
        ]

    def record(self) -> dict[str, object]:
        since = min((host.since for host in self._hosts.values()), default=None)
        return {
            "running": bool(self._hosts),
            "since": since and since.isoformat(timespec="seconds"),
            "callers": self._callers,
            "writable": not self._fault,
            "hosts": [host.listens_on for host in self._hosts.values()],
        }
