"""The coach and the drill, as the player meets them."""

import os
import signal

import pytest

from app.house.tables.story import add_to_chart
from app.store.records import Journal
from app.ui.widgets.coach import CoachPanel
from tests.support import SIXTEEN, WIN, console, leave_in_stock, rig
from tests.titles import ENDING_TITLE

THIN_PAIR = "6S 8D 6H TC 2S 3S 4S 5S 9S"


async def test_the_coach_cycles_advises_reviews_and_sums_up(house, pilot):
    rig(house, SIXTEEN)
    async with pilot() as player:
        await player.press("p '100' enter", "Your move", without="win tie lose")
        assert not player.app.screen.query(CoachPanel)
        await player.press("a", "▸Hit -$47.93 23 6 71", "Surr -$50.00", "Hitting beats")
        assert player.app.screen.query_one(CoachPanel).is_attached
        await player.press("a", "The coach is off", without="win tie lose")
        await player.press("a", "review each round")
        await player.press("s", "16 against 9: you stood;", "$5.99", "better.")
        await player.press("escape enter", "with its advice, 0 of 1 move best (0%), $5.99")
        await player.sees(
            "riskier than the coach's: worth ≈$0.26", "the cards took ≈$94", without="Skill"
        )
        await player.press("escape s", "with its advice, 0 of 1 move")
        await player.press("space", "10♠ 6♥, stand")


async def test_moves_are_graded_with_the_coach_off_and_no_review_is_given(house, pilot):
    rig(house, SIXTEEN)
    async with pilot(coach="off") as player:
        await player.press("p '100' enter s", "You lost", without="better")
        await player.press("escape", "Cash out with", without="Skill")
        await player.press("enter", "Skill 0 of 1 move best")


@pytest.mark.parametrize("size", [(80, 24), (40, 16)])
async def test_the_ending_leads_to_each_mistake_and_the_worst_bet(house, pilot, size):
    leave_in_stock(house, "sevens", "TS TH TD TC KS 9S AS AH KH QD AD")
    async with pilot(size=size) as player:
        await player.press("p '10' enter r escape enter", "Enter reviews 1 mistake and 1 bet")
        await player.press("enter", "1 of 2", "you surrendered", "-$5.00 you")
        await player.press("enter", "You had an edge of", "you bet $10.", "11 unseen")
        await player.press("enter", ENDING_TITLE)


async def test_a_long_games_marks_stay_under_their_hands(house):
    journal = Journal("", house.clock(), [0], 0, costs=[0, 0, 0, 0, 700])
    for balance in range(300):
        add_to_chart(journal, balance)
    assert (journal.stride, journal.costs) == (4, [0, 700])


async def test_the_live_coach_values_the_next_hand_and_suggests_a_bet(house, pilot):
    leave_in_stock(house, "sevens", "AS TS TH TD")
    async with pilot(coach="live") as player:
        await player.press("p", "≈+25.0%", "with best play", "Bet $475", "$19 for each 1%")
        await player.press("k", "Your bet $475")
        await player.press("c", "Soft totals")


async def test_the_sysop_can_turn_live_advice_off(house, pilot):
    rig(house, SIXTEEN)
    async with pilot(coach="live") as player:
        await player.press("p", "Next hand: ≈+0.3%")
        await player.press("enter", "win tie lose")
        console(house).configure("live_coach", "false")
        await player.sees("Your move", without="win tie lose")
        await player.press("a", "The coach is off")
        await player.press("a", "review each round")


async def test_a_move_never_waits_for_the_coach_and_stale_advice_never_shows(house, pilot, solver):
    rig(house, SIXTEEN)
    async with pilot(coach="live") as player:
        await player.press("p", "Next hand")
        os.kill(solver._child.process.pid, signal.SIGSTOP)
        try:
            await player.press("enter h", "You have 18", without="win tie lose")
        finally:
            os.kill(solver._child.process.pid, signal.SIGCONT)
        await player.sees("▸Stand")


async def test_a_split_is_an_estimate(house, pilot):
    rig(house, "8S 9D 8H TC")
    async with pilot(coach="live") as player:
        await player.press("p '100' enter", "▸Split ≈-$40.53")


async def test_a_split_in_a_thin_deck_is_exact_and_graded(house, pilot):
    leave_in_stock(house, "sevens", THIN_PAIR)
    async with pilot(size=(40, 16), coach="live") as player:
        await player.press("p '1000' enter", "P Split", "R Surrender", "dealer", without="Split ≈")
        await player.press("r", "better.")


async def test_the_live_coach_says_why_the_chart_is_wrong(house, pilot):
    leave_in_stock(house, "sevens", "TS 9D 6H TC 2S 3S 4S 5S 5H 4H")
    async with pilot(coach="live") as player:
        await player.press("p enter", "beats", "of the 7 unseen")
        await player.press("e", "The chart says hit, but these cards overrule it.")


async def test_leaving_in_mid_hand_is_neither_bad_luck_nor_a_graded_move(house, pilot):
    rig(house, WIN)
    async with pilot() as player:
        await player.press("p '100' enter escape enter", "Leaving in mid-hand gave away $124.")
        await player.sees("the cards gave ≈$7", without="Skill")


async def test_the_drill_hides_the_counter_asks_the_count_and_scores_it(house, pilot):
    rig(house, "2S 3S 4S 5S 2H 3H 4H 5H 2D 3D 4D 5D TS 7S 8S 9S")
    async with pilot(drill=True) as player:
        await player.press("p", "Keep the count yourself", without="Hi-Lo")
        await player.press("tab", "Hi-Lo")
        await player.press("enter r " * 4, "What is the running count?", without="Hi-Lo")
        await player.press("'-2' enter", "The running count is +11, not -2.", "Your bet")
    assert player.app.session._visit.read()[0].progress().counts.asked == 1


@pytest.mark.parametrize("size", [(80, 24), (40, 16)])
async def test_a_rare_edge_is_called_out_at_the_bet_and_at_the_cash_out_question(
    house, pilot, size
):
    leave_in_stock(house, "sevens", "AS AD AH TS TH KC QS JD")
    async with pilot(size=size, coach="live") as player:
        await player.press("p", "RARE EDGE ≈+37.5%")
        await player.press("escape", "one to stay for", "A bet of $700 gains $262 on average.")
        await player.press("b a escape", "Cash out with", without="rare edge")


async def test_a_close_call_is_no_mistake_and_can_be_explained(house, pilot):
    rig(house, "TS 4D 2H TC 9S")
    async with pilot() as player:
        await player.press("p '100' enter s", "A close call: hit was $1.25 better.")
        await player.press("e", "You have 12 against 4", "Hitting beats standing")
        await player.press("escape escape enter", "1 of 1 move best (100%), $1.25 given away")
        await player.press("escape r", "none waiting")


@pytest.mark.parametrize("way_in", ["p", "d enter", "j enter"])
async def test_the_chart_is_offered_at_every_table_of_nashvilles_rules(pilot, way_in):
    async with pilot() as player:
        await player.press(way_in, "C Chart")
        await player.press("c", "Soft totals")
