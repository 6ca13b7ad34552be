"""The house's status in words and as JSON, for the command and the console alike."""

from collections.abc import Iterator

from app.house.runtime.feed import pid_of
from app.house.sysop.health import Health, HouseStatus
from app.text import plain, plural


def status_lines(status: HouseStatus) -> Iterator[str]:
    for name, host in status.hosts.items():
        since = status.config.local_time(host.since)
        yield f"A host is on {host.listens_on}, since {since}, as process {pid_of(name)}."
        if health := status.replies.get(name):
            yield from list(_faults(health)) or ["It answers calls, and its coach works."]
            if health.solver_failure and not health.solver_fault:
                yield plain(f"An earlier solver {health.solver_failure}, and was replaced.")
    if not status.hosts:
        yield "No host is running."
    yield f"{plural(status.callers, 'caller')} on."
    verdict = f"cannot be written: {status.write_fault}" if status.write_fault else "can be written"
    yield f"{status.data_path} {verdict}."


def status_record(status: HouseStatus) -> dict[str, object]:
    since = min((host.since for host in status.hosts.values()), default=None)
    return {
        "running": bool(status.hosts),
        "since": since and since.isoformat(timespec="seconds"),
        "callers": status.callers,
        "writable": not status.write_fault,
        "hosts": [host.listens_on for host in status.hosts.values()],
        "answers": status.answers,
        "coach": status.has_coach,
        "faults": [fault for health in status.replies.values() for fault in _faults(health)],
    }


def _faults(health: Health) -> Iterator[str]:
    if health.call_fault:
        yield plain(f"It does not answer: {health.call_fault}.")
    if health.solver_fault:
        yield plain(f"It has no coach: the solver {health.solver_fault}.")
