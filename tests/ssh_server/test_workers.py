"""A host as `serve` runs it: workers, reloads, and systemd's protocols. And the house's limits."""

import asyncio
import json
import os
import re
import signal
import socket
import subprocess
import sys
import time

import asyncssh
import pytest

from app.errors import Refusal
from app.game.tables import Move
from app.house import SHARED, RunningHouse, Session
from app.house import Caller as Who
from app.house.accounts.own_account import OwnAccount
from app.house.identity.caller import PREVIEW
from app.house.runtime.presence import living_processes
from app.store.errors import NotSaved
from ssh_server.commands import run_command
from ssh_server.host import UPGRADED, Host
from ssh_server.supervisor import Supervisor
from ssh_server.worker_process import CannotStart, Worker
from tests.caller import Caller, connect
from tests.drills.supervised import taking_calls
from tests.process import ROOT, host_process, installed, is_alive, on_loopback
from tests.support import WIN, console, eventually, new_key, rig, visit_of
from tests.titles import MENU_TITLE, TABLES_TITLE, WELCOME_TITLE

AS_SYSTEMD_DOES = """
import os, sys
os.dup2(int(sys.argv[1]), 3)
os.environ.update(LISTEN_FDS="1", LISTEN_PID=str(os.getpid()))
os.execv(sys.argv[2], sys.argv[2:])
"""
NEXT_FORMAT = "from app.store import migrations; migrations.FORMAT += 1"
QUICK_LOOK = "from app.house import session; session._SECONDS_TO_SEE_A_RESULT = 0"


@pytest.fixture
def run(cli):
    return lambda *arguments: asyncio.to_thread(cli, *arguments)


@pytest.fixture
def manager():
    """Stands where systemd would listen."""
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as manager:
        manager.bind("")
        manager.settimeout(30)
        yield manager


@pytest.fixture
async def second(house, host, solver):
    """Another host on the same folder."""
    second = Host(RunningHouse(house, solver))
    second.port = await second.listen(on_loopback())
    yield second
    await second.close()


async def test_a_host_through_upgrades_and_deaths(house, data, tmp_path, run, manager):
    def upgrade(name, prelude=""):
        current.unlink(missing_ok=True)
        current.symlink_to(installed(tmp_path / name, prelude).parent)

    async def call(handle):
        if handle not in keys:
            keys[handle] = new_key()
            OwnAccount(visit_of(house, handle, keys[handle])).set_option("animation", "off")
        await (caller := await Caller.on(await connect(port, keys[handle]))).sees(MENU_TITLE)
        return caller

    async def told():
        return [await asyncio.to_thread(manager.recv, 99) for _ in range(2)]

    current, keys, log = tmp_path / "current", {}, tmp_path / "log"
    upgrade("first", QUICK_LOOK)
    given = socket.create_server(("127.0.0.1", 0))
    port, serve = given.getsockname()[1], [current / "blackjack", "serve", f"--data={data}"]
    with (
        given,
        log.open("w") as stderr,
        host_process(
            [sys.executable, "-c", AS_SYSTEMD_DOES, str(given.fileno()), *serve, "--workers=2"],
            stderr=stderr,
            variables={"NOTIFY_SOCKET": "@" + manager.getsockname()[1:].decode()},
            pass_fds=[given.fileno()],
        ) as host,
    ):
        assert (host.port, manager.recv(99)) == (port, b"READY=1")
        old, first_workers = await call("ann"), taking_calls(house)
        await old.press("j", TABLES_TITLE)
        await old.press("\r", "unseen")
        found = await run("status")
        assert f"as process {host.process.pid} with 2 workers.\nIt answers calls" in found.out
        assert found.status == 0

        for prelude, reason in [("import lost", "named 'lost'"), (NEXT_FORMAT, "restart the host")]:
            upgrade("bad", prelude)
            refused = await run("reload")
            assert (refused.status, reason in refused.err) == (1, True), refused
            assert await told() == [b"RELOADING=1", b"READY=1"]
            assert taking_calls(house) == set(host.workers()) == first_workers
        assert log.read_text().count("Traceback") == 1

        upgrade("second", QUICK_LOOK)
        host.process.send_signal(signal.SIGUSR2)
        assert await told() == [b"RELOADING=1", b"READY=1"]
        assert not taking_calls(house) & first_workers
        await eventually(lambda: len(host.workers()) == 3)  # the one with no caller has ended
        new = await call("bob")
        await new.press("j", "ann")
        await new.press("\r", "unseen")
        await old.sees("bob")
        found = json.loads((await run("status", "--json")).out)
        assert (len(found["hosts"]), found["workers"], found["retired_workers"]) == (1, 2, 1)

        (own_pipe,) = (data / "run").glob(".*.pipe")
        own_pipe.write_text(f'nonsense\nreload [0, "{data}/run/gone.pipe"]\n')
        await eventually(lambda: "reload ignored" in log.read_text())
        for worker in (stuck := taking_calls(house)):
            os.kill(worker, signal.SIGSTOP)
        reloading = asyncio.create_task(run("reload", "--drain-seconds=0"))
        assert await asyncio.to_thread(manager.recv, 99) == b"RELOADING=1"
        for worker in stuck:  # they now pass the same request on
            os.kill(worker, signal.SIGCONT)
        assert ((await reloading).status, manager.recv(99)) == (0, b"READY=1")
        for caller in (old, new):  # the first was given half an hour by the earlier reload
            await caller.is_hung_up(UPGRADED, 0)
            caller.connection.abort()
        await eventually(lambda: not any(map(is_alive, first_workers | stuck)))
        assert log.read_text().count("reloaded:") == 2

        new = await call("bob")
        solo = await call("cy")
        await solo.press("p\r", without="52 unseen")
        await eventually(lambda: console(house).players.card("cy").open_games)
        kept = console(house).players.card("cy").open_games
        records = living_processes(house.feed).items()
        seated = {caller.handle: name for name, each in records for caller in each.callers}
        assert seated["bob"] != seated["cy"], "the workers share the calls"
        upgrade("bad", "import lost")  # which a replacement must not load
        os.kill(victim := int(seated["cy"].partition("-")[0]), signal.SIGKILL)
        await eventually(lambda: len(taking_calls(house) - {victim}) == 2, seconds=30)
        assert (solo.closed, new.closed) == (True, False)
        assert console(house).players.card("cy").open_games == kept
        assert f"worker {victim} ended on signal 9, and is being replaced" in log.read_text()

        await run("backup", tmp_path / "backup.zip")
        assert "stop it first" in (await run("restore", tmp_path / "backup.zip")).err
        everyone = host.processes()
        host.process.kill()
        await new.is_hung_up("The host is closing down", 0)
        await eventually(lambda: not any(map(is_alive, everyone)))
    assert "crash" not in log.read_text()
    nobody = await run("reload")
    assert (nobody.status, nobody.err) == (1, "No host is running.\n")


def test_a_retired_worker_is_killed_long_after_its_earliest_deadline(monkeypatch):
    monkeypatch.setattr("ssh_server.worker_process._OVERSTAY_SECONDS", 0)
    plan = {
        "workers": 0,
        "listeners": [],
        "web_listeners": [],
        "pipe": os.open(os.devnull, 0),
        "pipe_path": "",
    }
    supervisor, deaf = Supervisor(["sh"], plan), Worker(["sh", "-c", "exec sleep 30"], plan)
    supervisor._everyone.append(deaf)
    with supervisor._requests:
        deaf.drain(600)
        supervisor._kill_the_overdue()
        assert deaf.process.poll() is None
        deaf.drain(0)
        deaf.drain(600)
        supervisor._kill_the_overdue()
    assert deaf.process.wait(5) == -signal.SIGKILL
    deaf.end()


def test_a_worker_that_sticks_in_mid_line_is_refused_and_crashes_no_supervisor(monkeypatch):
    monkeypatch.setattr("ssh_server.worker_process.CLOSE_SECONDS", 0.05)
    stuck = Worker(
        ["sh", "-c", "printf Loading >&2; exec sleep 1"], {"listeners": [], "web_listeners": []}
    )
    with pytest.raises(CannotStart, match="as it started"):
        stuck.wait_until_ready(time.monotonic() + 30, logs_failure=False)


@pytest.mark.parametrize(
    ("stores", "refuses", "links", "reloads"),
    [
        (2, "", "new", True),
        (2, "reload", "old", True),
        (2, "check", "old", False),
        (3, "", "old", False),
    ],
)
def test_the_manuals_upgrade_keeps_the_link_safe(tmp_path, stores, refuses, links, reloads):
    commands = {
        "old/bin/python": "echo 2",
        "new/bin/python": f"echo {stores}",
        "new/bin/blackjack": f'echo "ran $1"; [ "$1" != "{refuses}" ]',
    }
    for name, script in commands.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(f"#!/bin/sh\n{script}\n")
        (tmp_path / name).chmod(0o755)
    (link := tmp_path / "link").symlink_to(tmp_path / "old")
    recipe = re.search(r"^old=.*?^fi$", (ROOT / "docs/deploying.md").read_text(), re.M | re.S)[0]
    variables = {"new": str(tmp_path / "new"), "PATH": f"{link}/bin:{os.defpath}"}
    recipe = recipe.replace("/opt/blackjack", str(link))
    said = subprocess.run(recipe, shell=True, env=variables, capture_output=True, text=True).stdout
    assert (link.resolve().name, "ran reload" in said) == (links, reloads)


async def test_after_the_deadline_callers_see_their_hand_out(house, host, member, monkeypatch):
    monkeypatch.setattr("app.house.last_call._SECONDS_TO_SEE_A_RESULT", 0.7)
    rig(house, WIN)
    playing, resting = await member("playing"), await member("resting")
    await playing.press("p\r", "You have 20")
    await host.stop_listening()
    drained = asyncio.create_task(host.drain(0))
    await resting.is_hung_up(UPGRADED, 0)
    await playing.press("?", without="You have 20")
    await playing.press("\x1b", "You have 20")
    await playing.press("s", "You won $100")
    await playing.press("\r", "The host has been updated", "unseen")  # and no new hand is dealt
    await playing.is_hung_up(UPGRADED, 0)
    assert console(house).players.card("playing").open_games == {"nashville": 5100_00}
    for caller in (playing, resting):
        caller.connection.abort()
    await drained


async def test_a_shared_seat_is_let_go_only_when_its_round_is_settled(house, caller_of):
    rig(house, "TS TH 9D KS KH 9C")
    ann, bob = await caller_of("ann"), await caller_of("bob")
    first, second = await ann.tables.sit(SHARED), await bob.tables.sit(SHARED)
    await first.bet(10_00)
    assert (ann.tables.is_in_round, bob.tables.is_in_round) == (True, False)
    await second.bet(10_00)
    await first.move(Move.STAND, first.view.version)
    assert (ann.tables.is_in_round, bob.tables.is_in_round) == (True, True)
    await second.move(Move.STAND, second.view.version)
    assert (ann.tables.is_in_round, bob.tables.is_in_round) == (False, False)


async def test_hosts_and_browsers_share_the_places(house, host, second, dial, solver, monkeypatch):
    async def call(port, address="127.0.0.1"):
        caller = await dial(port=port, connecting={"local_addr": (address, 0)})
        await eventually(lambda: caller.closed or WELCOME_TITLE in caller.text)
        return caller

    def tab():
        session = Session(RunningHouse(house, solver), Who("local", way_in=PREVIEW))
        return session.attending(print, print)

    console(house).configure("max_connections", "3")
    console(house).configure("per_address", "2")
    await asyncio.gather(host.running.reload(), second.running.reload())
    crowd = await asyncio.gather(*(call(each.port) for each in (host, second) * 3))
    assert [caller.closed for caller in crowd].count(False) == 2
    async with tab():
        await (await call(second.port, "127.0.0.2")).is_hung_up("the house is full", 1)
        with pytest.raises(Refusal, match="the house is full"):
            async with tab():
                pytest.fail("a fourth caller was let in")

    def full(name, *_content, **_how):
        raise NotSaved(name, "no space left on device")

    monkeypatch.setattr(house.folder, "write", full)
    assert not (await call(host.port, "127.0.0.2")).closed
    assert (await call(host.port, "127.0.0.3")).closed
    monkeypatch.undo()
    await host.running.places.record()
    assert (await call(second.port, "127.0.0.3")).closed


async def test_hosts_share_the_limits_on_calls_and_commands(house, host, second, monkeypatch):
    monkeypatch.setattr("ssh_server.commands.COMMANDS_A_MINUTE", 1)
    console(house).configure("connects_per_minute", "1")
    await asyncio.gather(host.running.reload(), second.running.reload())
    heard = []
    for topic in ("call", "command"):
        second.running.bus.subscribe(topic, heard.append)
    (await connect(host.port)).abort()
    assert (await run_command(host.running, Who("192.0.2.1"), "who"))[1] == 0
    await eventually(lambda: len(heard) == 2)
    with pytest.raises(asyncssh.DisconnectError, match="Too many calls from your address"):
        await connect(second.port)
    assert "Too many commands" in (await run_command(second.running, Who("192.0.2.1"), "who"))[0]
