"""What an install gets: from the lock, and from the wheel with no lock."""

import re
import subprocess
import sys
import tomllib
from importlib.metadata import distributions

import pytest

from app import __version__
from tests.caller import Caller, connect
from tests.process import ROOT, host_process
from tests.support import eventually

LOCK = (ROOT / "requirements.lock").read_text()


def run(*command):
    ended = subprocess.run(command, capture_output=True, text=True)
    assert ended.returncode == 0, ended.stdout + ended.stderr
    return ended.stdout


def test_all_that_is_installed_is_locked_and_the_lock_names_no_index():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["name"]
    installed = {
        (re.sub("[-_.]+", "-", each.name.lower()), each.version) for each in distributions()
    }
    unlocked = installed - set(re.findall(r"^([\w-]+)==(\S+)", LOCK, re.MULTILINE))
    assert {name for name, _ in unlocked} <= {project, "setuptools"}  # 3.11's venv brings it
    assert not re.search(r"://|^\s*-", LOCK, re.MULTILINE)


def test_the_changelog_starts_with_this_version():
    assert (
        re.search("^## (.+)", (ROOT / "CHANGELOG.md").read_text(), re.MULTILINE)[1] == __version__
    )


@pytest.mark.timeout(600)
async def test_the_wheel_deals_a_hand_over_ssh_with_the_newest_of_what_it_asks_for(tmp_path, data):
    pip, programs = (sys.executable, "-m", "pip"), tmp_path / "venv/bin"
    run(*pip, "wheel", "--no-deps", "--wheel-dir", tmp_path, ROOT)
    run(sys.executable, "-m", "venv", "--without-pip", programs.parent)
    run(*pip, "--python", programs / "python", "install", "--no-compile", *tmp_path.glob("*.whl"))
    serve = [programs / "blackjack", "serve", "--port=0", f"--data={data}"]
    with host_process(serve, stderr=None, code=tmp_path) as host:
        async with await connect(host.port) as line:
            player = await Caller.on(line)
            await player.press("gp", "52 unseen")
            player.type("\r")
            await eventually(lambda: "Your move" in player.text or "hand 2" in player.text)
            await player.press("s", "hand 2", "Your bet")  # after a blackjack, S does nothing
        assert "its coach works" in run(programs / "blackjack", "status", f"--data={data}")
