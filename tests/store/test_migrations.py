"""tests/formats/N was written by the release of that format, and is never regenerated."""

import json
import shutil
import zipfile
from datetime import date, timedelta
from pathlib import Path

import pytest

from app.game.grades import Marks
from app.game.tables import Move
from app.house.accounts.sign_in import SignIn
from app.house.accounts.visit import Visit
from app.house.house import House
from app.house.identity.caller import Caller
from app.house.kinds import DAILY
from app.house.learning.course import Course
from app.house.lists import days
from app.house.lists.closing import list_waiting_scores
from app.house.lists.daily_deal import DailyDeal
from app.house.lists.lists import Lists
from app.house.lists.rankings import complete_old_rankings
from app.house.lists.weeks import week_of
from app.house.sysop import upkeep
from app.house.tables.daily import DailyBackend
from app.store.day_file import read_day
from app.store.errors import Damaged
from app.store.folder import Folder
from app.store.house_file import HOUSE_FILE, HouseFile
from app.store.migrations import FORMAT
from app.store.player_file import edit_player, read_player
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
    (visit := Visit(house, Caller("local"))).act_for(read_player(house.folder, "pupil").account())
    course, options = Course(solver, visit), visit.profile.options
    assert (options.coach, options.animation, options.drill) == ("off", "fast", True)
    report = await course.report()
    assert (report.standing.mistakes_waiting, report.standing.counting_level) == (1, 3)
    assert (report.mistakes_learned, report.counts, report.edge) == (4, Marks(6, 5), None)
    assert file_of(visit).progress().thin_decks == Marks(9, 7)
    judgement = await (await course.mistakes()).answer(Move.STAND)
    assert judgement.grade.mistake.situation == "16 against 9"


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


def test_format_2_takes_no_boards_key_for_a_passwords(tmp_path):
    folder = copy_of("2-doors", tmp_path).folder
    content = json.loads(folder.read("players/player.json"))
    content["account"]["1"]["created_at"] = "2026-01-01T00:00:00Z"  # long before its key
    folder.write("players/player.json", json.dumps(content).encode())
    assert [key.by_password for key in read_player(folder, "player").account().keys] == [False]


def test_an_old_key_that_is_damaged_is_named_as_damage(tmp_path):
    folder = copy_of("2-deals", tmp_path).folder
    content = json.loads(folder.read("players/ann.json"))
    content["account"]["1"]["keys"][1]["added_at"] = "yesterday"
    folder.write("players/ann.json", json.dumps(content).encode())
    with pytest.raises(Damaged, match=r"keys\[1\].added_at"):
        read_player(folder, "ann").account()


def test_a_deals_stored_game_is_not_read_but_stays_for_an_old_worker_until_the_deal_is_saved(
    tmp_path,
):
    house = copy_of("2-deals", tmp_path)
    house.clock = Clock()

    def stored_game():
        return json.loads(house.folder.read("players/ann.json"))["tables"]["1"]["game"]

    with edit_player(house.folder, "ann") as file:
        assert file.at_table("daily").game is None
        file.put_table(file.at_table("nashville"))
    assert stored_game() is not None
    DailyBackend(visit_of(house, "ann"), DAILY).sit()
    assert stored_game() is None


@pytest.mark.parametrize(
    ("zone", "began_on"),
    [
        ("America/Chicago", date(2026, 3, 2)),
        ("Pacific/Auckland", date(2026, 3, 3)),
        ("UTC-12:30", date(2026, 3, 1)),
        ("Mars", None),
    ],
)
def test_format_2_dates_a_season_in_the_houses_time_zone(zone, began_on):
    content = (FORMATS / "2/house.json").read_bytes().replace(b"America/Chicago", zone.encode())
    file = HouseFile(HOUSE_FILE, content, save=lambda _content: None)
    file.put_setting("timezone", "Asia/Tokyo")  # a later change of zone does not move the date
    assert file.season("timex").began_on == began_on


def test_format_2_loses_a_setting_that_is_retired():
    with zipfile.ZipFile(FORMATS / "backup-2.zip") as backup:
        content = backup.read(HOUSE_FILE)
    assert b'"key":"env_requests"' in content
    assert list(HouseFile(HOUSE_FILE, content).settings()) == ["timezone", "motd"]


def test_format_2_loses_an_address_that_nobody_can_dial(tmp_path):
    """Release 1.2.0 made the folder, with `config set address 0.0.0.0:2222`."""
    house = copy_of("2-address", tmp_path)
    assert house.snapshot().config.address == ""
    assert list(upkeep.check(house)) == []


async def test_format_2_keeps_the_score_of_a_deal_with_no_mark_and_no_grid(tmp_path, solver):
    house = copy_of("2", tmp_path)
    house.clock = Clock()
    result = await DailyDeal(solver, visit_of(house, "ann")).last_result()
    assert (result.given_cents, result.best, len(result.grid)) == (428_20, 14, 25)


@pytest.mark.parametrize("source", ["folder", "backup"])
async def test_format_2_keeps_its_puzzles_and_bots_and_its_deals_count_in_their_week(
    source, house, tmp_path, solver, monkeypatch
):
    """Commit cc7f268 made both. It had ranked three players on Monday, and then banned one."""
    if source == "folder":
        house = copy_of("2-puzzles", tmp_path / "copy")
    else:
        monkeypatch.setattr("os.sync", lambda: None)
        upkeep.restore(house, FORMATS / "backup-2-puzzles.zip")
    house.clock = Clock(NOON + timedelta(days=1))
    assert list(upkeep.check(house)) == []
    assert [tuple(rung) for rung in house.ladder().rungs()] == [(1, "ann", 1452, 21)]
    table = read_table(house.folder, 1)
    assert [bot.handle for bot in table.bots().values()] == ["bot Chip", "bot Pip"]
    assert table.state.seats[0].hands[0].cards == ("7H", "AH")

    def assert_ranked():
        assert [tuple(row) for row in days.results(house, NOON.date()).rows()] == [
            (1, "ann", 557_81, 1, "GRGWRWGRWRGWRRGRGRRRWRRRR"),
            (2, "bob", 1648_49, 1, "RGRRWRRWRRRRRGGYRRGRWRRRR"),
        ]
        week = week_of(house, NOON.date())
        assert [tuple(row) for row in week.rows()] == [(1, "ann", 3, 2), (1, "bob", 3, 2)]

    assert_ranked()
    complete_old_rankings(house)
    assert set(read_day(house.folder, NOON.date()).ranking().grids) == {"ann", "bob"}
    assert_ranked()
    assert await DailyDeal(solver, visit_of(house, "ann")).review(NOON.date(), "bob")
    console(house).players.set_banned("cheat", False)
    assert week_of(house, NOON.date()).row_of("cheat") == (3, "cheat", 2, 1)
