"""A host in a process of its own, for tests and benchmarks."""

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

    def family(self):
        """Linux only, like the two measures that use it."""
        children = Path(f"/proc/{self.process.pid}/task").glob("*/children")
        return [self.process.pid, *(pid for file in children for pid in file.read_text().split())]

    def cpu_seconds(self):
        nanoseconds = 0
        for pid in self.family():
            for thread in Path(f"/proc/{pid}/task").glob("*/schedstat"):
                with suppress(OSError):
                    nanoseconds += int(thread.read_text().split()[0])
        return nanoseconds / 1e9

    def megabytes(self):
        """Proportional set size, which counts shared pages once."""
        rollups = (Path(f"/proc/{pid}/smaps_rollup").read_text() for pid in self.family())
        return sum(int(rollup.split("Pss:")[1].split()[0]) for rollup in rollups) / 1024


@contextmanager
def host_process(command, stderr=subprocess.DEVNULL):
    with subprocess.Popen(
        command, cwd=ROOT, stdout=subprocess.PIPE, stderr=stderr, text=True
    ) as process:
        try:
            yield HostProcess(process)
        finally:
            process.kill()


def serving(data, *flags, **options):
    return host_process([*BLACKJACK, "serve", "--port=0", f"--data={data}", *flags], **options)
