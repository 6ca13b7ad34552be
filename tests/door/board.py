"""A bulletin board's side of a door: a cooked pty at the caller's size, and a pipe for errors."""

import asyncio
import os
import re
import subprocess
import termios
from contextlib import contextmanager, suppress

from app.door.dropfile import parse
from tests.caller import Emulator
from tests.process import BLACKJACK, ROOT
from tests.support import eventually

SAMPLES = ROOT / "tests/cases/dropfiles"
MANUAL = (ROOT / "docs/doors.md").read_text()
SUIT_TEST = b"\x06\x1b[6n"


class BoardCaller(Emulator):
    def __init__(self, process, line, size, charset="cp437"):
        super().__init__(size, charset)
        self.process, self.line = process, line

    def answer_queries(self):
        self.screen.write_process_input = self.type

    def read(self):
        with suppress(OSError):  # the door has gone
            self.send(os.read(self.line, 2**16))

    def type(self, keys):
        os.write(self.line, keys.encode())

    async def press(self, keys, *texts, without=None):
        self.type(keys)
        await self.sees(*texts, without=without)

    async def is_back_at_the_board(self, *texts, status=0):
        """Reads the last words, and presses the key that the door then waits for."""
        await self.sees(*texts)
        if texts:
            self.type(" ")
        await eventually(lambda: self.process.poll() is not None, describe=lambda: self.text)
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
def reading(caller):
    loop = asyncio.get_running_loop()
    loop.add_reader(caller.line, caller.read)
    try:
        yield caller
    finally:
        loop.remove_reader(caller.line)


@contextmanager
def calling(drop_file, data, *flags, size=(80, 24), charset="cp437", first="pass"):
    """`first` is Python that the door's process runs before the command."""
    blackjack = [*BLACKJACK[:2], f"{first}; {BLACKJACK[2]}"]
    command = [*blackjack, "door", drop_file, f"--data={data}", *flags]
    with (
        on_a_pty(command, size, stderr=subprocess.PIPE) as ends,
        reading(BoardCaller(*ends, size, charset)) as caller,
    ):
        yield caller


def section_of_manual(title):
    return re.search(rf"^#+ {re.escape(title)}\n(.*?)^##", MANUAL, re.M | re.S)[1]


def door32(folder, number=2, alias="nightowl", level=30, minutes=546, ansi=1):
    lines = (2, -1, 115200, "Test BBS", number, "Pat Example", alias, level, minutes, ansi, 1)
    (file := folder / "door32.sys").write_text("".join(f"{line}\r\n" for line in lines), "cp437")
    return file


def edited(name, changes):
    """Reads a sample with some of its lines replaced."""
    lines = dict(enumerate((SAMPLES / name).read_bytes().splitlines(), 1))
    return parse(b"\n".join((lines | {at: new.encode() for at, new in changes.items()}).values()))
