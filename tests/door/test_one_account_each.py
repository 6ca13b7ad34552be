"""Each person has one account, and nobody is given another's.

The doors of the last release that misread DOOR.SYS made tests/formats/2-doors, from the samples
`binkterm-*` and `anet-*`. All of the first board shared `player`. One user of the second had
`player2` on node 1, and `player3`, with more hands, on node 2.
"""

import shutil

import pytest

from app.door.accounts import inherit_account
from app.errors import Refusal
from app.house.accounts.sign_in import SignIn
from app.house.accounts.visit import Visit
from app.house.identity.caller import Caller
from app.house.sysop import upkeep
from app.house.sysop.changes import Change
from app.store.key_pointers import pointer_name
from tests.door.board import SAMPLES, calling, edited
from tests.process import ROOT
from tests.support import console, visit_of
from tests.titles import MENU_TITLE

ALDER, BIRCH = "binkterm-alder/DOOR.SYS", "binkterm-birch/DOOR.SYS"
NODE_1, NODE_2 = "anet-node-1/DOOR.SYS", "anet-node-2/DOOR.SYS"
DOOR_SYS, DOOR32, BBSDEV = "mystic/DOOR.SYS", "mystic/door32.sys", "enigma-bbsdev/BBSDEV.DRP"
FILLER = "alias-is-filler/DOOR.SYS"


@pytest.fixture
def older_house(house):
    shutil.copytree(ROOT / "tests/formats/2-doors", house.folder.path, dirs_exist_ok=True)
    return house


def handle_of(house, sample, changes=None):
    drop = edited(sample, changes or {})
    visit = Visit(house, drop.caller("bbs", None))
    inherit_account(house, drop, visit.caller, "bbs")
    assert SignIn(visit).on_arrival()
    return visit.handle


@pytest.mark.parametrize(
    ("sample", "one", "other"),
    [
        (ALDER, {}, {33: "birch"}),
        (ALDER, {33: "node1"}, {33: "node2"}),
        (DOOR_SYS, {26: "0", 36: "ann"}, {26: "0", 36: "bob"}),
        *(
            (DOOR_SYS, {26: number, 36: filler, 10: "Ann"}, {26: number, 36: filler, 10: "Bob"})
            for number, filler in [("0", "N"), ("1", "Y"), ("0", "3"), ("0", "0"), ("0", "None")]
        ),
        (DOOR32, {5: "0", 7: "Pat"}, {5: "0", 6: "Pat", 7: "bob"}),
        (DOOR32, {5: "1", 7: "Pat"}, {5: "1", 6: "Pat", 7: "bob"}),
        (DOOR32, {7: "42"}, {6: "A Later User", 7: "bob"}),
        (BBSDEV, {5: "0", 4: "ann"}, {5: "0", 4: "bob"}),
    ],
)
def test_two_people_get_two_accounts(house, sample, one, other):
    handles = [handle_of(house, sample, changes) for changes in (one, other, one, other)]
    assert handles[0] != handles[1]
    assert handles[:2] == handles[2:]


@pytest.mark.parametrize(
    "calls",
    [
        [(NODE_1, {}), (NODE_2, {}), (DOOR32, {5: "7", 7: "alder"})],
        [(ALDER, {}), (ALDER, {4: "2", 26: "512"}), (DOOR32, {5: "12", 7: "alder"})],
        [(DOOR_SYS, {4: "1", 36: "1"}), (DOOR_SYS, {4: "2", 36: "2"}), (DOOR32, {})],
        [(DOOR_SYS, {36: "Y"}), (DOOR_SYS, {36: "N"})],
        [(DOOR_SYS, {36: ""}), (DOOR32, {}), (DOOR_SYS, {36: ""})],
        [(DOOR_SYS, {4: node, 36: "42"}) for node in ("1", "42", "1")],
    ],
)
def test_one_person_gets_one_account(house, calls):
    assert len({handle_of(house, *call) for call in calls}) == 1


def test_an_alias_that_has_passed_to_another_user_does_not_bring_its_account(house):
    assert handle_of(house, ALDER) == handle_of(house, BBSDEV, {4: "alder", 5: "12"})
    assert handle_of(house, BBSDEV, {4: "alder", 5: "40"}) == "alder2"


@pytest.mark.parametrize(
    ("sample", "changes"),
    [
        (ALDER, {10: "Guest", 33: "Guest"}),
        (NODE_1, {26: "0", 39: "User"}),
        (FILLER, {26: "0", 36: "The Board's Name"}),
        (DOOR_SYS, {26: "0", 36: "N", 10: "Unknown User"}),
        (DOOR32, {5: "0", 7: "N"}),
        (BBSDEV, {5: "0", 4: "unknown"}),
    ],
)
def test_a_file_that_cannot_tell_people_apart_is_refused(cli, house, tmp_path, sample, changes):
    lines = dict(enumerate((SAMPLES / sample).read_text().splitlines(), 1)) | changes
    (tmp_path / "drop").write_text("\n".join(lines.values()))
    ran = cli("door", tmp_path / "drop")
    assert (ran.status, house.folder.names("players")) == (2, [])
    assert "cannot tell one caller from another. Have the board write DOOR32.SYS" in ran.err


@pytest.mark.parametrize(("sample", "line"), [(DOOR_SYS, 36), (DOOR32, 7), (BBSDEV, 4)])
def test_the_boards_shared_guest_gets_no_account(house, sample, line):
    with pytest.raises(Refusal, match="Sign up on the board"):
        handle_of(house, sample, {line: "Guest"})


async def test_callers_of_one_board_play_side_by_side_and_none_gets_the_shared_account(older_house):
    shared = older_house.folder.read("players/player.json")
    with calling(SAMPLES / ALDER, older_house.folder.path) as alder:
        await alder.sees(MENU_TITLE, "alder")
        with calling(SAMPLES / BIRCH, older_house.folder.path) as birch:
            await birch.sees(MENU_TITLE, "birch")
            await alder.press("p", "unseen")
    assert older_house.folder.read("players/player.json") == shared


@pytest.mark.parametrize(
    "first_call", [(NODE_1, {}), (NODE_2, {}), (DOOR32, {5: "7", 7: "alder"})], ids=str
)
def test_of_an_account_for_each_node_the_most_played_becomes_the_one(older_house, first_call):
    players = console(older_house).players
    games = {handle: players.card(handle).open_games for handle in ("player2", "player3")}
    calls = [first_call, (NODE_1, {}), (NODE_2, {})]
    assert {handle_of(older_house, *call) for call in calls} == {"player3"}
    assert {handle: players.card(handle).open_games for handle in games} == games
    assert [key.label for key in players.card("player2").keys] == [
        "a spare account of alder on bbs"
    ]
    assert list(upkeep.check(older_house)) == []


def test_a_spare_account_goes_to_no_later_user_but_can_go_back_to_its_owner(older_house, caplog):
    handle_of(older_house, NODE_1)
    assert "alder plays as player3; player2 is a spare account" in caplog.text
    assert handle_of(older_house, NODE_1, {10: "cedar User", 39: "cedar"}) == "cedar"
    console(older_house).players.change("player2", Change(link="door:bbs:7:alder"))
    assert handle_of(older_house, NODE_2) == "player2"


def test_a_ban_on_one_nodes_account_follows_the_person(older_house):
    console(older_house).players.set_banned("player2", True)
    assert handle_of(older_house, NODE_2) == "player2"


def test_an_account_that_the_sysop_has_linked_stays_the_one(older_house):
    visit_of(older_house, "by_ssh")
    console(older_house).players.change("by_ssh", Change(link="door:bbs:7:1"))
    assert handle_of(older_house, NODE_2) == "by_ssh"


def test_an_older_account_is_found_without_its_pointer(older_house):
    older_house.folder.remove(pointer_name("door:bbs:7:2"))
    assert handle_of(older_house, NODE_1) == "player3"


@pytest.mark.parametrize(
    ("identity", "sample", "changes", "is_theirs"),
    [
        ("door:bbs:17:n", DOOR_SYS, {36: "N"}, True),
        ("door:bbs:1:n", DOOR_SYS, {26: "1", 36: "N"}, False),
        ("door:bbs:0:sysop", FILLER, {26: "0"}, False),
        ("door:bbs:0:1", NODE_1, {26: "0"}, False),
        ("door:bbs:7:12", NODE_1, {}, True),
        ("door:bbs:0:card counter", DOOR_SYS, {26: "0"}, True),
        ("door:bbs:key:0", BBSDEV, {5: "0"}, True),
        ("door:bbs:key:0", BBSDEV, {5: "0", 4: "another"}, False),
    ],
)
def test_an_older_account_goes_only_to_its_own_person(house, identity, sample, changes, is_theirs):
    SignIn(Visit(house, Caller("door bbs", "", identity, "nightowl on bbs"))).sign_up("older")
    assert (handle_of(house, sample, changes) == "older") == is_theirs
