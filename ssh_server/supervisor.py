"""The process that `serve` becomes. It keeps the port, and starts, replaces and retires workers.

The supervisor uses only the standard library, so it is small and no upgrade can change it as it
runs. It has one thread, which waits for a signal, a request to reload, or a line from a worker.
`worker_process.py` lists the lines.

A reload starts a full set of new workers. Only when all of them are ready are the old workers
retired: they take no more calls, and each ends with its last caller.
"""

import json
import os
import select
import signal
import socket
import sys
import time
from contextlib import suppress
from typing import Any, NamedTuple, NoReturn

from app import signals
from ssh_server import systemd
from ssh_server.worker_process import (
    CLOSE_SECONDS,
    PLAN,
    START_SECONDS,
    CannotStart,
    Worker,
    log_lines,
)

DRAIN_SECONDS = 1800
"""How long callers may stay on a retired worker, unless the reload names another time."""
_RETRY_SECONDS = 5
_LONGEST_FAULT = 400
_LONGEST_QUOTE = 80


class _Reload(NamedTuple):
    """A request to reload."""

    drain_seconds: int
    answer_pipe: str
    """The path of the pipe on which the asker waits. It is empty if a signal asked."""


class Supervisor:
    """A host's parent process, which keeps the planned number of workers taking calls."""

    def __init__(self, program: list[str], plan: dict[str, Any]) -> None:
        self._program = program
        """The command that runs `blackjack`. An upgrade may move a link in its path."""
        self._running_program = _pinned(program)
        """The command that started the workers that serve, with its folder's links followed."""
        self._plan = plan
        self._count: int = plan["workers"]
        self._everyone: list[Worker] = []
        """Every worker, whether it is starting, serving or retired."""
        self._serving: list[Worker] = []
        self._reloads: list[_Reload] = []
        """The reloads that wait their turn."""
        self._askers: set[str] = set()
        """The answer pipe of every request that has been heard."""
        self._own_pipe: str = plan["pipe_path"]
        self._requests = os.fdopen(plan["pipe"], "rb", buffering=0)
        self._retry_at = 0.0

    def run(self) -> NoReturn:
        """Starts the workers and tends them, until a closing signal or `CannotStart` ends it."""
        # Python writes a byte to `signalled` at each signal, which ends the wait in `select`.
        wake_ups, signalled = socket.socketpair()
        signalled.setblocking(False)
        signal.set_wakeup_fd(signalled.fileno())
        signal.signal(signal.SIGUSR2, lambda *_: self._reloads.append(_Reload(DRAIN_SECONDS, "")))
        self._serving, announcement = self._start(self._running_program, self._count)
        print(announcement, flush=True)
        _notify("READY=1")
        while True:
            while self._reloads:
                self._answer(self._reloads.pop(0))
            self._replace_the_dead()
            self._kill_the_overdue()
            self._wait_for_news(wake_ups)

    def close(self) -> None:
        """Gives up the port and ends every worker."""
        _notify("STOPPING=1")
        with suppress(OSError):
            os.unlink(self._own_pipe)  # noqa: PTH108
        for listener in self._plan["listeners"] + self._plan["web_listeners"]:
            os.close(listener)
        for worker in self._everyone:
            worker.process.terminate()
        deadline = time.monotonic() + CLOSE_SECONDS
        for worker in self._everyone:
            worker.end(deadline - time.monotonic())

    def _wait_for_news(self, wake_ups: socket.socket) -> None:
        """Waits for a signal, a request or a worker's line, and takes in whatever has come."""
        # While a worker is missing or retired, there is work to do by the clock as well.
        is_settled = len(self._everyone) == len(self._serving) == self._count
        timeout = None if is_settled else _RETRY_SECONDS
        sources: list[Any] = [wake_ups, self._requests, *self._everyone]
        readable, _, _ = select.select(sources, [], [], timeout)
        for source in readable:
            if source is wake_ups:
                source.recv(1024)
            elif source is self._requests:
                self._note_request(source.readline().decode(errors="replace"))
            else:
                self._listen_to(source)

    def _start(
        self, program: list[str], count: int, *, is_reload: bool = False
    ) -> tuple[list[Worker], str]:
        """Starts `count` workers, and returns them with the text to print.

        If any of them fails, this retires the others and raises `CannotStart`.
        """
        first_new = len(self._everyone)
        deadline = time.monotonic() + START_SECONDS
        announcement = ""
        fault = ""
        try:
            for _ in range(count):
                self._everyone.append(Worker(program, self._plan | {"is_reload": is_reload}))
        except OSError as error:
            fault = f"Cannot run {program[0]}: {str(error.strerror).lower()}."
        for worker in self._everyone[first_new:]:
            try:
                announcement = worker.wait_until_ready(deadline, logs_failure=not fault)
            except CannotStart as cause:
                fault = str(cause)
                worker.end(0)
                self._everyone.remove(worker)
        started = self._everyone[first_new:]
        if fault:
            self._retire(started, DRAIN_SECONDS)  # they may have callers already
            raise CannotStart(fault)
        return started, announcement

    def _listen_to(self, worker: Worker) -> str:
        """Acts on the worker's next line, and returns the line. It is empty if the worker ended."""
        line = worker.hear(CLOSE_SECONDS)
        if line.startswith("reload "):
            self._note_request(line)
        elif not line:
            how = worker.end()
            self._everyone.remove(worker)
            if worker in self._serving:
                self._serving.remove(worker)
                log_lines(f"worker {worker.process.pid} {how}, and is being replaced")
            else:
                log_lines(f"retired worker {worker.process.pid} {how}")
        return line

    def _note_request(self, line: str) -> None:
        """Queues a request to reload.

        The same request comes through the supervisor's pipe and from every worker, and counts once.
        """
        try:
            seconds, pipe = json.loads(line.removeprefix("reload "))
        except (ValueError, TypeError):
            log_lines(f"not a request to reload: {line[:_LONGEST_QUOTE]!r}")
            return
        if pipe not in self._askers:
            self._askers.add(pipe)
            self._reloads.append(_Reload(seconds, pipe))

    def _kill_the_overdue(self) -> None:
        for worker in self._everyone:
            if time.monotonic() >= worker.kill_at:
                log_lines(
                    f"retired worker {worker.process.pid} is long overdue, and is being killed"
                )
                worker.process.kill()

    def _replace_the_dead(self) -> None:
        """Starts a worker for each that has died. If none is left serving, a failure is fatal."""
        missing = self._count - len(self._serving)
        if not missing or time.monotonic() < self._retry_at:
            return
        try:
            replacements, _ = self._start(self._running_program, missing)
        except CannotStart as cause:
            if not self._serving:  # a closed port is better than a port where nobody answers
                raise
            self._retry_at = time.monotonic() + _RETRY_SECONDS
            log_lines(f"a worker cannot be replaced, and will be tried again: {cause}")
        else:
            self._serving += replacements

    def _answer(self, request: _Reload) -> None:
        """Reloads, if whoever asked is still waiting, and tells them how it went."""
        pipe = request.answer_pipe or os.devnull
        try:
            asker = os.open(pipe, os.O_WRONLY | os.O_NONBLOCK | os.O_NOFOLLOW)
        except OSError as error:
            log_lines(f"reload ignored, as whoever asked for it has gone: {error.strerror}")
            return
        fault = self._reload(request.drain_seconds)
        with suppress(OSError), os.fdopen(asker, "w") as answer:  # the asker may have gone since
            answer.write(f"reloaded {fault[:_LONGEST_FAULT]}\n")

    def _reload(self, drain_seconds: int) -> str:
        """Starts new workers and retires the old. Returns why it could not, or an empty string."""
        _notify("RELOADING=1")
        program = _pinned(self._program)
        fault = ""
        try:
            new, _ = self._start(program, self._count, is_reload=True)
        except CannotStart as cause:
            fault = str(cause)
            log_lines(f"reload refused, and the host goes on as it was: {fault}")
        else:
            self._serving = new
            self._running_program = program
            self._retire([worker for worker in self._everyone if worker not in new], drain_seconds)
            log_lines(f"reloaded: earlier callers may stay for {drain_seconds} s")
        _notify("READY=1")
        return fault

    def _retire(self, workers: list[Worker], seconds: int) -> None:
        """Tells workers to drain, and waits until they take no more calls, or seem to be stuck."""
        for worker in workers:
            worker.drain(seconds)
        awaited = list(workers)
        while awaited:
            heard, _, _ = select.select(awaited, [], [], CLOSE_SECONDS)
            if not heard:
                return
            for worker in heard:
                if self._listen_to(worker) in ("draining\n", ""):
                    awaited.remove(worker)


def _pinned(program: list[str]) -> list[str]:
    """Returns the command with the links to its folder followed.

    A worker that is replaced later is then of the same version, even if a link has moved.
    """
    folder, name = os.path.split(program[0])
    return [f"{os.path.realpath(folder)}/{name}", *program[1:]]


def _notify(state: str) -> None:
    try:
        systemd.notify(state)
    except OSError as error:
        log_lines(f"cannot tell systemd {state}: {error}")


def _stop(*_signal: object) -> NoReturn:
    log_lines("closing down")
    sys.exit(0)


def main() -> None:
    """Runs the supervisor. The process's arguments are the command that runs `blackjack`."""
    supervisor = Supervisor(sys.argv[1:], json.loads(os.environ[PLAN]))
    try:
        for each in signals.CLOSING:
            signal.signal(each, _stop)
        supervisor.run()
    except CannotStart as cause:
        print(f"blackjack: {cause}", file=sys.stderr)
        sys.exit(2)
    finally:
        signals.ignore(signals.CLOSING + signals.HARMLESS)
        supervisor.close()
