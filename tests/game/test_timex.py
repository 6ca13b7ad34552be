"""One test or more for each clause of the Timex rules."""

import pytest

from app.errors import Refusal
from app.game.state import Ending
from app.game.tables import Move, Table
from tests.support import played, rig, seated, visit_of

FIVE_WINS = "TS TH 9S JS TD TC 9H JH QS QH 9D JD QD QC 9C JC KS KH AS 8S"


def timex(cards, moves, balance=None):
    return played(cards, moves, Table.TIMEX, balance)


async def test_t1_a_game_is_five_hands_then_the_total_and_an_offer(house, pilot):
    rig(house, FIVE_WINS)
    async with pilot() as player:
        await player.press("t enter enter enter", "hand 2 of 5")
        await player.press("enter " * 12, "You finish with $150", "to play again")
        await player.press("p", "hand 1 of 5", "$100", "52 unseen")


def test_t2_a_fresh_deck_and_100_dollars_for_each_game(house):
    seat = seated(visit_of(house, "sevens"), Table.TIMEX)
    seat.move(Move.BET, 100)
    seat.move(Move.LEAVE)
    view = seat.sit().game
    assert (view.balance, len(view.unseen), view.highest_bet) == (100_00, 52, 100_00)


def test_t2_under_a_dollar_ends_the_game_early():
    assert timex("TS 6H KD", "bet 100, twist").ending is Ending.BROKE


def test_t3_21_sticks_by_itself_and_after_a_bust_the_house_gets_nothing():
    assert timex("5S 6H KD 9S TD", "bet 10, twist").balance == 110_00
    assert timex("TS 6H KD", "bet 10, twist").dealer == ()


async def test_t3_enter_sticks_and_any_other_key_twists(house, pilot):
    rig(house, "2S 2H 2D 2C 3S 3H TS 9H")
    async with pilot() as player:
        await player.press("t enter space x 7 a", "You have 14")
        await player.press("enter", "House's 19 beats 14")


@pytest.mark.parametrize(
    ("cards", "house_cards"),
    [("TS 2H 9D 4C", 2), ("TS 8H 9D 9C 2S", 3), ("TS TH 9D JC", 2), ("TS TH 9D 9C 2S", 3)],
    ids=["ahead", "level below 19", "behind at 19", "behind at 18"],
)
def test_t4_the_house_draws_while_not_ahead_and_below_19(cards, house_cards):
    assert timex(cards, "bet 1").dealer == ()
    assert len(timex(cards, "bet 1, stick").dealer) == house_cards


def test_t5_wins_pay_even_money_and_ties_return_the_stake():
    assert timex("AS KH 9D TC", "bet 10").balance == 110_00
    assert timex("AS KH AD KC", "bet 10").balance == 100_00
    assert timex("5S 6H KD AD KC", "bet 10, twist").balance == 100_00


@pytest.mark.parametrize("move", ["double", "split", "surrender"])
def test_t5_there_is_no_double_split_or_surrender(move):
    with pytest.raises(Refusal, match=f"no {move} at the Timex table"):
        timex("8S 8H 2D", f"bet 10, {move}")


async def test_t6_boxed_cards_a_beep_for_each_and_a_balance_that_counts(house, member):
    rig(house, FIVE_WINS)
    caller = await member(animation="normal")
    await caller.press("t\r", "balance $96")
    await caller.sees("┌─────┐┌─────┐", "Stick or twist?", "balance $90")
    assert 2 <= caller.raw.count(b"\a") <= 4
    await caller.press("s", "balance $94")  # An Enter so soon could pass for a skip.
    await caller.sees("balance $110")
    assert 5 <= caller.raw.count(b"\a") <= 11


async def test_t7_s_sticks_help_does_not_twist_and_esc_sticks_and_cashes_out(house, pilot):
    rig(house, FIVE_WINS)
    async with pilot() as player:
        await player.press("t enter s", "Your 20 beats 19")
        await player.press("enter enter question_mark", "Five hands.")
        await player.press("escape", "You have 20")
        await player.press("escape enter", "You cashed out with $120")
