"""tests/formats/N was written by the release of that format, and is never regenerated."""

import json
import shutil
from pathlib import Path

import pytest

from app.game.grades import Marks
from app.game.tables import Move
from app.house.accounts.sign_in import SignIn
from app.house.accounts.visit import Visit
from app.house.coach.practice import Practice
from app.house.house import House
from app.house.identity.caller import Caller
from app.house.kinds import DAILY
from app.house.lists import days
from app.house.lists.closing import list_waiting_scores
from app.house.lists.lists import Lists
from app.house.sysop import upkeep
from app.house.tables.daily import DailyBackend
from app.store.folder import Folder
from app.store.migrations import FORMAT
from app.store.player_file import read_player
from app.store.table_file import read_table
from tests.support import NOON, Clock, console, file_of, listed, play_deal, seated, visit_of

FORMATS = Path(__file__).parents[1] / "formats"


def copy_of(name, tmp_path):
    shutil.copytree(FORMATS / name, tmp_path / "data")
    house = House(Folder(tmp_path / "data"))
    house.folder.prepare()
    return house


def stored(house):
    return {path: path.read_bytes() for path in house.folder.path.rglob("*.json")}


@pytest.mark.parametrize("number", range(1, FORMAT + 1))
def test_a_folder_of_each_format_opens_whole_with_its_hand_in_progress(tmp_path, number):
    house = copy_of(str(number), tmp_path)
    assert listed(house) == [("sevens", 5100_00)]
    assert house.snapshot().config.timezone == "America/Chicago"
    visit = Visit(house, Caller("192.0.2.1"))
    SignIn(visit).by_password("sevens", "correct horse")
    assert visit.profile.options.coach == "review"
    assert file_of(visit).at_table("nashville").totals.skill.decisions == 1
    seat = seated(visit)
    assert [hand.cards for hand in seat.look().game.hands] == [("8S", "3D"), ("8H",)]
    assert seat.move(Move.HIT).game.hands[0].cards[-1] == "2C"
    assert json.loads(house.folder.read("players/sevens.json"))["meta"]["1"]["format"] == FORMAT


def test_reading_checking_and_backing_up_rewrite_nothing(tmp_path):
    house = copy_of("1", tmp_path)
    before = stored(house)
    assert list(upkeep.check(house)) == []
    assert console(house).players.card("sevens").open_games == {
        "nashville": 4950_00,
        "timex": 95_00,
    }
    upkeep.backup(house, tmp_path / "backup.zip")
    assert stored(house) == before


def test_a_cash_out_that_format_1_left_half_done_is_finished_once(tmp_path):
    house = copy_of("1-closing", tmp_path)
    list_waiting_scores(house)
    list_waiting_scores(house)
    record = file_of(visit_of(house, "sevens")).at_table("nashville")
    assert listed(house) == [("sevens", 5100_00)]
    assert (record.game, record.totals.games, record.carried_cents) == (None, 1, 5100_00)
    assert (record.totals.advised.decisions, record.totals.skill.decisions) == (1, 0)


def test_format_2_keeps_its_deal_its_past_season_and_its_shared_round(tmp_path):
    house = copy_of("2", tmp_path)
    assert list(upkeep.check(house)) == []
    assert [row.handle for row in days.results(house, NOON.date()).rows()] == ["ann"]
    assert [entry.handle for entry in Lists(house).past_season("timex", 1).entries] == ["bob"]
    table = read_table(house.folder, 1)
    assert [seat.hands[0].cards for seat in table.state.seats[:2]] == [("TS", "9S"), ("9H", "9C")]


async def test_format_2_keeps_its_practice_and_options(tmp_path, solver):
    house = copy_of("2-practice", tmp_path)
    (visit := Visit(house, Caller("local"))).become(read_player(house.folder, "pupil").account())
    practice, options = Practice(solver, visit), visit.profile.options
    assert (options.coach, options.animation, options.drill) == ("off", "fast", True)
    assert (await practice.progress())[:4] == (1, 4, Marks(6, 5), 3)
    assert file_of(visit).progress().thin_decks == Marks(9, 7)
    judgement = await (await practice.mistakes()).answer(Move.STAND)
    assert judgement.mistake.situation == "16 against 9"


def test_format_2_keeps_its_deals_in_progress_even_one_that_a_wrong_clock_had_cleared(tmp_path):
    house = copy_of("2-deals", tmp_path)
    house.clock = Clock()
    assert list(upkeep.check(house)) == []
    ann, bob = (DailyBackend(visit_of(house, each), DAILY).sit().game for each in ("ann", "bob"))
    assert (ann.hands_played, ann.hands[0].cards, ann.balance) == (3, ("KH", "7S"), 9600_00)
    assert (bob.hands_played, bob.balance) == (20, 9150_00)
    assert play_deal(visit_of(house, "ann"))[-1].hands_played == 25


def test_format_2_knows_which_key_a_password_added(tmp_path):
    reset = console(copy_of("2-deals", tmp_path)).players.reset_password("ann")
    assert [key.identity for key in reset.removed] == ["SHA256:borrowed"]
    assert [key.identity for key in reset.kept] == ["SHA256:ann"]
