"""Playing at the table, through Textual's Pilot."""

import asyncio
import threading

import pytest

from app.game.cards import DECK
from app.game.engine import new_game, play
from app.game.replay import StackedDeck
from app.game.tables import Move, Table
from app.game.view import Step, view_of
from app.house.play import coach
from app.ui.animation import frames_of
from tests.support import LOSS, WIN, console, listed, rig, seated, visit_of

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


async def test_when_the_host_is_strained_results_come_at_once_and_enter_still_only_skips(
    house, pilot, monkeypatch
):
    monkeypatch.setattr("app.ui.screens.table._UNANIMATED_GUARD", 60)
    rig(house, f"{WIN} {LOSS}")
    async with pilot(strained=True, animation="slow") as player:
        await player.pilot.press("p", "enter", "s")
        assert "You won $10" in player.text
        await player.press("enter", "You won $10", "48 unseen")
        await player.press("enter", "You have 5")


async def test_the_coach_cycles_advises_reviews_and_sums_up(house, pilot):
    rig(house, SIXTEEN)
    async with pilot() as player:
        await player.press("p '100' enter", "Your move", without="Bust if")
        await player.press("a", "▸ Hit -$47.93", "Surrender -$50.00", "Bust if hit 59%")
        await player.press("a", "review each round", without="Bust if")
        await player.press("s", "Coach: Hit was $5.99 better.")
        await player.press(
            "escape enter", "0 of 1 move best", "$5.99 given away", "stand on 16 against 9"
        )
        await player.press("escape s", "0% of 1 decision", "10♠ 6♥, stand")


async def test_the_sysop_can_turn_live_advice_off(house, pilot):
    rig(house, SIXTEEN)
    async with pilot(coach="live") as player:
        await player.press("p enter", "Bust if")
        console(house).configure("live_coach", "false")
        await player.sees("Your move", without="Bust if")
        await player.press("a", "The coach is off")
        await player.press("a", "review each round")


async def test_a_move_never_waits_for_the_coach_and_stale_advice_never_shows(
    house, pilot, monkeypatch
):
    turns, solve = threading.Semaphore(0), coach._solve
    monkeypatch.setattr(
        coach, "_solve", lambda position: turns.acquire(timeout=9) and solve(position)
    )
    rig(house, SIXTEEN)
    async with pilot(coach="live") as player:
        await player.press("p enter h", "You have 18")
        turns.release()  # the answer about 16 arrives now
        while not player.app.session.pages[-1].coaching.skill.decisions:
            await asyncio.sleep(0.01)
        assert "Bust if" not in player.text
        turns.release()
        await player.sees("▸ Stand")


async def test_a_split_is_an_estimate(house, pilot):
    rig(house, "8S 9D 8H TC")
    async with pilot(coach="live") as player:
        await player.press("p '100' enter", "▸ Split ≈-$40.53")


async def test_a_split_in_a_thin_deck_is_flagged_and_not_graded(house, pilot, monkeypatch):
    monkeypatch.setattr("app.odds.solver.FEWEST_UNSEEN_TO_TRUST_A_SPLIT", 52)
    rig(house, "7S 3D 7H TC")
    async with pilot(coach="live") as player:
        await player.press("p enter", "not graded")
        await player.press("r", "could not be graded")
        await player.press("escape", "Cash out with", without="Skill")


async def test_the_drill_hides_the_counter_and_asks_the_count(house, pilot):
    rig(house, "2S 3S 4S 5S 2H 3H 4H 5H 2D 3D 4D 5D TS 7S 8S 9S")
    async with pilot(drill=True) as player:
        await player.press("p", "Keep the count yourself", without="Hi-Lo")
        await player.press("tab", "Hi-Lo")
        await player.press("enter r " * 4, "What is the running count?", without="Hi-Lo")
        await player.press("'-2' enter", "The running count is +11, not -2.", "Your bet")


async def test_a_quick_key_cannot_hide_a_shuffle(house, pilot):
    seat = seated(visit_of(house, "sevens"))
    seat.move(Move.BET, 100)
    with seat.visit.file() as (file, _):
        record = file.at_table(Table.NASHVILLE)
        record.game.stock = ["2S", "5D", "3S"]
        record.game.discards = [card for card in DECK if card not in record.game.stock]
        file.put_table(record)
    rig(house, "9C 2D")
    async with pilot(animation="slow") as player:
        await player.press("p enter h", "You have 7", "SHUFFLED")


async def test_the_smallest_window_still_has_every_move_and_the_coachs_warning(
    house, pilot, monkeypatch
):
    monkeypatch.setattr("app.odds.solver.FEWEST_UNSEEN_TO_TRUST_A_SPLIT", 52)
    rig(house, "6S 8D 6H TC")
    async with pilot(size=(40, 16), coach="live") as player:
        await player.press(
            "p '1000' enter", "P Split", "R Surrender", "Split ≈-$", "Ungraded", "dealer"
        )


async def test_leaving_in_mid_hand_is_not_counted_as_bad_luck(house, pilot):
    rig(house, "2S 9D 3H TC 2D")
    async with pilot(coach="review") as player:
        await player.press("p enter h escape", "1 of 1 move best", "the cards gave $0")
        await player.press("enter", "down $5", "the cards gave $0")
