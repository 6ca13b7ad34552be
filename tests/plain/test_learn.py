"""Learn and the coach's working, in plain lines."""

import re

from app.game.money import DOLLAR
from app.house import SET_HANDS
from app.house.learning.bet_drill import bet_by_the_count
from app.plain.speech import MOVE_KEYS
from tests.support import SIXTEEN, leave_in_stock, rate, rig, visit_of


async def test_a_newcomer_is_led_through_the_set_hands(listen):
    caller = await listen()
    assert "New to blackjack? R teaches you." in caller.words
    await caller.types("r", "Step 2, the chart", "an edge of plus 0.3%", "1 the game,")
    answers = " y ".join(" ".join(MOVE_KEYS[cue.move] for cue in hand.cues) for hand in SET_HANDS)
    await caller.types(f"1 {answers}".strip(), "Your 19 beats 17.", "Blackjack!")
    await caller.hears("You have passed step 1", "1 the game (done)")


async def test_mistakes_the_chart_and_the_count(house, listen):
    rig(house, SIXTEEN)
    caller = await listen()
    await caller.types("p 100 s m r", "M mistakes (1 waiting)")
    await caller.types("m", "49 cards unseen", "Q stop?")
    await caller.types("s", "Wrong. Hit, not stand.", "Stand wins 23%, ties 0% and loses 77%.")
    await caller.hears("You got 0 of 1 right.")
    await caller.types("t h", "16: stand against 2 to 6; hit against 7 to 9;")
    await caller.types("2", "Always split aces and 8s.", "Begin")
    await caller.types("y", "Level 1.", "Q stop?")
    await caller.types("r", "Wrong.", "The rule of thumb:", "Q stop?")
    rig(house, "2S 3S 4S 5S 6S 7S 8S KS")
    await caller.types("q 3 y y", "Why count?", "2, 3, 4, 5, 6, 7, 8 and king.")
    await caller.types(" four 4", "Type a number", "Running count plus 4: right", "Deal level 2")


async def test_a_listener_passes_the_bet_by_its_rule(listen):
    caller = await listen()
    await caller.types("r 4 y", "bet $15 for each point", "Deck 1 of 10.", "Q to stop?")
    await caller.types("2000 lots", "The house limit is $1,000.", "not an amount", "Q to stop?")
    for _ in range(10):
        sign, size = re.findall(r"true count (plus |minus )?([\d.]*\d)", caller.words)[-1]
        bet = bet_by_the_count(-float(size) if sign == "minus " else float(size))
        await caller.types(str(bet // DOLLAR), "is sound.", "and swings by", "?")
    assert "10 of 10 bets were sound. You have passed step 4" in caller.words


async def test_a_set_of_puzzles_ends_with_a_summary(house, listen):
    rate(visit_of(house, "sevens"), 1000, answered=19)
    caller = await listen()
    await caller.types("z", "1 more to be ranked", "unseen:", "Q stop?")
    await caller.types("s", "A hit of", "face down, the dealer", "You are on the ladder.")
    await caller.hears("solved.", "Another set")
    await caller.types("n w z", "Puzzle ladder. 1st, sevens")


async def test_the_coach_explains_its_advice_and_warns_of_a_rare_edge(house, listen):
    leave_in_stock(house, "sevens", "AS AD AH TS TH KC QS JD")
    caller = await listen()
    await caller.types("p e", "nothing to explain yet")
    await caller.types("a", "Coach: bet $700. A rare edge: plus 38%!")
    await caller.types("q", "The next hand is one to stay for.", "Cash out with")
    await caller.types("n m", "Q quit?")
    leave_in_stock(house, "ann", "TS TD 5H 8C 2S 4D 5C 6H 6S TH KD QC")
    caller = await listen("ann")
    await caller.types("p 100 s e", "Hitting beats standing", "A hit of 8, 10, 10 or 10 busts.")
    await caller.hears("With 2, 4, 5, 6 or 6 face down, the dealer must draw, and busts 57%")
