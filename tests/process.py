"""A host in processes of its own, for tests and benchmarks."""

import os
import signal
import socket
import subprocess
import sys
from contextlib import contextmanager, suppress
from functools import cached_property
from pathlib import Path

from app.house.runtime.feed import new_process_name
from ssh_server.launch import Plan, bind

ROOT = Path(__file__).parents[1]
BLACKJACK = [sys.executable, "-c", "from app.cli.main import main; main()"]


class HostProcess:
    def __init__(self, process):
        self.process = process
        first_line = process.stdout.readline()
        assert first_line.startswith("Listening on"), first_line
        self.port = int(first_line.rpartition(":")[2])

    @cached_property
    def link(self):
        """Reads on through what `serve --web` printed, to the link."""
        line = next(line for line in self.process.stdout if "http://" in line)
        return line.split()[-1]

    def processes(self):
        """The ids of all that it has started, and its own. Linux only, like the measures."""
        return _family(self.process.pid)

    def solvers(self):
        return [pid for pid in self.processes() if b"solver" in _read(pid, "cmdline")]

    def workers(self):
        return [pid for pid in self.processes() if _read(pid, "cmdline").endswith(b"\0worker\0")]

    def cpu_seconds(self):
        """Of all its living processes, the solvers too."""
        return sum(map(_cpu_seconds, self.processes()))

    def solver_cpu_seconds(self):
        """The solvers' part of that."""
        return sum(map(_cpu_seconds, self.solvers()))

    def megabytes(self):
        """Of all its living processes, the solvers too."""
        return sum(map(_megabytes, self.processes()))

    def players_megabytes(self):
        """Leaves out the solvers, which grow with their hardest question and not with players."""
        return sum(map(_megabytes, set(self.processes()) - set(self.solvers())))


def is_alive(pid):
    """A process that has ended has no command line, even if nobody has collected it."""
    return bool(_read(pid, "cmdline"))


def _read(pid, name):
    with suppress(OSError):
        return Path(f"/proc/{pid}/{name}").read_bytes()
    return b""


def _family(pid):
    threads = []
    with suppress(OSError):
        threads = [thread.name for thread in Path(f"/proc/{pid}/task").iterdir()]
    children = (child for each in threads for child in _read(pid, f"task/{each}/children").split())
    return [pid, *(member for child in children for member in _family(int(child)))]


def _megabytes(pid):
    """The proportional set size, which counts shared pages once."""
    rollup = _read(pid, "smaps_rollup").partition(b"Pss:")[2]
    return int(rollup.split()[0]) / 1024 if rollup else 0


def _cpu_seconds(pid):
    nanoseconds = 0
    for thread in Path(f"/proc/{pid}/task").glob("*/schedstat"):
        with suppress(OSError):
            nanoseconds += int(thread.read_text().split()[0])
    return nanoseconds / 1e9


@contextmanager
def host_process(command, stderr=subprocess.DEVNULL, code=ROOT, variables=None, **options):
    environment = os.environ | {"PYTHONPATH": str(code)} | (variables or {})
    with subprocess.Popen(
        command,
        cwd=code,
        env=environment,
        stdout=subprocess.PIPE,
        stderr=stderr,
        text=True,
        **options,
    ) as process:
        try:
            yield HostProcess(process)
        finally:
            for pid in _family(process.pid) if process.poll() is None else ():
                with suppress(ProcessLookupError):
                    os.kill(pid, signal.SIGKILL)


def serving(data, *flags, **options):
    return host_process([*BLACKJACK, "serve", "--port=0", f"--data={data}", *flags], **options)


def installed(folder, prelude=""):
    """Returns a `blackjack` command in that folder, which every one of its workers runs too."""
    folder.mkdir(exist_ok=True)
    command = folder / "blackjack"
    command.write_text(f"#!{sys.executable}\n{prelude}\n{BLACKJACK[-1]}\n")
    command.chmod(0o755)
    return command


def on_loopback(web=False, **plan):
    """The plan for a `Host` in this process."""
    if web:
        page = {"web_host": "127.0.0.1", "web_proxies": ["127.0.0.1/32"]}
        plan = page | {"web_listeners": bind("127.0.0.1", 0)} | plan
    return Plan(new_process_name(), "127.0.0.1", bind("127.0.0.1", 0), **plan)


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]
