"""Callers on a real host on loopback."""

import asyncio
import gc
import logging
import re
import subprocess
import sys
import weakref

import asyncssh
import pytest

from app.house.accounts.own_account import OwnAccount
from app.house.runtime.tasks import in_thread
from app.ui.screens.reading import InstructionsScreen
from tests import caller
from tests.caller import DOWN, ESC
from tests.process import BLACKJACK
from tests.support import (
    LOSS,
    WIN,
    assert_every_action_is_refused,
    console,
    eventually,
    listed,
    new_key,
    public,
    rig,
    visit_of,
)
from tests.titles import MENU_TITLE


@pytest.fixture
def sysop_key(house):
    key = new_key()
    console(house).keys.allow(public(key))
    return key


async def test_a_stranger_with_a_key_plays_and_lands_on_the_list(house, dial):
    rig(house, WIN)
    key = new_key()
    stranger = await dial(key, "night.owl")
    await stranger.sees("Your handle", "night_owl")
    await stranger.press("\rp100\rs", "You won $100")
    await stranger.press(f"{ESC}\r", "You are on the list")
    await stranger.press(ESC * 2)
    await stranger.is_hung_up("You left the Nashville table with $5,100, and are on the list.", 0)
    assert listed(house) == [("night_owl", 5100_00)]
    assert not re.search(rb"\x1b\[\?100[0-6]h", stranger.raw), "mouse reporting was turned on"
    await (await dial(key, "anyone")).sees("Welcome, night_owl")


@pytest.mark.parametrize("connecting", [{}, {"password": "anything", "preferred_auth": "password"}])
async def test_without_a_key_one_plays_as_a_guest(house, dial, connecting):
    guest = await dial(connecting=connecting)
    await guest.sees("[G]uest", "[L]og in", "[N]ew account")
    await guest.press("g", "Guest play is not saved", "SSH key")
    await guest.press(f"p\r{ESC}\r", "Guests are not listed")
    assert listed(house) == house.folder.names("players") == []


async def test_two_callers_have_their_own_games_and_see_each_others_score(house, member):
    rig(house, WIN)
    ann, bob = await member("ann"), await member("bob")
    await bob.press("p", "52 unseen", "Nobody yet")
    await ann.press(f"p250\rs{ESC}\r", "You cashed out with $5,250")
    await bob.sees("1 ann", "$5,250", "52 unseen", "balance $5,000")


@pytest.mark.parametrize("how", ["dropped line", "ctrl+c"])
async def test_a_caller_returns_to_the_same_hand(house, member, how):
    first = await member()
    rig(house, WIN)
    await first.press("p75\r", "You have 20")
    if how == "ctrl+c":
        first.type("\x03")
        await first.is_hung_up("Thanks for calling.", 0)
    first.connection.abort()
    second = await member(key=first.key)
    await second.press("p", "You have 20", "bet $75", "49 unseen")
    await second.press("s", "Your 20 beats 18")


async def test_a_second_connection_takes_the_seat_over(house, member):
    rig(house, WIN)
    first = await member()
    await first.press("p\r", "You have 20")
    second = await member(key=first.key)
    await second.press("p", "You have 20")
    await first.sees("taken over", MENU_TITLE)
    await second.press("s", "$5,100")


async def test_a_key_that_is_offered_but_not_signed_for_is_not_credited(
    house, host, dial, sysop_key
):
    visit_of(house, "boss", sysop_key)
    (forged,) = asyncssh.load_keypairs([new_key()])
    forged.public_data = forged.key_public_data = sysop_key.public_data
    impostor = await dial(forged, "boss")
    await impostor.sees("[G]uest")
    await impostor.press("g", MENU_TITLE, without="onfigure")
    with pytest.raises(asyncssh.PermissionDenied):
        await caller.connect(host.port, forged, "sysop")


async def test_sysop_at_host_takes_only_allowlisted_keys(house, host, sysop_key):
    visit_of(house, "boss", sysop_key)
    for key in (None, new_key()):
        with pytest.raises(asyncssh.PermissionDenied):
            await caller.connect(host.port, key, "sysop", password="anything")
    async with await caller.connect(
        host.port, username="sysop", client_keys=[new_key(), sysop_key]
    ) as line:
        await (await caller.Caller.on(line)).sees("Welcome, boss", "C Configure")


async def test_the_allowlisted_key_configures_and_no_other_way_in_does(
    house, host, dial, member, sysop_key
):
    boss = await member("boss", sysop_key)
    OwnAccount(visit_of(house, "boss", sysop_key)).set_password("correct horse")
    by_password, by_other_key = await dial(username="boss"), await dial(new_key(), "boss")
    await by_password.press("lboss\rcorrect horse\r", "Welcome, boss")
    await by_other_key.press(f"{DOWN}\rboss\rcorrect horse\r", "Welcome, boss")
    await boss.press(f"ch{DOWN}Hello all\r", "Saved.")
    for other in (by_password, by_other_key):
        await other.press("c?", "Press a letter")
        await other.press(ESC, "Hello all")
        assert b"onfigure" not in other.raw
    visits = [session.front_end._app.session._visit for session in host.sessions.tasks]
    visits = [visit for visit in visits if visit.caller.identity != sysop_key.get_fingerprint()]
    assert len(visits) == 2
    for visit in visits:
        assert_every_action_is_refused(visit)


async def test_removing_a_key_closes_the_open_screen(house, member, sysop_key):
    boss = await member("boss", sysop_key)
    await boss.press("ca", "Once a day")
    console(house).keys.revoke(sysop_key.get_fingerprint())
    await boss.sees(MENU_TITLE, "allowlist", without="onfigure")


async def test_a_ban_a_deletion_and_a_kick_end_the_call(house, member, sysop_key):
    kicked, banned, deleted = [await member(name) for name in ("kicked", "banned", "deleted")]
    boss = await member("boss", sysop_key)
    await boss.press("co", "4 callers on")
    await boss.press("ky", "That call is ended")
    console(house).players.set_banned("banned", True)
    console(house).handles.delete("deleted")
    await kicked.is_hung_up("The sysop has ended your call.", 1)
    await banned.is_hung_up("banned", 1)
    await deleted.is_hung_up("deleted", 1)
    await (await member("banned", banned.key)).press("p", "banned from play")


async def test_remote_commands_and_callers_without_a_terminal(house, host):
    async with await caller.connect(host.port) as line:
        winners, other, shell = [await line.run(command) for command in ("winners", "ls /", None)]
    assert (winners.exit_status, winners.stdout.split()[:2]) == (0, ["Nashville", "winners"])
    assert (other.exit_status, other.stderr[:6], other.stdout) == (2, "usage:", "")
    assert (shell.exit_status, shell.stdout.count("\n"), "ssh -t" in shell.stdout) == (1, 1, True)


async def test_a_burst_of_keys_plays_the_same_game_as_slow_typing(house, member):
    rig(house, "8S 9D 8H TC 2D 3S 4S 3D 9H")
    quick, slow = await member("quick", animation="slow"), await member("slow", animation="fast")
    await quick.press("p25\rphhsd", "Over both hands you won $25")
    for keys, prompt in [
        ("p25\r", "Your move"),
        ("p", "1: 10"),
        ("h", "1: 13"),
        ("h", "1: 17"),
        ("s", "2: 11"),
    ]:
        await slow.press(keys, prompt)
    await slow.press("d", "Over both hands you won $25", "$5,025", "43 unseen")
    await quick.sees("$5,025", "43 unseen")


async def test_enter_during_the_dealers_draw_places_no_bet(house, member):
    rig(house, f"TS 2D TH 3C 4S 5S 4H {LOSS}")
    player = await member(animation="slow")
    await player.press("p\rs", "Dealer has 5", "48 unseen", "$4,900")
    await player.press("\r", "You won $10", "45 unseen", "Your bet")
    await player.press("10\r", "You have 5")


@pytest.mark.crashes
async def test_one_callers_crash_ends_only_that_call(house, member, monkeypatch, caplog):
    def explode(_page, _width):
        raise ValueError("hunter2".upper())

    monkeypatch.setattr(InstructionsScreen, "lines", explode)
    unlucky, other = await member("unlucky"), await member("other")
    unlucky.type("i")
    await unlucky.is_hung_up("something went wrong", 1)
    await other.press("p", "52 unseen")
    assert "in explode" in caplog.text
    assert "HUNTER2" not in caplog.text + unlucky.raw.decode()


async def test_a_damaged_file_locks_out_only_its_player(house, dial, member):
    key = new_key()
    visit_of(house, "victim", key)
    house.folder.write("players/victim.json", b"{")
    await (await dial(key)).is_hung_up("players/victim.json is damaged", 1)
    await (await member()).press("p", "52 unseen")


async def test_the_log_has_a_line_for_each_event_and_keeps_its_streams(
    host, data, member, sysop_key, caplog
):
    caplog.set_level(logging.INFO, "blackjack")
    streams = (sys.stdout, sys.stderr)
    boss = await member("boss", sysop_key)
    assert (sys.stdout, sys.stderr) == streams
    await boss.press(f"ca\r{ESC}{ESC}p\r{ESC}\r{ESC}p", "closed to you", "reopens at midnight")
    kinds = [record.getMessage().split(":")[0] for record in caplog.records]
    assert kinds[-4:] == ["sign-in", "sysop", "cash-out", "refusal"]
    await in_thread(subprocess.run, [*BLACKJACK, "config", "set", "motd", "Hi", f"--data={data}"])
    await eventually(lambda: "(console) set motd" in caplog.text)


async def test_no_app_outlives_its_call(house, host, member):
    apps = []
    for number, last_keys in enumerate(["p\ra", "t\r", "o", "p\x03"]):
        calling = await member(f"caller{number}", animation="slow")
        apps.append(weakref.ref(list(host.sessions.tasks)[-1].front_end._app))
        await calling.press(last_keys, without=MENU_TITLE)
        calling.connection.abort()
    await eventually(lambda: not host.sessions.tasks)

    def survivors():
        gc.collect()
        return [app() for app in apps if app()]

    await eventually(lambda: len(apps) == 4 and not survivors(), describe=survivors)
    await eventually(lambda: not host.running.process.roster)


@pytest.mark.asyncio(loop_factories=["asyncio"])  # which lets its timers be seen
async def test_nothing_is_scheduled_for_an_idle_caller(house, member):
    rig(house, WIN)
    player = await member(animation="fast")
    await player.press("p\r", "Your move")
    loop = asyncio.get_running_loop()

    def timers_due_soon():
        return [t for t in loop._scheduled if not t.cancelled() and t.when() < loop.time() + 10]

    await eventually(lambda: len(timers_due_soon()) <= 1)  # the house's own chores


async def test_a_move_is_painted_without_the_compositor_and_sends_little(house, host, member):
    rig(house, "2S 9D 3H 9C 2D 4S")
    player = await member(term="xterm-direct")
    await player.press("p", "52 unseen")
    await player.press("\r", "You have 5")
    (session,), before = host.sessions.tasks, len(player.raw)
    session.front_end._app._display = None  # the compositor's way to the screen
    await player.press("h", "You have 7")
    assert len(player.raw) - before < 900


async def test_keys_sent_with_the_call_are_played_before_it_ends(house, host):
    key = new_key()
    visit_of(house, "sevens", key)
    rig(house, WIN)
    async with await caller.connect(host.port, key) as line:
        result = await line.run(term_type="vt100", input="p\rs")
    assert (result.exit_status, "waiting, at $5,100" in result.stdout) == (0, True)
