"""A real process on a real terminal."""

import asyncio
import os
import signal
import subprocess
import sys
import termios
from pathlib import Path

import pytest

from tests.caller import RESTORED
from tests.door.board import BoardCaller, door32, on_a_pty
from tests.process import BLACKJACK, ROOT
from tests.support import eventually

AS_ON_MACOS = """
import errno, os, selectors, stat

class Kqueue(selectors.DefaultSelector):
    # It refuses a device as input, and never tells of a file's end.

    def register(self, file, events, data=None):
        if file == 0 and stat.S_ISCHR(os.fstat(0).st_mode):
            raise OSError(errno.EINVAL, "Invalid argument")
        assert file != 0 or not stat.S_ISREG(os.fstat(0).st_mode), "this would wait for ever"
        return super().register(file, events, data)

selectors.DefaultSelector = Kqueue
"""


def play_plainly(house, prelude=""):
    program = [sys.executable, "-c", prelude + BLACKJACK[-1]]
    return [*program, "play", "--plain", f"--data={house.folder.path}"]


def run(command, **streams):
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    return subprocess.run(command, cwd=ROOT, text=True, timeout=60, **pipes | streams)


@pytest.mark.parametrize("prelude", ["", AS_ON_MACOS], ids=["Linux", "macOS"])
def test_no_input_at_all_ends_the_call_in_good_order(house, prelude):
    ended = run(play_plainly(house, prelude), stdin=subprocess.DEVNULL)
    assert ended.returncode == 0, ended.stderr
    assert "Thanks for calling" in ended.stdout


@pytest.mark.parametrize("prelude", ["", AS_ON_MACOS], ids=["Linux", "macOS"])
def test_a_file_of_answers_is_read_to_its_end(house, tmp_path, prelude):
    rubbed_out = "x\b" * 2500
    (answers := tmp_path / "answers").write_text(f"{rubbed_out}g\np\n")
    with answers.open() as file:
        ended = run(play_plainly(house, prelude), stdin=file)
    assert ended.returncode == 0, ended.stderr
    assert "your bet" in ended.stdout


async def test_a_terminal_that_the_loop_cannot_wait_for_is_still_read(house):
    with on_a_pty(play_plainly(house, AS_ON_MACOS), (80, 24)) as (process, line):
        caller, loop = BoardCaller(process, line, (80, 24)), asyncio.get_running_loop()
        loop.add_reader(line, caller.read)
        try:
            await caller.sees("G guest")
            await caller.press("q\r", "Thanks for calling")
            await eventually(lambda: process.poll() == 0)
        finally:
            loop.remove_reader(line)


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="there is no /dev/full")
def test_output_that_cannot_be_written_is_reported(house):
    with Path("/dev/full").open("w") as full:
        ended = run(play_plainly(house), stdin=subprocess.DEVNULL, stdout=full)
    assert "cannot write the game's output: No space left on device" in ended.stderr


@pytest.mark.parametrize("way_in", ["play", "door"])
async def test_a_call_outlives_a_stop_and_a_low_window_leads_to_plain_lines(
    house, tmp_path, way_in
):
    command = [*BLACKJACK, way_in, f"--data={house.folder.path}"]
    command += [door32(tmp_path)] if way_in == "door" else []
    with on_a_pty(command, (106, 14)) as (process, line):
        caller, loop = BoardCaller(process, line, (106, 14)), asyncio.get_running_loop()
        loop.add_reader(line, caller.read)
        try:
            await caller.sees("press P for plain lines")
            process.send_signal(signal.SIGTSTP)
            await eventually(lambda: os.waitpid(process.pid, os.WUNTRACED | os.WNOHANG)[0])
            await eventually(lambda: caller.raw.endswith(RESTORED))
            assert termios.tcgetattr(line)[3] & termios.ICANON or way_in == "door"
            process.send_signal(signal.SIGCONT)
            await caller.sees("press P for plain lines")
            await caller.press("p", "Blackjack at")
            await caller.press("q\r", "Thanks for calling")
            await eventually(lambda: process.poll() == 0)
            assert termios.tcgetattr(line)[3] & termios.ICANON or way_in == "door"
            assert b"\x1b" not in caller.raw.rpartition(RESTORED)[2]
        finally:
            loop.remove_reader(line)
