"""Only a key that the player meant can stake, draw or surrender."""

import json
from pathlib import Path

import pytest

from app.store.player_file import read_player
from app.ui.screens.table.guard import REACTION_SECONDS
from tests.caller import ESC, UP
from tests.support import LOSS, WIN, eventually, rig

pytestmark = pytest.mark.hurried

CASES = [json.loads(line) for line in (Path(__file__).parents[1] / "cases/keys.jsonl").open()]
LOW_CARDS = "2S 9D 3H 9C 2D 4S 5S 6S 2H 3S 4H 5H"
SLOW_WIN = f"TS 2D TH 3C 4S 5S 4H {LOSS}"
# What each case's sentence comes to: the moves that are then saved, and the bet.
EXPECTED = {
    "the H key on a Russian layout": (["hit"], 100_00),
    "the S key on a Greek layout": (["stand"], 100_00),
    "the S key on a Russian layout at the Timex table": (["stand"], 10_00),
    "250 and Enter on the keypad in application mode": ([], 250_00),
    "a pasted $100, then Enter": ([], 100_00),
}


def saved(house, table="nashville"):
    """The moves and bet of the hand in play, or else the last one."""
    if game := read_player(house.folder, "sevens").at_table(table).game:
        hand = (game.round or game.last_result).hands[0]
        return list(hand.moves), hand.bet
    return None


@pytest.mark.parametrize("case", CASES, ids=[case["name"] for case in CASES])
async def test_reference_keys(house, member, case):
    rig(house, LOW_CARDS)
    player, in_hand = await member(), case["at"] == "hand"
    await player.press("pt"[case["table"] == "timex"], "hand 1")
    if in_hand:
        await player.press("\r", "You have")
    await player.answered(case["send"] + "\x0c" * (case["send"] != "\x0c"), b"\x1b[2J")
    await player.sees("BLACKJACK", "Esc", " hand ")
    unchanged = ([], 10_00 if case["table"] == "timex" else 100_00) if in_hand else None
    assert saved(house, case["table"]) == EXPECTED.get(case["name"], unchanged)
    assert b"\x1b[?1007l" in player.raw


async def test_digits_typed_over_the_last_animation_all_count(house, member):
    rig(house, SLOW_WIN)
    player = await member(animation="slow")
    await player.press("p\rs", "Dealer has 5")
    await player.press("250\r", "bet $250")


async def test_an_enter_that_crosses_the_last_frame_on_the_way_only_skips(house, pilot, key_clock):
    rig(house, f"{WIN} {LOSS}")
    async with pilot(strained=True, animation="slow") as player:
        player.round_trip = 60
        await player.press("p '10' enter s", "You won $10")
        key_clock.now += 2 * REACTION_SECONDS
        await player.press("enter", "You won $10", "48 unseen")
        player.round_trip = 0
        key_clock.now += 2 * REACTION_SECONDS
        await player.press("enter", "You have 5")


async def test_the_round_trip_is_measured(host, member):
    player = await member(animation="slow")
    await player.press("p", "52 unseen")
    player.connection._transport.pause_reading()
    player.type("\r")
    (session,) = host.sessions.tasks
    await eventually(lambda: session.round_trip > 0.3)
    player.connection._transport.resume_reading()
    await eventually(
        lambda: session.round_trip == session.round_trip > 0.3
    )  # it has stopped rising


async def test_a_held_enter_deals_once_and_never_sticks(house, member):
    rig(house, LOW_CARDS)
    player = await member()
    await player.press("t", "hand 1")
    await player.answered("\r" * 30 + "\x0c", b"\x1b[2J")
    assert saved(house, "timex") == ([], 10_00)


async def test_an_enter_held_from_the_menu_stakes_nothing(house, member):
    player = await member()
    await player.press(UP * 5 + "\r" * 5, "came twice at once")
    assert saved(house) is saved(house, "daily") is None


async def test_a_bounced_hit_draws_one_card_and_a_real_esc_then_enter_cashes_out(house, member):
    rig(house, LOW_CARDS)
    player = await member()
    await player.press("p\rhh", "counts once")
    assert saved(house) == (["hit"], 100_00)
    await player.press(f"{ESC}\r", "You cashed out")


async def test_a_paste_that_is_no_amount_is_refused_and_not_replaced(house, member):
    player = await member()
    await player.press("p\x1b[200~a hundred\x1b[201~\r", "not an amount")
    assert saved(house) is None


async def test_a_key_that_does_nothing_says_what_would(house, member):
    rig(house, WIN)
    player = await member()
    await player.press("p ", "Type a number, then Enter.")
    await player.press("\rx", "Press H to hit, S to stand")
