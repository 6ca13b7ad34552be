"""check, backup and restore."""

import io
import itertools
import json
import os
import random
import shutil
import subprocess
import threading
import zipfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

import pytest

from app.errors import Refusal
from app.game.tables import Table
from app.house.house import House
from app.house.lists.closing import list_waiting_scores
from app.house.sysop import upkeep
from app.store.folder import Folder
from tests.process import BLACKJACK
from tests.support import console, file_of, listed, new_key, public, visit_of, win_and_cash_out

RELEASE_BACKUP = Path(__file__).parents[2] / "formats/backup-1.zip"


@pytest.fixture(autouse=True)
def no_disk_sync(monkeypatch):
    """A restore syncs every disk, which would wait for whatever else the machine is writing."""
    monkeypatch.setattr("os.sync", lambda: None)


@pytest.fixture
def backup(cli, house, data, tmp_path):
    win_and_cash_out(house, "sevens")
    assert cli("backup", tmp_path / "backup.zip").status == 0
    return tmp_path / "backup.zip"


def test_check_names_each_damaged_file(cli, house, backup):
    assert cli("check").status == 0
    visit_of(house, "other")
    for name in ("players/other.json", "host_key_rsa"):
        house.folder.write(name, b"{")
    result = cli("check")
    assert result.status == 1
    assert [line.split()[0] for line in result.out.splitlines()[:-1]] == [
        "players/other.json",
        "host_key_rsa",
    ]


@pytest.mark.parametrize(
    ("pattern", "good", "bad"),
    [
        ("players/*.json", b'{"meta"', b'{"notes":[1],"meta"'),
        ("house.json", b'{"meta"', b'{"notes":[1],"meta"'),
    ],
)
def test_check_finds_damage_in_any_table(cli, data, backup, pattern, good, bad):
    (file,) = data.glob(pattern)
    file.write_bytes(file.read_bytes().replace(good, bad))
    result = cli("check")
    assert result.status == 1
    assert f"{file.relative_to(data)} is damaged" in result.out


def test_restore_brings_everything_back_and_keeps_what_it_replaces(cli, house, data, backup):
    host_key = house.folder.read("host_key_ed25519")
    win_and_cash_out(house, "later", 900)
    house.folder.write("house.json", b"damaged")
    assert cli("restore", backup).status == 0
    assert listed(house) == [("sevens", 5100_00)]
    assert file_of(visit_of(house, "sevens")).at_table("nashville").totals.games == 1
    assert house.folder.read("host_key_ed25519") == host_key
    assert (data / "host_key_ed25519").stat().st_mode & 0o077 == backup.stat().st_mode & 0o077 == 0
    (kept,) = data.glob("replaced-*")
    assert (kept / "players/later.json").exists()
    assert (kept / "house.json").read_bytes() == b"damaged"


async def test_restore_refuses_while_a_host_is_running(cli, backup, host):
    result = cli("restore", backup)
    assert result.status == 2
    assert "stop it first" in result.err


@pytest.mark.parametrize(
    "harm",
    ["cut short", "damaged player", "stray path", "deep player", "deep manifest", "huge manifest"],
)
def test_restore_verifies_first(cli, house, backup, harm):
    with zipfile.ZipFile(backup) as archive:
        files = {name: archive.read(name) for name in archive.namelist()}
    if harm == "damaged player":
        files["players/sevens.json"] = b"{}"
    if harm == "deep player":
        files["players/sevens.json"] = b'{"a":' * 100_000
    if harm == "deep manifest":
        files["manifest.json"] = b'{"a":' + b"[" * 100_000
    if harm == "huge manifest":
        files["manifest.json"] += b" " * 2**24
    if harm == "stray path":
        files |= {"../stray": b"", "manifest.json": b'{"format": 1, "files": ["../stray"]}'}
    with zipfile.ZipFile(backup, "w") as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    if harm == "cut short":
        backup.write_bytes(backup.read_bytes()[:-200])
    win_and_cash_out(house, "later", 900)
    assert cli("restore", backup).status == 2
    assert len(listed(house)) == 2
    assert not list(house.folder.path.parent.rglob("stray"))


def test_a_backup_taken_while_people_play_restores_whole(house, tmp_path):
    console(house).configure("per_address", "0")
    console(house).configure("winners_size", "100")
    stop = threading.Event()

    def play(lane):
        for number in range(1, 1000):
            win_and_cash_out(house, f"lane{lane}-{number % 25}", number)
            if stop.is_set():
                return

    with ThreadPoolExecutor(3) as threads:
        players = [threads.submit(play, lane) for lane in range(3)]
        for number in range(12):
            upkeep.backup(house, tmp_path / f"{number}.zip")
        stop.set()
    assert all(player.exception() is None for player in players)
    for number in range(12):
        copy = House(Folder(tmp_path / f"copy{number}"))
        copy.folder.prepare()
        upkeep.restore(copy, tmp_path / f"{number}.zip")
        list_waiting_scores(copy)
        assert list(upkeep.check(copy)) == []
        scores, cards = dict(listed(copy)), console(copy).players.search().found
        assert set(scores) <= {card.handle for card in cards}
        for card in cards:
            assert scores.get(card.handle, 0) >= (card.totals[Table.NASHVILLE].best_cents or 0)


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("house.json", b""),
        (
            "house.json",
            b'{"meta":{"1":{"format":1}},"config":{"1":{"key":"timezone","value":"Mars"}}}',
        ),
        ("host_key_ed25519", b"junk"),
    ],
)
def test_a_damaged_file_never_replaces_a_good_backup(cli, house, backup, name, content):
    good = backup.read_bytes()
    house.folder.write(name, content)
    assert f"{name} is damaged" in cli("backup", backup).err
    assert backup.read_bytes() == good


def test_a_backup_overwrites_nothing_else(cli, data, backup, tmp_path):
    (tmp_path / "notes.txt").write_text("mine")
    with zipfile.ZipFile(tmp_path / "extension.zip", "w") as archive:
        archive.writestr("manifest.json", '{"name": "something else"}')
    for other in (tmp_path / "notes.txt", tmp_path / "extension.zip"):
        before = other.read_bytes()
        assert "is not a backup" in cli("backup", other).err
        assert other.read_bytes() == before
    assert "own files" in cli("backup", data / "sysop_keys").err
    assert "own files" in cli("backup", data / "players/new.json").err
    assert cli("backup", backup).status == cli("check").status == 0


def test_a_backup_into_a_loop_of_links_is_refused(cli, backup, tmp_path):
    (tmp_path / "loop").symlink_to("loop")
    result = cli("backup", tmp_path / "loop/backup.zip")
    assert result.status == 2
    assert "Cannot write" in result.err


def test_restore_names_a_sysop_key_that_it_revives(cli, house, backup):
    key = new_key()
    console(house).keys.allow(public(key))
    cli("backup", backup)
    console(house).keys.revoke(key.get_fingerprint())
    assert key.get_fingerprint() in cli("restore", backup).out


def files_in(path):
    names = ("house.json", "host_key_*", "sysop_keys", "players/*", "keys/*")
    return {f.relative_to(path): f.read_bytes() for name in names for f in path.glob(name)}


@pytest.mark.parametrize("kind", ["missing", "unrelated", "only prepared"])
def test_a_folder_that_is_no_house_is_neither_checked_nor_backed_up(cli, backup, tmp_path, kind):
    good, other = backup.read_bytes(), tmp_path / "other"
    if kind == "unrelated":
        other.mkdir()
        (other / "notes.txt").touch()
    if kind == "only prepared":
        Folder(other).prepare()
    for command in (["check"], ["backup", backup]):
        result = cli(*command, "--data", other)
        assert (result.status, result.out) == (2, "")
        assert f"no house in {other}" in result.err
    assert backup.read_bytes() == good


def test_commands_say_when_there_is_no_house_and_when_they_start_one(cli, tmp_path):
    there = ("--data", tmp_path / "mistyped")
    result = cli("winners", "--format=json", *there)
    assert (result.status, result.out) == (0, "[]\n")
    assert f"no house in {there[1]}" in result.err
    assert "no house in" in cli("players", "show", "sevens", *there).err
    assert not there[1].exists()
    assert f"new house in {there[1]}" in cli("config", "set", "motd", "Hello", *there).err
    assert cli("config", "set", "motd", "Again", *there).err == cli("winners", *there).err == ""


def test_a_damaged_player_is_saved_as_it_is_with_the_rest(cli, house, data, backup, tmp_path):
    good = backup.read_bytes()
    visit_of(house, "other")
    house.folder.write("players/sevens.json", b'{"half')
    house.folder.write("players/other (copy).json", b"{}")
    result = cli("backup", backup)
    assert (result.status, result.out.split()[:3]) == (0, ["Saved", "1", "account"])
    assert "players/sevens.json is damaged" in result.err
    assert "(copy).json is not one of the house's files" in result.err
    assert cli("backup", backup).status == 0
    assert [kept.read_bytes() for kept in tmp_path.glob("backup-before-*.zip")] == [good]
    house.folder.remove("players/other (copy).json")
    assert "still is" in cli("restore", backup, "--data", tmp_path / "copy").err
    assert files_in(tmp_path / "copy").items() <= files_in(data).items()
    assert (tmp_path / "copy/players/sevens.json").read_bytes() == b'{"half'


def test_a_dash_is_a_pipe(cli, data, backup, tmp_path, monkeypatch):
    os.mkfifo(data / "not-ours")
    piped = subprocess.run([*BLACKJACK, "backup", "-"], capture_output=True, check=True)
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(piped.stdout)))
    assert "new house" in cli("restore", "-", "--data", tmp_path / "copy").out
    assert files_in(tmp_path / "copy") == files_in(data)


def test_a_restore_killed_at_any_step_demands_to_be_finished_and_loses_nothing(
    cli, house, data, backup, tmp_path, monkeypatch
):
    new = files_in(data)
    win_and_cash_out(house, "later", 900)
    console(house).keys.allow(public(new_key()))
    old, move = files_in(data), Folder.move

    def killed_after(moves):
        def counted(*arguments):
            if next(made) == moves:
                raise KeyboardInterrupt
            move(*arguments)

        made = itertools.count()
        return counted

    for moves in itertools.count():
        copy = shutil.copytree(data, tmp_path / f"copy{moves}")
        with monkeypatch.context() as patch:
            patch.setattr(Folder, "move", killed_after(moves))
            status = cli("restore", backup, "--data", copy).status
        if status:
            for command in (["check"], ["winners"], ["players", "add", "zed"], ["backup", backup]):
                assert "is unfinished" in cli(*command, "--data", copy).err
            with pytest.raises(Refusal, match="is unfinished"):
                Folder(copy).prepare()
            assert cli("restore", backup, "--data", copy).status == 0
        assert files_in(copy) == new
        assert [files_in(kept) for kept in copy.glob("replaced-*")] == [old]
        if not status:
            break
    assert moves > 10


def test_a_corrupt_archive_is_refused_or_restores_unharmed(house, tmp_path):
    whole, chance = RELEASE_BACKUP.read_bytes(), random.Random(1)
    upkeep.restore(house, RELEASE_BACKUP)
    expected = files_in(house.folder.path)
    for _ in range(150):
        corrupt = bytearray(whole)
        corrupt[chance.randrange(len(whole))] = chance.choice([0, 12, 14, 99, 255])
        with suppress(Refusal):
            upkeep.restore(house, io.BytesIO(corrupt))
        assert files_in(house.folder.path) == expected


def test_a_backup_in_format_1_restores_whole(house):
    """It was made by version 1.0.0 from tests/formats/1, and is never regenerated."""
    assert upkeep.restore(house, RELEASE_BACKUP).kept is None
    restored, original = files_in(house.folder.path), files_in(RELEASE_BACKUP.with_name("1"))
    assert restored.keys() == original.keys()
    assert all(restored[name] == original[name] for name in original if name.parts[0] != "keys")
    assert visit_of(house, "sevens").read()[1].password_hash  # its key's pointer is made anew


def test_a_backup_in_format_2_restores_whole_with_a_setting_that_is_gone(cli, house):
    """It was made by version 1.1.0 from tests/formats/2, once `env_requests` had been set."""
    upkeep.restore(house, RELEASE_BACKUP.with_name("backup-2.zip"))
    restored, original = files_in(house.folder.path), files_in(RELEASE_BACKUP.with_name("2"))
    assert restored.keys() == original.keys()
    remade = ("keys", "house.json")
    assert all(restored[name] == original[name] for name in original if name.parts[0] not in remade)
    assert b"env_requests" in house.folder.read("house.json")
    assert listed(house) == [("sevens", 5100_00)]
    assert cli("check").status == cli("config", "set", "motd", "Hello").status == 0
    assert "env_requests" not in cli("config", "show").out


def test_check_names_every_slip_in_the_settings(cli, house):
    stored = {"timezone": "Mars", "min_level": 300, "once_per_dya": True}
    records = {n: {"key": key, "value": stored[key]} for n, key in enumerate(stored, 1)}
    tables = {"meta": {1: {"format": 1}}, "config": records}
    house.folder.write("house.json", json.dumps(tables).encode())
    zone, level, mistyped, _ = cli("check").out.splitlines()
    assert "timezone cannot be 'Mars'" in zone
    assert "min_level cannot be '300'" in level
    assert "did you mean once_per_day" in mistyped


def test_a_rename_waits_for_a_backup_so_that_every_account_is_in_it_once(house):
    visit_of(house, "ann")
    win_and_cash_out(house, "zed")
    with ThreadPoolExecutor(1) as thread:

        def renaming_meanwhile(names):
            rename = thread.submit(console(house).handles.rename, "zed", "abe")
            with pytest.raises(TimeoutError):
                rename.result(0.2)
            return names

        files = upkeep.make_backup(house, renaming_meanwhile).manifest.files
    assert [name for name in files if "players" in name] == ["players/ann.json", "players/zed.json"]
    assert listed(house) == [("abe", 5100_00)]
