"""Someone else has a call, a password or a key, or is guessing."""

import logging
import re

import pytest

from app.errors import Refusal
from app.game.tables import Move
from app.house.accounts.own_account import OwnAccount
from app.house.accounts.sign_in import SignIn
from app.house.accounts.visit import SIGNED_OUT, AccountGone, Visit
from app.house.house import House
from app.house.identity.caller import Caller
from app.house.sysop.sysop import Sysop
from app.store.errors import NotSaved
from app.store.folder import Folder
from tests.support import (
    WIN,
    console,
    eventually,
    file_of,
    new_key,
    open_games,
    public,
    rate,
    rig,
    seated,
    visit_of,
)
from tests.titles import MENU_TITLE

PASSWORD, HOME, CAFE = "correct horse", "192.0.2.1", "198.51.100.7"


@pytest.fixture(autouse=True)
def owner(house, monkeypatch):
    monkeypatch.setattr("app.house.accounts.passwords._COST", (16, 1, 1))
    OwnAccount(visit := visit_of(house, "sevens", address=HOME)).set_password(PASSWORD)
    return visit


def arriving(house, address, identity=None):
    """Each has a house of its own on the folder, as another process would."""
    elsewhere = House(Folder(house.folder.path), clock=house.clock)
    return Visit(elsewhere, Caller(address, identity=identity))


def logged_in(house, address="198.51.100.1", password=PASSWORD, handle="sevens"):
    SignIn(visit := arriving(house, address)).by_password(handle, password)
    return visit


def guesses_taken(house, address, handle="sevens"):
    for count in range(50):
        with pytest.raises(Refusal) as refused:
            logged_in(house, address, "wrong guess", handle)
        if "Too many" in str(refused.value):
            return count
    return None


def test_a_change_takes_the_old_password_and_ends_the_other_calls_by_it(house, owner, caplog):
    caplog.set_level(logging.INFO)
    changing, other = logged_in(house), logged_in(house)
    for wrong in ("", "wrong guess"):
        with pytest.raises(Refusal, match="not your old password"):
            OwnAccount(changing).set_password("a new one", wrong)
    OwnAccount(changing).set_password("a new one", PASSWORD)
    assert "sevens set a password, from 198.51.100.1" in caplog.text
    with pytest.raises(AccountGone, match=SIGNED_OUT):
        other.refresh()
    owner.refresh()
    console(house).players.reset_password("sevens")
    with pytest.raises(AccountGone):
        OwnAccount(changing).set_password("mine again", "a new one")


def test_the_old_password_cannot_be_guessed_faster_from_an_open_call(house):
    account = OwnAccount(logged_in(house))
    for reason in ["not your old"] * 10 + ["Too many"]:
        with pytest.raises(Refusal, match=reason):
            account.set_password("a new one", "wrong guess")


def test_removing_a_key_ends_its_other_calls_and_the_remover_rests_on_the_password(house, owner):
    by_key, by_password = visit_of(house, "sevens"), logged_in(house)
    OwnAccount(owner).remove_key(owner.caller.identity)
    with pytest.raises(AccountGone):
        by_key.refresh()
    by_password.refresh()
    assert owner.profile.needs_old_password
    console(house).players.reset_password("sevens")
    with pytest.raises(AccountGone):
        owner.refresh()


def test_a_sysop_who_resets_their_own_password_stays_to_read_it(house):
    console(house).keys.allow(public(key := new_key()))
    SignIn(visit := arriving(house, HOME, key.get_fingerprint())).by_password("sevens", PASSWORD)
    password = Sysop(visit).players.reset_password("sevens").password
    visit.refresh()
    assert logged_in(house, password=password).handle == "sevens"


def test_guesses_are_the_houses_and_spare_the_owner_at_a_known_address(house, clock):
    taken = [guesses_taken(house, f"203.0.113.{n}") for n in range(7)]
    assert taken == [10, 10, 1, 1, 1, 0, 0]
    assert guesses_taken(house, HOME, "nobody") == 10
    for _ in range(5):
        assert logged_in(house, HOME).handle == "sevens"
    assert guesses_taken(house, HOME) == 1
    clock.advance(days=60)
    assert guesses_taken(house, HOME) == 10
    clock.advance(days=-59)  # the clock was wrong
    assert logged_in(house, HOME).handle == "sevens"


def is_let_in(house, address, password=PASSWORD, handle="sevens"):
    """None if the guess was not even tried."""
    try:
        return bool(logged_in(house, address, password, handle))
    except Refusal as refusal:
        return None if "Too many" in str(refusal) else False


def test_guesses_at_other_handles_keep_no_newcomer_to_an_address_out(house, clock):
    others = [console(house).players.add(f"other{n}") and f"other{n}" for n in range(10)]
    for minute in range(15):
        tried = [is_let_in(house, CAFE, "wrong guess", handle) for handle in (*others, "nobody")]
        assert tried.count(False) <= (11 if minute % 10 == 0 else 6)
        assert is_let_in(house, CAFE)
        clock.advance(minutes=1)


def test_an_owner_who_mistypes_at_a_barred_address_gets_in_a_minute_later(house, clock):
    guesses_taken(house, CAFE, "nobody")
    assert [is_let_in(house, CAFE, each) for each in ("wrong guess", PASSWORD)] == [False, None]
    clock.advance(minutes=1)
    assert is_let_in(house, CAFE)


def test_a_reset_password_gets_in_at_once_wherever_the_old_one_was_guessed_at(house):
    guesses_taken(house, CAFE)
    assert is_let_in(house, CAFE, console(house).players.reset_password("sevens").password)


def test_many_addresses_do_not_make_guessing_quick(house, clock):
    tried = []
    for minute in range(4):
        addresses = [f"203.0.{minute}.{n}" for n in range(30)] * 2
        tried.append([is_let_in(house, each, "wrong guess") for each in addresses].count(False))
        clock.advance(minutes=1)
    assert tried == [23, 3, 3, 3]


def remembered(house, identity="SHA256:borrowed"):
    visit = arriving(house, CAFE, identity)
    SignIn(visit).by_password("sevens", PASSWORD, remember_key=True)
    return visit


def keys_of(house):
    return [key.identity for key in console(house).players.card("sevens").keys]


@pytest.mark.parametrize("changer", ["owner", "sysop"])
def test_a_new_password_removes_the_keys_that_a_password_added(house, owner, changer):
    remembered(house)
    SignIn(thief := arriving(house, CAFE, "SHA256:borrowed")).by_key()
    console(house).players.add_keys("sevens", public(laptop := new_key()))
    if changer == "owner":
        removed = OwnAccount(owner).set_password("a new one")
    else:
        removed = console(house).players.reset_password("sevens").removed
    assert [key.identity for key in removed] == ["SHA256:borrowed"]
    assert keys_of(house) == [owner.caller.identity, laptop.get_fingerprint()]
    with pytest.raises(AccountGone):
        OwnAccount(thief).set_password("mine for ever")
    assert not SignIn(arriving(house, CAFE, "SHA256:borrowed")).by_key()


def test_a_remembered_computer_cannot_change_the_password_without_it(house):
    remembered(house)
    SignIn(passer_by := arriving(house, CAFE, "SHA256:borrowed")).by_key()
    with pytest.raises(Refusal, match="not your old password"):
        OwnAccount(passer_by).set_password("mine for ever")


def test_the_changers_own_key_stays_and_the_others_can_be_kept(house, owner):
    changing = remembered(house, "SHA256:laptop")
    remembered(house)
    assert OwnAccount(changing).set_password(PASSWORD, PASSWORD, keep_keys=True) == []
    OwnAccount(changing).set_password("a new one", PASSWORD)
    assert keys_of(house) == [owner.caller.identity, "SHA256:laptop"]


def test_a_key_that_an_earlier_version_added_later_counts_as_a_passwords(house, clock, owner):
    clock.advance(days=1)
    remembered(house)
    stored = re.sub(rb',"by_password":\w+', b"", house.folder.read("players/sevens.json"))
    house.folder.write("players/sevens.json", stored)
    console(house).players.reset_password("sevens")
    assert keys_of(house) == [owner.caller.identity]


def test_the_command_names_the_keys_that_a_reset_removes_and_keeps(house, cli):
    remembered(house)
    assert "(added by a password)" in cli("players", "show", "sevens").out
    kept = cli("players", "set", "sevens", "--reset-password", "--keep-keys")
    assert "SHA256:borrowed () still opens" in kept.err
    reset = cli("players", "set", "sevens", "--reset-password")
    assert "Removed SHA256:borrowed" in reset.err and "SHA256:sevens () still" in reset.err
    assert is_let_in(house, HOME, reset.out.split()[-1])


async def test_the_form_shows_every_other_way_in_and_removes_the_added_ones(house, pilot):
    remembered(house)
    console(house).players.add_keys("sevens", public(laptop := new_key()))
    async with pilot() as player:
        await player.press("o", "Password")
        await player.press("end up up up enter", "SHA256:borrowed", laptop.get_fingerprint()[:19])
        await player.press("'longenough' enter 'longenough' enter", "1 key that a password added")
        await player.sees("1 other key still opens your account", without="borrowed")


async def test_an_open_call_learns_of_a_key_that_a_password_adds(house, live, caller_of):
    session = await caller_of()
    SignIn(Visit(house, Caller(CAFE, identity="SHA256:borrowed"))).by_password(
        "sevens", PASSWORD, remember_key=True
    )
    await eventually(lambda: [key.identity for key in session.other_keys] == ["SHA256:borrowed"])


@pytest.mark.parametrize("writes_that_fit", range(8))
def test_a_guest_keeps_all_their_play_on_a_disk_that_fills(house, monkeypatch, writes_that_fit):
    def write(name, *content, real=house.folder.write, **options):
        written.append(name)
        if len(written) > writes_that_fit:
            raise NotSaved(name, "no space left on device")
        real(name, *content, **options)

    rig(house, WIN)
    SignIn(guest := Visit(house, Caller(CAFE, identity="SHA256:zed"))).as_guest()
    seated(guest).move(Move.BET, 100_00)
    rate(guest, 1200)
    written = []
    with monkeypatch.context() as disk:
        disk.setattr(house.folder, "write", write)
        try:
            SignIn(guest).sign_up("zed")
        except Refusal as refusal:
            assert "Your play as a guest is still here" in str(refusal)
            assert guest.guest and house.folder.read("players/zed.json") is None
    assert (open_games(guest), file_of(guest).rating().points) == (["nashville"], 1200)
    assert guest.guest == (writes_that_fit < 5)


async def test_a_score_that_cannot_be_listed_yet_is_not_said_to_be(house, pilot, monkeypatch):
    def write(name, *content, real=house.folder.write, **options):
        if name == "house.json":
            raise NotSaved(name, "no space left on device")
        real(name, *content, **options)

    rig(house, WIN)
    monkeypatch.setattr(house.folder, "write", write)
    async with pilot(Caller(CAFE, identity="SHA256:zed")) as player:
        await player.press("down down enter p enter", "You have 20")
        await player.press("s escape enter", "You cashed out")
        await player.press("n 'zed' enter", "will reach the winners list as soon as it can")


def test_sign_ups_are_counted_by_the_house(house):
    console(house).configure("signups_per_hour", "1")
    SignIn(arriving(house, "203.0.113.1")).sign_up("first", PASSWORD)
    with pytest.raises(Refusal, match="Too many new accounts"):
        SignIn(arriving(house, "203.0.113.1")).sign_up("second", PASSWORD)


def test_a_full_disk_keeps_nobody_out_and_guesses_are_still_counted(house, monkeypatch):
    def full(name, *_args, **_options):
        raise NotSaved(name, "no space left on device")

    monkeypatch.setattr(house.folder, "write", full)
    sign_in = SignIn(Visit(house, Caller("203.0.113.1")))
    for _ in range(11):
        sign_in.by_password("sevens", PASSWORD)
    for reason in ["do not match"] * 10 + ["Too many"]:
        with pytest.raises(Refusal, match=reason):
            sign_in.by_password("sevens", "wrong guess")


async def test_the_form_asks_for_the_old_password_and_a_reset_hangs_up(house, dial):
    caller = await dial()
    await caller.press(f"lsevens\r{PASSWORD}\r", MENU_TITLE)
    await caller.press("o", "Password")
    await caller.press("\x1b[F\x1b[A\r", "Old password")
    await caller.press("wrong\ra new one\ra new one\r", "not your old password")
    await caller.press(f"{PASSWORD}\ra new one\ra new one\r", "Your password is set")
    console(house).players.reset_password("sevens")
    await caller.is_hung_up("has been changed or removed", 1)
