"""From a door's start to its first screen: python -m tests.bench.door [CHECKOUT].

Given another checkout, its `blackjack play` is timed in turn with the door. Linux only.
"""

import os
import statistics
import sys
import tempfile
import time
from pathlib import Path

from tests.door.board import SAMPLES, on_a_pty
from tests.process import BLACKJACK, ROOT, HostProcess

RUNS = 15
FOOTER = b"Help"


class Started(HostProcess):
    def __init__(self, process):
        self.process = process


def first_screen(arguments, checkout):
    """Seconds by the clock, seconds of CPU, and megabytes."""
    start, shown = time.perf_counter(), b""
    with on_a_pty([*BLACKJACK, *arguments], cwd=checkout) as (process, line):
        while FOOTER not in shown:
            shown += os.read(line, 2**16)
        seconds, started = time.perf_counter() - start, Started(process)
        return seconds, started.cpu_seconds(), started.megabytes()


def main():
    with tempfile.TemporaryDirectory() as data:
        cases = {"door": (["door", SAMPLES / "enigma/door32.sys", f"--data={data}/door"], ROOT)}
        if sys.argv[1:]:
            cases["play"] = (["play", f"--data={data}/play"], Path(sys.argv[1]))
        runs = [[first_screen(*case) for case in cases.values()] for _ in range(1 + RUNS)][1:]
    medians = [
        [*map(statistics.median, zip(*case, strict=True))] for case in zip(*runs, strict=True)
    ]
    for name, (seconds, cpu, megabytes) in zip(cases, medians, strict=True):
        print(f"{name}: {seconds:.3f} s, {cpu:.3f} s of CPU, {megabytes:.0f} MB")
    for other in medians[1:]:
        print(f"ratio: {medians[0][0] / other[0]:.2f}, of CPU {medians[0][1] / other[1]:.2f}")


if __name__ == "__main__":
    main()
