import asyncio
import os
import random
import shutil
from contextlib import AsyncExitStack, asynccontextmanager
from types import SimpleNamespace

import pytest
from hypothesis import settings

from app.cli.main import main
from app.house.accounts.own_account import OwnAccount
from app.house.coach.solver import Solver
from app.house.house import House
from app.house.identity.caller import Caller
from app.house.running import RunningHouse
from app.house.session import Session
from app.house.sysop.upkeep.contents import HOST_KEY_FILES
from app.plain.call import PlainCall
from app.store.folder import Folder
from app.toolkit.terminal.capabilities import Terminal
from app.toolkit.terminal.lines import LineSession
from app.toolkit.terminal.stream import Limits
from app.ui.app import BlackjackApp
from ssh_server.host import Host
from ssh_server.host_keys import host_keys
from tests import caller
from tests.listener import Listener
from tests.player import Player
from tests.process import on_loopback
from tests.support import Clock, KeyClock, console, new_key, rig, session_of, visit_of
from tests.titles import MENU_TITLE

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture
def key_clock(request):
    """The guards are always on. Keys come a second apart, or all at once if marked `hurried`."""
    return KeyClock(step=0 if request.node.get_closest_marker("hurried") else 1)


@pytest.fixture(autouse=True)
def no_crash_is_logged(request, caplog):
    """Play goes on after most crashes, so a test could pass over one."""
    yield
    records = [*caplog.get_records("setup"), *caplog.get_records("call"), *caplog.records]
    crashes = [each.getMessage() for each in records if each.getMessage().startswith("crash in")]
    assert bool(crashes) == bool(request.node.get_closest_marker("crashes")), crashes


@pytest.fixture
def quick_chores(monkeypatch):
    monkeypatch.setattr("app.house.running.CHORE_SECONDS", 0.02)


@pytest.fixture
def broken_numpy(tmp_path, monkeypatch):
    """No solver that starts from now on can import NumPy, until this file is deleted."""
    (module := tmp_path / "broken/numpy.py").parent.mkdir()
    module.write_text("raise ImportError('libopenblas is missing')")
    monkeypatch.setenv("PYTHONPATH", str(module.parent), prepend=os.pathsep)
    monkeypatch.setattr("app.house.coach.solver._FIRST_RETRY_SECONDS", 0.05)
    return module


@pytest.fixture(scope="session")
def shared_solver():
    """One process for all the tests, since it takes longer to start than most of them run."""

    class Kept(Solver):
        close = Solver.cancel_all

    return Kept()


@pytest.fixture
def solver(request, shared_solver):
    return Solver() if request.node.get_closest_marker("own_solver") else shared_solver


@pytest.fixture
async def live(house, solver):
    live = RunningHouse(house, solver)
    async with live:
        yield live


@pytest.fixture
async def caller_of(live):
    async with AsyncExitStack() as stack:
        yield lambda handle="sevens", running=live, **options: session_of(
            running, stack, handle, **options
        )


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
def house(tmp_path, clock):
    folder = Folder(tmp_path / "data")
    folder.prepare()
    house = House(folder, clock=clock, clock_offset=lambda: clock.offset)
    house.dice = random.Random(1)
    rig(house)
    return house


@pytest.fixture(scope="session")
def made_host_keys(tmp_path_factory):
    folder = Folder(tmp_path_factory.mktemp("host_keys"))
    folder.prepare()
    host_keys(folder)
    return folder.path


@pytest.fixture
def data(house, made_host_keys):
    """The house's folder, with host keys that need not be generated again."""
    for name in HOST_KEY_FILES.values():
        shutil.copy(made_host_keys / name, house.folder.path)
    return house.folder.path


@pytest.fixture
async def host(house, data, solver, key_clock):
    host = Host(RunningHouse(house, solver), key_clock)
    host.port = await host.listen(on_loopback())
    yield host
    await host.close()


@pytest.fixture
def configure(house, host):
    """Changes settings, and waits until the host has read them."""

    async def configure(**settings):
        for key, value in settings.items():
            console(house).configure(key, str(value))
        await host.running.reload()

    return configure


@pytest.fixture
async def dial(host):
    connections = []

    async def dial(key=None, username="sevens", *, port=host.port, connecting=None, **session):
        connections.append(await caller.connect(port, key, username, **connecting or {}))
        return await caller.Caller.on(connections[-1], **session)

    yield dial
    for connection in connections:
        connection.abort()


@pytest.fixture
def member(house, dial):
    """Calls with an account that has animation off, and waits for the menu."""

    async def member(handle="sevens", key=None, animation="off", **session):
        key = key or new_key()
        OwnAccount(visit_of(house, handle, key)).set_option("animation", animation)
        calling = await dial(key, handle, **session)
        calling.key = key
        await calling.sees(MENU_TITLE)
        return calling

    return member


@pytest.fixture
def pilot(house, solver, key_clock):
    """Runs the app headless under Textual's Pilot, as the account "sevens" unless told."""

    @asynccontextmanager
    async def pilot(who=None, size=(80, 24), terminal=None, strained=False, **options):
        if who is None:
            visit = visit_of(house, "sevens")
            for name, value in ({"animation": "off"} | options).items():
                OwnAccount(visit).set_option(name, value)
        caller = who if isinstance(who, Caller) else visit.caller
        app = BlackjackApp(
            RunningHouse(house, solver),
            caller,
            terminal or Terminal(),
            lambda _: strained,
            key_clock,
        )
        player = Player(app, size)
        async with app.run_test(size=size) as player.pilot:
            await player.caught_up()
            yield player

    return pilot


@pytest.fixture
async def listen(live, key_clock):
    calls = {}

    async def listen(handle="sevens", **limits):
        who = visit_of(live.house, handle).caller if handle else Caller("192.0.2.9")
        listener = Listener(Limits(**limits))
        lines = listener.lines = LineSession(listener, Terminal(), 80, 24, key_clock)
        calls[listener] = asyncio.create_task(PlainCall(Session(live, who), lines).run())
        await listener.hears("Q quit?")
        return listener

    yield listen
    for listener, call in calls.items():
        listener.lines.abandon()
        await call
        assert not set(listener.raw) & set(range(32)) - set(b"\r\n\b\a")
        assert b"something went wrong" not in listener.raw


@pytest.fixture
def cli(house, capsys, monkeypatch):
    monkeypatch.setenv("BLACKJACK_DATA", str(house.folder.path))

    def cli(*arguments):
        with pytest.raises(SystemExit) as stop:
            main([str(argument) for argument in arguments])
        out, err = capsys.readouterr()
        return SimpleNamespace(status=stop.value.code, out=out, err=err)

    return cli
