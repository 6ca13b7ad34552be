"""A real process on a real terminal."""

import asyncio
import os
import signal
import termios

import pytest

from tests.caller import RESTORED
from tests.door.board import BoardCaller, door32, on_a_pty
from tests.process import BLACKJACK
from tests.support import eventually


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
