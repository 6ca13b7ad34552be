"""Tabs on a real `textual serve`, sending what its page sends."""

import asyncio
import os
import subprocess
import sys
from contextlib import AsyncExitStack, suppress
from datetime import UTC, datetime

import aiohttp
import pytest

from app.game.tables import Move
from app.house.accounts.own_account import OwnAccount
from app.store.table_file import read_table
from tests.caller import ESC, Emulator
from tests.process import ROOT, free_port
from tests.support import SIXTEEN, console, eventually, file_of, play_deal, rig, seated, visit_of
from tests.titles import MENU_TITLE
from tests.web.client import click_at

# The real entry point, with a screen that crashes and less time to wait for.
GAME = """
from app import main
from app.toolkit.terminal import browser
from app.ui.screens.stats import StatsScreen
StatsScreen.load, browser._GLANCE_SECONDS = None, 0.2
main.main()
"""
LEFT, MIDDLE, RIGHT = range(3)


class Tab(Emulator):
    def __init__(self, line):
        super().__init__((80, 24))
        self.line, self.reading = line, asyncio.create_task(self._read(line))

    async def _read(self, line):
        async for message in line:
            self.send(message.data)

    async def press(self, keys, *texts, without=None):
        await self.line.send_json(["stdin", keys])
        await self.sees(*texts, without=without)

    def click_on(self, text, button=LEFT):
        return click_at(*self.cell_at(text), button)


@pytest.fixture
async def open_tab(house, tmp_path):
    (script := tmp_path / "game").write_text(GAME)
    port = free_port()
    serve = [sys.executable, "-m", "textual_dev", "serve", "-h", "127.0.0.1", "-p", str(port)]
    environment = os.environ | {"BLACKJACK_DATA": str(house.folder.path), "PYTHONPATH": str(ROOT)}

    async def open_tab():
        while True:
            assert server.poll() is None
            with suppress(aiohttp.ClientConnectorError):
                line = client.ws_connect(f"http://127.0.0.1:{port}/ws?width=80&height=24")
                tab = Tab(await opened.enter_async_context(line))
                await tab.sees("[G]uest", without="SSH")
                return tab
            await asyncio.sleep(0.05)

    async with AsyncExitStack() as opened:
        command = [*serve, "-c", sys.executable, script]
        server = opened.enter_context(subprocess.Popen(command, env=environment))
        opened.callback(server.kill)
        client = await opened.enter_async_context(aiohttp.ClientSession())
        yield open_tab


async def test_the_browser_is_a_way_in_like_any_other(house, clock, open_tab):
    clock.now = datetime.now(UTC)
    rig(house, SIXTEEN)
    seated(ann := visit_of(house, "ann")).move(Move.BET, 100_00)
    OwnAccount(ann).set_option("charset", "cp437")
    OwnAccount(ann).set_option("animation", "off")
    play_deal(ann)
    password = console(house).players.reset_password("ann").password
    console(house).configure("per_address", "1")  # Tabs have no address, so they share no limit.
    player, kicked, crashing = await asyncio.gather(open_tab(), open_tab(), open_tab())

    await player.line.send_json(["blur"])
    await player.press("?", "A handle is", without="SSH")
    assert "Ctrl+C" not in player.text
    await player.press("q", "[G]uest")
    await player.press(f"{click_at(1, 21)}\x03\r", "Guest play is not saved", without="SSH")
    await player.press(f"lann\r{password}\r", "Welcome, ann", "♠")
    await player.press("o", "Animation", "Password")
    assert not any(each in player.text for each in ("Character set", "SSH", "Plain", "Key"))
    await player.press(2 * player.click_on("Back"), MENU_TITLE)  # the second would leave
    await player.press("d", "Daily Deal 2", "Next deal", without="terminal")
    await player.press(f"\x03{ESC}", MENU_TITLE)

    await player.press("p", "You have 16")
    before = file_of(ann).at_table("nashville").game
    others = [player.click_on("R Surrender", button) for button in (RIGHT, MIDDLE)]
    await player.press(f"{ESC}d{''.join(others)}{2 * player.click_on('Esc')}", "is surrendered")
    await player.press("?", "Help")  # in turn behind the second click
    await player.press("q", "is surrendered")
    await player.press("m", MENU_TITLE)
    assert file_of(ann).at_table("nashville").game == before

    await player.press("l", "[G]uest", without="ann")
    await player.press(f"lann\r{password}\rj", "New table")
    await player.press(player.click_on("New table"), "unseen")
    await kicked.press("gj", "Table 1")
    await kicked.press(kicked.click_on("Table 1"), "unseen")
    seats = read_table(house.folder, 1).seated().values()
    assert [each.handle for each in seats] == ["ann", "guest"]

    sysop = console(house).callers
    guests = await eventually(lambda: [each for each in sysop.online() if each.handle == "guest"])
    sysop.kick(guests[0])
    await kicked.sees("The sysop has ended your call.", "Press Enter")
    await crashing.press("gs", "something went wrong", "Press Enter")
    await player.line.close()
    await eventually(lambda: not list(house.feed.living()))
    assert (dropped_at := read_table(house.folder, 1).occupants[0].away_since)

    console(house).configure("idle_seconds", "2")
    idle = await open_tab()
    assert read_table(house.folder, 1).occupants[0].away_since == dropped_at
    assert not (kicked.reading.done() or crashing.reading.done())
    await kicked.press("\r")
    await eventually(kicked.reading.done)
    await idle.sees("You were idle for too long")
    await eventually(idle.reading.done)
