"""The solver's process as its parent holds it: started, stopped, and asked why it ended."""

import os
import signal
import socket
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

from app import signals
from app.errors import log
from app.messages import MessageLine

START_SECONDS = 10.0


class SolverChild:
    def __init__(self) -> None:
        ours, theirs = socket.socketpair()
        paths = filter(None, (str(Path(__file__).parents[3]), os.environ.get("PYTHONPATH")))
        # A signal to all of a host's processes is not for the solver, which ends with its parent.
        with ours, theirs, signals.blocking(signals.CLOSING + signals.HARMLESS):
            self.process = subprocess.Popen(
                # By its path, or the process would import the whole house.
                [sys.executable, "-P", Path(__file__).with_name("solver_process.py")],
                stdin=theirs.fileno(),
                stdout=subprocess.DEVNULL,
                stderr=subprocess.PIPE,
                env=os.environ | {"PYTHONPATH": os.pathsep.join(paths)},
                # Out of Ctrl-Z's reach, but in our session, where Linux heeds its niceness.
                process_group=0,
            )
            ours.setblocking(False)  # a child that is stopped must not stop us too
            self.pipe = MessageLine(ours.dup())

    def stop(self) -> str:
        """Logs whatever it printed, and returns the last line of that, or else how it ended."""
        self.pipe.close()
        self.process.kill()
        printed = self.process.communicate()[1].decode(errors="replace")
        if lines := [line.strip()[:200] for line in printed.splitlines() if line.strip()]:
            log.warning("the solver printed: %s", " | ".join(lines[-12:]))
            return lines[-1].rstrip(".")
        status = self.process.returncode
        return f"status {status}" if status >= 0 else str(signal.strsignal(-status)).lower()


def why_it_cannot_start() -> str | None:
    """Starts a solver, and returns why that failed. It blocks."""
    child = SolverChild()
    with suppress(EOFError):
        if not child.pipe.poll(START_SECONDS):
            child.stop()
            return f"it was silent for {START_SECONDS:.0f} s"
        child.pipe.receive()
        child.stop()
        return None
    return child.stop()
