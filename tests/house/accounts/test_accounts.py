import logging
from concurrent.futures import ThreadPoolExecutor

import pytest

from app.errors import Refusal
from app.house.accounts.own_account import OwnAccount
from app.house.accounts.registry import suggest_handle
from app.house.accounts.sign_in import SignIn
from app.house.accounts.visit import AccountGone, Visit
from app.house.identity.caller import Caller, local_caller
from app.throttle import address_group
from tests.support import console, visit_of

PASSWORD = "correct horse"


@pytest.fixture(autouse=True)
def cheap_hashes(monkeypatch):
    monkeypatch.setattr("app.house.accounts.passwords._COST", (16, 1, 1))


def stranger(house, address="198.51.100.1", identity=None):
    return Visit(house, Caller(address, "stranger", identity))


@pytest.mark.parametrize(
    ("handle", "reason"),
    [
        *(("x", "2 to 16"), ("x" * 17, "2 to 16"), ("SEVENS", "taken"), ("Sysop", "reserved")),
        *((bad, "only letters") for bad in ("../up", "two words", "[b]x", "zoë", "ab\n")),
    ],
)
def test_a_bad_handle_is_refused_with_the_reason(house, handle, reason):
    visit_of(house, "sevens")
    with pytest.raises(Refusal, match=reason):
        SignIn(stranger(house)).sign_up(handle, PASSWORD)
    assert house.folder.names("players", ".json") == ["sevens"]


@pytest.mark.parametrize(
    ("username", "handle"),
    [
        ("zoë.k", "zoe_k"),
        ("sysop", "operator"),
        ("", "player"),
        ("Sevens", "Sevens2"),
        ("x" * 40, "x" * 16),
    ],
)
def test_a_valid_handle_is_suggested_from_any_user_name(house, username, handle):
    visit_of(house, "sevens")
    assert suggest_handle(house, username) == handle


def test_of_racing_sign_ups_one_gets_the_handle(house):
    visits = [stranger(house, f"198.51.100.{n}", f"SHA256:{n}") for n in range(6)]
    with ThreadPoolExecutor(6) as threads:
        outcomes = [threads.submit(SignIn(visit).sign_up, "sevens") for visit in visits]
    assert sum(outcome.exception() is None for outcome in outcomes) == 1
    assert sum(SignIn(stranger(house, identity=f"SHA256:{n}")).by_key() for n in range(6)) == 1


def test_a_key_owns_one_account(house):
    SignIn(stranger(house, identity="SHA256:k")).sign_up("first")
    with pytest.raises(Refusal, match="already belongs to first"):
        SignIn(stranger(house, identity="SHA256:k")).sign_up("second")


def test_the_local_user_never_lands_in_a_remote_account_of_the_same_name(house):
    caller = local_caller()
    visit_of(house, suggest_handle(house, caller.username))
    assert not SignIn(Visit(house, caller)).by_key()


def test_a_password_logs_in_and_is_neither_stored_nor_logged(house, caplog):
    caplog.set_level(logging.INFO)
    SignIn(stranger(house)).sign_up("sevens", PASSWORD)
    for handle, password in (
        ("sevens", "wrong guess"),
        (PASSWORD, "in the wrong field"),
        ("nobody", PASSWORD),
    ):
        with pytest.raises(Refusal, match="do not match"):
            SignIn(stranger(house)).by_password(handle, password)
    visit = stranger(house)
    SignIn(visit).by_password("SEVENS", PASSWORD)
    assert visit.handle == "sevens"
    assert "horse" not in caplog.text + house.folder.read("players/sevens.json").decode()


def test_an_account_without_a_password_cannot_be_logged_in_to(house):
    visit_of(house, "sevens")
    with pytest.raises(Refusal, match="do not match"):
        SignIn(stranger(house)).by_password("sevens", "")


def guess(house, address, times):
    for _ in range(times):
        with pytest.raises(Refusal, match="do not match"):
            SignIn(stranger(house, address)).by_password("sevens", "wrong guess")


def test_guesses_are_throttled_by_address_and_by_handle_but_never_lock_out_a_key(house, clock):
    owner = visit_of(house, "sevens")
    OwnAccount(owner).set_password(PASSWORD)
    guess(house, "2001:db8::1", 10)
    with pytest.raises(Refusal, match="Too many"):
        SignIn(stranger(house, "2001:db8::2")).by_password("sevens", PASSWORD)
    guess(house, "198.51.100.2", 10)
    guess(house, "198.51.100.3", 1)
    with pytest.raises(Refusal, match="Too many"):
        SignIn(stranger(house, "198.51.100.3")).by_password("sevens", PASSWORD)
    assert SignIn(Visit(house, owner.caller)).by_key()
    clock.advance(minutes=1)
    SignIn(stranger(house, "2001:db8::1")).by_password("sevens", PASSWORD)


def test_an_ipv6_64_is_one_address():
    assert (
        address_group("2001:db8::1")
        == address_group("2001:db8::ffff:1")
        != address_group("2001:db8:0:1::1")
    )


def test_sign_ups_are_limited_by_address_unless_per_address_is_0(house):
    console(house).configure("signups_per_hour", "1")
    SignIn(stranger(house)).sign_up("first", PASSWORD)
    with pytest.raises(Refusal, match="Too many new accounts"):
        SignIn(stranger(house)).sign_up("second", PASSWORD)
    console(house).configure("per_address", "0")
    SignIn(stranger(house)).sign_up("second", PASSWORD)


def test_a_second_computer_joins_by_logging_in(house):
    OwnAccount(visit_of(house, "sevens")).set_password(PASSWORD)
    SignIn(stranger(house, identity="SHA256:borrowed")).by_password("sevens", PASSWORD)
    SignIn(stranger(house, identity="SHA256:laptop")).by_password(
        "sevens", PASSWORD, remember_key=True
    )
    assert SignIn(stranger(house, identity="SHA256:laptop")).by_key()
    assert not SignIn(stranger(house, identity="SHA256:borrowed")).by_key()


def test_a_key_can_be_removed_but_not_the_last_way_in(house):
    visit = visit_of(house, "sevens")
    with pytest.raises(Refusal, match="last way in"):
        OwnAccount(visit).remove_key(visit.caller.identity)
    OwnAccount(visit).set_password(PASSWORD)
    OwnAccount(visit).remove_key(visit.caller.identity)
    assert not SignIn(Visit(house, visit.caller)).by_key()


def test_a_deleted_players_visit_does_not_reach_the_handles_next_owner(house):
    old = visit_of(house, "sevens")
    console(house).handles.delete("sevens")
    SignIn(stranger(house)).sign_up("sevens", PASSWORD)
    with pytest.raises(AccountGone):
        OwnAccount(old).set_password("hijacked it")
    assert not SignIn(Visit(house, old.caller)).by_key()


def test_one_caller_cannot_keep_the_host_hashing(house):
    visit = visit_of(house, "sevens")
    with pytest.raises(Refusal, match="a lot of passwords"):
        for _ in range(31):
            OwnAccount(visit).set_password(PASSWORD)
