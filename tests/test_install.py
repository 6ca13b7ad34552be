"""What an install gets: from the lock, and from the wheel with no lock."""

import re
import subprocess
import sys
import tomllib
from importlib.metadata import distributions

import aiohttp
import pytest
from packaging.requirements import Requirement

from app import __version__
from tests.caller import Caller, connect
from tests.process import ROOT, host_process
from tests.support import eventually
from tests.web.client import Browser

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


def required_on(system, machine, lines):
    """Returns the versions of each package that the lines allow on that platform."""
    platform = {"sys_platform": system, "platform_machine": machine}
    needed = [
        each
        for each in map(Requirement, lines)
        if each.marker is None or each.marker.evaluate(platform)
    ]
    versions = {each.name: each.specifier for each in needed}
    assert len(versions) == len(needed), "two lines apply to one package"
    return versions


@pytest.mark.parametrize("source", ["lock", "pyproject.toml"])
def test_no_laptop_is_asked_for_a_package_that_has_no_wheel_there(source):
    """`make upgrade` asks the index for each wheel. These are the gaps that it has found."""
    lines = re.findall(r"^\w.*", LOCK, re.MULTILINE)
    if source == "pyproject.toml":
        lines = tomllib.loads((ROOT / source).read_text())["project"]["dependencies"]
    for machine in ("AMD64", "ARM64"):
        on_windows = required_on("win32", machine, lines)
        assert "numpy" in on_windows
        assert not {"uvloop", "asyncssh", "cryptography"} & on_windows.keys()
    on_intel_mac = required_on("darwin", "x86_64", lines)["cryptography"]
    assert list(on_intel_mac.filter(["48.0.1", "49.0.0"])) == ["48.0.1"]
    for system, machine in [("darwin", "arm64"), ("linux", "x86_64"), ("linux", "aarch64")]:
        elsewhere = required_on(system, machine, lines)
        assert "uvloop" in elsewhere
        assert elsewhere["cryptography"] != on_intel_mac


def test_the_changelogs_newest_release_is_this_version():
    releases = re.findall(r"^## (\d.*)", (ROOT / "CHANGELOG.md").read_text(), re.MULTILINE)
    assert releases[0] == __version__


@pytest.mark.timeout(600)
async def test_the_wheel_serves_ssh_and_the_page_with_the_newest_of_what_it_asks_for(
    tmp_path, data
):
    pip, programs = (sys.executable, "-m", "pip"), tmp_path / "venv/bin"
    run(*pip, "wheel", "--no-deps", "--wheel-dir", tmp_path, ROOT)
    run(sys.executable, "-m", "venv", "--without-pip", programs.parent)
    run(*pip, "--python", programs / "python", "install", "--no-compile", *tmp_path.glob("*.whl"))
    serve = [programs / "blackjack", "serve", "--port=0", "--web=0", f"--data={data}"]
    with host_process(serve, stderr=None, code=tmp_path) as host:
        async with await connect(host.port) as line:
            player = await Caller.on(line)
            await player.press("gp", "52 unseen")
            player.type("\r")
            await eventually(lambda: "Your move" in player.text or "hand 2" in player.text)
            await player.press("s", "hand 2", "Your bet")  # after a blackjack, S does nothing
        async with aiohttp.ClientSession() as http:
            browser = Browser(http, host.link.rpartition(":")[2])
            for file in re.findall(r'"(static/.*?)"', (await browser.get()).body.decode()):
                assert (await browser.get(f"/{file}")).status == 200
            await browser.sign_up("marta")
        assert "its coach works" in run(programs / "blackjack", "status", f"--data={data}")
