"""The app as a whole: its order of events, its widgets, and news from the house."""

import gc
import weakref

import pytest
from textual import events

from app.game.winners import Entry
from app.house.identity.caller import Caller, console_caller
from app.house.runtime.presence import Presence
from app.ui.screens.sysop.online import OnlineScreen
from tests.caller import DOWN, ESC, RESTORED
from tests.support import NOON, WIN, console, eventually, listed, rig, visit_of, win_and_cash_out
from tests.titles import MENU_TITLE, WELCOME_TITLE


async def test_a_widget_repaints_when_its_reactive_value_is_set(pilot):
    async with pilot() as player:
        await player.press("p", "Nobody yet")
        player.app.screen.present = lambda: None  # or its next turn would put the real list back
        player.app.screen._sides.panels["winners"].entries = [Entry("nightowl", 123_00, NOON)]
        await player.sees("nightowl", "$123")


async def test_a_closed_welcome_is_freed_without_a_full_collection(dial, host):
    def survivors():
        gc.collect(0)
        return list(map(str, nodes))

    caller = await dial()
    await caller.sees(WELCOME_TITLE)
    app = list(host.sessions.tasks)[-1].front_end._app
    nodes = weakref.WeakSet([app.screen, *app.screen.panels])
    gc.collect()  # which makes them old
    await caller.press("g", MENU_TITLE)
    await eventually(lambda: not survivors(), describe=survivors)


async def test_keys_typed_while_screens_open_arrive_in_order(house, dial):
    rig(house, WIN)
    caller = await dial()
    caller.type(f"nzed\rsecret?12\rsecret?12\ro{DOWN * 4}?q")
    await caller.sees("Character set", "suits push the rows")
    await caller.press(f"{ESC}p25\r", "bet $25", "zed")


async def test_news_that_comes_while_a_screen_opens_is_not_missed(house, pilot, monkeypatch):
    load = OnlineScreen.load

    async def load_and_be_overtaken(screen):
        await load(screen)
        live = screen.session._running
        live.process.list_caller(Presence("late", "192.0.2.9", NOON, "latecomer", "menus", False))
        await eventually(lambda: any(each.id == "late" for each in live.process.roster))

    monkeypatch.setattr(OnlineScreen, "load", load_and_be_overtaken)
    async with pilot(console_caller()) as sysop:
        await sysop.press("o", "latecomer")


async def test_stakes_changed_while_help_is_open_hold_on_return(house, pilot):
    async with pilot() as player:
        await player.press("p question_mark", "Help", "Get closer")
        console(house).configure("starting_money", "700")
        await player.press("escape", "balance $700")


@pytest.mark.crashes
@pytest.mark.parametrize(
    "part",
    [
        "app.ui.widgets.felt_motion._Flight.deal",
        "app.ui.screens.table.display.TableDisplay._present_frame",
    ],
)
async def test_an_error_in_an_animation_reaches_the_crash_handler(
    part, member, monkeypatch, caplog
):
    def explode(*_):
        raise ValueError

    player = await member(animation="fast")
    monkeypatch.setattr(part, explode)
    player.type("p\r")
    await player.is_hung_up("something went wrong", 1)
    assert "in explode" in caplog.text


async def test_a_sysops_action_on_one_player_costs_the_others_nothing(house, member, monkeypatch):
    victim, other = await member("victim"), await member("other")
    await other.press("p", "52 unseen")
    await other.press("77", "$77")  # in turn behind the look at the file that sitting down causes
    house.ladder()  # a new house makes this copy once, from every account
    touched, read = [], house.folder.read
    monkeypatch.setattr(house.folder, "read", lambda name: touched.append(name) or read(name))
    console(house).players.set_banned("victim", True)
    await victim.is_hung_up("banned", 1)
    assert "players/victim.json" in touched
    assert "players/other.json" not in touched


async def test_the_menu_reopens_at_midnight_with_no_key_pressed(house, clock, pilot):
    console(house).configure("once_per_day", "true")
    win_and_cash_out(house, "sevens")
    async with pilot() as player:
        await player.sees("closed to you")
        clock.advance(days=1)
        await player.sees("dealt to the last card")


async def test_going_back_to_an_earlier_days_game_is_confirmed_first(house, clock, pilot):
    console(house).configure("once_per_day", "true")
    rig(house, WIN)
    async with pilot() as player:
        await player.press("p enter s escape m", "open at $5,100")
        clock.advance(days=1)
        await player.press("down", "cash out $5,100")
        await player.press("p", "from an earlier day")
        assert listed(house) == []
        await player.press("y", "You cashed out with $5,100")


async def test_a_guest_who_signs_up_keeps_the_open_game_and_claims_the_score(house, pilot):
    rig(house, WIN)
    async with pilot(Caller("192.0.2.1", "zed", "SHA256:zed")) as player:
        await player.press("up enter t '7' enter escape m", "open at $93")
        await player.press("p '100' enter s escape enter", "claim this score")
        await player.press("n 'zed' enter", "Your score is 1st on the Nashville", "open at $93")
    assert listed(house) == [("zed", 5100_00)]


async def test_a_players_own_theme_replaces_the_houses(house, pilot):
    async with pilot(theme="amber") as player:
        assert player.colours_of("nstructions")[0] == "ffb000"
    assert visit_of(house, "sevens").house.snapshot().config.theme == "felt"


async def test_the_menu_and_the_footer_can_be_clicked(pilot):
    async with pilot() as player:
        for target, expected in (
            ("W Winners", "by balance"),
            ("N Name", "by name"),
            ("Esc", "Q Quit"),
        ):
            x, y = player.cell_at(target)
            player.app.post_message(events.MouseDown(None, x, y, 0, 0, 1, False, False, False))
            await player.sees(expected)


async def test_over_ssh_the_mouse_is_an_option_and_is_turned_off_again(member):
    player = await member()
    x, y = player.cell_at("W Winners")
    click = f"\x1b[<0;{x + 1};{y + 1}M"
    await player.press(f"{click}o{DOWN * 8} ", "Mouse over SSH ‹ on ›")
    await eventually(lambda: b"\x1b[?1000h" in player.raw)
    await player.press(ESC + click, "by balance")
    player.type("\x03")
    await player.is_hung_up("Thanks", 0)
    assert b"\x1b[?1000l" in player.raw.rpartition(RESTORED)[0]


async def test_a_guest_is_asked_before_logging_in_costs_a_game_also_in_plain_lines(house, dial):
    rig(house, WIN)
    guest, question = await dial(), "Logging in loses your open Nashville game"
    await guest.press("gp25\r", "bet $25")
    await guest.press(ESC, "is surrendered")
    await guest.press("ml", question)
    await guest.press("nly", "Log in with your handle")
    guest.resize(106, 14)
    await guest.sees("press P for plain lines")
    await guest.press("p", "Menu:")
    await guest.press("l\r", question)
    await guest.press("n\rp\r", "20")
    await guest.press("m\rl\ry\r", "Handle:")


async def test_a_ban_reaches_one_who_has_gone_over_to_plain_lines(house, member):
    player = await member()
    player.resize(106, 14)
    await player.sees("press P for plain lines")
    await player.press("p", "Menu:")
    console(house).players.set_banned("sevens", True)
    await player.is_hung_up("banned", 1)
