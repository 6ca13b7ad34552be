"""Shared tables and the news, in plain lines."""

from app.store.table_file import read_table
from tests.support import eventually, listed, play_deal, rig, visit_of, win_and_cash_out

TWO_SEATS = "TS 9H 7D 9S 9C QD"  # 19 and 18, against 17


async def test_two_play_and_chat_while_a_third_watches(house, listen):
    rig(house, TWO_SEATS)
    ann, bob, rail = [await listen(handle) for handle in ("ann", "bob", "rail")]
    await ann.types("j", "Table 1, with ann, bot Chip and bot Pip.")
    await bob.types("j", "Table 1: ann.")
    await bob.types("s", "Table 1, with ann and bob.")
    await rail.types("j w", "Waiting for 2 bets.")
    await ann.types("100", "Waiting for bob.")
    await bob.types("50", "ann gets 10 of spades and 9 of spades, making 19.", "ann to play.")
    await bob.types("h /hello", "At any time:", "bob says: hello")
    await ann.hears("You have 19 against 7", "bob says: hello")
    await ann.types("s", "bob to play.")
    await bob.hears("You have 18 against 7")
    await bob.types("s", "ann won $100.", "Your 18 beats 17. You won $50.")
    await rail.hears("a card face down", "Dealer turns up queen of diamonds", "bob won $50.")
    await ann.hears("Hand 2")
    await ann.types(
        "q y", "You cashed out with $5,100", "You did best at the table: you +$100, bob +$50."
    )
    await bob.types("q y", "At the table: ann +$100, you +$50.", "You are on the list")
    await rail.hears("That table has closed.", "Menu:")
    assert listed(house, "shared") == [("ann", 5100_00), ("bob", 5050_00)]


async def test_half_a_line_of_chat_outlives_its_question_and_half_a_move_does_not(
    house, listen, monkeypatch
):
    monkeypatch.setattr("app.toolkit.terminal.lines.PAUSE_SECONDS", 0)
    rig(house, TWO_SEATS)
    ann, bob = await listen("ann"), await listen("bob")
    await ann.types("j", "Hand 1")
    await bob.types("j s 50", "Waiting for ann.")
    bob.lines.received(b"h")
    await bob.hears("h")
    await ann.types("100", "You have 19")
    await bob.hears("ann to play.")
    bob.lines.received(b"/ye")
    await bob.hears("/ye")
    await ann.types("s")
    await bob.hears("You have 18 against 7", "/ye")
    await bob.types("s", "bob says: yes", "You have 18 against 7")


async def test_a_question_mark_explains_the_game(listen):
    caller = await listen()
    await caller.types("p ?", "Get closer to 21", "H hits", "Hi-Lo adds 1")
    await caller.types("c", "4 nines and 16 ten-values.")
    await caller.types("m t ?", "Five hands.", "T twists")


async def test_the_menu_tells_the_news_and_sends_a_closed_deal_to_practice(house, clock, listen):
    win_and_cash_out(house, "sevens")
    win_and_cash_out(house, "nightowl", 900)
    play_deal(visit := visit_of(house, "sevens"))
    clock.advance(days=1)
    caller = await listen()
    assert "You were passed on the Nashville list" in caller.words
    assert "Only you finished yesterday's deal." in caller.words
    assert visit.read()[0].progress().lessons


async def test_one_who_sits_out_is_told_and_may_type_a_bet_across_others_moves(
    house, live, clock, listen
):
    rig(house, "2S 7D 3H TD 2H")
    ann, bob = await listen("ann"), await listen("bob")
    await ann.types("j", "Table 1")
    await bob.types("j s", "Hand 1")
    await ann.types("100")
    await bob.hears("You have 15 seconds.")
    assert b"\a" in ann.raw and b"\a" in bob.raw
    clock.advance(seconds=15)
    await bob.hears("You sit out")
    bob.lines.received(b"2")
    await ann.types("h", "making 7")
    await bob.types("50")
    await eventually(lambda: read_table(house.folder, 1).occupants[1].bet == 250_00)
