import shutil
from contextlib import asynccontextmanager
from types import SimpleNamespace

import pytest
from hypothesis import settings

from app.cli.main import main
from app.house.house import Caller, House
from app.house.lobby import Lobby
from app.house.sysop.upkeep import HOST_KEY_FILES
from app.store.folder import Folder
from app.terminal.capabilities import Terminal
from app.ui.app import BlackjackApp
from ssh_server.host import Host
from ssh_server.host_keys import host_keys
from tests import caller
from tests.player import Player
from tests.support import Clock, new_key, rig, visit_of

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
def house(tmp_path, clock):
    folder = Folder(tmp_path / "data")
    folder.prepare()
    house = House(folder, clock=clock)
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
async def host(house, data, monkeypatch):
    monkeypatch.setattr("app.house.lobby.POLL_SECONDS", 0.05)
    host = Host(Lobby(house))
    host.port = await host.listen("127.0.0.1", 0)
    yield host
    await host.close()


@pytest.fixture
async def dial(host):
    connections = []

    async def dial(key=None, username="sevens", *, connecting=None, **session):
        connections.append(await caller.connect(host.port, key, username, **connecting or {}))
        return await caller.Caller.on(connections[-1], **session)

    yield dial
    for connection in connections:
        connection.abort()


@pytest.fixture
def member(house, dial):
    """Calls with an account that has animation off, and waits for the menu."""

    async def member(handle="sevens", key=None, animation="off", **session):
        key = key or new_key()
        visit_of(house, handle, key).set_option("animation", animation)
        calling = await dial(key, handle, **session)
        calling.key = key
        await calling.sees("Main menu")
        return calling

    return member


@pytest.fixture
def pilot(house, monkeypatch):
    """Runs the app headless under Textual's Pilot, as the account "sevens" unless told."""
    monkeypatch.setattr("app.house.lobby.POLL_SECONDS", 0.05)

    @asynccontextmanager
    async def pilot(who=None, size=(80, 24), terminal=None, strained=False, **options):
        if who is None:
            visit = visit_of(house, "sevens")
            for name, value in ({"animation": "off"} | options).items():
                visit.set_option(name, value)
        caller = who if isinstance(who, Caller) else visit.caller
        app = BlackjackApp(Lobby(house), caller, terminal or Terminal(), lambda: strained)
        async with app.run_test(size=size) as textual_pilot:
            yield Player(textual_pilot)

    return pilot


@pytest.fixture
def cli(house, capsys, monkeypatch):
    monkeypatch.setenv("BLACKJACK_DATA", str(house.folder.path))

    def cli(*arguments):
        with pytest.raises(SystemExit) as stop:
            main([str(argument) for argument in arguments])
        out, err = capsys.readouterr()
        return SimpleNamespace(status=stop.value.code, out=out, err=err)

    return cli
