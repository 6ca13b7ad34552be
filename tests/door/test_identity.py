from concurrent.futures import ThreadPoolExecutor

import pytest

from app.door.accounts import inherit_account
from app.door.dropfile import DropFile, parse
from app.errors import Refusal
from app.house.accounts.own_account import OwnAccount
from app.house.accounts.sign_in import SignIn
from app.house.accounts.visit import Visit
from tests.door.board import SAMPLES
from tests.support import assert_every_action_is_refused, bars, console, seated, visit_of


def arrive(house, number=2, alias="Ace of Spades", level=30, board="bbs", sysop_level=None):
    drop = DropFile(str(number), alias, level, None, True)
    visit = Visit(house, drop.caller(board, sysop_level))
    assert SignIn(visit).on_arrival()
    return visit


def test_board_number_and_alias_together_are_the_identity(house):
    first = arrive(house)
    assert (first.handle, first.caller.identity) == ("Ace_of_Spades", "door:bbs:2:ace of spades")
    assert arrive(house, alias="ACE OF SPADES", level=1).account_id == first.account_id
    others = [arrive(house, number=3), arrive(house, alias="Ace"), arrive(house, board="other")]
    assert len({visit.account_id for visit in [first, *others]}) == 4


@pytest.mark.parametrize(
    ("alias", "handle"),
    [("Sevens", "Sevens2"), ("SysOp", "operator"), ("░▒▓", "player"), ("Иван Ким", "Ivan_Kim")],
)
def test_a_name_never_opens_an_account_that_exists(house, alias, handle):
    visit_of(house, "sevens")
    assert arrive(house, alias=alias).handle == handle


def test_the_boards_word_is_enough_when_sign_ups_are_closed(house):
    console(house).configure("signups_open", "off")
    assert arrive(house).handle == "Ace_of_Spades"


def test_nodes_that_race_make_one_account_for_each_caller(house):
    with ThreadPoolExecutor(6) as nodes:
        visits = list(nodes.map(lambda number: arrive(house, number % 3), range(6)))
    assert (
        len({visit.account_id for visit in visits})
        == len(house.folder.names("players", ".json"))
        == 3
    )


def test_the_level_is_the_boards_on_each_call_and_is_never_stored(house):
    console(house).configure("min_level", "30")
    seated(allowed := arrive(house, level=30))
    OwnAccount(allowed).set_option("drill", True)
    assert not bars(allowed)
    assert allowed.read()[1].level == house.snapshot().config.new_level
    demoted = arrive(house, level=29)
    assert bars(demoted)["nashville"] == "Play needs level 30, and yours is 29."
    with pytest.raises(Refusal, match="yours is 29"):
        seated(demoted)


def test_no_level_is_a_sysops_unless_the_command_says_so(house):
    assert arrive(house, level=100, sysop_level=100).is_sysop()
    assert not arrive(house, level=99, sysop_level=100).is_sysop()
    assert_every_action_is_refused(arrive(house, level=255))


def test_a_boards_caller_has_no_password_to_set(house):
    with pytest.raises(Refusal, match="The board signs you in"):
        OwnAccount(arrive(house)).set_password("long enough")


def arrive_by(house, sample, old=b"", new=b""):
    drop = parse((SAMPLES / sample).read_bytes().replace(old, new))
    visit = Visit(house, drop.caller("bbs", None))
    inherit_account(house, drop, visit.caller, "bbs")
    assert SignIn(visit).on_arrival()
    return visit


@pytest.mark.parametrize(
    ("sample", "number", "misread", "identity"),
    [
        ("vision3-utf8/DOOR32.SYS", 18, "Jos├⌐", "door:bbs:18:josé"),
        ("alias-is-filler/DOOR.SYS", 7, "Sysop", "door:bbs:7:marla quill"),
    ],
)
def test_an_account_made_from_a_misread_alias_is_found(house, sample, number, misread, identity):
    before, now = arrive(house, number, misread), arrive_by(house, sample)
    assert now.account_id == before.account_id == arrive_by(house, sample).account_id
    assert [key.identity for key in now.profile.keys] == [identity]


def test_a_stable_key_keeps_the_account_of_the_older_files_and_outlasts_a_new_name(house):
    first, modern = arrive_by(house, "enigma/door32.sys"), "enigma-bbsdev/BBSDEV.DRP"
    assert arrive_by(house, modern).account_id == first.account_id
    assert arrive_by(house, modern, b"nightowl", b"lark").account_id == first.account_id
    assert arrive_by(house, "enigma/door32.sys").account_id == first.account_id
    assert arrive_by(house, modern, b"\n2\r", b"\n3\r").account_id != first.account_id


def test_a_boards_sysop_mark_is_enough_and_a_cosysops_is_not(house):
    sysop = arrive_by(house, "bbsdev-socket/BBSDEV.DRP")
    assert (sysop.handle, sysop.is_sysop()) == ("Jose", True)
    assert not arrive_by(house, "bbsdev-socket/BBSDEV.DRP", b"sysop", b"cosysop").is_sysop()
