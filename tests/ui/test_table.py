"""Playing at the table, through Textual's Pilot."""

from types import SimpleNamespace

import pytest
from textual import events

from app.game.tables import Move
from app.toolkit.terminal.capabilities import Terminal
from app.ui.widgets.animation import Animator
from tests.support import (
    LOSS,
    SIXTEEN,
    WIN,
    console,
    eventually,
    leave_in_stock,
    listed,
    rig,
    seated,
    visit_of,
    win_and_cash_out,
)
from tests.titles import MENU_TITLE


async def test_enter_bets_100_at_first_and_then_repeats_the_last_bet(house, pilot):
    rig(house, f"{WIN} {LOSS} 5S 5D 6H 7C")
    async with pilot() as player:
        await player.press("p enter", "bet $100")
        await player.press("S up up down enter", "bet $250", "+$100 20 beat")
        await player.press("s enter", "bet $250", "-$250 5 lost to 20")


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
        await player.press("p '10' enter", "H Hit S Stand R Surrender")
        await player.press("d", "Not enough money to double.", "49 unseen")


async def test_esc_moves_outwards_until_the_visit_ends(house, pilot):
    rig(house, SIXTEEN)
    async with pilot() as player:
        await player.press("p escape", MENU_TITLE)
        await player.press("p '25' enter escape", "Cash out with $4,987.50?", "$12.50 is lost")
        await player.press("b", "You have 16")
        await player.press("escape m", "open at $4,975")
        await player.press("p escape enter", "You are on the list, since it had room")
        await player.press("escape", MENU_TITLE)
        await player.pilot.press("escape")
    assert (player.app.return_code, listed(house)) == (0, [("sevens", 4987_50)])


async def test_going_broke_and_playing_again(house, pilot):
    console(house).configure("starting_money", "10")
    rig(house, LOSS)
    async with pilot() as player:
        await player.press("p '10' enter s", "You are broke", "Dealer's 20 beats 5")
        await player.press("p '10' enter escape enter", "beating your own $0")
        await player.press("p '10' enter s", "you were $5 short of your own $5")


async def test_a_shuffle_is_announced(pilot):
    async with pilot() as player:
        await player.press("p enter", without="SHUFFLED")
        for _ in range(40):
            await player.press("r" if "Your move" in player.text else "enter")
            if "SHUFFLED" in player.text:
                return
    pytest.fail("no shuffle was announced")


async def test_a_quick_key_cannot_hide_a_shuffle(house, pilot):
    leave_in_stock(house, "sevens", "2S 5D 3S")
    rig(house, "9C 2D")
    async with pilot(animation="slow") as player:
        await player.press("p enter h", "You have 7", "SHUFFLED")


async def test_the_first_hand_teaches_the_keys_and_points_out_the_counter_once(house, pilot):
    rig(house, f"AS 7D KS 8D {LOSS} {WIN}")
    async with pilot() as player:
        await player.press("p", "Your first hand", "deal the cards")
        await player.press("enter", "Blackjack!", "Your first hand", "No move was needed")
        await player.press("enter", "hit: take a card", without="split the pair")
        await player.press("s", "The counter shows", without="Your first hand")
        await player.press("enter s", "You won $10", without="The counter shows")
        await player.press("escape enter p", "52 unseen", without="Your first hand")


async def test_chips_can_be_clicked_into_a_bet_up_to_the_limit(house, pilot):
    rig(house, WIN)
    async with pilot() as player:
        await player.press("p", "Your bet")
        rail = player.cell_at("▐500▌")[1]
        for chip, bet in (("25", 25), ("100", 125), ("500", 625), ("500", 1000)):
            x = player.text.splitlines()[rail].index(chip)
            player.app.post_message(events.MouseDown(None, x, rail, 0, 0, 1, False, False, False))
            await player.sees(f"Your bet ${bet} ")
        await player.press("enter", "bet $1,000")


async def test_the_side_column_tells_the_game_the_place_and_the_company(house, member):
    win_and_cash_out(house, "acehigh", 25)
    await member("nightowl")
    rig(house, f"{WIN} {LOSS}")
    player = await member()
    await player.press("p100\rs", "1st if you left now $5,100", "1 +$100 20 beat 18")
    await player.press("\rs", "you, if you left now $5,000", "2 -$100 5 lost to 20")
    await player.sees("nightowl is on")


async def test_the_smallest_window_reaches_every_card_and_the_winners(house, pilot):
    win_and_cash_out(house, "nightowl", 900)
    async with pilot(size=(40, 16)) as player:
        await player.press("p", "W Winners", "A 2 3 4 5 6 7 8 9 10 4 4 4 4 4 4 4 4 4 16")
        await player.press("w", "♠ A 2 3 4 5 6 7 8 9 T J Q K", "1 nightowl $5,900")
        await player.press("escape", "Your bet")


@pytest.mark.parametrize(
    ("cards", "rival_wins", "proclaimed"),
    [(WIN, 25, True), (WIN, 900, False), (WIN, None, False), (LOSS, None, False)],
)
async def test_a_place_on_the_list_is_proclaimed_only_for_a_gain_that_beats_somebody(
    house, pilot, cards, rival_wins, proclaimed
):
    if rival_wins:
        win_and_cash_out(house, "rival", rival_wins)
    rig(house, cards)
    async with pilot(terminal=Terminal("none", "ascii")) as player:
        verdict = "You came 1st on the list" if proclaimed else "You are on the list"
        await player.press("p enter s escape enter", verdict)
        assert (" PLACE" in player.text) == proclaimed


@pytest.mark.parametrize(("lag", "frames"), [(0, 9), (0.5, 4), (2, 1)])
async def test_animation_thins_itself_on_a_slow_line(house, lag, frames):
    rig(house, WIN)
    seat, shown = seated(visit_of(house, "sevens")), []
    app = SimpleNamespace(stream=SimpleNamespace(round_trip=lag), later=lambda tick: tick())
    animator = Animator(app, shown.append, shown.append)
    animator.play(seat.look(), seat.move(Move.BET, 10_00), "fast")
    await eventually(lambda: animator.frame is None)
    assert len(shown) == frames


async def test_the_bet_stays_on_the_felt_all_through_the_deal(house, pilot):
    def watch(data):
        send(data)
        has_chip.append("▐ 100 ▌" in player.text)

    rig(house, SIXTEEN)
    async with pilot(animation="fast") as player:
        await player.press("p", "Your bet")
        has_chip, send, player.send = [], player.send, watch
        await player.press("enter", "Your move")
    assert len(has_chip) > 2
    assert all(has_chip)


async def test_an_animated_round_is_under_20_kb(house, pilot):
    rig(house, "QS KD 2H 6C JS AH")
    async with pilot(animation="fast") as player:
        await player.press("p", "Your bet")
        player.raw = b""
        await player.press("'135' enter", "Your move")
        await player.press("h", "You lost $135", "Your bet")
        assert 3_000 < len(player.raw) < 20_000
