"""Words and slips never become moves, and chat neither loses nor leaks text."""

import pytest

from app.house.sysop.changes import Change
from app.store.player_file import read_player
from app.store.table_file import read_table
from app.toolkit.terminal.keyboard import PAUSE_SECONDS
from tests.caller import ESC, LEFT
from tests.support import WIN, console, eventually, rig
from tests.titles import MENU_TITLE

HOME, DELETE = "\x1b[H", "\x1b[3~"


def said(house):
    return [remark.text for remark in read_table(house.folder, 1).chat if remark.spoken]


@pytest.fixture
async def ann(member):
    """At a shared table, with the chat open."""
    ann = await member("ann")
    await ann.press("j\r/", "Close chat")
    return ann


async def test_esc_twice_keeps_the_hand(house, member):
    rig(house, WIN)
    player = await member()
    await player.press(f"p\r{ESC}{ESC}", MENU_TITLE)
    await player.press("p", "You have 20")


async def test_at_the_timex_table_q_asks_to_leave_and_only_ascii_twists(house, member):
    rig(house, "2S 3D 4H 2C TC 9C")
    player = await member()
    await player.press("t\rㄴדหسé", "You have 5")
    await player.press("q", "Cash out with")
    await player.press("bｘ", "You have 9")
    await player.press("ｓ", "Press ENTER")
    game = read_player(house.folder, "sevens").at_table("timex").game
    assert game.last_result.hands[0].moves == ("hit", "stand")


async def test_typing_keeps_the_seat(house, clock, ann):
    clock.advance(seconds=170)
    await ann.press("I was saying", "saying_")
    await eventually(lambda: read_table(house.folder, 1).occupants[0].active_at == clock.now)


@pytest.mark.hurried
async def test_keys_do_nothing_until_a_pause_if_the_screen_changes_under_them(
    clock, key_clock, ann
):
    await ann.press("and so", "so_")
    clock.advance(minutes=4)
    await ann.sees(MENU_TITLE, "The screen changed while you were typing")
    await ann.answered(" to put it quite\r\x0c", b"\x1b[2J")
    await ann.sees(MENU_TITLE)
    key_clock.now += 2 * PAUSE_SECONDS
    await ann.press("w", "Nashville table, by balance")


async def test_a_line_that_looks_like_a_command_stays_unsent(house, ann):
    for line in ("msg bob my secret", "/foo", "help", "hide bbo", "w bbo psst", "hide bbo now"):
        await ann.press(f"\x15{line}\r", "Not sent", "/hide and /show", f"{line}_")
    await ann.press("\x15help me count\r", "ann: help me count")
    await ann.press("/tell owl a secret\r", "Not sent")
    await ann.press("\x15show me\r", "ann: show me")
    assert said(house) == ["help me count", "show me"]


async def test_marks_spaces_and_joiners_are_kept(house, clock, ann):
    whole = ["โชคดีนะเพื่อน", "अच्छा खेल", "می\u200cخواهم", "👩\u200d🚀"]
    for line in (*whole, "good\xa0luck\u3000all"):
        before, ann.raw = len(said(house)), b""
        await ann.press(f"{line}\r")
        await eventually(lambda count=before: len(said(house)) > count)
        await eventually(lambda: said(house)[-1].encode() in ann.raw)
    assert said(house) == [*whole, "good luck all"]


async def test_the_line_edits_as_a_shells_does_and_the_cursor_is_at_the_caret(house, ann):
    await ann.press(f"xyhelo{LEFT}l{HOME}{DELETE}\x05\x01{DELETE}", "/ hello")
    cursor = ann.screen.cursor
    assert not cursor.hidden and (cursor.x, cursor.y) == ann.cell_at("hello")
    await ann.press("\r\r", "ann: hello", "/ Chat")
    assert ann.screen.cursor.hidden


async def test_hiding_follows_the_account(house, member, ann):
    bob = await member("bob")
    await bob.press("j\r/hide ann\r", "ann is hidden")
    await ann.press(f"\r{ESC}", MENU_TITLE)
    console(house).players.change("ann", Change(rename="anne"))
    anne = await member("anne", ann.key)
    await anne.press("j\r/boo\r", "anne: boo")
    await bob.press("still here\r", "bob: still here", without="boo")
