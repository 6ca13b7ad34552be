"""The ladder and the keys' pointers are only copies, so losing one costs nobody anything."""

import json
import shutil

import pytest

from app.errors import Refusal
from app.house.accounts.sign_in import SignIn
from app.house.accounts.visit import Visit
from app.house.identity.caller import Caller
from app.house.lists.ladder import update_waiting_rungs
from app.store.errors import NotSaved
from app.store.key_pointers import owner_of, point_key, pointer_name
from tests.support import console, eventually, new_key, public, rate, visit_of
from tests.titles import MENU_TITLE

ANNS_KEY = "SHA256:ann"
HARMS = {
    "deleted": lambda file: file.unlink(),
    "emptied": lambda file: file.write_bytes(b""),
    "cut short": lambda file: file.write_bytes(file.read_bytes()[:30]),
    "not UTF-8": lambda file: file.write_bytes(file.read_bytes().replace(b'"ann"', b'"a\xffn"')),
    "wrong type": lambda file: file.write_bytes(file.read_bytes().replace(b'"ann"', b"7")),
    "no handle": lambda file: file.write_bytes(file.read_bytes().replace(b'"ann"', b'"../x"')),
    "no record": lambda file: file.write_bytes(b'{"meta":{"1":{"format":2}}}'),
}
each_harm = pytest.mark.parametrize("harm", HARMS.values(), ids=HARMS)


@pytest.fixture(autouse=True)
def two_ranked_players(house):
    rate(visit_of(house, "ann"), 1200)
    rate(visit_of(house, "bob"), 1100)


@pytest.fixture(autouse=True)
def the_solver_starts(monkeypatch):
    """Trying it takes `check` a second, and other tests cover that."""
    monkeypatch.setattr("app.house.coach.solver_child.why_it_cannot_start", lambda: None)


@pytest.fixture
def players_read(house, monkeypatch):
    """The names of the players' files that are read from now on."""
    names = []
    read = house.folder.read

    def noting(name):
        if name.startswith("players/"):
            names.append(name)
        return read(name)

    monkeypatch.setattr(house.folder, "read", noting)
    return names


def fill_the_disk(house, monkeypatch):
    def refuse(_folder, name, *_content, **_options):
        raise NotSaved(name, "no space left on device")

    monkeypatch.setattr(type(house.folder), "write", refuse)
    monkeypatch.setattr(type(house.folder), "touch", refuse)


def handle_for(house, identity):
    visit = Visit(house, Caller("192.0.2.1", "", identity))
    SignIn(visit).on_arrival()
    return visit.handle


@each_harm
def test_the_ladder_is_rebuilt_when_it_is_read(house, cli, harm):
    harm(house.folder.path / "ladder.json")
    assert [row["handle"] for row in json.loads(cli("puzzles", "--json").out)] == ["ann", "bob"]
    assert "all is well" in cli("check").out


@each_harm
def test_the_ladder_is_rebuilt_before_it_is_changed(house, harm):
    harm(house.folder.path / "ladder.json")
    rate(visit_of(house, "bob"), 1150)
    assert house.ladder().ratings == [1200, 1150]
    harm(house.folder.path / "ladder.json")
    console(house).handles.rename("ann", "Anna")
    assert house.ladder().handles == ["Anna", "bob"]


async def test_a_running_house_rebuilds_its_ladder_each_time(quick_chores, live, caller_of):
    bob = await caller_of("bob")
    ladder = live.house.folder.path / "ladder.json"
    for _ in range(2):
        ladder.unlink()
        await eventually(ladder.exists)
        assert bob.puzzle_standing[-2:] == (2, 2)


def test_a_damaged_account_rejoins_a_rebuilt_ladder_once_it_is_mended(house):
    good = house.folder.read("players/ann.json")
    house.folder.write("players/ann.json", b"{")
    house.folder.remove("ladder.json")
    assert house.ladder().handles == ["bob"]
    house.folder.write("players/ann.json", good)
    update_waiting_rungs(house)
    assert house.ladder().handles == ["ann", "bob"]


@each_harm
@pytest.mark.parametrize("name", ["ladder.json", pointer_name(ANNS_KEY)], ids=["ladder", "pointer"])
def test_check_rebuilds_a_copy_and_says_so(house, cli, name, harm):
    before = house.folder.read(name)
    harm(house.folder.path / name)
    ran = cli("check")
    assert (ran.status, house.folder.read(name)) == (0, before)
    assert ran.out.startswith(f"Rebuilt {name}")
    assert "mended 1 file" in ran.out


def test_check_corrects_a_ladder_that_reads_well_but_is_wrong(house, cli):
    stored = house.folder.read("ladder.json")
    house.folder.write("ladder.json", stored.replace(b"ann", b"eve").replace(b"1100", b"900"))
    assert "out of date" in cli("check").out
    assert list(house.ladder().rows()) == [("ann", 1200, 0), ("bob", 1100, 0)]


def test_check_gives_a_players_file_that_was_put_back_its_key_and_its_rung(house, cli):
    kept = house.folder.read("players/ann.json")
    console(house).handles.delete("ann")
    house.folder.write("players/ann.json", kept)
    assert "mended 2 files" in cli("check").out
    assert (handle_for(house, ANNS_KEY), house.ladder().handles) == ("ann", ["ann", "bob"])


def test_check_removes_a_damaged_pointer_that_is_nobodys(house, cli):
    house.folder.write(pointer_name("SHA256:gone"), b"junk")
    assert cli("check").out.startswith("Removed keys/")
    assert "all is well" in cli("check").out


def test_check_names_a_key_that_two_accounts_hold(house, cli):
    bobs = house.folder.read("players/bob.json")
    house.folder.write("players/bob.json", bobs.replace(b"SHA256:bob", ANNS_KEY.encode()))
    ran = cli("check")
    assert (ran.status, "key of both bob and ann, and opens ann" in ran.out) == (1, True)


def test_a_full_disk_hides_neither_an_account_nor_the_ladder_nor_the_fault(house, cli, monkeypatch):
    house.folder.remove("ladder.json")
    house.folder.remove(pointer_name(ANNS_KEY))
    shutil.rmtree(house.folder.path / "known_keys")
    fill_the_disk(house, monkeypatch)
    assert (handle_for(house, ANNS_KEY), house.ladder().handles) == ("ann", ["ann", "bob"])
    ran = cli("check")
    assert (ran.status, ran.out.count("cannot be rebuilt")) == (1, 2)


@each_harm
def test_a_key_opens_its_account_whatever_became_of_its_pointer(house, harm, players_read):
    harm(house.folder.path / pointer_name(ANNS_KEY))
    assert handle_for(house, ANNS_KEY) == "ann"
    players_read.clear()
    assert owner_of(house.folder, ANNS_KEY).handle == "ann"
    assert players_read == ["players/ann.json"]


def test_a_pointer_to_another_account_is_corrected(house):
    point_key(house.folder, ANNS_KEY, "bob")
    assert handle_for(house, ANNS_KEY) == "ann"


@pytest.mark.parametrize("lost", [["keys"], ["known_keys"], ["keys", "known_keys"]], ids=str)
def test_whole_folders_may_be_lost(house, lost):
    for name in lost:
        shutil.rmtree(house.folder.path / name)
    assert handle_for(house, "SHA256:stranger") is None
    assert [handle_for(house, key) for key in (ANNS_KEY, "SHA256:bob")] == ["ann", "bob"]
    assert len(house.folder.names("keys")) == 2


def test_a_key_that_nobody_has_opens_no_players_file(house, players_read):
    console(house).players.remove_key("ann", ANNS_KEY)
    point_key(house.folder, "SHA256:left by a crash", "nobody")
    assert owner_of(house.folder, "SHA256:left by a crash") is None
    players_read.clear()
    for identity in (ANNS_KEY, "SHA256:left by a crash", "SHA256:stranger"):
        assert owner_of(house.folder, identity) is None
    assert players_read == []


def test_a_key_without_its_pointer_cannot_be_given_to_another_account(house):
    key = new_key()
    visit_of(house, "cat", key)
    house.folder.remove(pointer_name(key.get_fingerprint()))
    with pytest.raises(Refusal, match="already belongs to cat"):
        console(house).players.add_keys("bob", public(key))


def test_the_owner_of_a_damaged_account_is_not_taken_for_a_new_caller(house):
    house.folder.remove(pointer_name(ANNS_KEY))
    house.folder.write("players/ann.json", house.folder.read("players/ann.json")[:-1])
    with pytest.raises(Refusal, match="Your account cannot be opened"):
        handle_for(house, ANNS_KEY)


async def test_a_caller_over_ssh_reaches_the_account_of_a_lost_pointer(house, dial):
    key = new_key()
    visit_of(house, "cat", key)
    house.folder.remove(pointer_name(key.get_fingerprint()))
    caller = await dial(key, "someone")
    await caller.sees(MENU_TITLE, "cat")
