import io
import json
import socket
import subprocess
import sys
from pathlib import Path

import pytest

from app.game.tables import Table
from tests.process import BLACKJACK
from tests.support import new_key, visit_of, win_and_cash_out

ROUNDS = [json.loads(line) for line in (Path(__file__).parents[1] / "cases/rules.jsonl").open()]


def assert_refused(result, reason):
    assert (result.status, result.out, result.err.count("\n")) == (2, "", 1)
    assert reason in result.err


@pytest.mark.parametrize("case", ROUNDS, ids=[case["name"] for case in ROUNDS])
def test_reference_round(cli, case):
    arguments = [
        f"--{name}={case[name]}" for name in ("table", "cards", "moves", "balance") if name in case
    ]
    result = cli("replay", *arguments, "--json")
    if case.get("refused"):
        assert_refused(result, "Move")
    else:
        assert json.loads(result.out) == case["expect"]


def test_replay_tells_the_story(cli):
    story = cli("replay", "--cards", "as 9d 10h 9c", "--moves", "bet $1,000").out
    assert "You get 10♥: 21." in story
    assert "Blackjack! You won $1,500." in story


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        (["replay", "--cards", "TS 9X", "--moves", "bet 1"], "'9X' is not a card"),
        (["replay", "--cards", "TS 9D", "--moves", "bet 1"], "needs more than the 2 cards"),
        (["replay", "--cards", "TS", "--moves", "fold"], "The moves are"),
        (["replay", "--cards", "TS", "--moves", "bet 1 stand"], "commas between moves"),
        (["replay", "--cards", "", "--moves", "", "--balance", "-5"], "not an amount"),
        (["winners", "--by", "luck"], "--by"),
        (["serve", "--port", "70000"], "--port"),
        (["config", "set", "min_level", "-1"], "min_level cannot be '-1'"),
        (["config"], "show, set"),
        (["players", "show", "../house"], "no player called"),
        (["players", "add", "x"], "2 to 16"),
        (["players", "set", "nobody", "--ban"], "no player called"),
        (["sysop", "add", "no\x1bsuch.pub"], "such.pub"),
        (["sysop", "remove", "SHA256:none"], "No sysop key"),
        (["restore", __file__], "not a whole blackjack backup"),
        (["serve", "--data", f"{__file__}/data"], "Cannot write the data folder"),
        (["play"], "needs a terminal"),
        (["shuffle"], "No such command"),
    ],
)
def test_bad_input_gets_one_line_and_status_2(cli, arguments, reason):
    assert_refused(cli(*arguments), reason)


def test_a_port_in_use_gets_one_line(data):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        result = subprocess.run(
            [*BLACKJACK, "serve", f"--port={port}", f"--data={data}"],
            capture_output=True,
            text=True,
        )
    assert result.returncode == 2
    assert (
        result.stderr
        == f"blackjack: Cannot listen on 127.0.0.1 port {port}: address already in use.\n"
    )


def test_a_damaged_house_file_stops_start_up_and_says_how_to_restore_it(cli, house):
    house.folder.write("house.json", b'{"meta": ')
    assert_refused(cli("serve", "--port=0"), "blackjack restore FILE")
    assert_refused(cli("config", "set", "motd", "hello"), "house.json is damaged")
    assert house.folder.read("house.json") == b'{"meta": '


def test_commands_that_draw_no_screen_load_no_heavy_library(data):
    script = "import sys, atexit; atexit.register(lambda: print(*sys.modules)); " + BLACKJACK[-1]
    command = [sys.executable, "-c", script, "winners", f"--data={data}"]
    loaded = subprocess.run(command, capture_output=True, text=True, check=True).stdout.split()
    assert not {"textual", "asyncssh", "numpy"} & set(loaded)


def test_the_winners_list_in_each_format(cli, house, clock):
    win_and_cash_out(house, "-A1", 5)
    clock.advance(days=1)
    win_and_cash_out(house, "zed", 50)
    own = {"hands": 1, "live_coach": False}
    rows = json.loads(cli("winners", "--format=json").out)
    assert {row.pop("season_record")["handle"] for row in rows} == {"zed"}
    assert rows == [
        {"handle": "zed", "balance_cents": 5050_00, "date": "2026-03-03"} | own,
        {"handle": "-A1", "balance_cents": 5005_00, "date": "2026-03-02"} | own,
    ]
    assert cli("winners", "--format=csv", "--by=name").out.splitlines()[:2] == [
        "handle,balance_cents,date",
        "'-A1,500500,2026-03-02",
    ]
    assert cli("winners").out.splitlines()[1].split() == ["1", "zed", "$5,050", "2026-03-03"]
    assert "\x1b[1;37m  1  zed" in cli("winners", "--format=ansi").out
    assert cli("winners", "--table", Table.TIMEX, "--format=json").out == "[]\n"


def test_config_set_and_show(cli):
    assert cli("config", "set", "timezone", "america/chicago").out == "timezone = America/Chicago\n"
    cli("config", "set", "once_per_day", "true")
    shown = json.loads(cli("config", "show", "--json").out)
    assert (shown["once_per_day"], shown["min_level"], shown["carry_over"]) == (True, 0, False)


@pytest.mark.parametrize("form", ["openssh", "rfc4716"])
def test_sysop_add_list_and_remove_keep_the_files_own_lines(cli, house, monkeypatch, form):
    house.folder.write("sysop_keys", b"# mine\r\nrubbish")
    key = new_key()
    key.set_comment("a comment so long that PuTTY's format would fold it " * 2)
    typed = key.export_public_key(form).replace(b"\n", b"\r\n")
    for verdict in ("Added", "Already there"):
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(typed)))
        assert cli("sysop", "add", "-").out.startswith(verdict)
    listing = cli("sysop", "list")
    assert listing.out.split()[0] == key.get_fingerprint()
    assert "line 2" in listing.err
    cli("sysop", "remove", key.get_fingerprint())
    assert house.folder.read("sysop_keys") == b"# mine\nrubbish\n"


@pytest.mark.parametrize(
    "secret",
    [new_key().export_private_key(), b"PuTTY-User-Key-File-3: ssh-ed25519\nAAAA"],
    ids=["OpenSSH", "PuTTY"],
)
def test_a_private_key_is_refused_without_being_printed(cli, tmp_path, secret):
    (tmp_path / "key").write_bytes(secret)
    result = cli("sysop", "add", tmp_path / "key")
    assert_refused(result, "private key")
    assert "AAAA" not in result.err


def test_players_add_set_show_list_and_delete(cli, house, tmp_path):
    key = new_key()
    key.write_public_key(tmp_path / "key.pub")
    cli("players", "add", "Sevens", "--key", tmp_path / "key.pub")
    assert visit_of(house, "ignored", key).handle == "Sevens"
    assert "password is" in cli("players", "add", "keyless").out
    cli("players", "set", "sevens", "--level", "50", "--ban")
    assert key.get_fingerprint() in cli("players", "show", "sevens").out
    assert cli("players", "list", "sev").out.split()[4:] == [
        "Sevens",
        "50",
        "2026-03-02",
        "12:00",
        "banned",
    ]
    assert_refused(cli("players", "delete", "sevens"), "--yes")
    cli("players", "delete", "sevens", "--yes")
    assert house.folder.names("players", ".json") == ["keyless"]
