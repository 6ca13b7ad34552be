"""Input acts only when it was meant: typed bets, hasty answers, clicks, and a guest's Esc."""

import asyncio

import pytest

from app.errors import Refusal
from app.game.money import parse_dollars
from app.house.accounts.own_account import OwnAccount
from app.store.player_file import read_player
from app.store.table_file import read_table
from app.toolkit.terminal.clicks import SECONDS_BETWEEN_MOVES
from ssh_server.host import UPGRADED
from tests.caller import ESC
from tests.support import WIN, eventually, new_key, rig, visit_of
from tests.titles import MENU_TITLE

pytestmark = pytest.mark.hurried

ELEVEN = "5S 9D 6H 9C 2D 4S"


def stored(house, handle="sevens"):
    return read_player(house.folder, handle)


def first_hand(house, table="nashville"):
    game = stored(house).at_table(table).game
    return game and (game.round or game.last_result).hands[0]


def click(x, y):
    return f"\x1b[<0;{x + 1};{y + 1}M\x1b[<0;{x + 1};{y + 1}m"


def on(player, text, row=None):
    """A click on the last place where the text stands."""
    rows = list(enumerate(player.text.splitlines()))
    y, line = next((y, line) for y, line in reversed(rows) if text in line and row in (None, y))
    return click(line.rindex(text), y)


async def played(player, keys):
    await player.answered(f"{keys}\x0c", b"\x1b[2J")
    await player.sees("Esc")


@pytest.fixture
def clicker(house, member):
    async def clicker(handle="sevens", **session):
        OwnAccount(visit_of(house, handle, key := new_key())).set_option("mouse", True)
        return await member(handle, key, **session)

    return clicker


@pytest.mark.parametrize(
    ("typed", "dollars"),
    [
        *[(typed, 1000) for typed in ("1k", "1K", "$1,000", "1 000", "1к", "١٬٠٠٠", "1000$")],
        *[(typed, 250) for typed in ("٢٥٠", "۲۵۰", "२५०", "２５０", "0.25k", " $ 250 ")],
    ],
)
def test_amounts_as_people_type_them(typed, dollars):
    assert parse_dollars(typed) == dollars * 100


@pytest.mark.parametrize("typed", ["10²", "½", "1.000", "1,00", "5 0", "k", "1kk", "1e3", "-5"])
def test_an_amount_that_could_be_misread_is_refused(typed):
    with pytest.raises(Refusal, match="is not an amount"):
        parse_dollars(typed)


@pytest.mark.parametrize(("typed", "dollars"), [("1k", 1000), ("٢٥٠", 250), ("5o\x7f0", 50)])
async def test_a_typed_bet_is_staked_as_it_was_meant(house, member, typed, dollars):
    rig(house, WIN)
    await (await member()).press(f"p{typed}\r", f"bet ${dollars:,}")


@pytest.mark.parametrize("table", ["p", "t", "j\r"])
async def test_a_bet_that_is_not_understood_deals_nothing(house, member, key_clock, table):
    player = await member()
    await player.press(table, "Your bet")
    for typed in ("10%", "5o", "all", "max", "half", "a lot", "5 wa", "1/2"):
        key_clock.now += 2
        await player.press(f"{typed}\r", f"'{typed}' is not an amount")
    await player.press(f"1{' ' * 20}x\r", "..' is not an amount")
    file = stored(house)
    assert file.account().options.coach == "review"
    assert not any(record.game for record in file.records()) and "52 unseen" in player.text


async def test_commands_work_until_a_bet_is_begun_and_after_a_refusal(member):
    player = await member()
    await player.press("pa", "The coach is live")
    await player.press("5o\r", "not an amount")
    await player.press("w", "Deck and winners")


async def test_one_twist_too_many_leaves_the_result_on_show(house, member, key_clock):
    rig(house, "TS 9D TH")
    player = await member()
    await player.press("t\rx", "BUST")
    await played(player, "y")
    assert "Press ENTER to continue" in player.text


@pytest.mark.parametrize("typed", [".5", "-5", "o5"])
async def test_no_part_of_a_bet_typed_over_a_pause_is_dropped(house, member, typed):
    rig(house, "TS 9D TH")
    player = await member()
    await player.press("t\rx", "BUST")
    await player.press(f"{typed}\r", f"'{typed}' is not an amount")


async def test_a_count_that_is_no_number_is_not_marked(house, pilot, key_clock):
    key_clock.step = 1
    rig(house, "TS 9D TH 9C JS 9S JH 9H QS 8D QH KC KS 8S KH KD")
    async with pilot(drill=True) as player:
        await player.press("p" + " enter s" * 4, "running count?")
        await player.press("'1o' enter", "Type a number", "running count?")
        assert stored(house).progress().counts.asked == 0


async def test_a_move_that_came_before_the_puzzle_was_seen_is_ignored(house, member, key_clock):
    player = await member()
    await player.press("zs", "did not count", "rating 1000")
    key_clock.now += 1
    await player.press("s", "Next")
    key_clock.now += 1
    await player.press("\r", "Puzzle 2")
    key_clock.now += 0.2
    await player.press("h", "did not count")
    assert stored(house).rating().answered == 1


@pytest.mark.parametrize("delays", [(0.7,), (1.3,), (0.7, 0.7, 0.7)], ids=str)
async def test_a_second_click_on_deal_does_not_double(house, clicker, key_clock, delays):
    rig(house, ELEVEN)
    player = await clicker()
    await player.press("p", "Enter Deal")
    await player.press(spot := on(player, "Enter Deal"), "D Double")
    for delay in delays:
        key_clock.now += delay
        await player.answered(f"{spot}\x0c", b"\x1b[2J")
        await player.sees("Choose it again")
    assert first_hand(house).moves == ()
    key_clock.now += SECONDS_BETWEEN_MOVES + 0.1
    await player.press(spot, "bet $200")


async def test_a_move_must_have_been_on_show_for_a_while_however_late_the_click(
    house, clicker, key_clock
):
    rig(house, ELEVEN)
    player = await clicker(animation="slow")
    await player.press("p", "Enter Deal")
    await player.press(spot := on(player, "Enter Deal"), without="Enter Deal")
    key_clock.now += 3
    await player.press(" ", "D Double")
    key_clock.now += 0.3
    await player.press(spot, "Choose it again")
    assert first_hand(house).moves == ()


@pytest.mark.parametrize("term", ["xterm-256color", "vt100"])
async def test_each_arrow_in_the_footer_does_what_it_shows(clicker, key_clock, term):
    up, down, right = ("Up", "Dn", "Rt") if term == "vt100" else "↑↓→"
    player = await clicker(term=term)
    await player.press("p", "Step")
    await player.press(2 * on(player, down, 23), "Your bet $25 ")
    key_clock.now += 1
    await player.press(on(player, up, 23), "Your bet $50 ")
    await player.press(f"{ESC}dr", "Today, ")
    await player.press("\x1b[D", "Yesterday, ")
    await player.press(on(player, right, 23), "Today, ")


@pytest.mark.parametrize("size", [(80, 24), (40, 16), (43, 29), (160, 45)], ids=str)
@pytest.mark.parametrize("table", ["p", "t", "j\r"])
async def test_the_mouse_alone_sets_any_bet(house, clicker, key_clock, table, size):
    rig(house, "2S 3S 4S 2H 3H 4H 2D 3D")
    player = await clicker(size=size)
    await player.press(table, "25", "Deal")
    rows = player.text.splitlines()
    row = next(y for y, line in reversed(list(enumerate(rows))) if "▐25" in line.replace(" ", ""))
    chips = {"25": rows[row].index("25"), "5": rows[row].rindex("5", 0, rows[row].index("25"))}
    chips["1"] = rows[row].rindex("1", 0, chips["5"])
    await player.press(4 * click(chips["25"], row), "$100 ")
    key_clock.now += 1
    field_row = next(y for y, line in reversed(list(enumerate(rows))) if " $10" in line)
    await played(player, click(rows[field_row].index(" $10") + 1, field_row))
    for chip in ("25", "25", "25", "5", "1", "1"):
        await played(player, click(chips[chip], row))
    key_clock.now += 2
    await player.press(on(player, "Enter Deal"), "bet $82")


@pytest.fixture
async def kings(house, clicker, member, key_clock):
    """Ann holds two kings, and it is her turn."""
    rig(house, "KS 9H 7D KH 9C TD 2S")
    ann, bob = await clicker("ann"), await member("bob")
    for player in (ann, bob):
        await player.press("j\r", "Your bet")
    key_clock.now += 1
    for player in (ann, bob):
        player.type("\r")
    await ann.sees("D Double")
    key_clock.now += 1
    return ann


def anns_moves(house):
    return list(read_table(house.folder, 1).state.seats[0].hands[0].moves)


async def test_a_click_in_the_chat_opens_it(house, kings):
    await kings.press(f"{on(kings, 'sits down')}good luck\r", "ann: good luck")
    assert anns_moves(house) == []


async def test_a_remark_with_the_chat_closed_makes_no_move(house, kings, key_clock):
    await kings.press("good luck", "The chat is closed")
    await played(kings, "")
    assert anns_moves(house) == []
    key_clock.now += 1
    await kings.press("s", "bob to play")


async def test_a_bet_typed_into_the_chat_stays_unsent_and_can_be_placed(house, member, key_clock):
    ann = await member("ann")
    await ann.press("j\r/ 21\r", "ann: 21")
    await ann.press("50\r", "Not sent. To bet that", "50_")
    ann.type(ESC)
    await ann.sees("Your bet $50 ")
    key_clock.now += 1
    await ann.press("\r", "bet $50")
    assert [each.text for each in read_table(house.folder, 1).chat if each.spoken] == ["21"]


@pytest.fixture
async def guest(house, dial):
    """At the menu, with an open game."""
    rig(house, WIN)
    guest = await dial(new_key())
    await guest.press("\x1b[A\r", MENU_TITLE)
    await guest.press("p\r", "You have 20")
    await guest.press(f"{ESC}{ESC}", MENU_TITLE)
    return guest


async def test_a_guest_is_asked_before_leaving_and_can_sign_up_first(house, guest):
    await guest.press(ESC, "Leaving loses your open Nashville game")
    await guest.press(ESC, MENU_TITLE)
    await guest.press("qszed\r", "your game is open at $4,900")
    await guest.press("q")
    await guest.is_hung_up("Your Nashville game is waiting", 0)


async def test_a_guest_who_says_yes_leaves(guest):
    await guest.press("q", "Leave anyway?")
    await guest.press("y")
    await guest.is_hung_up("Thanks for calling", 0)


async def test_a_guests_rating_is_asked_about_too(dial, key_clock):
    guest = await dial()
    await guest.press("gz", "Your move?")
    key_clock.now += 1
    await guest.press("s", "Next")
    await guest.press(f"{ESC}l", "Logging in loses your puzzle rating")
    await guest.press("nq", "Leaving loses your puzzle rating")


async def test_a_guest_in_too_small_a_window_is_asked_in_plain_lines(guest):
    guest.resize(30, 12)
    await guest.sees("More room")
    guest.type(ESC)
    await guest.sees("Q quit?")
    await guest.press("q\r", "Leave anyway")


async def test_a_guest_is_warned_at_the_end_of_a_drain_and_can_sign_up(house, host, guest, dial):
    idler = await dial()
    await idler.press("g", MENU_TITLE)
    await host.stop_listening()
    drained = asyncio.create_task(host.drain(0))
    await idler.is_hung_up(UPGRADED, 0)
    await guest.sees("This call ends in 5 min")
    await guest.press("nzed\r")
    await guest.is_hung_up(UPGRADED, 0)
    assert stored(house, "zed").at_table("nashville").game.round
    drained.cancel()


async def test_a_guest_who_does_not_sign_up_is_let_go_in_the_end(host, guest, monkeypatch):
    monkeypatch.setattr("app.house.last_call._SECONDS_TO_SIGN_UP", 0.3)
    monkeypatch.setattr("app.house.last_call._SECONDS_TO_SEE_A_RESULT", 0)
    await host.stop_listening()
    drained = asyncio.create_task(host.drain(0))
    await eventually(lambda: b"This call ends in 1 min" in guest.raw)
    await guest.is_hung_up(UPGRADED, 0)
    drained.cancel()
