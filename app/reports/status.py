"""The house's status in words and as JSON, for the command and the console alike."""

from collections.abc import Iterable, Iterator

from app.house.runtime.feed import pid_of
from app.house.runtime.presence import ProcessRecord
from app.house.sysop.health import Health, HouseStatus
from app.text import plural, printable


def status_lines(status: HouseStatus) -> Iterator[str]:
    for name, workers in status.hosts.items():
        yield _host_line(status, name)
        replies = [status.replies[worker] for worker in workers if worker in status.replies]
        yield from _health_lines(replies)
    if status.retired:
        callers = plural(sum(len(worker.callers) for worker in status.retired), "caller")
        yield f"From before a reload: {plural(len(status.retired), 'worker')}, with {callers}."
    if not status.hosts:
        yield "No host is running."
    yield f"{plural(status.callers, 'caller')} on."
    verdict = f"cannot be written: {status.write_fault}" if status.write_fault else "can be written"
    yield f"{status.data_path} {verdict}."


def _host_line(status: HouseStatus, name: str) -> str:
    workers = status.hosts[name]
    host = _eldest(workers.values())
    since = status.config.local_time(host.since)
    process = f"process {pid_of(name)}"
    if len(workers) > 1:
        process += f" with {len(workers)} workers"
    return f"A host is on {host.listens_on}, since {since}, as {process}."


def _health_lines(replies: list[Health]) -> Iterator[str]:
    """Yields what one host's workers say of their health, or nothing if no worker replied."""
    for page in _pages(replies):
        yield f"Its web page is on {page}."
    faults = _faults(replies)
    yield from faults
    if replies and not faults:
        yield "It answers calls, and its coach works."
    for health in replies:
        if health.solver_failure and not health.solver_fault:
            yield printable(f"An earlier solver {health.solver_failure}, and was replaced.")


def status_record(status: HouseStatus) -> dict[str, object]:
    hosts = [_eldest(workers.values()) for workers in status.hosts.values()]
    since = min((host.since for host in hosts), default=None)
    return {
        "running": bool(status.hosts),
        "since": since.isoformat(timespec="seconds") if since else None,
        "callers": status.callers,
        "writable": not status.write_fault,
        "hosts": [host.listens_on for host in hosts],
        "pages": _pages(status.replies.values()),
        "workers": sum(map(len, status.hosts.values())),
        "retired_workers": len(status.retired),
        "answers": status.answers,
        "coach": status.has_coach,
        "faults": _faults(status.replies.values()),
    }


def _eldest(workers: Iterable[ProcessRecord]) -> ProcessRecord:
    return min(workers, key=lambda worker: worker.since)


def _pages(replies: Iterable[Health]) -> list[str]:
    return list(dict.fromkeys(health.page_on for health in replies if health.page_on))


def _faults(replies: Iterable[Health]) -> list[str]:
    """Returns a sentence for each fault, once, however many workers have that fault."""
    faults = []
    for health in replies:
        if health.call_fault:
            faults.append(printable(f"It does not answer: {health.call_fault}."))
        if health.solver_fault:
            faults.append(printable(f"It has no coach: the solver {health.solver_fault}."))
        if health.page_fault:
            faults.append(printable(f"It has no web page. {health.page_fault}"))
    return list(dict.fromkeys(faults))
