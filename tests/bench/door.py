"""How long a door takes to show its first screen. Part of `make bench`. Linux only."""

import os
import tempfile
import time
from statistics import median

from tests.bench.harness import note, ratio, versions
from tests.door.board import SAMPLES, on_a_pty
from tests.process import BLACKJACK, HostProcess

RUNS = 15
FOOTER = b"Help"


class Started(HostProcess):
    def __init__(self, process):
        self.process = process


def first_screen(arguments, checkout):
    """Milliseconds, and megabytes."""
    start, shown = time.perf_counter(), b""
    with on_a_pty([*BLACKJACK, *arguments], cwd=checkout) as (process, line):
        while FOOTER not in shown:
            shown += os.read(line, 2**16)
        return (time.perf_counter() - start) * 1000, Started(process).megabytes()


async def door(_seconds):
    with tempfile.TemporaryDirectory() as data, versions() as folders:
        command = ["door", SAMPLES / "enigma/door32.sys"]
        cases = [([*command, f"--data={data}/{at}"], code) for at, code in enumerate(folders)]
        runs = [[first_screen(*case) for case in cases] for _ in range(1 + RUNS)][1:]
    times, sizes = zip(
        *(map(median, zip(*case, strict=True)) for case in zip(*runs, strict=True)), strict=True
    )
    yield ratio("A door's ms to its first screen", *times, most=1.1)
    yield note("The same: MB", *sizes)
