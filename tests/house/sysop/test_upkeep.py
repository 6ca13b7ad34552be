"""check, backup and restore."""

import threading
import zipfile
from concurrent.futures import ThreadPoolExecutor

import pytest

from app.game.tables import Table
from app.house.house import House
from app.house.play.closing import finish_all_closings
from app.house.sysop import upkeep
from app.store.folder import Folder
from app.store.player_file import pointer_name
from tests.support import console, listed, new_key, public, visit_of, win_and_cash_out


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
        "host_key_rsa",
        "players/other.json",
    ]


def test_restore_brings_everything_back_and_keeps_what_it_replaces(cli, house, data, backup):
    host_key = house.folder.read("host_key_ed25519")
    win_and_cash_out(house, "later", 900)
    house.folder.write("house.json", b"damaged")
    assert cli("restore", backup).status == 0
    assert listed(house) == [("sevens", 5100_00)]
    assert visit_of(house, "sevens").stats().records[Table.NASHVILLE].totals.games == 1
    assert house.folder.read("host_key_ed25519") == host_key
    assert (data / "host_key_ed25519").stat().st_mode & 0o077 == backup.stat().st_mode & 0o077 == 0
    (kept,) = data.glob("replaced-*")
    assert (kept / "players/later.json").exists()
    assert (kept / "house.json").read_bytes() == b"damaged"


async def test_restore_refuses_while_a_host_is_running(cli, backup, host):
    result = cli("restore", backup)
    assert result.status == 2
    assert "stop it first" in result.err


@pytest.mark.parametrize("harm", ["cut short", "damaged player", "stray path"])
def test_restore_verifies_first(cli, house, backup, harm):
    with zipfile.ZipFile(backup) as archive:
        files = {name: archive.read(name) for name in archive.namelist()}
    if harm == "damaged player":
        files["players/sevens.json"] = b"{}"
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
        finish_all_closings(copy)
        assert list(upkeep.check(copy)) == []
        scores, handles = dict(listed(copy)), console(copy).find_players()
        assert set(scores) <= set(handles)
        for card in map(console(copy).player, handles):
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


def test_a_backup_overwrites_nothing_else(cli, data, backup):
    assert "is not a backup" in cli("backup", data / "house.json").err
    assert "own files" in cli("backup", data / "players/new.json").err
    assert cli("backup", backup).status == cli("check").status == 0


def test_restore_names_a_sysop_key_that_it_revives(cli, house, backup):
    key = new_key()
    console(house).allow_keys(public(key))
    cli("backup", backup)
    console(house).revoke_key(key.get_fingerprint())
    assert key.get_fingerprint() in cli("restore", backup).out


def test_adding_a_key_again_mends_its_damaged_pointer(cli, house, tmp_path):
    key = new_key()
    visit_of(house, "sevens", key)
    house.folder.write(pointer_name(key.get_fingerprint()), b"junk")
    assert cli("check").out.startswith("keys/")
    console(house).add_player_keys("sevens", public(key))
    assert cli("check").status == 0
