"""A snapshot of each screen, colours included. UPDATE_SNAPSHOTS=1 rewrites them."""

import os
import random
from datetime import timedelta
from functools import partial
from pathlib import Path

import pytest
from textual import events

from app.errors import CRASHED
from app.game.tables import Move
from app.house.accounts.own_account import OwnAccount
from app.house.identity.allowlist import Allowlist
from app.house.identity.caller import Caller
from app.house.tables.shared.backend import SharedBackend
from app.house.tables.shared.ledger import Ledger
from app.store.day_file import Day, edit_day
from app.toolkit.terminal.capabilities import Terminal
from app.toolkit.terminal.keyboard import key_for
from app.toolkit.turns import Turns
from tests.support import (
    NOON,
    SIXTEEN,
    WIN,
    console,
    eventually,
    new_key,
    public,
    rig,
    visit_of,
    win_and_cash_out,
)
from tests.titles import MENU_TITLE, WELCOME_TITLE

SNAPSHOTS = Path(__file__).parent / "snapshots"
ROUTES = "p d j z t w i s o cc ca ch cs cw cp cl cd".split()  # noqa: SIM905
LONG_SPLIT = "AS 2D AH 2C AD 2S 2H 3S 3H 4S 4H AC 3D 3C 4D 4C 5S 5H 5D 5C 6S"

# The keys that reach each screen, and words that show it has been reached.
SCREENS = {
    "menu": ("", MENU_TITLE),
    "betting": ("p", "52 unseen"),
    "table": ("p '100' enter a", "Hitting beats"),
    "result": ("p '100' enter h s", "You lost"),
    "help": ("p question_mark", "Get closer"),
    "cash_out": ("p '100' enter escape", "Cash out with"),
    "closing": ("p '100' enter escape enter", "on the list"),
    "review": ("p '100' enter s escape enter enter", "Hitting beats standing"),
    "shared_bots": ("j enter enter", "bot Chip -$50"),
    "timex": ("t enter x", "BUST"),
    "shared_tables": ("j", "Nobody is here yet"),
    "daily": ("d", "Press Enter to begin"),
    "week": ("d w", "Nobody has finished"),
    "match": ("j enter m enter m", "The match, round 2"),
    "daily_table": ("d enter enter", "bet $100"),
    "working": ("p '100' enter s e", "The chart says hit too"),
    "learn": ("r", "Your edge shows"),
    "learn_game": ("r 1", "Press S to stand"),
    "learn_rules": ("r 2", "Always split"),
    "learn_mistake": ("p '100' enter s escape m r m s", "WRONG"),
    "learn_counting": ("r 3 enter", "8 cards"),
    "chart": ("r c", "Soft totals"),
    "winners": ("w n", "by name"),
    "instructions": ("i", "The idea"),
    "stats": ("p '100' enter h s escape m s", "This game, 1 hand"),
    "options": ("o", "Animation"),
    "password": ("o end up enter", "Once more"),
    "configure": ("c", "Sysop's console"),
    "colours": ("c c", "Preview"),
    "access": ("c a", "Minimum level"),
    "house": ("c h down down down down 'Mars' enter", "time zone's name"),
    "limits": ("c l", "Connections"),
    "winners_lists": ("c w", "End season"),
    "players": ("c p", "nightowl"),
    "player": ("c p 'night' enter enter", "Delete account"),
    "online": ("c o", "1 caller on"),
    "audit": ("c d", "set motd"),
}


async def check(name, player):
    """Stock widgets paint in their own time, so the snapshot is waited for."""
    path = SNAPSHOTS / f"{name}.txt"
    if os.environ.get("UPDATE_SNAPSHOTS"):
        await player.pilot.pause(0.5)
        path.write_text(player.picture)
    await eventually(lambda: player.picture == path.read_text(), describe=lambda: player.picture)


@pytest.fixture
def furnished(house, monkeypatch):
    win_and_cash_out(house, "nightowl", 900)
    win_and_cash_out(house, "acehigh", 25)
    monkeypatch.setenv("LOGNAME", "sysop")
    console(house).configure("motd", "Tournament on Friday. [b]All welcome[/b]")
    monkeypatch.setattr(Allowlist, "admits", lambda *_: True)  # real keys differ at each run
    rig(house, SIXTEEN)
    with edit_day(house.folder, NOON.date()) as file:
        file.put_day(Day("a fixed secret", NOON + timedelta(days=1)))


@pytest.mark.parametrize("name", SCREENS)
async def test_screen(pilot, furnished, name):
    async with pilot() as player:
        await player.press(*SCREENS[name])
        await check(name, player)


@pytest.mark.parametrize(("name", "identity"), [("first_visit", "SHA256:new"), ("no_key", None)])
async def test_door(pilot, name, identity):
    async with pilot(Caller("192.0.2.1", "sevens", identity)) as player:
        await player.sees(WELCOME_TITLE)
        await check(name, player)


@pytest.mark.parametrize(
    ("name", "size", "terminal"),
    [
        ("smallest", (40, 16), None),
        ("large", (200, 60), None),
        ("ascii", (80, 24), Terminal("none", "ascii")),
    ],
)
async def test_table_elsewhere(pilot, furnished, name, size, terminal):
    async with pilot(size=size, terminal=terminal) as player:
        await player.press("p '100' enter", "Your move")
        await check(f"table_{name}", player)


@pytest.mark.parametrize("size", [(80, 24), (160, 45), (44, 17)], ids=str)
async def test_shared_table(house, pilot, size):
    rig(house, "TS 8H 5D 9D 9H 8C 6S TC 4S")
    others = [SharedBackend(visit_of(house, each), Ledger(house, ""), 1) for each in ("ann", "bob")]
    async with pilot(size=size) as player:
        for other in others:
            other._ledger.process = player.app.session._running.process.name
            other.sit()
        await player.press("j enter", "Your bet")
        others[0].say("good luck")
        for other in others:
            other.move(Move.BET, 50_00)
        await player.press("'135' enter", "ann to play")
        await check("shared_{}x{}".format(*size), player)


@pytest.mark.parametrize("size", [(80, 24), (40, 16), (60, 20), (100, 18), (120, 40)])
async def test_long_split_hands_a_fortune_and_a_long_handle_fit(house, pilot, size):
    console(house).configure("starting_money", "9999999")
    visit = visit_of(house, "W" * 16)
    OwnAccount(visit).set_option("animation", "off")
    rig(house, LONG_SPLIT)
    async with pilot(visit.caller, size) as player:
        await player.press("p '999' enter p 'hhhhhhshhhh'", "on hand 2")
        await player.press("s", "$9,999,999", "hand 2 ")
        for card in LONG_SPLIT.split()[:19]:
            assert card[0] + dict(zip("SHDC", "♠♥♦♣", strict=True))[card[1]] in player.text
        if size == (80, 24):
            await player.sees("W" * 16)


async def test_the_longest_possible_hand_shows_every_card(house, pilot):
    rig(house, "2S 9D 2H 9C 2D 2C 3S AS AH AD AC 3H 3D")
    async with pilot() as player:
        await player.press("p enter 'hhhhhhhhh'", "Your 21 beats 18")
        await check("longest_hand", player)


async def test_a_window_that_is_too_small_asks_for_room_and_takes_no_moves(house, pilot):
    rig(house, WIN)
    async with pilot() as player:
        await player.press("p enter", "You have 20")
        await player.resize(39, 16)
        await player.press("h", "More room")
        await player.resize(40, 16)
        await player.sees("You have 20", "49 unseen")


@pytest.mark.parametrize("seed", range(4))
async def test_random_keys_on_every_screen_crash_nothing(house, pilot, seed, monkeypatch):
    monkeypatch.setattr("app.house.accounts.passwords._COST", (16, 1, 1))
    key, chance = new_key(), random.Random(seed)
    console(house).keys.allow(public(key))
    win_and_cash_out(house, "nightowl")
    caller = visit_of(house, "boss", key).caller
    names = (
        ["enter"] * 6
        + ["down"] * 3
        + ["up", "left", "right", "tab", "backspace", "pagedown", "end", "f1"]
    )
    presses = [partial(events.Key, name, None) for name in names]
    presses += [partial(key_for, character) for character in "hsdprabmwtynl01?.[é日"]
    presses.append(partial(events.Paste, "[/]\x1b[2J\n" * 9))
    size = [(80, 24), (40, 16), (131, 37)][seed % 3]
    monkeypatch.setattr(Turns, "charge", lambda *_: None)
    async with pilot(caller, size, [Terminal(), Terminal("none", "cp437")][seed % 2]) as player:
        app = player.app
        for route in ROUTES[seed % 2 :: 2]:
            app.later(lambda: app.top.home())
            for event in [
                *map(key_for, route),
                *(each() for each in chance.choices(presses, k=25)),
            ]:
                await player.caught_up()
                if len(app.screen_stack) > 1 or getattr(event, "key", "-") in route:
                    app.receive(event)
        await player.caught_up()
        assert b"\x1b[2J[/]" not in player.raw
        assert app.return_value != CRASHED
