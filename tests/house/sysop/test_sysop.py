import pytest

from app.errors import Refusal
from app.game.tables import Table
from app.house.accounts.own_account import OwnAccount
from app.house.accounts.sign_in import SignIn
from app.house.accounts.visit import Visit
from app.house.identity.caller import Caller, local_caller
from app.house.identity.public_keys import parse_key_file
from app.house.settings.colours import THEMES, check_readable
from app.house.sysop.sysop import Sysop
from app.store.folder import Folder
from tests.support import (
    assert_every_action_is_refused,
    bars,
    console,
    listed,
    new_key,
    public,
    visit_of,
    win_and_cash_out,
)


@pytest.fixture
def key(house):
    key = new_key()
    console(house).keys.allow(public(key))
    return key


def test_only_an_allowlisted_key_gives_level_255(house, key):
    boss = visit_of(house, "boss", key)
    OwnAccount(boss).set_password("correct horse")
    console(house).players.set_level("boss", 254)
    assert boss.is_sysop()
    for caller in (
        Caller("192.0.2.1", "sysop"),
        Caller("192.0.2.1", "boss", "SHA256:other"),
        local_caller(),
    ):
        visit = Visit(house, caller)
        SignIn(visit).by_password("boss", "correct horse", remember_key=True)
        assert (visit.profile.level, visit.is_sysop()) == (254, False)
        assert_every_action_is_refused(visit)
    guest = Visit(house, boss.caller)
    SignIn(guest).as_guest()
    assert_every_action_is_refused(guest)


def test_removing_a_key_works_at_once(house, key):
    boss = visit_of(house, "boss", key)
    Sysop(boss).configure("motd", "Hello")
    console(house).keys.revoke(key.get_fingerprint())
    assert_every_action_is_refused(boss)


def test_an_allowlisted_key_is_let_in_with_sign_ups_closed(house, key):
    console(house).configure("signups_open", "false")
    console(house).configure("min_level", "255")
    with pytest.raises(Refusal, match="Sign-ups are closed"):
        visit_of(house, "stranger")
    assert bars(visit_of(house, "boss", key)) == {}


def test_two_sysops_editing_different_settings_do_not_undo_each_other(house):
    first, second = console(house), console(house)
    first.configure("min_level", "5")
    second.configure("colour.felt", "#003366")
    first.configure("colour.card_back", "800")
    config = house.snapshot().config
    assert (config.min_level, dict(config.colours)) == (
        5,
        {"felt": "#003366", "card_back": "#880000"},
    )


@pytest.mark.parametrize(
    ("name", "value", "reason"),
    [
        ("min_level", "256", "0 to 255"),
        ("new_level", "255", "0 to 254"),
        ("once_per_day", "maybe", "true or false"),
        *(
            ("timezone", zone, "time zone")
            for zone in ("Mars/Olympus", "../etc/passwd", "", "America")
        ),
        ("starting_money", "1e9", "whole number"),
        ("house_name", " ", "1 to 36"),
        ("colour.text", "#101010", "unreadable against background"),
        ("colour.felt", "greenish", "hex digits"),
        ("once_per_dya", "true", "did you mean once_per_day"),
    ],
)
def test_an_invalid_value_is_refused_and_nothing_is_saved(house, name, value, reason):
    with pytest.raises(Refusal, match=reason):
        console(house).configure(name, value)
    assert house.folder.read("house.json") is None


@pytest.mark.parametrize("theme", THEMES)
def test_a_theme_is_readable_and_resets_the_colours(house, theme):
    console(house).configure("colour.felt", "#003366")
    console(house).configure("theme", theme)
    check_readable(house.snapshot().config.palette)
    assert house.snapshot().config.colours == ()


def test_control_characters_are_dropped_from_the_houses_text(house):
    console(house).configure("motd", "[b]Hi\x1b[2J\x07\u202e\nthere")
    assert house.snapshot().config.motd == "[b]Hi there"
    console(house).configure("house_name", "\x1b[1;32mThe Green Room\x1b(B\x1b[m")
    assert house.snapshot().config.house_name == "The Green Room"


def test_winners_can_be_removed_or_cleared_and_it_is_audited(house):
    for handle in ("ann", "bobby", "sevens"):
        win_and_cash_out(house, handle)
    console(house).lists.remove_winner(Table.NASHVILLE, "BOBBY")
    assert [handle for handle, _ in listed(house)] == ["ann", "sevens"]
    console(house).lists.end_season(Table.NASHVILLE)
    assert listed(house) == []
    assert [entry.what.split()[0] for entry in console(house).audit_log()] == ["removed", "ended"]


def test_deleting_an_account_removes_its_files_and_its_entries(house):
    win_and_cash_out(house, "sevens")
    console(house).handles.delete("Sevens")
    assert listed(house) == house.folder.names("players") == house.folder.names("keys") == []


def test_a_reset_password_logs_in(house):
    visit_of(house, "sevens")
    password = console(house).players.reset_password("sevens").password
    visit = Visit(house, Caller("192.0.2.1"))
    SignIn(visit).by_password("sevens", password)
    assert visit.handle == "sevens"
    assert password not in house.folder.read("house.json").decode()


def test_adding_a_listed_key_with_an_option_does_not_ignore_it(house, key):
    console(house).keys.allow(parse_key_file(b'from="192.0.2.1" ' + key.export_public_key()))
    assert house.allowlist().admits(key.get_fingerprint(), "192.0.2.1")
    assert not house.allowlist().admits(key.get_fingerprint(), "192.0.2.2")


def test_a_strange_key_can_be_taken_off_an_account(house):
    caller = visit_of(house, "sevens").caller
    console(house).players.remove_key("sevens", caller.identity)
    assert not SignIn(Visit(house, caller)).by_key()


def test_one_address_cannot_fill_the_log(house, caplog):
    caplog.set_level("INFO")
    for address in ["192.0.2.1"] * 500 + ["192.0.2.2"]:
        house.log_refusal("caller", address, "No.")
    assert (len(caplog.records), "192.0.2.2" in caplog.text) == (62, True)


def test_a_locked_audit_log_drops_nothing_of_a_command(cli, house, monkeypatch):
    visit_of(house, "sevens")
    monkeypatch.setattr(Folder.__init__, "__kwdefaults__", {"lock_seconds": 0.01, "flushing": True})
    with house.folder.lock("_house"):
        result = cli("players", "set", "sevens", "--level=20", "--ban", "--reset-password")
    assert (result.status, "missing from the audit log" in result.err) == (0, True)
    SignIn(Visit(house, Caller("192.0.2.1"))).by_password("sevens", result.out.split()[-1])
    assert console(house).players.card("sevens").banned


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_house_file_edited_in_notepad_opens_and_can_be_mended(cli, house, encoding):
    text = '{"meta": {"1": {"format": 1}},\r\n"config": {"1": {"key": "min_level", "value": %s}}}'
    house.folder.write("house.json", (text % "7.0").encode(encoding))
    assert house.snapshot().config.min_level == 7
    house.folder.write("house.json", (text % "seven").encode(encoding))
    assert "line 2, column 47" in cli("config", "show").err
    house.folder.write("house.json", (text % '"seven"').encode(encoding))
    assert "config set min_level" in cli("config", "show").err
    assert cli("config", "set", "min_level", "7").status == 0
    assert house.snapshot().config.min_level == 7
