"""The commands of a live house."""

import asyncio
import io
import json
import os

import pytest

from app.errors import Refusal
from app.game.tables import Move
from app.house.accounts import registry
from app.house.accounts.own_account import OwnAccount
from app.house.accounts.sign_in import SignIn
from app.house.accounts.visit import Visit
from app.house.identity.caller import Caller
from app.house.sysop import upkeep
from tests.support import console, eventually, listed, seated, visit_of, win_and_cash_out


async def test_status_who_announce_and_kick(cli, house, host, member):
    player, hiding = await member(), await member("hiding")
    OwnAccount(visit_of(house, "hiding", hiding.key)).set_option("hidden", True)
    await player.press("p\r", "hand ")
    await eventually(
        lambda: [each.where for each in host.running.process.roster] == ["nashville", "menus"]
    )
    status = json.loads((await asyncio.to_thread(cli, "status", "--json")).out)
    assert (status["running"], status["callers"], status["writable"]) == (True, 2, True)
    assert f", as process {os.getpid()}.\n" in (await asyncio.to_thread(cli, "status")).out
    callers = [
        (c["handle"], c["where"], c["address"]) for c in json.loads(cli("who", "--json").out)
    ]
    assert callers == [("sevens", "nashville", "127.0.0.1"), ("hiding", "menus", "127.0.0.1")]
    assert cli("announce", "[b]Back", "in\x1b five").out == "Told 2 callers.\n"
    await asyncio.gather(*(each.sees("Sysop: [b]Back in five") for each in (player, hiding)))
    assert cli("kick", "SEVENS").status == 0
    await player.is_hung_up("The sysop has ended your call.", 1)
    assert "nashville" in json.loads(cli("players", "show", "sevens", "--json").out)["open_games"]
    assert "is not on" in cli("kick", "nobody").err
    assert "kicked sevens" in json.loads(cli("audit", "--json").out)[-1]["what"]


def test_status_is_1_with_no_host(cli, data):
    assert (cli("status").status, cli("status").out.splitlines()[0]) == (1, "No host is running.")


@pytest.mark.parametrize("flags", [(), ("--json",)])
def test_status_names_a_damaged_house_file(cli, house, flags):
    house.folder.write("house.json", b"{")
    answer = cli("status", *flags)
    assert (answer.status, "house.json is damaged" in answer.err) == (2, True)


@pytest.mark.parametrize("command", ["announce hi", "kick ann", "season end", "winners remove ann"])
def test_a_command_that_needs_a_house_starts_none_in_a_mistyped_folder(cli, tmp_path, command):
    answer = cli(*command.split(), "--data", str(tmp_path / "typo"))
    assert (answer.status, "There is no house" in answer.err) == (2, True)
    assert not (tmp_path / "typo").exists()


@pytest.mark.parametrize("new", ["Lucky", "SEVENS"])
def test_a_rename_keeps_the_games_keys_and_places(cli, house, new):
    win_and_cash_out(house, "sevens")
    before = seated(visit_of(house, "sevens")).move(Move.BET, 100).game
    assert cli("players", "set", "sevens", "--rename", new, "--mute").status == 0
    visit = visit_of(house, "sevens")  # by its key
    assert (visit.handle, seated(visit).look().game, listed(house)) == (
        new,
        before,
        [(new, 5100_00)],
    )
    (card,) = json.loads(cli("players", "list", "--json").out)
    assert (card["handle"], card["level"], card["muted"]) == (new, 10, True)
    assert list(upkeep.check(house)) == []


def test_a_rename_that_was_cut_short_is_finished_by_asking_again(house, monkeypatch):
    win_and_cash_out(house, "sevens")
    visit_of(house, "taken")
    with pytest.raises(Refusal, match="taken"):
        console(house).handles.rename("sevens", "Taken")
    monkeypatch.setattr(house.folder, "lock_seconds", 0.01)
    with house.folder.lock("_house"), pytest.raises(Refusal, match="locked"):
        console(house).handles.rename("sevens", "lucky")
    assert house.folder.names("players", ".json") == ["sevens", "taken"]
    with monkeypatch.context() as crashing, pytest.raises(ZeroDivisionError):
        crashing.setattr("app.house.sysop.renaming.relist", lambda *_: 1 / 0)
        console(house).handles.rename("sevens", "lucky")
    console(house).handles.rename("sevens", "lucky")
    assert (house.folder.names("players", ".json"), listed(house)) == (
        ["lucky", "taken"],
        [("lucky", 5100_00)],
    )


def test_a_blocked_handle_and_a_deleted_banned_one_cannot_be_taken(cli, house):
    visit_of(house, "Rude")
    cli("players", "set", "rude", "--ban")
    assert "now blocked" in cli("players", "delete", "rude", "--yes").out
    cli("players", "block", "Ruder")
    assert json.loads(cli("players", "block", "--json").out) == ["rude", "ruder"]
    stranger = Visit(house, Caller("192.0.2.1", identity="SHA256:new"))
    with pytest.raises(Refusal, match="reserved"):
        SignIn(stranger).sign_up("RUDE")
    cli("players", "unblock", "rude")
    SignIn(stranger).sign_up("RUDE")


def test_an_identity_is_relinked_from_one_account_to_another(cli, house):
    visit_of(house, "old")
    visit_of(house, "new")
    assert cli("players", "set", "old", "--link", "SHA256:new").status == 0
    assert visit_of(house, "new").handle == "old"


def test_an_identity_typed_in_another_encoding_is_refused(cli, house):
    visit_of(house, "old")
    result = cli("players", "set", "old", "--link", "door:bbs:17:jos\udce9")
    assert result.status == 2
    assert "No account has that identity" in result.err


def test_a_link_that_is_refused_leaves_the_identity_where_it_was(cli, house, monkeypatch):
    visit_of(house, "old")
    visit_of(house, "new")
    monkeypatch.setattr(registry, "MOST_KEYS", 1)
    assert "at most" in cli("players", "set", "old", "--link", "SHA256:new").err
    assert [key.identity for key in console(house).players.card("new").keys] == ["SHA256:new"]
    assert visit_of(house, "new").handle == "new"


@pytest.mark.parametrize(
    "slip", ["--remove-key=typo", "--link=typo", "--rename=other", "--rename=", "--rename=a/b"]
)
def test_players_set_makes_every_change_or_none(cli, house, slip):
    win_and_cash_out(house, "sevens")
    visit_of(house, "other")

    def files():
        return {path: path.read_bytes() for path in house.folder.path.rglob("*.json")}

    before, flags = files(), ["--rename=lucky", "--ban", "--link=SHA256:other", "--reset-password"]
    assert (cli("players", "set", "sevens", *flags, slip).status, files()) == (2, before)
    assert cli("players", "set", "sevens", *flags).status == 0
    assert visit_of(house, "other").profile.banned
    assert (listed(house), list(upkeep.check(house))) == ([("lucky", 5100_00)], [])


def test_config_show_names_a_mistyped_key_and_a_null(cli, house):
    with house.edit() as file:
        file.put_setting("MOTD", "Hello")
    assert "'MOTD': did you mean motd?" in cli("config", "show").err
    with house.edit() as file:
        file.put_setting("motd", None)
    assert "motd cannot be null" in cli("config", "show").err
    assert cli("config", "set", "motd", "Hello").status == cli("config", "show").status == 0


@pytest.mark.parametrize(
    ("command", "unit", "reason"),
    [
        ("odds --batch", b"x", "over 1 MB"),
        ("restore -", b"y\n", "not a whole blackjack backup"),
        ("restore -", b"PK", "at most 2 MB"),
    ],
)
def test_endless_input_is_refused(cli, monkeypatch, command, unit, reason):
    class Endless(io.RawIOBase):
        def readable(self):
            return True

        def readinto(self, buffer):
            buffer[:] = (unit * len(buffer))[: len(buffer)]
            return len(buffer)

    monkeypatch.setattr("app.cli.upkeep._MOST_PIPED_MB", 2)
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BufferedReader(Endless())))
    answer = cli(*command.split())
    assert (answer.status, reason in answer.err) == (2, True)
