"""The process that `serve` becomes. It keeps the port, and starts, replaces and retires workers.

It uses only the standard library, so it is small and no upgrade can change it as it runs. Its
workers may be of a later version, so what they say to each other must stay as it is:

| From | Line | Means |
|---|---|---|
| Worker | `ready JSON` | It answers calls. The JSON is the text to print at the first start |
| Worker, or pipe | `reload JSON` | `blackjack reload` asks: the seconds to drain, and its pipe |
| Worker | `draining` | It takes no more calls |
| Worker | Any other | Why it cannot start |
| Supervisor | `drain SECONDS` | Take no more calls, and end with the last |
| Supervisor | The end of input | Close down |
"""

import json
import math
import os
import select
import signal
import socket
import subprocess
import sys
import time
from contextlib import suppress
from typing import Any, NoReturn

from app import signals
from ssh_server import systemd

PLAN = "BLACKJACK_PLAN"
"""The variable that holds a worker's `Plan`."""
DRAIN_SECONDS, START_SECONDS, CLOSE_SECONDS = 1800, 60, 4
LAST_HAND_SECONDS = 600
_RETRY_SECONDS, _OVERSTAY_SECONDS = 5, LAST_HAND_SECONDS + 60


class CannotStart(Exception):
    """The message is a sentence that says why."""


class Worker:
    def __init__(self, program: list[str], plan: dict[str, Any]) -> None:
        self.line, theirs = socket.socketpair()
        self._input = self.line.makefile("rb", buffering=0)  # or select would miss what it held
        self.kill_at = math.inf
        with theirs, signals.blocking(signals.HARMLESS):
            # Until it has loaded, its errors come to us. It then sends them after its output.
            line = theirs.fileno()
            self.process = subprocess.Popen(
                [*program, "worker"],
                stdin=line,
                stderr=line,
                stdout=2,
                pass_fds=plan["listeners"],
                env=os.environ | {PLAN: json.dumps(plan)},
            )

    def fileno(self) -> int:
        return self.line.fileno()

    def hear(self, seconds: float) -> str:
        """Returns its next line, or an empty string if it has ended or is stuck in mid-line."""
        self.line.settimeout(max(seconds, 0.01))
        with suppress(ConnectionError, TimeoutError):
            return self._input.readline().decode(errors="replace")
        return ""

    def wait_until_ready(self, deadline: float, *, logs_failure: bool) -> str:
        """Returns the text to print."""
        said: list[str] = []
        while select.select([self], [], [], max(0, deadline - time.monotonic()))[0]:
            if (line := self.hear(CLOSE_SECONDS)).startswith("ready "):
                _log(*said)
                return str(json.loads(line.removeprefix("ready ")))
            if not line:
                *earlier, last = said or [f"A worker {self.end()} as it started."]
                if logs_failure:
                    _log(*earlier)
                raise CannotStart(last.removeprefix("blackjack: "))
            said.append(line.rstrip())
        raise CannotStart(f"A worker did not answer within {START_SECONDS} s.")

    def drain(self, seconds: int) -> None:
        """If it is told twice, the earlier deadline holds."""
        self.kill_at = min(self.kill_at, time.monotonic() + seconds + _OVERSTAY_SECONDS)
        with suppress(OSError):  # it has ended, as the next read will show
            self.line.sendall(f"drain {seconds}\n".encode())

    def end(self, seconds: float = CLOSE_SECONDS) -> str:
        """Waits for its end, and kills it if that takes too long. Returns how it ended."""
        with suppress(subprocess.TimeoutExpired):
            self.process.wait(seconds)
        self.process.kill()
        self._input.close()
        self.line.close()
        status = self.process.wait()
        return f"ended with status {status}" if status >= 0 else f"ended on signal {-status}"


class Supervisor:
    def __init__(self, program: list[str], plan: dict[str, Any]) -> None:
        self._program = program
        self._plan = plan
        self._count: int = plan["workers"]
        self._running_program = _pinned(program)
        self._everyone: list[Worker] = []
        self._serving: list[Worker] = []
        self._reloads: list[tuple[int, str]] = []
        """Those that wait their turn: the seconds to drain, and the pipe to answer on."""
        self._askers: set[str] = set()
        self._own_pipe: str = plan["pipe_path"]
        self._requests = os.fdopen(plan["pipe"], "rb", buffering=0)
        self._retry_at = 0.0

    def run(self) -> NoReturn:
        wake_ups, signalled = socket.socketpair()
        signalled.setblocking(False)
        signal.set_wakeup_fd(signalled.fileno())
        signal.signal(signal.SIGUSR2, lambda *_: self._reloads.append((DRAIN_SECONDS, "")))
        self._serving, announcement = self._start(self._running_program, self._count)
        print(announcement, flush=True)
        _notify("READY=1")
        while True:
            while self._reloads:
                self._answer(*self._reloads.pop(0))
            self._replace_the_dead()
            self._kill_the_overdue()
            is_settled = len(self._everyone) == len(self._serving) == self._count
            sources: list[Any] = [wake_ups, self._requests, *self._everyone]
            for source in select.select(sources, [], [], None if is_settled else _RETRY_SECONDS)[0]:
                if source is wake_ups:
                    source.recv(1024)
                elif source is self._requests:
                    self._note_request(source.readline().decode(errors="replace"))
                else:
                    self._listen_to(source)

    def close(self) -> None:
        _notify("STOPPING=1")
        with suppress(OSError):
            os.unlink(self._own_pipe)  # noqa: PTH108
        for listener in self._plan["listeners"]:
            os.close(listener)
        for worker in self._everyone:
            worker.process.terminate()
        deadline = time.monotonic() + CLOSE_SECONDS
        for worker in self._everyone:
            worker.end(deadline - time.monotonic())

    def _start(
        self, program: list[str], count: int, *, is_reload: bool = False
    ) -> tuple[list[Worker], str]:
        """Starts all of them or none. Returns them, and the text to print."""
        before, deadline = len(self._everyone), time.monotonic() + START_SECONDS
        announcement = fault = ""
        try:
            for _ in range(count):
                self._everyone.append(Worker(program, self._plan | {"is_reload": is_reload}))
        except OSError as error:
            fault = f"Cannot run {program[0]}: {str(error.strerror).lower()}."
        for worker in self._everyone[before:]:
            try:
                announcement = worker.wait_until_ready(deadline, logs_failure=not fault)
            except CannotStart as cause:
                fault = str(cause)
                worker.end(0)
                self._everyone.remove(worker)
        if fault:
            self._retire(self._everyone[before:], DRAIN_SECONDS)  # they may have callers already
            raise CannotStart(fault)
        return self._everyone[before:], announcement

    def _listen_to(self, worker: Worker) -> str:
        """Acts on its next line, and returns that."""
        line = worker.hear(CLOSE_SECONDS)
        if line.startswith("reload "):
            self._note_request(line)
        elif not line:
            how = worker.end()
            self._everyone.remove(worker)
            if worker in self._serving:
                self._serving.remove(worker)
                _log(f"worker {worker.process.pid} {how}, and is being replaced")
            else:
                _log(f"retired worker {worker.process.pid} {how}")
        return line

    def _note_request(self, line: str) -> None:
        """Each comes by every way that is open, and counts once."""
        try:
            seconds, pipe = json.loads(line.removeprefix("reload "))
        except (ValueError, TypeError):
            _log(f"not a request to reload: {line[:80]!r}")
            return
        if pipe not in self._askers:
            self._askers.add(pipe)
            self._reloads.append((seconds, pipe))

    def _kill_the_overdue(self) -> None:
        for worker in self._everyone:
            if time.monotonic() >= worker.kill_at:
                _log(f"retired worker {worker.process.pid} is long overdue, and is being killed")
                worker.process.kill()

    def _replace_the_dead(self) -> None:
        if (missing := self._count - len(self._serving)) and time.monotonic() >= self._retry_at:
            try:
                self._serving += self._start(self._running_program, missing)[0]
            except CannotStart as cause:
                if not self._serving:  # better no port than one where nobody answers
                    raise
                self._retry_at = time.monotonic() + _RETRY_SECONDS
                _log(f"a worker cannot be replaced, and will be tried again: {cause}")

    def _answer(self, drain_seconds: int, pipe: str) -> None:
        try:
            asker = os.open(pipe or os.devnull, os.O_WRONLY | os.O_NONBLOCK | os.O_NOFOLLOW)
        except OSError as error:
            _log(f"reload ignored, as whoever asked for it has gone: {error.strerror}")
            return
        fault = self._reload(drain_seconds)
        with suppress(OSError), os.fdopen(asker, "w") as answer:  # they may have gone since
            answer.write(f"reloaded {fault[:400]}\n")

    def _reload(self, drain_seconds: int) -> str:
        """Returns why it was refused, or an empty string."""
        _notify("RELOADING=1")
        program, fault = _pinned(self._program), ""
        try:
            new = self._start(program, self._count, is_reload=True)[0]
        except CannotStart as cause:
            fault = str(cause)
            _log(f"reload refused, and the host goes on as it was: {fault}")
        else:
            self._serving, self._running_program = new, program
            self._retire([each for each in self._everyone if each not in new], drain_seconds)
            _log(f"reloaded: earlier callers may stay for {drain_seconds} s")
        _notify("READY=1")
        return fault

    def _retire(self, workers: list[Worker], seconds: int) -> None:
        """Returns once they take no more calls. It does not wait long for one that is stuck."""
        for worker in workers:
            worker.drain(seconds)
        while workers and (heard := select.select(workers, [], [], CLOSE_SECONDS)[0]):
            for worker in heard:
                if self._listen_to(worker) in ("draining\n", ""):
                    workers.remove(worker)


def _pinned(program: list[str]) -> list[str]:
    """Follows the links to its folder now, so that a replacement is of the same version."""
    folder, name = os.path.split(program[0])
    return [f"{os.path.realpath(folder)}/{name}", *program[1:]]


def _notify(state: str) -> None:
    try:
        systemd.notify(state)
    except OSError as error:
        _log(f"cannot tell systemd {state}: {error}")


def _log(*lines: str) -> None:
    with suppress(OSError):  # there is nowhere left to say so
        for line in lines:
            if select.select([], [2], [], 0.1)[1]:  # a stuck terminal must not stop the host
                os.write(2, f"{time.strftime('%Y-%m-%dT%H:%M:%S%z')} {line}\n".encode())


def _stop(*_signal: object) -> NoReturn:
    _log("closing down")
    sys.exit(0)


def main() -> None:
    """Its arguments are the command that runs `blackjack`."""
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
