"""The Daily Deal, the news and the company, as a caller meets them."""

import base64
import re

import pytest

from app.game.tables import Move
from app.house import THEMES
from app.house.accounts.own_account import OwnAccount
from app.house.lists.daily_deal import DailyDeal
from app.store.player_file import read_player
from app.toolkit.terminal.capabilities import Terminal
from app.ui.looks import look_for
from app.ui.widgets.grid import grid_lines
from tests.caller import ESC
from tests.support import console, play_deal, visit_of, win_and_cash_out
from tests.titles import MENU_TITLE


async def play_out(player):
    while "last hand" not in player.text:
        await player.answered(("s" if "Your move" in player.text else "\r") + "\x0c", b"\x1b[2J")
        await player.sees("Esc Leave")


async def test_a_whole_deal_leaves_its_grid_in_the_terminal_and_can_be_replayed_tomorrow(
    house, clock, member
):
    console(house).configure("address", "cards.example.org")
    player = await member()
    await player.sees("today's is waiting · ends in 12 h")
    await player.press("d", "Winning a hand does not count")
    await player.press("\r\r", "bet $100", "unseen", "$0 given away", without="balance")
    await player.press(ESC * 2, "of 25 played")
    await player.press("d\r", "as you left it")
    await play_out(player)
    await player.press(
        "\r", "moves were best", "The first to finish", "Next deal in 12 h", "streak 1"
    )
    await player.sees("the chart alone.", "Next, ", "This week you have 1 point.", without="1st")
    await player.answered("c", b"\x1b]52;c;" + base64.b64encode(b"Daily Deal 2"))
    await player.sees("Select this and copy it", "ssh cards.example.org", without="Copied")
    assert len(re.findall("[🟩🟨🟥⬜]", player.text)) == 25
    await player.press("\r\r", "Review", "1 of ", "On a $100 bet", "chart")
    await player.press(ESC * 2, "done · streak 1 · new in")
    await player.press("s", "1 finished, streak 1", "last time")
    await player.press(ESC, MENU_TITLE)
    player.type("q")
    await player.is_hung_up("\r\nssh cards.example.org\r\n", 0)
    assert re.search("streak 1(\r\n[🟩🟨🟥⬜]{5}){5}", player.raw.decode())

    clock.advance(days=1)
    player = await member(key=player.key)
    await player.sees("Only you finished yesterday's deal.", "streak 1")
    await player.press("d", "Press Enter to begin", "One try at 25", without="Winning a hand")
    await player.press("r\x1b[D", "Yesterday, 2026-03-02", "Enter Mistakes")
    await player.press("p\r", "Replay", "Coach")
    await play_out(player)
    await player.press("\r", "moves were best", "Enter reviews")
    await player.press(ESC, MENU_TITLE)


async def test_a_guest_signs_up_straight_into_the_ranked_deal(house, dial):
    guest = await dial(None, "guest")
    await guest.press("g", MENU_TITLE)
    await guest.press("d", "decks are for accounts")
    await guest.press("p\r", "Practice deal", "bet $100")
    assert not house.folder.names("daily")
    await guest.press(f"{ESC}\r", "New account")
    await guest.press("friend\rlong enough\rlong enough\r", "friend · hand 1 of 25")
    await guest.press("\r", "bet $100")
    assert read_player(house.folder, "friend").at_table("daily").attempts


async def test_the_ranking_follows_others_as_they_finish(house, host, member):
    player = await member()
    await player.press("dr", "0 finished so far")
    play_deal(visit := visit_of(house, "nightowl"))
    await DailyDeal(host.running.solver, visit).last_result()
    await player.sees("1 nightowl")
    await player.press("w", "2 March to 8 March, so far", "1 nightowl 1 1")


async def test_only_a_place_ahead_of_somebody_is_proclaimed(house, host, member):
    first, last = [await member(handle, size=(40, 16)) for handle in ("stands", "busts")]
    for handle, player, move in (("stands", first, Move.STAND), ("busts", last, Move.HIT)):
        play_deal(visit := visit_of(house, handle, player.key), move)
        await DailyDeal(host.running.solver, visit).last_result()
    await first.press("d", "1ST PLACE", "Next deal")
    await last.press("d", "2nd of 2", without="PLACE")


async def test_the_sysop_can_turn_it_off(house, pilot):
    async with pilot() as player:
        console(house).configure("daily_deal", "off")
        await player.sees("Nashville", without="aily Deal")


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
    await player.sees("with bots or people", "nightowl in the menus")


async def test_the_smallest_winners_list_says_who_had_the_live_coach(house, pilot):
    OwnAccount(visit_of(house, "nightowl")).set_option("coach", "live")
    win_and_cash_out(house, "nightowl")
    async with pilot(size=(40, 16)) as player:
        await player.press("w", "With the live coach: nightowl.")


@pytest.mark.parametrize("theme", THEMES)
@pytest.mark.parametrize("large", [True, False])
@pytest.mark.parametrize(
    "terminal", [Terminal(), Terminal("16", "cp437"), Terminal("none", "ascii")], ids=str
)
def test_the_grids_marks_differ_in_shape(theme, large, terminal):
    look = look_for(terminal, theme)
    rows = grid_lines("GYRW", look, large=large)[: 1 + large]
    shapes = {look.spell("".join(row[2 * hand][0] for row in rows)) for hand in range(5)}
    assert len(shapes) == 5 and "?" not in "".join(shapes)
    if terminal.colours == "truecolor":
        assert len({look.styles[rows[0][2 * hand][1]].color for hand in range(3)}) == 3


async def test_any_terminal_is_shown_the_text_to_share_with_the_mouse_free(house, live, pilot):
    play_deal(visit_of(house, "sevens"))
    async with pilot(terminal=Terminal("16", "ascii"), mouse=True) as player:
        await player.press("d", "C Share")
        await player.press("c", "Select this", "Daily Deal 2026-03-02: ", without="clipboard")
        assert len(re.findall(r"\b[GYRW]{5}\b", player.text)) == 5
        assert not player.app.mouse_is_on and b"]52;" not in player.raw
        await player.press("escape", "C Share")
        assert player.app.mouse_is_on
