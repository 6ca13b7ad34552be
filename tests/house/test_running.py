"""One feed, across processes."""

import asyncio
import os
import signal
import threading

import pytest

from app.house import running
from app.house.identity.caller import console_caller
from app.house.runtime.bus import Topic
from app.house.runtime.presence import Presence, ProcessRecord, write_process_record
from app.house.runtime.process import Process
from app.store.errors import NotSaved
from tests.caller import Caller, connect
from tests.process import serving
from tests.support import WIN, console, eventually, new_key, rig, visit_of


async def test_a_change_arrives_by_the_feed_with_no_polling(house, live, monkeypatch):
    monkeypatch.setattr("app.house.running.CHORE_SECONDS", 600)
    heard = []
    live.bus.subscribe(Topic.SETTINGS, heard.append)
    for text in ("one", "two"):
        console(house).configure("motd", text)
        await eventually(lambda text=text: live.config.motd == text and heard)


async def test_a_slow_reload_cannot_overtake_a_later_one(house, live, monkeypatch):
    read, stalled, go_on = live._read, threading.Event(), threading.Event()

    def slow_read():
        answer = read()
        if not stalled.is_set():
            stalled.set()
            go_on.wait(10)
        return answer

    monkeypatch.setattr(live, "_read", slow_read)
    first = asyncio.create_task(live.reload())
    await eventually(stalled.is_set)
    console(house).configure("motd", "new")
    second = asyncio.create_task(live.reload())
    await asyncio.wait([second], timeout=0.1)
    go_on.set()
    await asyncio.gather(first, second)
    assert live.config.motd == "new"


async def test_a_listener_that_never_reads_holds_up_no_writer(house):
    with house.feed.listening(name := "1-deaf") as pipe:
        for _ in range(20_000):
            house.feed.publish(Topic.HOUSE)
        assert house.feed.living() == [name]
        assert set(os.read(pipe, 2**20).splitlines()) == {b"house "}
    assert house.folder.names("run") == []


async def test_another_hosts_callers_are_seen_kicked_taken_over_and_leave_no_ghost(
    house, data, member, pilot
):
    rig(house, WIN)
    keys = {handle: new_key() for handle in ("sevens", "kicked")}
    for handle, key in keys.items():
        visit_of(house, handle, key)
    here = await member(key=keys["sevens"])
    await here.press("p\r", "You have 20")
    with serving(data) as other:
        async with pilot(console_caller()) as sysop:
            await sysop.press("o", "1 caller on")
            kicked = await Caller.on(await connect(other.port, keys["kicked"]))
            await sysop.sees("2 callers on", "kicked")
            await sysop.press("down k y")
            await kicked.is_hung_up("The sysop has ended your call.", 1)
            there = await Caller.on(await connect(other.port, keys["sevens"]))
            await there.press("p", "You have 20")
            await here.sees("taken over")
            await sysop.sees("2 callers on", "sevens menus", "sevens nashville")
            os.kill(*other.workers(), signal.SIGKILL)
            await sysop.sees("1 caller on")
    assert (
        len(set(house.folder.names("run")) - {"last-callers", "places"}) == 2
    )  # this host's pipe and list


async def test_a_killed_process_is_forgotten_with_no_event_from_its_pipe(
    quick_chores, house, live, monkeypatch
):
    """On macOS a pipe's writing end tells of unread data, and not of its reader's death."""
    watched = []
    loop = asyncio.get_running_loop()
    monkeypatch.setattr(loop, "add_reader", lambda *arguments: watched.append(arguments))
    ghost = Presence("ghost", "192.0.2.1", house.clock())
    with house.feed.listening("1-peer"):
        write_process_record(house.feed, "1-peer", ProcessRecord(house.clock(), callers=[ghost]))
        await eventually(lambda: live.process.roster)
    await eventually(lambda: not live.process.roster)
    assert watched == []


async def test_a_process_that_ends_in_good_order_is_forgotten_at_once(house):
    staying, leaving = (Process(house.feed, house.clock()) for _ in range(2))
    async with staying.running():  # and does no chores
        async with leaving.running():
            leaving.list_caller(Presence("leaver", "192.0.2.1", house.clock()))
            await eventually(lambda: staying.roster)
        await eventually(lambda: not staying.roster)


async def test_listeners_with_an_interval_hear_in_turn_and_once_and_others_at_once(live):
    heard = []
    for number in range(7):
        live.bus.subscribe(
            "news", lambda _text, number=number: heard.append(number), min_interval=0.02
        )
    stop = live.bus.subscribe("news", lambda _text: heard.append("gone"), min_interval=0.02)
    live.bus.subscribe("news", heard.append)
    for _ in range(3):
        live.bus.publish("news", "urgent")
    stop()
    await eventually(lambda: len(heard) == 8)
    assert heard.index("urgent") <= 1
    assert sorted(set(heard) - {"urgent"}) == list(range(7))


@pytest.mark.crashes
async def test_a_listener_that_crashes_is_logged_and_the_next_still_hears(live, caplog):
    heard = []
    live.bus.subscribe("news", int)
    live.bus.subscribe("news", heard.append)
    live.bus.publish("news", "a secret")
    await eventually(lambda: heard == ["a secret"])
    assert "crash in a listener to news: ValueError" in caplog.text
    assert "secret" not in caplog.text


@pytest.mark.crashes
async def test_a_chore_that_crashes_stops_neither_the_others_nor_the_next_round(
    quick_chores, live, monkeypatch, caplog
):
    done = []
    monkeypatch.setattr(running, "_DISK_CHORES", (lambda _house: 1 / 0, done.append))
    monkeypatch.setattr(live.process, "restore_files", lambda: {}["missing"])
    await eventually(lambda: len(done) >= 3)
    assert "crash in a chore: ZeroDivisionError at tests.house.test_running" in caplog.text
    assert "crash in a chore: KeyError" in caplog.text


async def test_who_is_on_is_written_again_once_a_full_disk_clears(
    quick_chores, house, live, monkeypatch, caplog
):
    def full(name, *_args, **_options):
        raise NotSaved(name, "no space left on device")

    def who():
        return [caller.id for caller in console(house).callers.online()]

    live.process.list_caller(Presence("left", "192.0.2.1", house.clock()))
    await eventually(lambda: who() == ["left"])
    with monkeypatch.context() as disk:
        disk.setattr(house.folder, "write", full)
        live.process.unlist_caller("left")
        live.process.list_caller(Presence("came", "192.0.2.2", house.clock()))
        await eventually(lambda: caplog.text.count("cannot write run/") > 2)
    await eventually(lambda: who() == ["came"])
