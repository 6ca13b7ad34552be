"""A host that fails says so: as it starts, in its log, and to `status`."""

import asyncio
import json
import os
import signal
import subprocess

import pytest

from app.house.runtime import presence
from app.house.runtime.presence import living_processes
from app.ui.screens.welcome import WelcomeScreen
from ssh_server.session import SshSession
from ssh_server.sign_in import Authenticator
from tests.drills.supervised import taking_calls
from tests.process import ROOT, installed, serving
from tests.support import console, eventually, new_key

IN_A_CONNECTION = [
    (Authenticator, "begin_auth"),
    (Authenticator, "validate_public_key"),
    (Authenticator, "session_requested"),
    (SshSession, "pty_requested"),
    (SshSession, "session_started"),
]


@pytest.fixture
def status(cli):
    async def status(*flags):
        return await asyncio.to_thread(cli, "status", *flags)

    return status


def raising(kind):
    def fail(*_):
        raise kind("what a caller typed")

    return fail


@pytest.mark.crashes
@pytest.mark.parametrize("kind", [TypeError, OSError])
@pytest.mark.parametrize("place", IN_A_CONNECTION, ids=lambda place: place[1])
async def test_an_exception_in_a_connection_is_logged_with_its_place(
    dial, monkeypatch, caplog, place, kind
):
    monkeypatch.setattr(*place, raising(kind))
    await asyncio.gather(dial(new_key()), return_exceptions=True)
    await eventually(lambda: "crash" in caplog.text)
    assert f"from 127.0.0.1: {kind.__name__} at tests.ssh_server.test_health:" in caplog.text
    assert "typed" not in caplog.text


@pytest.mark.parametrize(
    ("fault", "reason"),
    [
        ("asyncssh.SSHServerChannel.__init__ = lambda self: None", "a call met TypeError"),
        ("welcome.WelcomeScreen.__init__ = None", "first screen, in the crash that is logged"),
    ],
)
def test_a_host_that_cannot_answer_itself_says_why_and_exits(house, data, tmp_path, fault, reason):
    prelude = f"import asyncssh\nfrom app.ui.screens import welcome\n{fault}"
    command = [installed(tmp_path / "bin", prelude), "serve", "--port=0", f"--data={data}"]
    environment = os.environ | {"PYTHONPATH": str(ROOT)}
    ended = subprocess.run(command, env=environment, capture_output=True, text=True, timeout=60)
    assert (ended.returncode, ended.stdout) == (2, "")
    assert "The host has not started" in ended.stderr
    assert reason in ended.stderr
    assert "TypeError at " in ended.stderr
    assert house.folder.names("run") == []


async def test_a_self_call_meets_no_limit_and_leaves_no_trace(house, host, member, status, caplog):
    for name in ("max_connections", "per_address", "connects_per_minute"):
        console(house).configure(name, "1")
    await host.running.reload()
    assert (await status()).status == 0
    await member()
    await eventually(lambda: len(host.running.process.roster) == 1)
    rosters = []
    host.running.bus.subscribe(
        "roster", lambda _text: rosters.append(len(host.running.process.roster))
    )
    found = json.loads((await status("--json")).out)
    assert (found["answers"], found["coach"], found["faults"]) == (True, True, [])
    assert max([found["callers"], *rosters]) == 1
    assert house.folder.names("players") == ["sevens.json"]
    assert presence.read_last_callers(house.feed) in ([], ["sevens"])
    assert "refusal" not in caplog.text


@pytest.mark.crashes
async def test_status_tells_of_a_host_that_has_stopped_answering(host, status, monkeypatch):
    monkeypatch.setattr(WelcomeScreen, "__init__", None)
    found = await status()
    assert found.status == 1
    assert "It does not answer: a call ended before its first screen" in found.out


def test_status_tells_of_a_host_that_is_stuck(cli, data, monkeypatch, house):
    monkeypatch.setattr("app.house.sysop.health._REPLY_SECONDS", 0.2)
    with serving(data) as host:
        os.kill(*host.workers(), signal.SIGSTOP)
        found = cli("status", "--json")
    assert found.status == 1
    assert json.loads(found.out)["faults"] == ["It does not answer: it gave no reply in 0.2 s."]


@pytest.mark.own_solver
async def test_status_says_that_there_is_no_coach(broken_numpy, host, status):
    found = await status()
    assert found.status == 1
    assert "It has no coach: the solver could not start (ImportError: libopenblas" in found.out
    broken_numpy.unlink()
    await eventually(lambda: not host.running.solver.is_down)
    found = await status()
    assert found.status == 0
    assert "An earlier solver could not start" in found.out


async def test_only_a_reload_is_refused_for_want_of_a_solver(broken_numpy, house, data, cli):
    with serving(data, variables={"PYTHONPATH": os.environ["PYTHONPATH"]}) as host:
        (first,) = taking_calls(house)
        refused = await asyncio.to_thread(cli, "reload")
        assert refused.status == 1
        assert "has no coach: the solver could not start (ImportError: libopenblas" in refused.err
        assert taking_calls(house) == {first}
        os.kill(first, signal.SIGKILL)
        replacement = await eventually(lambda: taking_calls(house) - {first}, seconds=30)
        broken_numpy.unlink()
        assert (await asyncio.to_thread(cli, "reload")).status == 0
        assert taking_calls(house) <= set(host.workers()) - replacement


@pytest.mark.parametrize("deleted", ["*.pipe", "*.json", ""])
async def test_what_is_deleted_from_run_is_made_again(
    quick_chores, house, host, member, cli, status, deleted
):
    player, run = await member(), house.folder.path / "run"
    next(run.glob(deleted)).unlink() if deleted else run.rename(run.with_name("gone"))
    await eventually(lambda: living_processes(house.feed))
    assert (await status()).status == 0
    cli("announce", "Back in five minutes")
    await player.sees("Back in five minutes")
