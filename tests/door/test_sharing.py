"""A host and a board that run as different users, on one data folder."""

import os
import re
import subprocess
import sys
import sysconfig
import tempfile
from contextlib import suppress
from pathlib import Path

import pytest

from app.door.bulletins import keeping_bulletins
from app.house.house import House
from app.house.sysop import upkeep
from app.store.folder import Folder
from tests.door.board import door32, section_of_manual
from tests.process import BLACKJACK, ROOT
from tests.support import console

HOST, BOARD = 54321, 54322


def run_as(user, command, home, groups=(), typed=""):
    return subprocess.run(
        command,
        user=user,
        group=user,
        extra_groups=groups,
        umask=0o077,
        cwd="/",
        env={"PYTHONPATH": f"{ROOT}:{sysconfig.get_path('purelib')}", "HOME": home},
        input=typed,
        capture_output=True,
        text=True,
    )


def share(data, group):
    """Runs the manual's line that opens the files."""
    line = re.search(r"^find .*", section_of_manual("Sharing the data folder"), re.M)[0]
    line = line.replace("/var/lib/blackjack", str(data)).replace("blackjack {}", f"{group} {{}}")
    subprocess.run(line, shell=True, check=True)


@pytest.fixture
def python():
    """One that other users can run, which root's own may not be."""
    if os.geteuid() != 0:
        pytest.skip("needs root")
    for python in (sys.executable, "/usr/bin/python{}.{}".format(*sys.version_info)):
        with suppress(OSError):
            if run_as(BOARD, [python, "-c", "import app, click"], "/").returncode == 0:
                return python
    pytest.skip("no other user can run this checkout")


@pytest.fixture
def place():
    """A folder that anyone can reach, unlike pytest's own."""
    with tempfile.TemporaryDirectory() as name:
        Path(name).chmod(0o777)
        yield Path(name)


def test_two_users_share_a_folder_by_the_manuals_recipe(python, place):
    (data := place / "data").mkdir(0o700)
    os.chown(data, HOST, HOST)
    (drop := door32(place, ansi=0)).chmod(0o644)

    def blackjack(user, *arguments, groups=(HOST,), typed=""):
        command = [python, *BLACKJACK[1:], *arguments, f"--data={data}"]
        return run_as(user, command, place, groups, typed)

    assert blackjack(HOST, "config", "set", "motd", "Before").returncode == 0
    shut_out = blackjack(BOARD, "door", drop, groups=())
    assert (shut_out.returncode, "permission denied" in shut_out.stderr) == (2, True)
    assert "permission denied" in (place / ".local/state/ssh-blackjack/door.log").read_text()

    share(data, HOST)
    assert blackjack(HOST, "config", "set", "motd", "After").returncode == 0
    inside = f"--bulletins={data}/board/text", f"--log={data}/logs/door.log"
    played = blackjack(BOARD, "door", drop, *inside, typed="q\r")
    assert (data / "board/text/daily.asc").stat().st_gid == HOST
    assert (played.returncode, "After" in played.stdout) == (0, True), played.stderr
    assert (data / "players/nightowl.json").stat().st_uid == BOARD
    assert blackjack(HOST, "players", "set", "nightowl", "--mute").returncode == 0
    assert not list(upkeep.check(House(Folder(data))))

    (data / "house.json").chmod(0o600)
    closed = blackjack(BOARD, "door", drop).stderr
    assert "house.json cannot be read: permission denied" in closed
    assert not re.search("damage|backup|restore", closed)


@pytest.mark.skipif(os.geteuid() != 0, reason="needs root")
async def test_what_roots_door_makes_in_the_folder_is_its_owners(house, live, data, tmp_path, cli):
    os.chown(data, HOST, HOST)
    data.chmod(0o770)
    for folder in (data / "board/text", tmp_path / "outside"):
        async with keeping_bulletins(live, folder):
            pass
    cli("door", "/nowhere", f"--log={data}/logs/door.log")
    for name in ("board", "board/text", "board/text/daily.asc", "logs", "logs/door.log"):
        made = (data / name).stat()
        assert (made.st_uid, made.st_gid, made.st_mode & 0o060) == (HOST, HOST, 0o060), name
    assert (tmp_path / "outside/daily.asc").stat().st_uid == 0


def test_a_running_host_follows_the_folders_mode_and_check_names_each_fault(house, data):
    def problems():
        return "\n".join(upkeep.check(house))

    console(house).configure("motd", "Before")
    assert not problems()
    data.chmod(0o770)
    assert "has no access to" in problems() and "such as house.json" in problems()
    share(data, os.getegid())
    console(house).configure("motd", "After")
    assert ((data / "house.json").stat().st_mode & 0o777, problems()) == (0o660, "")

    subprocess.run(["chmod", "-R", "g+rwX", data], check=True)
    data.chmod(0o700)
    assert problems().count("is a secret, but is open to other users") == 2
    assert "the folder itself is closed" in problems()


def test_the_unit_leaves_the_folders_mode_alone():
    unit = (ROOT / "docs/blackjack.service").read_text()
    assert "\nReadWritePaths=/var/lib/blackjack\n" in unit and "\nStateDirectory" not in unit
