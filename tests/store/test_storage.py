import json
import os
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from tinydb import TinyDB, where

from app.game.tables import Move
from app.house.accounts.sign_in import SignIn
from app.house.accounts.visit import Visit
from app.house.house import House
from app.house.kinds import NASHVILLE
from app.house.sysop import upkeep
from app.house.tables.solo import SoloBackend
from app.store.database import Database
from app.store.errors import Damaged, NotSaved
from app.store.folder import Folder, default_path
from tests.support import visit_of, win_and_cash_out


def counting(folder):
    return Database.transaction(folder, "count.json", "count")


def test_files_are_plain_tinydb(house):
    win_and_cash_out(house, "sevens")
    with TinyDB(house.folder.path / "house.json") as database:
        assert (
            database.table("winners").get(where("handle") == "sevens")["balance_cents"] == 5100_00
        )


def test_a_transaction_keeps_the_tables_that_it_does_not_use_even_if_damaged(house):
    house.folder.write("count.json", b'{"meta":{"1":{"format":2}},"notes":{"x":"\xff"}}')
    with counting(house.folder) as database:
        database.put_only("count", {"n": 1})
    assert house.folder.read("count.json").endswith(b'"notes":{"x":"\xff"},"count":{"1":{"n":1}}}')


def test_a_transaction_that_raises_writes_nothing(house):
    with pytest.raises(KeyError), counting(house.folder) as database:
        database.table("marks").insert({})
        raise KeyError
    assert house.folder.read("count.json") is None


def test_concurrent_transactions_lose_no_update(house):
    def mark(_):
        with counting(Folder(house.folder.path, lock_seconds=30)) as database:
            database.table("marks").insert({})

    with ThreadPoolExecutor(8) as threads:
        list(threads.map(mark, range(60)))
    assert len(Database.read(house.folder, "count.json").table("marks")) == 60


def test_a_stuck_lock_times_out(house):
    impatient = Folder(house.folder.path, lock_seconds=0.01)
    with house.folder.lock("count"), pytest.raises(NotSaved, match="locked"), counting(impatient):
        pytest.fail("the lock let two in")


@pytest.mark.parametrize("size", [0, 2**16, 2**16 + 1, 3 * 2**16])
def test_files_of_any_size_are_read_whole(house, size):
    house.folder.write("big", b"x" * size)
    assert house.folder.read("big") == b"x" * size


@pytest.mark.parametrize(
    ("content", "problem"),
    [
        (b"", "is damaged"),
        (b"[]", "is damaged"),
        (b"\xff\xfe", "is damaged"),
        (b"{}", "no format version"),
        (b'{"meta": {"1": {"format": 1}}}', "account is missing"),
        (b'{"meta": {"1": {"format": 1}}, "account": {"1": {"handle": 7}}}', "is damaged"),
        (b'{"meta": {"1": {"format": 99}}}', "newer version"),
    ],
)
def test_a_damaged_or_newer_file_is_named_and_never_reset(house, content, problem):
    caller = visit_of(house, "sevens").caller
    house.folder.write("players/sevens.json", content)
    with pytest.raises(Damaged, match=f"players/sevens.json .*{problem}"):
        SignIn(Visit(house, caller)).by_key()
    assert house.folder.read("players/sevens.json") == content


def test_a_game_with_a_card_missing_is_damage(house):
    seat = SoloBackend(visit_of(house, "sevens"), NASHVILLE)
    seat.sit()
    seat.move(Move.BET, 100)
    tables = json.loads(house.folder.read("players/sevens.json"))
    tables["tables"]["1"]["game"]["stock"].pop()
    house.folder.write("players/sevens.json", json.dumps(tables).encode())
    assert list(upkeep.check(house)) == [
        "players/sevens.json is damaged (its nashville game is not whole)."
    ]


@pytest.mark.skipif(os.geteuid() != 0, reason="needs root")
def test_root_leaves_files_that_the_folders_owner_can_read(tmp_path):
    os.chown(tmp_path, 4321, 4321)
    house = House(Folder(tmp_path))
    house.folder.prepare()
    win_and_cash_out(house, "sevens")
    upkeep.backup(house, tmp_path.parent / "backup.zip")
    upkeep.restore(house, tmp_path.parent / "backup.zip")
    assert {path.stat().st_uid for path in tmp_path.rglob("*")} == {4321}


def test_the_data_folder_is_the_variable_or_else_the_checkouts(monkeypatch):
    monkeypatch.setenv("BLACKJACK_DATA", "/srv/cards")
    assert default_path() == Path("/srv/cards")
    monkeypatch.delenv("BLACKJACK_DATA")
    assert default_path() == Path(__file__).resolve().parents[2] / "data"
