"""Turns a finished Daily Deal's stored moves into a score and a place in the day's ranking.

The last move's write leaves a marker in closing/. Any process can then work out the score, rank it
and remove the marker, and doing so twice changes nothing. A ban, or its lifting, leaves the same
marker, so that the rankings follow it even after a crash.
"""

import asyncio
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, date, datetime

from app.errors import Refusal, logging_errors
from app.game.daily import BET, HANDS, LETTERS, DailyShuffle, grid_of, new_deal, replayed
from app.game.engine import play
from app.game.tables import Move
from app.house.accounts.visit import Visit
from app.house.coach.grading import Answers, apply_grades, decision_in
from app.house.coach.lessons import add_lessons
from app.house.coach.solver import Solver
from app.house.house import House
from app.house.identity.caller import Caller
from app.house.kinds import DAILY
from app.house.lists.days import attempts_so_far, dealt_from, fits, unless_damaged, void
from app.house.lists.rankings import rename_in_rankings, stored_ranking
from app.house.runtime.bus import Topic
from app.house.runtime.tasks import in_thread
from app.odds.chart import chart_move
from app.store.day_file import DayFile, edit_day, read_day
from app.store.errors import Damaged
from app.store.grades import Choice, Lesson
from app.store.player_file import UNRANKED_SUFFIX, PlayerFile, read_player, unranked_marker_name
from app.store.records import Attempt, Journal, TableRecord


async def finished_deals(solver: Solver, visit: Visit) -> list[Attempt]:
    """Returns the player's finished tries, oldest first, after scoring any that need it.

    A try that is still without a score, because its day's file is lost or damaged, is left out.
    """
    file, _ = await in_thread(visit.read)
    snapshot = await in_thread(visit.house.snapshot)
    attempts = attempts_so_far(file.at_table(DAILY.name), snapshot.config, visit.house.clock())
    finished = [attempt for attempt in attempts if attempt.streak]
    today = visit.house.today(snapshot.config)
    for index, attempt in enumerate(finished):
        with unless_damaged(attempt.day, today):
            if attempt.is_unscored or not attempt.in_practice:
                finished[index] = await _score(solver, visit, attempt)
    return [attempt for attempt in finished if not attempt.is_unscored]


async def rank_waiting_deals(house: House, solver: Solver) -> None:
    """Scores and ranks the finished deals of every player who has a marker."""
    if solver.is_down:
        return
    for handle in await in_thread(house.folder.names, "closing", UNRANKED_SUFFIX):
        with logging_errors("ranking a Daily Deal"):
            if file := await in_thread(read_player, house.folder, handle):
                visit = Visit(house, Caller("local"))
                await in_thread(visit.act_for, file.account())
                await finished_deals(solver, visit)
                await in_thread(_heed_any_ban, visit)
                await in_thread(_remove_marker_if_done, visit)
            else:
                await in_thread(house.folder.remove, unranked_marker_name(handle))


def attempt_on(record: TableRecord, day: date) -> Attempt:
    for attempt in record.attempts:
        if attempt.day == day:
            return attempt
    raise Refusal(f"You did not play on {day}.")


async def _score(solver: Solver, visit: Visit, attempt: Attempt) -> Attempt:
    """Grades a finished try, saves its score, and returns the try as it is then stored.

    If the try's decks are lost, the try is returned unchanged, and is voided unless it has a score.
    """
    day = await in_thread(dealt_from, visit.house, attempt)
    if day is None or not await in_thread(fits, attempt, day.secret):
        if attempt.is_unscored:
            await in_thread(_void, visit, attempt)
        return attempt
    journal, lessons = await grade_deal(solver, day.secret, attempt.moves)
    basic_cents = None
    if day.basic_cents is None:  # The day's first score also works out the chart's score.
        chart_moves = await in_thread(moves_by_the_chart, day.secret)
        by_the_chart, _ = await grade_deal(solver, day.secret, chart_moves)
        basic_cents = by_the_chart.skill.given_cents
    return await in_thread(_save_score, visit, attempt.day, journal, lessons, basic_cents)


def _save_score(
    visit: Visit, day: date, journal: Journal, lessons: list[Lesson], basic_cents: int | None
) -> Attempt:
    """Writes a try's grades to the day's ranking and the player's file, and returns the try."""
    with visit.edit() as (player, account):
        record = player.at_table(DAILY.name)
        attempt = attempt_on(record, day)
        # An old try may have a score but no grid (see `store/migrations.py`). Its score stands.
        if attempt.given_cents is None:
            attempt.given_cents = journal.skill.given_cents
            attempt.decisions = journal.skill.decisions
            attempt.best = journal.skill.best
        if not attempt.in_practice:
            add_lessons(player, lessons)
            attempt.in_practice = True
        attempt.grid = grid_of(journal.costs, HANDS)
        with edit_day(visit.house.folder, day) as day_file:
            if basic_cents is not None:
                day_file.put_day(replace(day_file.day(), basic_cents=basic_cents))
            if not account.banned:
                _rank(day_file, account.handle, attempt)
        player.put_table(record)
    visit.house.feed.publish(Topic.RANKING)
    with suppress(Refusal):
        _remove_marker_if_done(visit)
    return attempt


def _rank(file: DayFile, handle: str, attempt: Attempt) -> None:
    if attempt.given_cents is not None and not attempt.as_guest:
        ranking = file.ranking()
        ranking.add(handle, attempt.given_cents, attempt.streak, attempt.grid)
        file.put_ranking(ranking)


def heed_ban(house: House, player: PlayerFile) -> None:
    """Takes a banned player out of the rankings, or puts back a player whose ban is lifted.

    Hold the player's lock. Doing this twice changes nothing.
    """
    account = player.account()
    if account.banned:
        rename_in_rankings(house, account.handle, None)
        return
    for attempt in player.at_table(DAILY.name).attempts:
        with suppress(Damaged):  # It is logged, and must not hold up the other days.
            ranking = stored_ranking(house.folder, attempt.day)
            if ranking and account.handle not in ranking.handles and dealt_from(house, attempt):
                with edit_day(house.folder, attempt.day) as file:
                    _rank(file, account.handle, attempt)
                house.feed.publish(Topic.RANKING)


async def grade_deal(solver: Solver, secret: str, moves: str) -> tuple[Journal, list[Lesson]]:
    """Replays a deal's moves, and returns a journal that adds up their grades, and the mistakes."""
    journal = Journal(id=DAILY.name, opened_at=datetime.now(UTC), balances=[0], latest_cents=0)
    record = TableRecord(DAILY.name, journal=journal)
    for game, move in replayed(secret, moves):
        if decision := decision_in(game):
            record.choices.append(Choice(journal.id, decision, move))
    positions = [choice.decision.position for choice in record.choices]
    advice = await asyncio.gather(*(solver.advice(each, urgent=True) for each in positions))
    answers = Answers(advice=dict(zip(positions, advice, strict=True)), outlooks={})
    return journal, apply_grades(record, answers).lessons


def moves_by_the_chart(secret: str) -> str:
    """Plays the day's decks by the chart that players are shown, and returns the moves."""
    shuffle = DailyShuffle(secret)
    game = new_deal(shuffle)
    moves = ""
    while not game.ending:
        decision = decision_in(game)
        move = chart_move(decision.position) if decision else Move.BET
        play(game, move, shuffle, BET)
        moves += LETTERS[move]
    return moves


def _heed_any_ban(visit: Visit) -> None:
    with visit.edit() as (file, _):
        heed_ban(visit.house, file)


def _void(visit: Visit, attempt: Attempt) -> None:
    with visit.edit() as (file, _):
        record = file.at_table(DAILY.name)
        if attempt in record.attempts:
            void(record, attempt)
            file.put_table(record)
    visit.refresh()


def _remove_marker_if_done(visit: Visit) -> None:
    """Removes the player's marker, unless a try waits for a score and its day still has a file."""
    with visit.edit() as (file, account):
        unscored = [each for each in file.at_table(DAILY.name).attempts if each.is_unscored]
        if not any(read_day(visit.house.folder, each.day) for each in unscored):
            visit.house.folder.remove(unranked_marker_name(account.handle))
