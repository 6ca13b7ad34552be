"""A worker as its supervisor sees it: a child process, and a socket on which the two talk.

This module is part of the supervisor, so it may use only the standard library. A worker may be of
a later version than its supervisor, so the lines that they exchange must stay as they are:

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
import socket
import subprocess
import time
from contextlib import suppress
from typing import Any

from app import signals

PLAN = "BLACKJACK_PLAN"
"""The environment variable that holds a worker's `Plan`."""
START_SECONDS = 60
"""How long new workers have to become ready."""
CLOSE_SECONDS = 4
"""How long a worker has to close down, or to finish a line that it has begun."""
LAST_HAND_SECONDS = 600
"""How long a retired worker waits for the last hands, once its time to drain is up."""
_OVERSTAY_SECONDS = LAST_HAND_SECONDS + 60
"""A retired worker is killed when its time to drain has been up for this long."""
_SHORTEST_WAIT = 0.01
_LOG_WAIT_SECONDS = 0.1
_STDERR = 2


class CannotStart(Exception):
    """A worker did not become ready. The message is a sentence that says why."""


class Worker:
    """A running `blackjack worker`. It can be passed to `select`, to wait for its next line."""

    def __init__(self, program: list[str], plan: dict[str, Any]) -> None:
        self._socket, workers_end = socket.socketpair()
        # There is no buffer, since `select` would not see a line that waited in it.
        self._input = self._socket.makefile("rb", buffering=0)
        self.kill_at = math.inf
        """When the worker is to be killed, by the monotonic clock. Draining sets this."""
        with workers_end, signals.blocking(signals.HARMLESS):
            # Until the worker has loaded, its errors come to the supervisor on the socket. It then
            # sends them where its output goes, which is the supervisor's log.
            self.process = subprocess.Popen(
                [*program, "worker"],
                stdin=workers_end.fileno(),
                stderr=workers_end.fileno(),
                stdout=_STDERR,
                pass_fds=plan["listeners"] + plan["web_listeners"],
                env=os.environ | {PLAN: json.dumps(plan)},
            )

    def fileno(self) -> int:
        return self._socket.fileno()

    def hear(self, seconds: float) -> str:
        """Returns the worker's next line, or "" if it has ended or is stuck in mid-line."""
        self._socket.settimeout(max(seconds, _SHORTEST_WAIT))
        with suppress(ConnectionError, TimeoutError):
            return self._input.readline().decode(errors="replace")
        return ""

    def wait_until_ready(self, deadline: float, *, logs_failure: bool) -> str:
        """Waits until the worker answers calls, and returns the text to print.

        If the worker ends instead, its last line is the reason in `CannotStart`. Its earlier
        lines, such as a traceback, are then logged only if `logs_failure`.
        """
        said: list[str] = []
        while self._speaks_before(deadline):
            line = self.hear(CLOSE_SECONDS)
            if line.startswith("ready "):
                log_lines(*said)
                return str(json.loads(line.removeprefix("ready ")))
            if not line:
                reason = said.pop() if said else f"A worker {self.end()} as it started."
                if logs_failure:
                    log_lines(*said)
                raise CannotStart(reason.removeprefix("blackjack: "))
            said.append(line.rstrip())
        raise CannotStart(f"A worker did not answer within {START_SECONDS} s.")

    def drain(self, seconds: int) -> None:
        """Tells the worker to take no more calls. If told twice, the earlier deadline holds."""
        self.kill_at = min(self.kill_at, time.monotonic() + seconds + _OVERSTAY_SECONDS)
        with suppress(OSError):  # the worker has ended, as the next read will show
            self._socket.sendall(f"drain {seconds}\n".encode())

    def end(self, seconds: float = CLOSE_SECONDS) -> str:
        """Waits for the worker to end, and kills it after `seconds`. Returns how it ended."""
        with suppress(subprocess.TimeoutExpired):
            self.process.wait(seconds)
        self.process.kill()
        self._input.close()
        self._socket.close()
        status = self.process.wait()
        return f"ended with status {status}" if status >= 0 else f"ended on signal {-status}"

    def _speaks_before(self, deadline: float) -> bool:
        """Waits for something to read, and returns whether it came. The worker's end counts too."""
        readable, _, _ = select.select([self], [], [], max(0, deadline - time.monotonic()))
        return bool(readable)


def log_lines(*lines: str) -> None:
    """Writes to the supervisor's log. It drops a line rather than wait for a stuck terminal."""
    with suppress(OSError):  # there is nowhere left to report the error
        for line in lines:
            _, writable, _ = select.select([], [_STDERR], [], _LOG_WAIT_SECONDS)
            if writable:
                os.write(_STDERR, f"{time.strftime('%Y-%m-%dT%H:%M:%S%z')} {line}\n".encode())
