"""A bulletin board's side of a door: a cooked pty at the caller's size, and a pipe for errors."""

import asyncio
import os
import subprocess
import termios
from contextlib import contextmanager, suppress

from tests.caller import Emulator
from tests.process import BLACKJACK, ROOT
from tests.support import eventually

SAMPLES = ROOT / "tests/cases/dropfiles"
SUIT_TEST = b"\x06\x1b[6n"


class BoardCaller(Emulator):
    def __init__(self, process, line, size):
        super().__init__(size, "cp437")
        self.process, self.line = process, line

    def read(self):
        with suppress(OSError):  # the door has gone
            self.send(os.read(self.line, 2**16))

    def type(self, keys):
        os.write(self.line, keys.encode())

    async def press(self, keys, *texts, without=None):
        self.type(keys)
        await self.sees(*texts, without=without)

    async def is_back_at_the_board(self, *texts, status=0):
        await eventually(lambda: self.process.poll() is not None, describe=lambda: self.text)
        await self.sees(*texts)
        assert (self.process.returncode, self.process.stderr.read()) == (status, b"")
        assert termios.tcgetattr(self.line)[3] & termios.ICANON


@contextmanager
def on_a_pty(command, size=(80, 24), cwd=ROOT, stderr=None):
    """Yields the process and the board's end. As under ENiGMA½, TERM says xterm whoever calls."""
    line, theirs = os.openpty()
    termios.tcsetwinsize(line, size[::-1])
    environment = {"TERM": "xterm", "COLORTERM": "truecolor"}
    with subprocess.Popen(
        command, cwd=cwd, env=environment, stdin=theirs, stdout=theirs, stderr=stderr or theirs
    ) as process:
        try:
            yield process, line
        finally:
            process.kill()
            os.close(theirs)
            with suppress(OSError):
                os.close(line)


@contextmanager
def calling(drop_file, data, *flags, size=(80, 24)):
    loop = asyncio.get_running_loop()
    command = [*BLACKJACK, "door", drop_file, f"--data={data}", *flags]
    with on_a_pty(command, size, stderr=subprocess.PIPE) as ends:
        caller = BoardCaller(*ends, size)
        loop.add_reader(caller.line, caller.read)
        try:
            yield caller
        finally:
            loop.remove_reader(caller.line)


def door32(folder, number=2, alias="nightowl", level=30, minutes=546, ansi=1):
    lines = (2, -1, 115200, "Test BBS", number, "Pat Example", alias, level, minutes, ansi, 1)
    (file := folder / "door32.sys").write_text("".join(f"{line}\r\n" for line in lines), "cp437")
    return file
