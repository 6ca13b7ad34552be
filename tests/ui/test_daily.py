"""The Daily Deal, the news and the company, as a caller meets them."""

from app.game.tables import Move
from app.house.accounts.own_account import OwnAccount
from app.house.lists.daily_deal import DailyDeal
from tests.caller import ESC
from tests.support import console, file_of, play_deal, visit_of, win_and_cash_out


async def play_out(player):
    while "last hand" not in player.text:
        await player.answered(("s" if "Your move" in player.text else "\r") + "\x0c", b"\x1b[2J")
        await player.sees("Esc Leave")


async def test_a_whole_deal_leaves_its_line_in_the_terminal_and_tomorrow_shows_the_mistakes(
    house, clock, member
):
    player = await member()
    await player.sees("today's is waiting")
    await player.press("d", "Winning a hand does not count")
    await player.press("\r\r", "bet $100", "unseen", without="Coach")
    await player.press(ESC * 2, "under way")
    await player.press("d\r", "as you left it")
    await play_out(player)
    await player.press("\r", "You gave away $", "1st of 1 so far", "basic strategy gives away")
    await player.press("r", "Today, 2026-03-02, so far", without="Mistakes")
    await player.press(ESC * 2, "done · streak 1")
    await player.press("s", "1 finished, streak 1", "last time")
    await player.press(ESC, "Main menu")
    player.type("q")
    await player.is_hung_up("\r\nDaily Deal 2026-03-02: $", 0)

    clock.advance(days=1)
    player = await member(key=player.key)
    await player.sees("You came 1st of 1", "waiting · streak 1")
    await player.press("d", "You came 1st of 1", "Mistake 1 of", "better", "go to Practice")
    assert file_of(visit_of(house, "sevens", player.key)).progress().lessons
    await player.press(ESC, "Press Enter to begin", "Last deal  1st of 1")
    await player.press("r\x1b[D", "Yesterday, 2026-03-02", "M Mistakes")
    await player.press("p\r", "Replay", "Coach")
    await play_out(player)
    await player.press("\r", "Yesterday, 2026-03-02")


async def test_the_ranking_follows_others_as_they_finish(house, host, member):
    player = await member()
    await player.press("dr", "0 players finished")
    play_deal(visit := visit_of(house, "nightowl"))
    await DailyDeal(host.running.solver, visit).last_result()
    await player.sees("1 nightowl")
    await player.press("s", "1 streak alive", without="Given away")


async def test_only_a_place_ahead_of_somebody_is_proclaimed(house, host, member):
    first, last = [await member(handle, size=(40, 16)) for handle in ("stands", "busts")]
    for handle, player, move in (("stands", first, Move.STAND), ("busts", last, Move.HIT)):
        play_deal(visit := visit_of(house, handle, player.key), move)
        await DailyDeal(host.running.solver, visit).last_result()
    await first.press("d", "1ST PLACE", "A new deal begins")
    await last.press("d", "2nd of 2", without="PLACE")


async def test_the_sysop_can_turn_it_off(house, pilot):
    async with pilot() as player:
        console(house).configure("daily_deal", "off")
        await player.sees("[P]lay", without="aily Deal")


async def test_the_menu_shows_company_but_nobody_who_hides(house, member):
    player, other, hiding = [await member(name) for name in ("sevens", "nightowl", "hiding")]
    await other.press("t", "hand 1")
    await player.sees("nightowl at Timex", "hiding in the menus")
    OwnAccount(visit_of(house, "hiding", hiding.key)).set_option("hidden", True)
    await player.sees("nightowl", without="hiding")
    for leaving in (hiding, other):
        leaving.connection.abort()
    await player.sees("Lately: nightowl", without="hiding")
    assert b"127.0.0.1" not in player.raw


async def test_being_passed_is_news_that_takes_no_key(house, pilot):
    win_and_cash_out(house, "sevens")
    async with pilot() as player:
        win_and_cash_out(house, "nightowl", 900)
        await player.sees("You were passed on the Nashville list, and are now 2nd.")
        await player.press("w", "by balance")
        console(house).lists.end_season("nashville")
        await player.press("", "season 2", "Nobody yet")
        await player.press("s", "season 1", "nightowl was its champion")


async def test_a_narrow_menu_cuts_no_word_and_still_shows_company(member):
    player, _other = await member(size=(40, 24)), await member("nightowl")
    await player.sees("four seats, a chat", "nightowl in the menus")


async def test_the_smallest_winners_list_says_who_had_the_live_coach(house, pilot):
    OwnAccount(visit_of(house, "nightowl")).set_option("coach", "live")
    win_and_cash_out(house, "nightowl")
    async with pilot(size=(40, 16)) as player:
        await player.press("w", "With the live coach: nightowl.")
