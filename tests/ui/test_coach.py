"""The coach and the drill, as the player meets them."""

import os
import signal

from tests.support import SIXTEEN, WIN, console, leave_in_stock, rig

THIN_PAIR = "6S 8D 6H TC 2S 3S 4S 5S 9S"


async def test_the_coach_cycles_advises_reviews_and_sums_up(house, pilot):
    rig(house, SIXTEEN)
    async with pilot() as player:
        await player.press("p '100' enter", "Your move", without="Bust if")
        await player.press("a", "review each round", without="Bust if")
        await player.press("a", "▸ Hit -$47.93", "Surrender -$50.00", "Bust if hit 59%")
        await player.press("a", "The coach is off", without="Bust if")
        await player.press("a", "review each round")
        await player.press("s", "16 against 9: you stood;", "$5.99", "better.")
        await player.press("escape enter", "Advised 0 of 1 move best (0%), $5.99 given away")
        await player.sees("+$0.26 from your bets", "the cards took ≈$94.27", without="Skill")
        await player.press("escape s", "Advised 0 of 1 move", "10♠ 6♥, stand")


async def test_turning_the_review_on_leaves_the_game_unadvised(house, pilot):
    rig(house, SIXTEEN)
    async with pilot() as player:
        await player.press("p '100' enter a", "review each round")
        await player.press("s escape", "Skill 0 of 1 move best", without="Advised")


async def test_moves_are_graded_with_the_coach_off_and_no_review_is_given(house, pilot):
    rig(house, SIXTEEN)
    async with pilot() as player:
        await player.press("p '100' enter s escape", "Skill 0 of 1 move best")
        await player.press("b", "You lost", without="better")


async def test_the_live_coach_values_the_next_hand_and_suggests_a_bet(house, pilot):
    leave_in_stock(house, "sevens", "AS TS TH TD")
    async with pilot(coach="live") as player:
        await player.press("p", "Next hand: +25.0%", "with best play", "Bet $400")


async def test_the_sysop_can_turn_live_advice_off(house, pilot):
    rig(house, SIXTEEN)
    async with pilot(coach="live") as player:
        await player.press("p", "Next hand: ≈+0.3%")
        await player.press("enter", "Bust if")
        console(house).configure("live_coach", "false")
        await player.sees("Your move", without="Bust if")
        await player.press("a", "The coach is off")
        await player.press("a", "review each round")


async def test_a_move_never_waits_for_the_coach_and_stale_advice_never_shows(house, pilot, solver):
    rig(house, SIXTEEN)
    async with pilot(coach="live") as player:
        await player.press("p", "Next hand")
        os.kill(solver._child.process.pid, signal.SIGSTOP)
        try:
            await player.press("enter h", "You have 18", without="Bust if")
        finally:
            os.kill(solver._child.process.pid, signal.SIGCONT)
        await player.sees("▸ Stand")


async def test_a_split_is_an_estimate(house, pilot):
    rig(house, "8S 9D 8H TC")
    async with pilot(coach="live") as player:
        await player.press("p '100' enter", "▸ Split ≈-$40.53")


async def test_a_split_in_a_thin_deck_is_flagged_and_not_graded(house, pilot):
    leave_in_stock(house, "sevens", THIN_PAIR)
    async with pilot(coach="live") as player:
        await player.press("p enter", "not graded")
        await player.press("r", "could not be graded")
        await player.press("escape", "Cash out with", "Luck", without="Advised")


async def test_the_smallest_window_still_has_every_move_and_the_coachs_warning(house, pilot):
    leave_in_stock(house, "sevens", THIN_PAIR)
    async with pilot(size=(40, 16), coach="live") as player:
        await player.press(
            "p '1000' enter", "P Split", "R Surrender", "Split ≈", "Ungraded", "dealer"
        )


async def test_leaving_in_mid_hand_is_neither_bad_luck_nor_a_graded_move(house, pilot):
    rig(house, WIN)
    async with pilot() as player:
        await player.press("p '100' enter escape enter", "Leaving in mid-hand gave away $124.")
        await player.sees("the cards gave ≈$74.", without="Skill")


async def test_the_drill_hides_the_counter_asks_the_count_and_scores_it(house, pilot):
    rig(house, "2S 3S 4S 5S 2H 3H 4H 5H 2D 3D 4D 5D TS 7S 8S 9S")
    async with pilot(drill=True) as player:
        await player.press("p", "Keep the count yourself", without="Hi-Lo")
        await player.press("tab", "Hi-Lo")
        await player.press("enter r " * 4, "What is the running count?", without="Hi-Lo")
        await player.press("'-2' enter", "The running count is +11, not -2.", "Your bet")
    assert player.app.session._visit.read()[0].progress().counts.asked == 1
