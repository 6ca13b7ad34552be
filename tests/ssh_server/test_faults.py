import asyncio
import errno
import os
import random
import resource
import signal
import threading

import pytest

from ssh_server.worker_main import raise_file_limit
from tests.caller import ESC, Caller, connect
from tests.drills.nuisance import MISBEHAVIOURS, nuisance_drill
from tests.drills.regular import seated_regular
from tests.process import serving
from tests.support import WIN, eventually, listed, rig
from tests.titles import WELCOME_TITLE


async def test_a_player_plays_on_while_another_client_misbehaves(house, data, tmp_path):
    with (tmp_path / "log").open("w") as log, serving(data, "--per-address=0", stderr=log) as host:
        regular = await seated_regular(house, host.port)
        for kind in MISBEHAVIOURS:
            assert await nuisance_drill(host, regular, kind, seconds=1)
    assert "crash" not in (tmp_path / "log").read_text()
    assert "Traceback" not in (tmp_path / "log").read_text()


@pytest.mark.parametrize("which", [signal.SIGTERM, signal.SIGINT])
async def test_a_signal_tells_players_restores_terminals_and_exits(data, which):
    with serving(data) as host:
        announced = [host.process.stdout.readline() for _ in range(4)]
        assert str(data) in announced[0]
        assert [f"ssh -p {host.port} localhost" in announced[2], "sysop add" in announced[3]] == [
            True,
            True,
        ]
        line = await connect(host.port, server_host_key_algs=["ssh-ed25519"])
        stalled_line = await connect(host.port)
        assert line.get_server_host_key().get_fingerprint() in announced[1]
        player, stalled = await Caller.on(line), await Caller.on(stalled_line)
        await player.press("gp", "52 unseen")
        await stalled.sees(WELCOME_TITLE)
        stalled_line._transport.pause_reading()
        host.process.send_signal(signal.SIGHUP)
        await player.press("?", without="52 unseen")
        host.process.send_signal(which)
        await player.is_hung_up("The host is closing down", 0)
        await eventually(lambda: host.process.poll() == 0, seconds=5)
        stalled_line.abort()


async def test_short_of_files_the_host_refuses_calls_and_play_goes_on(house, data, tmp_path):
    log = tmp_path / "log"
    with log.open("w") as stderr, serving(data, "--per-address=0", stderr=stderr) as host:
        regular, chance = await seated_regular(house, host.port), random.Random(1)
        resource.prlimit(*host.workers(), resource.RLIMIT_NOFILE, (100, 100))
        calls = [asyncio.open_connection("127.0.0.1", host.port) for _ in range(150)]
        _, *crowd = await asyncio.gather(regular.move(chance), *calls)
        assert b"too many files open" in await crowd[-1][0].read()
        await regular.move(chance)
        for _, writer in crowd:
            writer.close()
    assert len(log.read_text().splitlines()) < 100
    assert "Traceback" not in log.read_text()


@pytest.mark.parametrize(("ceiling", "asked"), [(8192, 8192), (resource.RLIM_INFINITY, 10_240)])
def test_a_worker_asks_for_no_more_files_than_macos_grants(monkeypatch, ceiling, asked):
    requests = []
    monkeypatch.setattr(resource, "getrlimit", lambda _kind: (256, ceiling))
    monkeypatch.setattr(resource, "setrlimit", lambda _kind, limits: requests.append(limits))
    raise_file_limit()
    assert requests == [(asked, ceiling)]


@pytest.mark.parametrize("code", [errno.ENOSPC, errno.EROFS])
async def test_a_full_or_read_only_disk_refuses_moves_until_it_clears(
    house, member, monkeypatch, code
):
    def fail(*_):
        raise OSError(code, os.strerror(code))

    rig(house, WIN)
    player = await member()
    await player.press("p\r", "You have 20")
    with monkeypatch.context() as disk:
        disk.setattr(os, "fsync", fail)
        await player.press("s", "Not saved, move not made", "Dealer shows 9")
        await player.press(f"{ESC}\r", "Not saved", "Cash out with")
    await player.press("bs", "You won $10")


async def test_a_slow_disk_or_a_stuck_lock_holds_up_only_its_own_caller(house, member, monkeypatch):
    rig(house, WIN)
    slow, stuck, other = [await member(name) for name in ("slow", "stuck", "other")]
    for player in (slow, stuck):
        await player.press("p", "52 unseen")
    spun_up, write = threading.Event(), house.folder.write
    monkeypatch.setattr(house.folder, "lock_seconds", 0.2)

    def slow_write(name, content, **how):
        assert "slow" not in name or spun_up.wait(20)
        write(name, content, **how)

    monkeypatch.setattr(house.folder, "write", slow_write)
    with house.folder.lock("player.stuck"):
        slow.type("\r")
        stuck.type("\r")
        await other.press("p\rs", "You won $10")
        await stuck.sees("Not saved, move not made")
    assert "52 unseen" in slow.text
    spun_up.set()
    await slow.sees("You have 20")


async def test_a_score_reaches_the_list_when_the_house_file_is_free_again(
    house, member, monkeypatch
):
    monkeypatch.setattr(house.folder, "lock_seconds", 0.05)
    player = await member()
    with house.folder.lock("_house"):
        await player.press(f"p\r{ESC}\r", "Your score is saved")
    await eventually(lambda: listed(house))
