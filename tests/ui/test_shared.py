"""Shared tables, as callers see them."""

import pytest

from app.house.accounts.own_account import OwnAccount
from app.store.table_file import read_table
from tests.caller import DOWN, ESC, UP
from tests.support import console, eventually, listed, new_key, rig, visit_of
from tests.titles import MENU_TITLE, TABLES_TITLE

TWO_SEATS = "TS 9H 7D 9S 9C QD"  # 19 and 18, against 17


@pytest.fixture
def at_table(house, member):
    console(house).configure("bots", "false")

    async def at_table(handle, keys="\r", **options):
        caller = await member(handle, **options)
        await caller.press("j", TABLES_TITLE)
        await caller.press(keys, "unseen")
        return caller

    return at_table


@pytest.fixture
async def pair(house, at_table):
    """Dealt in, and ann is to play."""
    rig(house, TWO_SEATS)
    ann, bob = await at_table("ann"), await at_table("bob")
    await ann.press("100\r", "Waiting for bob. 0:15")
    await bob.press("50\r", "ann to play")
    await ann.sees("YOUR MOVE 0:20", "Hit")
    return ann, bob


async def test_two_play_a_round_while_a_third_watches(house, pair, at_table):
    ann, bob = pair
    rail = await at_table("rail", "w")
    await ann.sees("Table 1 · 1 watching")
    await ann.press("s", "bob to play", without="Hit")
    await bob.sees("YOUR MOVE")
    for caller in (ann, bob, rail):
        await caller.sees("47 unseen", without="Q♦")
    await bob.press("s", "Your 18 beats 17. You won $50.")
    await rail.sees("Q♦", "ann +$100", "bob +$50")
    await leave(ann, "Cash out with $5,100?")
    await ann.sees("You cashed out with $5,100", "You did best at the table", without="1st")
    await bob.sees("ann leaves with $5,100")
    await leave(bob, "Cash out with $5,050?")
    await rail.sees("That table has closed", "Nobody is here yet")
    await ann.press("mq")
    await ann.is_hung_up("You left the Shared table with $5,100, and are on the list.", 0)


async def leave(caller, question):
    caller.type(ESC)
    await caller.sees(question)
    caller.type("\r")


async def test_the_turn_rings_while_typing_and_no_key_is_then_a_move(pair):
    ann, bob = pair
    await bob.press("hh/she", "/ she_")
    assert b"\a" not in bob.raw
    await ann.press("s")
    await bob.sees("YOUR MOVE", "Esc closes the chat")
    assert bob.raw.count(b"\a") == 1
    await bob.press(" stands\rdamn", "bob: she stands", "/ damn_", "18 · bet $50", "47 unseen")
    await bob.press("\rhe\rhits\r\r", "bob: hits", "18 · bet $50", "47 unseen", "Hit")
    await ann.sees("bob: she stands")


async def test_a_dropped_line_returns_straight_to_its_cards(pair, dial):
    ann, bob = pair
    ann.connection.abort()
    await bob.sees("ann loses the line", "ann is away")
    back = await dial(ann.key, "ann")
    await back.sees("YOUR MOVE", "19 · bet $100", "ann is back")


async def test_the_clock_stands_a_hand_and_an_idle_seat_is_told_why_it_left(house, clock, pair):
    ann, bob = pair
    clock.advance(seconds=20)
    await bob.sees("ann runs out of time", "YOUR MOVE")
    await bob.press("s", "You won")
    clock.advance(seconds=160)
    await ann.sees("You cashed out with $5,100", "Three minutes passed")
    await bob.sees("Bet within 20 s")
    assert listed(house, "shared") == [("ann", 5100_00)]


async def test_chat_is_text_on_every_terminal_and_can_be_hidden(house, at_table):
    key = new_key()
    OwnAccount(visit_of(house, "old", key)).set_option("charset", "ascii")
    ann, old = await at_table("ann"), await at_table("old", key=key)
    await ann.press("/[b]café[/b] “hi” 👍 日本\r", "ann: [b]café[/b]")
    assert ann.screen.buffer[ann.cell_at("ann: ")[1]][79].data == "│"
    await old.sees('ann: [b]cafe[/b] "hi" :thumbsup: RiBen')
    await old.press("/hide Ann\r", "ann is hidden", without="cafe")
    await old.press("show ann\r", "cafe")
    await old.press("/hide all\r", "Chat - hidden", without="cafe")


async def test_a_chat_line_takes_no_more_than_200_characters(house, at_table):
    ann = await at_table("ann")
    await ann.press(f"/\x1b[200~{'x' * 4000}\x1b[201~", "holds 200 characters")
    await ann.press("\r", "  xxxxx")
    await eventually(lambda: read_table(house.folder, 1).chat[-1].text == "x" * 200)


async def test_a_guest_plays_alone_with_animation_and_only_reads_the_chat(house, dial):
    console(house).configure("bots", "false")
    rig(house, "8S 7D 8H TD 3C TC KD")
    guest = await dial(None, "guest")
    await guest.press("g", MENU_TITLE)
    await guest.press("j\r", "Your bet")
    await guest.press("/hello\r", "Guests can read the chat")
    guest.type(ESC)
    await guest.sees("Enter Deal")
    await guest.press("100\rpds", "Over both hands you won $300")
    await leave(guest, "Cash out with $5,300?")
    await guest.sees("Guests are not listed")
    await eventually(lambda: not house.folder.names("tables"))


async def test_a_new_table_can_be_picked_and_is_left_without_a_game(house, at_table):
    await at_table("ann")
    bob = await at_table("bob", DOWN + "\r")
    await bob.sees("Table 2")
    await bob.press(ESC, MENU_TITLE)
    assert house.folder.names("tables") == ["1.json"] and listed(house, "shared") == []


@pytest.mark.parametrize("size", [(40, 16), (79, 30), (132, 43)], ids=str)
async def test_every_window_shows_the_turn_and_the_question(house, pair, size):
    ann, _ = pair
    ann.resize(*size)
    await ann.press("\x0c", "Your move.", "0:20", "19", "bob", "Hit")
    await leave(ann, "Cash out with $4,950?")
    await ann.sees("You cash out after this round.")


async def test_a_long_line_can_be_scrolled_back_in_the_smallest_window(at_table):
    ann = await at_table("ann", size=(40, 16))
    await ann.press(f"/first {'word ' * 15}last\r", "last", "Your bet", without="first")
    await ann.press(UP * 2, "ann: first")


@pytest.mark.hurried
async def test_a_key_that_comes_twice_at_once_draws_one_card(house, at_table):
    rig(house, "2S 7D 3H TD 2H 2D")
    ann = await at_table("ann")
    await ann.press("5\r", "Your move")
    await ann.press("hh", "came twice at once", "48 unseen")


async def test_a_key_that_does_nothing_says_what_would(pair, at_table):
    ann, bob = pair
    await bob.press("h", "It is not your turn.")
    await ann.press("x", "Press H to hit, S to stand")
    rail = await at_table("rail", "w")
    await rail.press("h", "Press Enter to take a seat, / to chat.")
    await ann.press("s")
    await bob.sees("YOUR MOVE", without="not your turn")


async def test_one_key_takes_a_solo_player_to_someone_who_sits_alone(house, member):
    rig(house, "TS 9D TH 9C")
    ann, bob = await member("ann"), await member("bob")
    await bob.press("p\r", "You have 20")
    await ann.press("j\r", "bot Chip", "bot Pip")
    await ann.press("b", "The bots leave.", without="bot Chip")
    await bob.press("g", "Press H to hit", without="sits alone")
    await bob.press("s", "ann sits alone at table 1. G")
    assert b"\a" not in ann.raw
    await bob.press("g", "Table 1", "ann")
    await eventually(lambda: b"\a" in ann.raw)
    await bob.press(ESC, "your game is open at $5,100")
