"""The solver's process as its parent holds it: started, stopped, and asked why it ended."""

import os
import signal
import socket
import struct
import subprocess
import sys
from contextlib import suppress
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Any

from app.errors import log

START_SECONDS = 10.0

_ONE_SECOND = struct.pack("ll", 1, 0)


class SolverChild:
    def __init__(self) -> None:
        ours, theirs = socket.socketpair()
        paths = filter(None, (str(Path(__file__).parents[3]), os.environ.get("PYTHONPATH")))
        with ours, theirs:
            # A child that is stopped with a full pipe, or in mid-answer, must not stop us too.
            for option in (socket.SO_SNDTIMEO, socket.SO_RCVTIMEO):
                ours.setsockopt(socket.SOL_SOCKET, option, _ONE_SECOND)
            self.process = subprocess.Popen(
                # By its path, or the process would import the whole house.
                [sys.executable, "-P", Path(__file__).with_name("solver_process.py")],
                stdin=theirs.fileno(),
                stdout=subprocess.DEVNULL,
                stderr=subprocess.PIPE,
                env=os.environ | {"PYTHONPATH": os.pathsep.join(paths)},
                # Out of Ctrl-C's reach, but in our session, where Linux heeds its niceness.
                process_group=0,
            )
            self.pipe: Connection[Any, Any] = Connection(ours.detach())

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
        child.pipe.recv()
        child.stop()
        return None
    return child.stop()
