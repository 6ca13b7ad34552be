"""Signals that systemd, logrotate or a terminal sends to every process of a host."""

import asyncio
import os
import signal
from contextlib import suppress

import pytest

from tests.caller import Caller, connect
from tests.drills.supervised import taking_calls
from tests.process import is_alive, serving
from tests.support import eventually
from tests.titles import WELCOME_TITLE


def signal_all(processes, number):
    for pid in processes:
        with suppress(ProcessLookupError):  # it has ended since the list was made
            os.kill(pid, number)


async def test_no_harmless_signal_ends_a_process_however_young(house, data, tmp_path, cli):
    def has_reloaded():
        """Meanwhile it signals each new worker and solver, from the moment that it exists."""
        for number in (signal.SIGHUP, signal.SIGUSR1, signal.SIGWINCH, signal.SIGCONT):
            signal_all(host.processes(), number)
        signal_all(set(host.processes()) - {host.process.pid}, signal.SIGUSR2)
        return "reload" in log.read_text()

    log = tmp_path / "log"
    with log.open("w") as stderr, serving(data, stderr=stderr) as host:
        async with await connect(host.port) as line:
            player = await Caller.on(line)
            await player.press("gp", "52 unseen")
            first_processes = host.processes()
            signal_all(first_processes, signal.SIGUSR2)
            await eventually(has_reloaded, seconds=60)
            assert "reloaded:" in log.read_text()
            assert all(map(is_alive, first_processes))
            assert not taking_calls(house) & set(first_processes)
            await player.press("?", without="52 unseen")
            assert (await asyncio.to_thread(cli, "status")).status == 0
            assert "solver" not in log.read_text()
            assert "ended" not in log.read_text()


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGINT, signal.SIGQUIT])
async def test_a_closing_signal_to_all_tells_the_callers_and_logs_no_fault(data, tmp_path, number):
    log = tmp_path / "log"
    with log.open("w") as stderr, serving(data, stderr=stderr) as host:
        player = await Caller.on(await connect(host.port))
        await player.sees(WELCOME_TITLE)
        everyone = host.processes()
        signal_all(host.solvers(), number)
        await player.press("gp", "52 unseen")
        signal_all(everyone, number)
        await player.is_hung_up("The host is closing down", 0)
        player.connection.abort()
        await eventually(lambda: not any(map(is_alive, everyone)))
        assert host.process.wait() == 0
    assert "closing down" in log.read_text()
    assert "solver" not in log.read_text()
