"""The Timex game's own prompts and pacing."""

import pytest

from app.game.tables import Table
from tests.support import listed, rig
from tests.titles import MENU_TITLE

WON = "TS TH 9D TC"
FIVE_WON = f"{WON} JS JH 9H JC QS QH 9S QC KS KH 9C KC TD JD 2S 7S QD"


async def test_a_result_waits_for_enter_and_then_a_bet_is_asked_for(house, pilot):
    rig(house, FIVE_WON)
    async with pilot() as player:
        await player.press("t '20' enter", "Stick or twist?", without="House has")
        await player.press("enter", "You won $20", "Press ENTER to continue", "hand 1 of 5")
        await player.press("x", "You won $20", "Press ENTER to continue")
        await player.press("enter", "Your bet", "Hand 1 +$20 20 beat 19", "hand 2 of 5")
        await player.press("enter", "bet $20", "Stick or twist?")


async def test_a_bet_can_be_typed_straight_over_the_pause(house, pilot):
    rig(house, FIVE_WON)
    async with pilot() as player:
        await player.press("t enter enter '35' enter", "bet $35", "hand 2 of 5")


@pytest.mark.parametrize("key", ["x", "7", "space", "full_stop", "W"])
async def test_any_character_twists(house, pilot, key):
    rig(house, "TS 9H 8D")
    async with pilot() as player:
        await player.press(f"t enter {key}", "You have 27", "BUST", without="House has")


@pytest.mark.parametrize(("key", "then"), [("enter", "hand 1 of 5"), ("0", MENU_TITLE)])
async def test_after_the_total_enter_plays_again_and_0_stops(house, pilot, key, then):
    rig(house, FIVE_WON)
    async with pilot() as player:
        await player.press("t" + " '5' enter enter" * 5, "hand 5 of 5", "Press ENTER to continue")
        await player.press("7", "Press ENTER to continue")
        await player.press("enter", "You finish with $125", "ENTER to play again, 0 to stop")
        await player.press(key, then)
    assert listed(house, Table.TIMEX) == [("sevens", 125_00)]


@pytest.mark.hurried
async def test_a_held_enter_cannot_hide_the_total(house, member):
    rig(house, "TS 9H 8D")
    player = await member()
    await player.press("t100\rx", "BUST")
    await player.answered("\r" * 9 + "\x0c", b"\x1b[2J")
    await player.sees("You are broke", "ENTER to play again")


async def test_the_counter_and_the_list_are_a_key_away_even_in_mid_hand(house, pilot):
    rig(house, WON)
    async with pilot(size=(40, 16)) as player:
        await player.press("t enter tab", "♠ A 2 3 4 5 6 7 8 9 · J Q K", "Winners")
        await player.press("tab question_mark", "Five hands")
        await player.press("escape", "You have 20", "Stick or twist?")
