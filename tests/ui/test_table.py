"""Playing at the table, through Textual's Pilot."""

import pytest

from app.game.engine import new_game, play
from app.game.replay import StackedDeck
from app.game.tables import Move, Table
from app.game.view import Step, view_of
from app.ui.animation import frames_of
from tests.support import LOSS, WIN, console, leave_in_stock, listed, rig

SIXTEEN = "TS 9D 6H TC 2S 4D"


async def test_enter_bets_10_at_first_and_then_repeats_the_last_bet(house, pilot):
    rig(house, f"{WIN} {LOSS} 5S 5D 6H 7C")
    async with pilot() as player:
        await player.press("p enter", "bet $10")
        await player.press("S up up down enter", "bet $25", "Last hand: won $10")
        await player.press("s enter", "bet $25", "Last hand: lost $25")


@pytest.mark.parametrize(
    ("typed", "reason"),
    [("2000", "house limit is $1,000"), ("0", "smallest bet"), ("2.50", "whole dollars")],
)
async def test_a_bad_bet_is_refused_and_the_next_starts_afresh(pilot, typed, reason):
    async with pilot() as player:
        await player.press(f"p '{typed}' enter", reason, "52 unseen", "$5,000")
        await player.press("'57' backspace enter", "bet $5")


async def test_the_footer_offers_only_what_is_legal_and_other_keys_say_why(house, pilot):
    console(house).configure("starting_money", "15")
    rig(house, "8S 9D 8H TC")
    async with pilot() as player:
        await player.press("p enter", "H Hit S Stand R Surrender")
        await player.press("d", "Not enough money to double.", "49 unseen")


async def test_esc_moves_outwards_until_the_visit_ends(house, pilot):
    rig(house, SIXTEEN)
    async with pilot() as player:
        await player.press("p escape", "Main menu")
        await player.press("p '25' enter escape", "Cash out with $4,987.50?", "$12.50 is lost")
        await player.press("b", "You have 16")
        await player.press("escape m", "resume $4,975")
        await player.press("p escape escape", "1st on the list, taking a free place")
        await player.press("escape", "Main menu")
        await player.pilot.press("escape")
    assert (player.app.return_code, listed(house)) == (0, [("sevens", 4987_50)])


async def test_going_broke_and_playing_again(house, pilot):
    console(house).configure("starting_money", "10")
    rig(house, LOSS)
    async with pilot() as player:
        await player.press("p enter s", "You are broke", "Dealer's 20 beats 5")
        await player.press("p enter escape enter", "beating your own $0")
        await player.press("p enter s", "you were $5 short of your own $5")


async def test_a_shuffle_is_announced(pilot):
    async with pilot() as player:
        await player.press("p enter", without="SHUFFLED")
        for _ in range(40):
            await player.press("r" if "Your move" in player.text else "enter")
            if "SHUFFLED" in player.text:
                return
    pytest.fail("no shuffle was announced")


def test_frames_answer_at_once_and_count_the_balance_only_after_the_cards():
    deck = StackedDeck(["TS", "6D", "TH", "5C", "2S", "3S", "TD"])
    game = new_game(Table.NASHVILLE, deck)
    list(play(game, Move.BET, deck, 100_00))
    steps = [Step(event, view_of(game)) for event in play(game, Move.STAND, deck)]
    frames = frames_of(steps, view_of(game), 4900_00, shuffled=False)
    assert [frame.pause > 0 for frame in frames] == [False] + [True] * 8
    assert [len(frame.view.dealer) for frame in frames[:4]] == [2, 3, 4, 5]
    assert [len(frame.view.unseen) for frame in frames[:4]] == [48, 47, 46, 45]
    assert [frame.balance // 100 for frame in frames] == [4900] * 4 + [4940, 4980, 5020, 5060, 5100]


async def test_a_quick_key_cannot_hide_a_shuffle(house, pilot):
    leave_in_stock(house, "sevens", "2S 5D 3S")
    rig(house, "9C 2D")
    async with pilot(animation="slow") as player:
        await player.press("p enter h", "You have 7", "SHUFFLED")
