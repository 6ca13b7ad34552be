"""A host in a process of its own, for tests and benchmarks."""

import os
import subprocess
import sys
from contextlib import contextmanager, suppress
from pathlib import Path

ROOT = Path(__file__).parents[1]
BLACKJACK = [sys.executable, "-c", "from app.cli.main import main; main()"]


class HostProcess:
    def __init__(self, process):
        self.process = process
        first_line = process.stdout.readline()
        assert first_line.startswith("Listening on"), first_line
        self.port = int(first_line.rpartition(":")[2])

    def cpu_seconds(self):
        """Of the serving process alone. Linux only, like the other measures."""
        return _cpu_seconds(self.process.pid)

    def solver_cpu_seconds(self):
        children = Path(f"/proc/{self.process.pid}/task").glob("*/children")
        return sum(_cpu_seconds(pid) for file in children for pid in file.read_text().split())

    def megabytes(self):
        """Proportional set size, which counts shared pages once."""
        rollup = Path(f"/proc/{self.process.pid}/smaps_rollup").read_text()
        return int(rollup.split("Pss:")[1].split()[0]) / 1024


def _cpu_seconds(pid):
    nanoseconds = 0
    for thread in Path(f"/proc/{pid}/task").glob("*/schedstat"):
        with suppress(OSError):
            nanoseconds += int(thread.read_text().split()[0])
    return nanoseconds / 1e9


@contextmanager
def host_process(command, stderr=subprocess.DEVNULL, code=ROOT):
    environment = os.environ | {"PYTHONPATH": str(code)}
    with subprocess.Popen(
        command, cwd=code, env=environment, stdout=subprocess.PIPE, stderr=stderr, text=True
    ) as process:
        try:
            yield HostProcess(process)
        finally:
            process.kill()


def serving(data, *flags, **options):
    return host_process([*BLACKJACK, "serve", "--port=0", f"--data={data}", *flags], **options)
