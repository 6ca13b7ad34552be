import pytest

from tests.support import (
    SIXTEEN,
    WIN,
    eventually,
    file_of,
    leave_in_stock,
    listed,
    open_games,
    rig,
    visit_of,
)


async def test_a_nashville_game_is_told_from_the_deal_to_the_list(house, listen):
    rig(house, "8S 6D 8H TC 3C KD 9H QS")
    caller = await listen()
    await caller.types(
        "p $1,000",
        "You get 8 of spades and 8 of hearts, making 16.",
        "Dealer gets 6 of diamonds and a card face down.",
        "You have 16 against 6: H hit, S stand, D double, P split, R surrender?",
    )
    await caller.types(
        "c", "49 cards unseen: 4 aces,", "3 sixes, 4 sevens, 2 eights", "count plus 1"
    )
    await caller.types("Split", "You split them", "Hand 1 has 11 against 6")
    await caller.types("D", "Hand 2 has")
    await caller.types(
        "s", "Dealer turns up 10 of clubs, making 16.", "Over both hands you won $3,000."
    )
    await caller.types("q y", "Cash out with $8,000", "You are on the list", "Luck: the cards")
    await caller.types("w n q", "1st, sevens, $8,000.", "You left the Nashville table with $8,000")
    assert listed(house) == [("sevens", 800_000)]
    assert caller.raw.isascii() and await eventually(lambda: caller.status == 0)


async def test_a_guest_plays_timex_to_its_end_and_claims_the_score(house, listen):
    rig(house, "TS 2H 8C TD 9D")
    caller = await listen(None)
    await caller.types("g t 50", "You have 12: T twist, S stick?")
    await caller.types("twist s", "making 20", "Your 20 beats 19. You won $50.")
    await caller.types(" ".join(["1 s"] * 4), "Game over.", ": 5 hands", "Guests are not listed")
    await caller.types("n newcomer swordfish swordfish", "Welcome, newcomer.")
    assert [handle for handle, _ in listed(house, "timex")] == ["newcomer"]
    assert b"swordfish" not in caller.raw


async def test_the_daily_deal_is_played_scored_and_ranked(listen):
    caller = await listen()
    await caller.types("d 500", "Everyone gets the same decks", "Type your answer")
    for hand in range(1, 26):
        await caller.hears(f"Hand {hand} of 25")
        await caller.types("b")
        after = len(caller.raw)
        await eventually(lambda at=after: len(caller.raw) > at and caller.raw.endswith(b"? "))
        if "S stand" in caller.words[-50:]:
            await caller.types("s")
    await caller.hears("Your Daily Deal is done", "The first to finish.", "1st, sevens, $")
    await caller.types("d", "Your Daily Deal is done")


async def test_the_coach_speaks_before_the_question(house, listen):
    rig(house, "TS 6D 9H 9C 2C")
    caller = await listen()
    await caller.types("p a", "The coach is live.", "edge is", "Hand 1:")
    await caller.types(
        "100", "Coach: stand. Standing beats", "stand gains $", "You have 19 against 6"
    )
    await caller.types("h", "19 against 6: you hit; stand was $")


async def test_the_drill_asks_for_the_count(house, listen):
    rig(house, "2S TD 3H JC 2H TH 3D JD 2D TS 3C JS 2C TC 4S JH")
    caller = await listen()
    await caller.types("o d p" + " 1 s" * 4, "What is the running count?")
    await caller.types(" -2", "The running count is 0, not minus 2.", "Hand 5")


async def test_a_shuffle_in_mid_deal_is_announced(house, listen):
    leave_in_stock(house, "sevens", "2C 3C")
    caller = await listen()
    await caller.types("p 1", "2 of clubs", "The stock has run out. Shuffling 50 cards.")


async def test_a_held_enter_plays_nothing(house, listen):
    rig(house, WIN)
    caller = await listen()
    held = " " * 20
    await caller.types(f"{held}t{held}m p{held}m u", "Nobody else is on.")
    assert not open_games(visit_of(house, "sevens"))
    await caller.types(f"p b{held}l", "for a bet of $10")
    await caller.types(f"s{held}q{held}n m u", "Nobody else is on.")
    assert file_of(visit_of(house, "sevens")).at_table("nashville").game.hands_played == 1


async def test_enter_alone_does_not_place_the_coachs_bet(house, listen):
    caller = await listen()
    await caller.types("p a", "The coach is live.", "edge is", "Hand 1:")
    await caller.types("  m u", "Nobody else is on.")
    assert not open_games(visit_of(house, "sevens"))


@pytest.mark.parametrize("bet", ["2.50", "-5", "5000", "1e3", "9" * 300], ids=lambda bet: bet[:5])
async def test_a_bad_bet_is_refused_and_asked_for_again(house, listen, bet):
    caller = await listen()
    await caller.types(f"p {bet}", "Hand 1:", "Hand 1:")
    assert not open_games(visit_of(house, "sevens"))


async def test_a_game_is_reviewed_from_the_menu(house, listen):
    rig(house, SIXTEEN)
    caller = await listen()
    await caller.types("p 100 s q y", "Game over.", "V on the menu reviews 1 mistake")
    await caller.types("v", "16 against 9: you stood", "49 cards unseen", "Hitting beats standing")
