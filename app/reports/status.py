"""A health check, for the command and the console alike."""

from collections.abc import Iterator, Mapping

from app.house.house import House
from app.house.runtime.feed import pid_of
from app.house.runtime.presence import callers_of, living_processes
from app.house.sysop.health import Health
from app.text import plain, plural


class Status:
    """Making one reads the house and tries a write, so it blocks."""

    def __init__(self, house: House, health: Mapping[str, Health]) -> None:
        self._folder, self._config = house.folder.path, house.snapshot().config
        processes = living_processes(house.feed)
        self._hosts = {name: each for name, each in processes.items() if each.listens_on}
        self._health = {name: health[name] for name in self._hosts.keys() & health.keys()}
        self._callers = len(callers_of(processes))
        self._fault = house.folder.why_unwritable()

    @property
    def is_well(self) -> bool:
        return self._answers and self._has_coach and not self._fault

    def lines(self) -> list[str]:
        hosts = [line for name in self._hosts for line in self._about(name)]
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
            "answers": self._answers,
            "coach": self._has_coach,
            "faults": [fault for health in self._health.values() for fault in _faults(health)],
        }

    @property
    def _answers(self) -> bool:
        return bool(self._health) and not any(each.call_fault for each in self._health.values())

    @property
    def _has_coach(self) -> bool:
        return bool(self._health) and not any(each.solver_fault for each in self._health.values())

    def _about(self, name: str) -> Iterator[str]:
        host, health = self._hosts[name], self._health.get(name)
        since = self._config.local_time(host.since)
        yield f"A host is on {host.listens_on}, since {since}, as process {pid_of(name)}."
        if health is None:  # it has started since the hosts were asked
            return
        yield from list(_faults(health)) or ["It answers calls, and its coach works."]
        if health.solver_failure and not health.solver_fault:
            yield plain(f"An earlier solver {health.solver_failure}, and was replaced.")


def _faults(health: Health) -> Iterator[str]:
    if health.call_fault:
        yield plain(f"It does not answer: {health.call_fault}.")
    if health.solver_fault:
        yield plain(f"It has no coach: the solver {health.solver_fault}.")
