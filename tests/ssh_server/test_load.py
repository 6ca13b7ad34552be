"""The host's timers, shedding animation under load, and when garbage is collected."""

import asyncio
from types import SimpleNamespace

import pytest

from ssh_server import load


@pytest.fixture
def machine(monkeypatch):
    machine = SimpleNamespace(wall=0.0, cpu=0.0, callers=100, departures=0, blocks=1000)
    clocks = SimpleNamespace(monotonic=lambda: machine.wall, process_time=lambda: machine.cpu)
    monkeypatch.setattr(load, "time", clocks)
    return machine


@pytest.fixture
def collections(monkeypatch):
    """The generation of each collection that is asked for."""
    collections = []
    collector = SimpleNamespace(
        collect=lambda generation=2: collections.append(generation),
        freeze=lambda: None,
        set_threshold=lambda *_: None,
    )
    monkeypatch.setattr(load, "gc", collector)
    return collections


@pytest.fixture
def collect_until_cancelled(machine, collections, monkeypatch):
    monkeypatch.setattr(load, "sys", SimpleNamespace(getallocatedblocks=lambda: machine.blocks))

    async def run(sleep):
        monkeypatch.setattr(load, "asyncio", SimpleNamespace(sleep=sleep))
        with pytest.raises(asyncio.CancelledError):
            await load.collect_garbage(lambda: machine.callers, lambda: machine.departures)

    return run


@pytest.mark.parametrize(
    ("share", "callers", "strained"), [(0.9, 100, True), (0.3, 100, False), (0.9, 3, False)]
)
def test_animation_gives_way_only_on_a_busy_host_with_a_crowd(machine, share, callers, strained):
    strain = load.Strain(lambda: callers)
    machine.wall, machine.cpu = 1, share
    assert strain() is strained
    machine.wall = 2  # a quiet second
    assert not strain()


def test_a_crowd_cannot_start_its_animations_all_at_once(machine):
    strain = load.Strain(lambda: 100)
    assert 5 < sum(not strain(animating=True) for _ in range(100)) < 20


@pytest.mark.parametrize(
    ("share", "leaving", "arriving", "growth", "full"),
    [
        (0, 0, 0, 0, 0),
        (1, 0, 0, 0, 0),
        (0, 1, 0, 0, 1),
        (0.5, 1, 1, 0, 0),
        (0.5, 50, 0, 0, 1),
        (0.5, 0, 50, 0, 0),
        (0.5, 0, 0, 10**7, 1),
    ],
    ids=[
        "idle",
        "a full core",
        "quiet after a call",
        "busy",
        "busy and half have left",
        "busy and half as many have come",
        "busy and memory doubled",
    ],
)
async def test_full_collections_wait_for_quiet_unless_memory_matters_more(
    machine, collections, collect_until_cancelled, share, leaving, arriving, growth, full
):
    async def sleep(seconds):
        if machine.wall > 3.999:
            raise asyncio.CancelledError
        if 1.999 < machine.wall < 2.001:  # the second round is the one that is counted
            collections.clear()
            machine.departures, machine.blocks = leaving, machine.blocks + growth
            machine.callers += arriving
        machine.wall, machine.cpu = machine.wall + seconds, machine.cpu + seconds * share

    await collect_until_cancelled(sleep)
    assert collections.count(2) == full
    assert collections.count(0) == (20 if 0.01 <= share <= 0.9 else 1)


async def test_a_collection_in_a_rush_is_made_again_once_the_host_is_quiet(
    machine, collections, collect_until_cancelled
):
    async def sleep(seconds):
        if machine.wall > 9:
            raise asyncio.CancelledError
        machine.departures, machine.cpu = 50, 1
        machine.wall += seconds

    await collect_until_cancelled(sleep)
    assert collections.count(2) == 3  # the first is at start-up


async def test_late_timers_do_not_make_a_busy_core_look_full(machine, collect_until_cancelled):
    pauses = []

    async def sleep(seconds):
        if len(pauses) == 100:
            raise asyncio.CancelledError
        pauses.append(seconds)
        machine.wall += seconds + 0.02
        machine.cpu += (seconds + 0.02) * 0.8

    await collect_until_cancelled(sleep)
    assert set(pauses[1:]) == {0.1}
