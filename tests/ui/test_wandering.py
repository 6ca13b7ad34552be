"""Seeded keys at random, through every screen, a day's end and changes of size. None may crash."""

import os
import random

import pytest
from textual import events

from app.house.lists.daily_deal import DailyDeal
from app.toolkit.terminal.keyboard import key_for
from tests.support import play_deal, visit_of

EXAMPLES = int(os.environ.get("FUZZ_EXAMPLES", "0"))
KEYS = [
    *"hsdprwamnbt/15",
    *("enter", "escape", "up", "down", "left", "right", "tab", "?") * 2,
    *("enter", "s") * 4,
]


@pytest.mark.fuzz
@pytest.mark.parametrize("way_in", ["p", "t", "d", "d r left", "j enter", "r", "w", "s", "o"])
async def test_no_run_of_keys_ends_the_call(house, live, clock, pilot, way_in):
    chance = random.Random(way_in)
    play_deal(visit := visit_of(house, "sevens"))
    await DailyDeal(live.solver, visit).last_result()
    clock.advance(days=1, hours=1)
    async with pilot() as player:
        app = player.app
        for _ in range(max(30, EXAMPLES // 20)):
            at_menu = len(app.screen_stack) == 1
            if chance.random() < 0.03:
                await player.resize(*chance.choice([(40, 16), (80, 24), (132, 44), (60, 30)]))
            for key in way_in.split() if at_menu else [chance.choice(KEYS)]:
                app.receive(key_for(key) if len(key) == 1 else events.Key(key, None))
            await player.caught_up()
            assert app.return_code is None, (app.return_value, player.text)
