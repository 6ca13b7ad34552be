"""Clients that keep a connection for further calls must not keep a retired worker's."""

import asyncio
import os
import subprocess
from dataclasses import replace

import asyncssh
import pytest

from app.house import RunningHouse
from ssh_server.host import UPGRADED, Host
from tests.caller import RESTORED, Caller
from tests.ssh_server.test_terminals import client_command, in_terminal
from tests.support import WIN, eventually, rig
from tests.titles import MENU_TITLE


@pytest.fixture
async def reload(house, host, solver):
    """Hands the port to a new worker, as the supervisor would, and starts the old one's drain."""
    successor = Host(RunningHouse(house, solver))
    drains = []

    async def reload(seconds):
        listeners = [os.dup(each) for each in host._plan.listeners]
        await successor.listen(replace(host._plan, listeners=listeners))
        await host.stop_listening()
        drains.append(asyncio.create_task(host.drain(seconds)))
        return successor, drains[0]

    yield reload
    for drain in drains:
        drain.cancel()
    await successor.close()


@pytest.fixture
def ssh(host, tmp_path_factory):
    """OpenSSH's command, with a master that outlives its calls."""
    program, *arguments = client_command("ssh", host, None)
    control = f"-oControlPath={tmp_path_factory.mktemp('ssh')}/s"
    yield [program, control, "-oControlMaster=auto", "-oControlPersist=30", *arguments]
    subprocess.run([program, control, "-Oexit", *arguments], capture_output=True)


async def test_calling_again_through_a_master_reaches_the_new_worker(ssh, reload):
    with in_terminal(ssh) as caller:
        await caller.sees("[G]uest")
        await caller.press("g", MENU_TITLE)
        successor, drain = await reload(0)
        await eventually(lambda: caller.process.poll() == 0)
        await eventually(lambda: UPGRADED.encode() in caller.raw.rpartition(RESTORED)[2])
    with in_terminal(ssh) as caller:
        await caller.sees("[G]uest")
        assert len(successor.sessions.tasks) == 1
        await asyncio.wait_for(drain, 10)


async def test_so_does_a_new_window_while_another_finishes_its_hand(house, host, ssh, reload):
    rig(house, WIN)
    with in_terminal(ssh) as playing:
        await playing.sees("[G]uest")
        await playing.press("gp\r", "You have 20")
        successor, _ = await reload(0)
        await eventually(lambda: not host.gate.takes_further_calls)
        with in_terminal(ssh) as second:
            await second.sees("[G]uest")
            assert len(successor.sessions.tasks) == 1
        await playing.press("s", "You won $100")


async def test_before_the_deadline_a_connection_lasts_as_long_as_its_games(member, reload):
    first = await member()
    _, drain = await reload(600)
    second = await Caller.on(first.connection)
    await second.sees(MENU_TITLE)
    for caller in (first, second):
        caller.type("\x03")
        await caller.is_hung_up("Thanks for calling.", 0)
    await asyncio.wait_for(drain, 10)
    await eventually(first.connection.is_closed)
    with pytest.raises(asyncssh.ChannelOpenError):
        await Caller.on(first.connection)
