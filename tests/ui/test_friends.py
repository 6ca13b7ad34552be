"""Friends on a screen, in plain lines and by touch: their rankings, and their match."""

from app.game.tables import Move
from app.house import MATCH_ROUNDS
from app.house.lists.daily_deal import DailyDeal
from app.store.table_file import edit_table
from tests.caller import DOWN, ESC, UP
from tests.house.lists.test_contest import MONDAY, deal
from tests.support import console, play_deal, rig, visit_of


def skip_to_the_last_round(house):
    with edit_table(house.folder, 1) as file:
        table = file.saved()
        table.match.first_round -= MATCH_ROUNDS - 1
        file.put_saved(table)


async def test_a_row_of_the_ranking_opens_its_mistakes_only_for_a_finisher(
    house, host, member, listen
):
    deal(house, MONDAY)
    play_deal(tom := visit_of(house, "tom"), Move.HIT)
    await DailyDeal(host.running.solver, tom).last_result()
    ann = await member("ann")
    await ann.sees("tom has played")
    await ann.press("dr", "1 tom", "the chart alone", "Finish the deal first", without="×")
    await ann.answered("\r\x0c", b"\x1b[2J")
    await ann.sees("Finish the deal first", without="Review")
    listener = await listen("cy")
    await listener.types("w d", "1st, tom, $", "Finish the deal first", "Rankings: W week")
    assert "Hands:" not in listener.words

    play_deal(visit_of(house, "ann", ann.key))
    await ann.sees("1 ann", "2 tom", "×", "Enter Mistakes")
    await ann.press("\r", "Review", "tom hit")
    await ann.press(f"{ESC}", "2 tom")
    await ann.press(f"{UP}\r", "Review", "you stood")
    await ann.press(f"{ESC}", "2 tom")
    await ann.press(f"{DOWN}{DOWN}\r", "the chart ", "Review")

    play_deal(cy := visit_of(house, "cy"))
    await DailyDeal(host.running.solver, cy).last_result()
    await listener.types("w", "1st, ann, 2 points from 1 deal.", "3rd, tom, 1 point")
    await listener.types("w d", "Hands: ", "The chart alone gives away")
    await listener.types("v tom", "tom hit")


async def test_a_match_ends_in_one_podium_that_all_see_and_one_key_offers_another(
    house, member, listen
):
    console(house).configure("bots", "false")
    rig(house, "TS 2H 7D 9S 3C QD")  # ann has 19 and bob has 5, against 17
    ann, rail = await member("ann"), await member("rail", size=(40, 16))
    await ann.press("j\r", "M Match")
    bob = await listen("bob")
    await bob.types("j s", "Table 1, with ann and bob")
    await rail.press("j", "bob")
    await rail.press("w", "unseen")
    await ann.press("m", "You have offered a match.")
    await bob.hears("ann offers a match of 12 rounds", "M accepts.")
    await bob.types("m", "The match begins with the next deal.")
    await ann.press("100\r", "Waiting for bob")
    await bob.types("50", "The match begins, between ann and bob.")
    await ann.sees("match round 1 of 12", "YOUR MOVE")
    await ann.press("m", "The match, round 1 of 12")
    await ann.press("s", "YOUR MOVE")  # The key only brings the cards back.
    skip_to_the_last_round(house)
    await ann.press("s", "bob to play")
    await bob.hears("You have 5 against 7")
    await bob.types("s", "ann wins the match. 1st, ann, up $100, 100 percent best moves.")
    await bob.hears("2nd, you, down $50, 0 percent best moves. M offers another match.")
    await ann.sees("You win the match!", "100% best", " 0% best", "M offers another")
    await rail.sees("ann wins the match.", "2nd bob -$50", without="% best")
    await bob.types("m", "bob offers a match")
    await ann.sees("You win the match!", "bob offers a match. M accepts.")
    await ann.press("m", "The match begins with the next deal.", "Your bet")
