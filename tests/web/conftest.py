import logging

import aiohttp
import pytest

from app.house.running import RunningHouse
from ssh_server.host import Host
from tests.process import on_loopback
from tests.web.client import Browser


@pytest.fixture
async def host(house, data, solver, key_clock, caplog):
    """As the usual host, with a page. It trusts 127.0.0.1 as a proxy."""
    caplog.set_level(logging.INFO, "blackjack")
    host = Host(RunningHouse(house, solver), key_clock)
    host.port = await host.listen(on_loopback(web=True))
    yield host
    await host.close()
    assert [each.getMessage() for each in caplog.get_records("call") if each.exc_info] == []


@pytest.fixture
async def http():
    async with aiohttp.ClientSession(cookie_jar=aiohttp.DummyCookieJar()) as session:
        yield session


@pytest.fixture
def new_browser(host, http):
    return lambda headers=None: Browser(http, host.web_port, headers)


@pytest.fixture
def browser(new_browser):
    return new_browser()
