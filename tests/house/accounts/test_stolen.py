"""Someone else has a call, a password or a key, or is guessing."""

import logging

import pytest

from app.errors import Refusal
from app.house.accounts.own_account import OwnAccount
from app.house.accounts.sign_in import SignIn
from app.house.accounts.visit import SIGNED_OUT, AccountGone, Visit
from app.house.house import House
from app.house.identity.caller import Caller
from app.house.sysop.sysop import Sysop
from app.store.errors import NotSaved
from app.store.folder import Folder
from tests.support import console, new_key, public, visit_of

PASSWORD, HOME = "correct horse", "192.0.2.1"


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
    password = Sysop(visit).players.reset_password("sevens")
    visit.refresh()
    assert logged_in(house, password=password).handle == "sevens"


def test_guesses_are_the_houses_and_spare_the_owner_at_a_known_address(house, clock):
    assert [guesses_taken(house, f"203.0.113.{n}") for n in range(3)] == [10, 10, 0]
    assert guesses_taken(house, HOME, "nobody") == 10
    for _ in range(5):
        assert logged_in(house, HOME).handle == "sevens"
    assert guesses_taken(house, HOME) == 3
    clock.advance(days=60)
    assert guesses_taken(house, HOME) == 10
    clock.advance(days=-59)  # the clock was wrong
    assert logged_in(house, HOME).handle == "sevens"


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
    await caller.press(f"lsevens\r{PASSWORD}\r", "Main menu")
    await caller.press("o", "Password")
    await caller.press("\x1b[F\x1b[A\r", "Old password")
    await caller.press("wrong\ra new one\ra new one\r", "not your old password")
    await caller.press(f"{PASSWORD}\ra new one\ra new one\r", "Your password is set")
    console(house).players.reset_password("sevens")
    await caller.is_hung_up("has been changed or removed", 1)
