"""The solver's process as its parent holds it: started, stopped, and asked why it ended."""

import os
import signal
import socket
import subprocess
import sys
from pathlib import Path

from app import signals
from app.errors import log
from app.messages import MessageLine

START_SECONDS = 10.0
"""How long a new process may take to send its first message."""
_MOST_LINES_LOGGED = 12
_LONGEST_LINE_LOGGED = 200


class SolverChild:
    """A running solver's process, and the `pipe` that carries its questions and answers."""

    def __init__(self) -> None:
        parent_end, child_end = socket.socketpair()
        # The child inherits the blocked signals, so it ignores a signal that is sent to all of a
        # host's processes. It ends when its parent does.
        with parent_end, child_end, signals.blocking(signals.CLOSING + signals.HARMLESS):
            self.process = subprocess.Popen(
                # The script is run by its path, because `-m` would import the whole house.
                [sys.executable, "-P", Path(__file__).with_name("solver_process.py")],
                stdin=child_end.fileno(),
                stdout=subprocess.DEVNULL,
                stderr=subprocess.PIPE,
                env=os.environ | {"PYTHONPATH": _python_path()},
                # A group of its own puts the child out of Ctrl-Z's reach. The child stays in the
                # parent's session, where Linux heeds its niceness.
                process_group=0,
            )
            parent_end.setblocking(False)  # A child that is stopped must not stop its parent too.
            self.pipe = MessageLine(parent_end.dup())

    def stop(self) -> str:
        """Kills the process, and logs the end of what it printed.

        Returns the last line that the process printed or, if it printed nothing, how it ended.
        """
        self.pipe.close()
        self.process.kill()
        _, stderr = self.process.communicate()
        printed = stderr.decode(errors="replace").splitlines()
        lines = [line.strip()[:_LONGEST_LINE_LOGGED] for line in printed if line.strip()]
        if lines:
            log.warning("the solver printed: %s", " | ".join(lines[-_MOST_LINES_LOGGED:]))
            return lines[-1].rstrip(".")
        status = self.process.returncode
        if status < 0:  # A signal ended the process.
            return str(signal.strsignal(-status)).lower()
        return f"status {status}"


def _python_path() -> str:
    """Returns a PYTHONPATH on which the child finds this copy of the `app` package first."""
    folder_of_app = str(Path(__file__).parents[3])
    inherited = os.environ.get("PYTHONPATH")
    return folder_of_app + os.pathsep + inherited if inherited else folder_of_app


def why_it_cannot_start() -> str | None:
    """Starts a solver on trial, and returns why that failed, or None. This function blocks."""
    child = SolverChild()
    if not child.pipe.poll(START_SECONDS):
        child.stop()
        return f"it was silent for {START_SECONDS:.0f} s"
    try:
        child.pipe.receive()
    except EOFError:
        return child.stop()
    child.stop()
    return None
