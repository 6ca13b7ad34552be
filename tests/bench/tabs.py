"""What a browser's tab costs, against an SSH caller and `textual serve`. Part of `make bench`."""

import asyncio
import os
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from functools import partial
from pathlib import Path
from statistics import median

import aiohttp

from app.house.identity.browsers import browser_identity
from tests.bench.bots import Bot
from tests.bench.harness import FLAT_OUT, Tally, house, note, ratio, seat, spread_through_the_deck
from tests.process import ROOT, free_port
from tests.web.chromium import CHROMIUM, PHONE, chromium
from tests.web.client import relay

CROWD, FIRST_SCREENS = 200, 9


class TabBot(Bot):
    """A bot in a tab of the same size as the SSH bots' windows."""

    greeting = "columns=80&rows=24"
    _talking = None

    @property
    def secret(self):
        return f"{self.number:043}"

    @property
    def identity(self):
        return browser_identity(self.secret)

    def port_on(self, host):
        return int(host.link.rpartition(":")[2])

    async def connect(self, port, first_screen=b"Main"):
        self._output, start = b"", time.perf_counter()
        link = f"http://127.0.0.1:{port}"
        self._keys = asyncio.Queue()
        on_output = partial(self.data_received, datatype=None)
        talk = relay(link, self.secret, self._keys, on_output, self.greeting)
        self._talking = asyncio.create_task(talk)
        return await self._until(lambda: first_screen in self._output, start)

    def send(self, keys):
        self._output, sent = b"", time.perf_counter()
        self._keys.put_nowait(keys)
        return sent

    def hang_up(self):
        if self._talking:
            self._talking.cancel()


class PhoneBot(TabBot):
    greeting = "columns=43&rows=42&touch=true"


async def tabs(seconds):
    """The three hosts stay up and take turns, so that a machine's moods fall on all alike."""
    async with AsyncExitStack() as stack:
        openings = (
            house(CROWD, flags=["--web=0"], make_bot=TabBot),
            house(CROWD),
            house(CROWD, flags=["--web=0"], make_bot=PhoneBot),
        )
        hosts = [await stack.enter_async_context(opening) for opening in openings]
        for host in hosts:  # what is loaded once is not a player's cost
            await seat(host, host.bots[:1])
            await Tally().play(host, host.bots[:1], 1, pause=FLAT_OUT)
        empty = [host.players_megabytes() for host in hosts]
        for host in hosts:
            await seat(host, host.bots[1:])
            await spread_through_the_deck(host, host.bots)
        tallies = {host: Tally() for host in hosts}
        for host in [*hosts, *reversed(hosts)]:
            await tallies[host].play(host, host.bots, seconds / 2)
        full = [host.players_megabytes() for host in hosts]
        in_all = [host.megabytes() for host in hosts]
    tab_cpu, ssh_cpu, phone_cpu = (each.cpu_ms / each.moves for each in tallies.values())
    tab_mb, ssh_mb, phone_mb = ((b - a) / (CROWD - 1) for a, b in zip(empty, full, strict=True))
    yield ratio("200 tabs, against SSH callers: CPU ms a move", tab_cpu, ssh_cpu, most=1.3)
    yield ratio("The same: MB in all", in_all[0], in_all[1], most=1.3)
    yield ratio("The same: MB a player", tab_mb, ssh_mb, most=1.3)
    yield ratio(
        "200 phones at 43x42, against those callers: CPU ms a move", phone_cpu, ssh_cpu, most=1.3
    )
    yield ratio("The same: MB a player", phone_mb, ssh_mb, most=1.3)
    async for row in _first_screens():
        yield row


async def _first_screens():
    """A stranger's wait for Welcome: from opening the socket, and from opening the link."""
    async with house(0, flags=["--web=0"]) as host, _textual_serve() as theirs:
        ours = host.link
        sockets = (f"{ours}/socket?columns=80&rows=24", f"{theirs}/ws?width=80&height=24")
        times = [[await _socket_ms(each) for each in sockets] for _ in range(FIRST_SCREENS)]
        medians = map(median, zip(*times, strict=True))
        yield ratio("Ms from the socket to Welcome, against textual serve", *medians, most=0.2)
        if CHROMIUM:
            async with chromium() as browser:
                times = [
                    [await _page_ms(browser, link) for link in (ours, theirs)]
                    for _ in range(FIRST_SCREENS)
                ]
            medians = map(median, zip(*times, strict=True))
            yield note("Ms from the link to Welcome in Chromium, with no cache, likewise", *medians)


async def _socket_ms(address):
    origin = "/".join(address.split("/")[:3])
    start = time.perf_counter()
    async with aiohttp.ClientSession() as http, http.ws_connect(address, origin=origin) as line:
        async for message in line:
            if isinstance(message.data, bytes) and b"Welcome" in message.data:
                break
        ms = (time.perf_counter() - start) * 1000
    await asyncio.sleep(1)  # for `textual serve` to end that tab's process
    return ms


async def _page_ms(browser, link):
    def on_frame(data):
        if isinstance(data, bytes) and b"Welcome" in data:
            has_come.set()

    has_come = asyncio.Event()
    async with await browser.new_context(**PHONE) as context:
        page = await context.new_page()
        page.on("websocket", lambda line: line.on("framereceived", on_frame))
        await asyncio.sleep(1)  # for the browser to finish opening its tab
        start = time.perf_counter()
        await page.goto(link, wait_until="commit")
        await asyncio.wait_for(has_come.wait(), 30)
        return (time.perf_counter() - start) * 1000


@asynccontextmanager
async def _textual_serve():
    port = free_port()
    link = f"http://127.0.0.1:{port}"
    programs = Path(sys.executable).parent
    command = [programs / "textual", "serve", "-h", "127.0.0.1", "-p", str(port), "app.main"]
    with tempfile.TemporaryDirectory() as data:
        variables = {"BLACKJACK_DATA": data, "PATH": f"{programs}{os.pathsep}{os.environ['PATH']}"}
        quietly = {"stdout": subprocess.DEVNULL, "cwd": ROOT, "env": os.environ | variables}
        with subprocess.Popen(command, **quietly) as server:
            try:
                await _wait_for_port(port)
                yield link
            finally:
                server.kill()


async def _wait_for_port(port):
    async with asyncio.timeout(30):
        while True:
            with suppress(ConnectionError), socket.create_connection(("127.0.0.1", port)):
                return
            await asyncio.sleep(0.1)
