from datetime import UTC, datetime
from zoneinfo import available_timezones

import pytest

from app.errors import Refusal
from app.house.settings.address import ssh_address, ssh_command
from app.house.settings.config import (
    SETTINGS,
    Config,
    bad_values,
    changes_for,
    config_from,
    setting_named,
    unknown_keys,
    warning_for,
)
from app.house.sysop import upkeep
from tests.support import listed, win_and_cash_out

JULY_NOON = datetime(2026, 7, 1, 12, tzinfo=UTC)
MEANINGS = {
    ("timezone", "Europe/London"): ["london", " europe/london ", '"Europe\\London"', "UK/London"],
    ("timezone", "America/New_York"): ["new york", "New-York", "America / New York"],
    ("timezone", "America/Sao_Paulo"): ["São Paulo"],
    ("timezone", "Asia/Istanbul"): ["istanbul"],
    ("timezone", "UTC"): ["utc", "UTC+0", "+00:00"],
    ("timezone", "UTC+2"): ["UTC+2", "gmt +2", "+02:00", "UTC+0200"],
    ("timezone", "UTC-3:30"): ["UTC−03:30"],
    ("timezone", "Etc/GMT-2"): ["etc/gmt-2"],
    ("once_per_day", True): ["Y", "yes", "ON", "'true'", "enabled", "１"],
    ("once_per_day", False): ["n", "Off", "FALSE\r", "0"],
    ("house_limit", 1000): ["1,000.00", "$ 1,000", "1\xa0000", "1'000", "1.000,00", "1000.0"],
    ("starting_money", 1_000_000): ["1.000.000", "1_000_000", "1,000,000 dollars"],
    ("theme", "contrast"): ["High contrast", "high-contrast", "CONTRAST"],
    ("theme", "felt"): ["green"],
    ("colour.red_suit", "#ff0000"): ["red", "Red", "F00", "0xFF0000", "rgb(255, 0, 0)", "255 0 0"],
    ("colour.felt", "#006400"): ["dark green"],
}


@pytest.mark.parametrize(
    ("key", "typed", "meant"),
    [(key, typed, meant) for (key, meant), forms in MEANINGS.items() for typed in forms],
)
def test_a_value_is_read_as_meant(key, typed, meant):
    changes = changes_for(Config(), key, typed)
    assert changes[key] == config_from(changes).values()[key] == meant


@pytest.mark.parametrize(
    ("key", "typed", "cause"),
    [
        ("timezone", "localtime", "depends on the machine"),
        ("timezone", "Local Time", "depends on the machine"),
        ("timezone", "Etc/localtime", "zone's name"),
        ("timezone", "CST", "Abbreviations"),
        ("timezone", "west", "Australia/West or Brazil/West"),
        ("timezone", "Chicgo", "did you mean America/Chicago"),
        ("timezone", "UTC+15", "zone's name"),
        ("timezone", "Etc/GMT2", "zone's name"),
        ("timezone", "../../etc/passwd", "zone's name"),
        ("timezone", "", "zone's name"),
        ("house_limit", "1.000", "write 1000"),
        ("house_limit", "37.50", "whole number"),
        ("house_limit", "1,000 000", "whole number"),
        ("once_per_day", "maybe", "true or false"),
        ("colour.felt", "rgb(300, 0, 0)", "six hex digits"),
        ("theme", "", "The themes are"),
    ],
)
def test_a_refusal_names_the_cause(key, typed, cause):
    with pytest.raises(Refusal, match=cause):
        changes_for(Config(), key, typed)


@pytest.mark.parametrize(("zone", "time"), [("UTC+2", "14:00"), ("UTC-3:30", "08:30")])
def test_an_offset_counts_east_of_greenwich(zone, time):
    assert config_from({"timezone": zone}).local_time(JULY_NOON).endswith(time)


def test_every_zone_that_could_be_stored_still_opens():
    for name in available_timezones() - {"GMT+0", "GMT-0"}:  # those two are read as UTC
        assert config_from({"timezone": name}).zone.key == name


def test_every_default_is_valid():
    assert config_from(Config().values()) == Config()


def test_a_zone_without_summer_time_gets_a_warning(cli):
    result = cli("config", "set", "timezone", "est")
    assert (result.status, result.out) == (0, "timezone = EST\n")
    assert "no summer time" in result.err
    assert "means UTC-2" in warning_for("timezone", "Etc/GMT+2")
    assert warning_for("timezone", "UTC") is warning_for("motd", "EST") is None


def test_a_key_is_read_as_meant():
    assert [setting_named(key) for key in SETTINGS] == list(SETTINGS)
    assert setting_named("Once-Per-Day") == setting_named("once a day") == "once_per_day"
    assert setting_named("color.felt") == "colour.felt"


def test_slips_in_a_stored_file_are_named_and_do_not_prevent_mending():
    stored = {"timezone": "Mars", "min_level": 300, "once_per_dya": True, "motd": "Hello"}
    with pytest.raises(Refusal, match=r"timezone cannot be 'Mars'.*config set timezone"):
        config_from(stored)
    assert [fault.split()[0] for fault in bad_values(stored)] == ["timezone", "min_level"]
    assert unknown_keys(stored) == [
        "There is no setting called 'once_per_dya': did you mean once_per_day?"
    ]
    assert config_from(stored, skip_bad=True) == Config(motd="Hello")


@pytest.mark.parametrize(
    "typed",
    [
        "cards.example.org:2222",
        "ssh -p 2222 Cards.Example.org",
        "$ ssh cards.example.org -p2222",
        "ssh://cards.example.org:2222/",
        "“ssh –p 2222 cards.example.org”",
        "ssh -o Port=2222 cards.example.org",
    ],
)
def test_an_address_is_the_same_however_it_is_typed(typed):
    assert ssh_command(ssh_address(typed)) == "ssh -p 2222 cards.example.org"


def test_an_address_keeps_its_user_and_drops_the_usual_port():
    assert ssh_command(ssh_address("play@[2001:db8::1]:22")) == "ssh play@2001:db8::1"
    for typed in ("a b", "-oProxyCommand=x", "host:70000", "ssh -p 1 host:2", "host; rm"):
        with pytest.raises(Refusal):
            ssh_address(typed)


UNDIALLABLE = {
    "2222": "port with no host",
    ":2222": "port with no host",
    "0.0.0.0:2222": "where a host listens",
    "ssh -p 2222 play@0.0.0.0": "where a host listens",
    "[::]:2222": "where a host listens",
    "224.0.0.1": "one machine",
    "255.255.255.255": "one machine",
    "192.0.2.300": "neither a host's name",
    "192.0.2": "neither a host's name",
    "cards..example.org": "neither a host's name",
    "[1:2]": "neither a host's name",
    "ssh -p 2222": "neither a host's name",
    "ssh none": "neither a host's name",
    "on": "neither a host's name",
}


@pytest.mark.parametrize("word", ["none", "off", " None ", "'OFF'"])
@pytest.mark.parametrize(
    ("key", "before", "cleared"),
    [
        ("address", "cards.example.org", ""),
        ("motd", "None shall pass", ""),
        ("hands_per_game", 50, 0),
        ("min_level", 5, 0),
        ("per_address", 3, 0),
        ("seasons", "weekly", "off"),
        ("once_per_day", True, False),
    ],
)
def test_none_and_off_clear_a_setting(cli, house, key, before, cleared, word):
    for typed, stored in ((before, before), (word, cleared)):
        assert cli("config", "set", key, typed).status == 0
        assert house.snapshot().config.values()[key] == stored


@pytest.mark.parametrize("key", ["house_name", "house_limit", "idle_seconds", "timezone", "theme"])
def test_a_setting_that_needs_a_value_refuses_none(key):
    with pytest.raises(Refusal):
        changes_for(Config(), key, "none")


@pytest.mark.parametrize(("typed", "cause"), UNDIALLABLE.items())
def test_an_address_that_nobody_could_dial_is_refused(typed, cause):
    with pytest.raises(Refusal, match=cause):
        changes_for(Config(), "address", typed)


@pytest.mark.parametrize("typed", ["den", "192.168.1.5:2222", "example.org.", "4ces.bücher.de"])
def test_an_address_that_some_could_dial_is_kept(typed):
    assert (ssh_address(typed), warning_for("address", typed)) == (typed, None)


def test_an_address_for_this_machine_alone_is_said_to_be():
    for typed in ("localhost:2222", "127.0.0.1", "::1"):
        assert "on this machine" in warning_for("address", ssh_address(typed))


@pytest.mark.parametrize("stored", ["none", "off", "2222", "0.0.0.0:2222", "[:2222]"])
def test_a_house_that_stored_such_an_address_opens_without_it(cli, house, tmp_path, stored):
    win_and_cash_out(house, "sevens")
    with house.edit() as file:
        file.put_setting("address", stored)
        file.put_setting("motd", "none")
    backup = tmp_path / "backup.zip"
    assert cli("backup", backup).status == cli("restore", backup).status == 0
    assert list(upkeep.check(house)) == []
    config = house.snapshot().config
    assert (ssh_command(config.address), config.motd) == ("", "")
    assert listed(house) == [("sevens", 5100_00)]
