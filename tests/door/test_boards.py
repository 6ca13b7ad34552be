"""Each board's way of starting a door, and of handing it the line."""

import json
import os
import re
import shlex
import shutil
import socket
import subprocess
import time
from itertools import pairwise
from pathlib import Path

import pytest

from app.door.line import Line
from app.errors import Refusal
from tests.door.board import SAMPLES, BoardCaller, door32, on_a_pty, reading, section_of_manual
from tests.process import BLACKJACK, ROOT
from tests.support import eventually
from tests.titles import MENU_TITLE

PROGRAM = "/opt/blackjack/bin/blackjack"
DROP_FILE = re.compile(r"\{dropFilePath\}|\{DROPFILE\}|%f|%R")


def command_of(board):
    section = section_of_manual(board)
    if listed := re.search(r'(?:args|"commands"): (\[.*?\])', section, re.S):
        return shlex.join([*re.findall(r"cmd: (.*)", section), *json.loads(listed[1])])
    return re.search(rf"{PROGRAM}[^`\n]*", section)[0]


@pytest.mark.parametrize(
    ("board", "sample", "shown"),
    [
        ("ENiGMA½", "enigma-sysop/door32.sys", ("Keeper", "546 min left", "onfigure")),
        ("Synchronet", "synchronet/DOOR32.SYS", ("Card_Counter", "45 min left")),
        ("Mystic", "mystic/door32.sys", ("Card_Counter", "45 min left")),
        ("WWIV", "wwiv/door32.sys", ("CARD_COUNTER", " 20 min left")),
        ("Talisman", "talisman-last-minute/door32.sys", ("Card_Counter", " 1 min left")),
        ("ViSiON/3", "vision3-utf8/DOOR32.SYS", ("Jose", "45 min left")),
    ],
)
async def test_the_manuals_command_line_opens_the_door(tmp_path, board, sample, shown):
    (node := tmp_path / "temp/1").mkdir(parents=True)
    command = DROP_FILE.sub(shutil.copy(SAMPLES / sample, node), command_of(board))
    here = {
        PROGRAM: shlex.join(BLACKJACK),
        "/var/lib/blackjack": f"{tmp_path}/data",
        "/opt/talisman": str(tmp_path),
        "%P": f"{node}/",
    }
    for printed, real in here.items():
        command = command.replace(printed, real)
    with (
        on_a_pty(["/bin/sh", "-c", f"exec {command}", "door", "1"]) as ends,
        reading(BoardCaller(*ends, (80, 24))) as caller,
    ):
        await caller.sees(MENU_TITLE, *shown)


async def test_it_plays_on_a_socket_at_the_size_in_the_environment(tmp_path):
    ours, theirs = socket.socketpair()
    drop = (SAMPLES / "synchronet-socket/DOOR32.SYS").read_text()
    (tmp_path / "DOOR32.SYS").write_text(drop.replace("\n9\n", f"\n{theirs.fileno()}\n"))
    door = subprocess.Popen(
        [*BLACKJACK, "door", tmp_path, f"--data={tmp_path}/data"],
        cwd=ROOT,
        env={"LINES": "37", "COLUMNS": "132"},
        stdin=subprocess.DEVNULL,
        pass_fds=[theirs.fileno()],
    )
    with door, theirs, ours, reading(BoardCaller(door, ours.fileno(), (132, 37))) as caller:
        await caller.sees(MENU_TITLE)
        ours.sendall(b"\xff\xfa\x1f\x00q\x00q\xff\xf0\xff\xfdq")  # none of these is the key Q
        await caller.press("p", "unseen")
        assert "Help" in caller.text.splitlines()[36][100:]
    assert door.returncode == 0


def test_telnets_commands_are_dropped_wherever_a_read_cuts_them():
    sent, line = b"a\xff\xfb\x01b\xff\xffc\xff\xfa\x1f\x00\xff\xff\xf0q\xff\xf0d\xff\xf1e", Line()
    assert line.unescaped(sent) == line.escaped(sent) == sent
    line.is_telnet = True
    assert line.escaped(b"a\xff") == b"a\xff\xff"
    for cuts in (range(len(sent) + 1), *((0, cut, len(sent)) for cut in range(len(sent)))):
        assert b"".join(line.unescaped(sent[a:b]) for a, b in pairwise(cuts)) == b"ab\xffcde"


async def test_the_modern_file_is_found_by_its_variable_and_gives_the_size(tmp_path):
    variable = f"BBSDEV_DRP={SAMPLES}/enigma-bbsdev/BBSDEV.DRP"
    with (
        on_a_pty(["/usr/bin/env", variable, *BLACKJACK, "door", f"--data={tmp_path}"]) as ends,
        reading(BoardCaller(*ends, (132, 37))) as caller,
    ):
        await caller.sees(MENU_TITLE, "nightowl", "Help", without="min left")
        assert "Help" in caller.text.splitlines()[36]


async def test_a_refusal_stays_on_the_screen_for_a_while(tmp_path):
    patience = f"import app.door.line; app.door.line.SECONDS_TO_READ = 0.5; {BLACKJACK[2]}"
    with (
        on_a_pty([*BLACKJACK[:2], patience, "door", "/nowhere", f"--data={tmp_path}"]) as ends,
        reading(BoardCaller(*ends, (80, 24))) as caller,
    ):
        caller.type("\n")  # left over from the board's menu
        await caller.sees("There is no drop file")
        await eventually(lambda: caller.process.poll() == 2)
    assert time.time() - (tmp_path / "door.log").stat().st_mtime >= 0.5


def test_every_refusal_is_logged_somewhere(cli, house, tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path))
    usual, named, drop = house.folder.path / "door.log", tmp_path / "own.log", door32(tmp_path)
    last_resort = tmp_path / "ssh-blackjack/door.log"
    for arguments, log, reason in [
        ([], usual, "Missing argument"),
        ([drop, "--sysop-level=high"], usual, "--sysop-level"),
        ([drop, "--bored", "x", "--log", named], named, "No such option"),
        ([drop, "--board=a:b", "--log", named], named, "no colon"),
        (["/nowhere", "--log", drop / "log"], usual, "There is no drop file"),
        (["/nowhere", "--data", tmp_path / "typo"], last_resort, "There is no drop file"),
        ([drop, "--data", drop], last_resort, "is a file, not a folder"),
    ]:
        ran = cli("door", *arguments)
        assert (ran.status, ran.err.count("\n"), reason in ran.err) == (2, 1, True)
        assert reason in log.read_text().splitlines()[-1]
    assert f"Not logged in {drop}/log" in usual.read_text()
    assert not (tmp_path / "typo").exists()


def test_a_socket_that_is_not_open_is_refused_if_there_is_no_other_line(monkeypatch):
    with Path(os.devnull).open() as nothing, pytest.raises(Refusal, match="not open"):
        monkeypatch.setattr("app.door.line._IN", nothing.fileno())
        Line().use_socket(9999999999)
