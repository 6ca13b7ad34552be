"""Close calls, a player's edge, and what the course's steps are worth."""

import json
import random
import re
from functools import cache

import pytest

from app.game.engine import play
from app.game.position import HandKind
from app.game.tables import Move
from app.house import (
    COPYING_THE_DEALER,
    RULES_OF_THUMB_EDGE,
    SHARED,
    STEP_EDGES,
    Decide,
    Report,
    Step,
)
from app.house.accounts.own_account import OwnAccount
from app.house.coach.grader import graded_file
from app.house.coach.grading import Answers, apply_grades, note_move
from app.house.coach.own_edge import as_edge_hands, own_edge
from app.house.learning.course import Course
from app.house.learning.steps import course_standing, step_that_would_help
from app.house.tables.story import add_to_chart
from app.odds.edge import outlook
from app.odds.simulate import COUNT_TO_RAISE, STRATEGIES, bottomless_game, count_at_the_bet
from app.odds.solver import advise
from app.store.grades import EdgeHands
from app.store.records import Journal, Progress, Rating, TableRecord
from ssh_server.commands import answer
from tests.process import ROOT
from tests.support import NOON, SIXTEEN, WIN, eventually, file_of, rig, seated, visit_of

CLOSE = "TS 4D 2H TC 9S"  # Standing on 10-2 against a 4 gives away 1.25% of the bet.


def stand_once(house, visit, cards, bet=100_00):
    rig(house, cards)
    seat = seated(visit)
    seat.move(Move.BET, bet)
    seat.move(Move.STAND)
    seat.move(Move.LEAVE)


async def test_g1_a_close_call_costs_its_cents_but_is_a_best_move_and_no_lesson(live, house):
    stand_once(house, visit := visit_of(house, "sevens"), CLOSE)
    file = await graded_file(live.solver, visit)
    record = file.at_table("nashville")
    for skill in (record.totals.skill, record.journal.skill):
        assert (skill.decisions, skill.best, skill.given_cents, skill.costliest) == (
            1,
            1,
            125,
            None,
        )
    assert (record.journal.costs, file.progress().lessons) == ([0], [])
    assert (file.slips("nashville").lessons, file.edge_hands().given_cents) == ([], [125])


async def test_the_costliest_mistake_is_asked_first_and_outlasts_many_cheap_ones(live, house):
    visit = visit_of(house, "sevens")
    for bet in (1, 1000, *range(2, 24)):
        stand_once(house, visit, SIXTEEN, bet * 100)
    await graded_file(live.solver, visit)
    stand_once(house, visit, SIXTEEN, 100)
    quiz = await Course(live.solver, visit).mistakes()
    asked = [quiz.decision.bet // 100]
    while await quiz.ask():
        asked.append(quiz.decision.bet // 100)
    assert asked == [1000, *range(23, 5, -1), 1]


async def test_close_calls_that_an_earlier_release_kept_are_not_asked(live, house):
    stand_once(house, visit := visit_of(house, "sevens"), SIXTEEN)
    await graded_file(live.solver, visit)
    stored = json.loads(house.folder.read("players/sevens.json"))
    (lesson,) = stored["practice"]["1"]["lessons"]
    changes = ({"cost_cents": 199}, {"cost_cents": 200}, {"cost_cents": 0, "move": None})
    stored["practice"]["1"]["lessons"] = [lesson | change for change in changes]
    house.folder.write("players/sevens.json", json.dumps(stored).encode())
    assert [each.cost_cents for each in file_of(visit).progress().lessons] == [200, 0]


async def test_g2_a_hand_counts_once_it_is_over(house, caller_of):
    rig(house, SIXTEEN)
    course = (await caller_of()).course
    seat = seated(visit := visit_of(house, "sevens"))
    seat.move(Move.BET, 100_00)
    assert (await course.report()).edge_hands == 0
    seat.move(Move.STAND)
    assert (await course.report()).edge_hands == 1
    assert file_of(visit).edge_hands() == EdgeHands([100_00], [0.00258], [599], [599], "t")
    assert file_of(visit).at_table("nashville").open_hands == []


@pytest.mark.parametrize(
    ("script", "counts"),
    [
        ("bet stand", True),
        ("bet live review stand", False),
        ("live bet review stand", False),
        ("live review bet stand", False),
        ("bet leave", False),
    ],
)
async def test_g2_a_hand_counts_only_if_it_is_played_out_unaided(house, caller_of, script, counts):
    rig(house, f"{WIN} 8S 7D 6H 8C")
    course = (await caller_of()).course
    seat = seated(visit := visit_of(house, "sevens"))
    for word in f"bet stand {script}".split():
        if word in ("live", "review"):
            OwnAccount(visit).set_option("coach", word)
            seat.look()
        else:
            seat.move(Move(word), 100_00)
    assert (await course.report()).edge_hands == (2 if counts else 1)


async def test_g2_a_hand_that_ran_out_of_time_does_not_count(house, clock, caller_of, quick_chores):
    rig(house, "TS 9S 9D 2H 9H TC")
    ann, bob = await caller_of("ann"), await caller_of("bob")
    slow, other = await ann.tables.sit(SHARED), await bob.tables.sit(SHARED)
    await slow.bet(10_00)
    await other.bet(10_00)
    clock.advance(seconds=21)
    await eventually(lambda: isinstance(other.view.prompt, Decide))
    await other.move(Move.STAND, other.view.version)
    for table in (slow, other):
        await table.cash_out()
    assert [(await each.course.report()).edge_hands for each in (ann, bob)] == [0, 1]


async def test_g2_the_hands_of_a_shared_game_count_too(house, caller_of):
    rig(house, WIN)
    session = await caller_of()
    table = await session.tables.sit(SHARED)
    await table.toggle_bots()
    for _ in range(3):
        await table.bet(10_00)
        if isinstance(table.view.prompt, Decide):
            await eventually(lambda: table._coaching.grader.answers().outlooks)
            await table.move(Move.STAND, table.view.version)
    await table.cash_out()
    assert (await session.course.report()).edge_hands == 3


def test_g2_the_edge_is_shown_from_50_hands_and_is_in_the_json_of_stats(house):
    visit = visit_of(house, "sevens")
    for count, expected in ((49, None), (50, {"percent": 2.5, "hands": 50})):
        low = count - 25
        bets, edges = [100] * low + [300] * 25, [-0.02] * low + [0.06] * 25
        given = [0] * low + [6] * 25
        with visit.edit() as (file, _):
            file.put_edge_hands(EdgeHands(bets, edges, given, given, "-" * low + "s" * 25))
        assert json.loads(answer(house, visit.caller, "stats --json")[0])["edge"] == expected
    edge = Report.of(file_of(visit)).edge
    assert (edge.is_rough, edge.costliest_kind) == (True, HandKind.SOFT)
    assert (edge.costliest_share, edge.from_bets) == pytest.approx((0.015, 0.02))


@cache
def graded_hands(strategy, spread, rounds):
    """Plays and grades hands as a table does, and returns those that count towards the edge."""
    shuffle = random.Random(34).shuffle
    game = bottomless_game(shuffle)
    record = TableRecord("nashville", journal=Journal("game", NOON, [0], 0))
    finished = []
    for _ in range(rounds):
        bet = 100_00 * (spread if count_at_the_bet(game) >= COUNT_TO_RAISE else 1)
        move = Move.BET
        while move:
            note_move(record, game, move, bet)
            play(game, move, shuffle, bet)
            move = game.round and STRATEGIES[strategy](game)
        add_to_chart(record.journal, game.balance)
        advice = {each.decision.position: advise(each.decision.position) for each in record.choices}
        outlooks = {each.unseen_ranks: outlook(each.unseen_ranks) for each in record.wagers}
        finished += apply_grades(record, Answers(advice, outlooks)).hands
    return finished


PLAYERS = [("dealer", 1), ("basic", 1), ("basic", 4), ("coach", 4)]


def test_g2_four_players_come_out_in_order_and_each_is_sent_to_their_next_step():
    edges = [own_edge(as_edge_hands(graded_hands(*player, 200))) for player in PLAYERS]
    shares = [edge.share for edge in edges]
    assert shares == sorted(shares)
    standing = course_standing(Progress(), Rating(), 0)
    steps = [step_that_would_help(edge, standing) for edge in edges]
    assert steps[:3] == [Step.CHART, Step.COUNT, Step.THIN_DECK]


@pytest.mark.parametrize(
    ("row", "player", "shown"),
    [
        ("The dealer's | Flat", ("dealer", 1), COPYING_THE_DEALER),
        ("Rules of thumb | Flat", ("thumb", 1), RULES_OF_THUMB_EDGE),
        ("Basic | Flat", ("basic", 1), STEP_EDGES[Step.CHART]),
        ("Basic | By Hi-Lo", ("basic", 4), STEP_EDGES[Step.BET]),
        ("Exact | By Hi-Lo", ("coach", 4), STEP_EDGES[Step.THIN_DECK]),
    ],
)
def test_each_worth_on_the_screen_is_the_benchmarks_and_a_short_run_agrees(row, player, shown):
    """Over 200 hands an edge is good to about a point, so over 600 this allows for 2.5 errors."""
    manual = (ROOT / "docs/counting.md").read_text()
    measured, *_ = re.findall(
        rf"^\| {re.escape(row)} \|.*\| ([-+][\d.]+)% ± [\d.]+% \|$", manual, re.M
    )
    assert round(float(measured) / 100, 3) == shown
    assert own_edge(as_edge_hands(graded_hands(*player, 600))).share == pytest.approx(
        shown, abs=0.015
    )
