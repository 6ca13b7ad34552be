"""From a finished deal's stored moves to its score and its place.

The last move's write leaves a marker in closing/. Any process can then work out the score, rank it
and remove the marker, and doing so twice changes nothing.
"""

import asyncio
from contextlib import suppress
from datetime import UTC, date, datetime

from app.errors import Refusal, logging_errors
from app.game.daily import BET, HANDS, LETTERS, DailyShuffle, grid_of, new_deal, replayed
from app.game.engine import play
from app.game.tables import Move
from app.house.accounts.visit import Visit
from app.house.coach.grading import Answers, add_lessons, decision_in, take_in
from app.house.coach.solver import Solver
from app.house.house import House
from app.house.identity.caller import Caller
from app.house.kinds import DAILY
from app.house.lists.days import attempts_so_far, dealt_from, fits, unless_damaged, void
from app.house.runtime.bus import Topic
from app.house.runtime.tasks import in_thread
from app.store.day_file import edit_day, read_day
from app.store.grades import Choice, Lesson
from app.store.player_file import UNRANKED, read_player, unranked_marker_name
from app.store.records import Attempt, Journal, TableRecord


async def finished_deals(solver: Solver, visit: Visit) -> list[Attempt]:
    """Any that lacks a score gets it first."""
    file, _ = await in_thread(visit.read)
    config = (await in_thread(visit.house.snapshot)).config
    attempts = attempts_so_far(file.at_table(DAILY.name), config, visit.house.clock())
    finished = [attempt for attempt in attempts if attempt.streak]
    today = visit.house.today(config)
    for at, attempt in enumerate(finished):
        with unless_damaged(attempt.day, today):
            if attempt.is_unscored or not attempt.in_practice:
                finished[at] = await _score(solver, visit, attempt)
    return [attempt for attempt in finished if not attempt.is_unscored]


async def rank_waiting_deals(house: House, solver: Solver) -> None:
    if solver.is_down:
        return
    for handle in await in_thread(house.folder.names, "closing", UNRANKED):
        with logging_errors("ranking a Daily Deal"):
            if file := await in_thread(read_player, house.folder, handle):
                visit = Visit(house, Caller("local"))
                await in_thread(visit.become, file.account())
                await finished_deals(solver, visit)
                await in_thread(_unmark, visit)
            else:
                await in_thread(house.folder.remove, unranked_marker_name(handle))


def attempt_on(record: TableRecord, day: date) -> Attempt:
    for attempt in record.attempts:
        if attempt.day == day:
            return attempt
    raise Refusal(f"You did not play on {day}.")


async def _score(solver: Solver, visit: Visit, attempt: Attempt) -> Attempt:
    day = await in_thread(dealt_from, visit.house, attempt)
    if day is None or not await in_thread(fits, attempt, day.secret):
        if attempt.is_unscored:
            await in_thread(_void, visit, attempt)
        return attempt
    journal, lessons = await grade_deal(solver, day.secret, attempt.moves)
    basic = await _given_by_basic_play(solver, day.secret) if day.basic_cents is None else None

    def save() -> Attempt:
        with visit.edit() as (player, account):
            stored = attempt_on(record := player.at_table(DAILY.name), attempt.day)
            is_new = stored.given_cents is None
            # An old try may have a score but no grid (see `store/migrations.py`). Its score stands.
            if stored.given_cents is None:
                stored.given_cents = journal.skill.given_cents
                stored.decisions, stored.best = journal.skill.decisions, journal.skill.best
            add_lessons(player, [] if stored.in_practice else lessons)
            stored.in_practice, stored.grid = True, grid_of(journal.costs, HANDS)
            with edit_day(visit.house.folder, attempt.day) as shared:
                if basic is not None:
                    (latest := shared.day()).basic_cents = basic
                    shared.put_day(latest)
                if is_new and not stored.as_guest:
                    ranking = shared.ranking()
                    ranking.add(account.handle, stored.given_cents, stored.streak)
                    shared.put_ranking(ranking)
            player.put_table(record)
        visit.house.feed.publish(Topic.RANKING)
        with suppress(Refusal):
            _unmark(visit)
        return stored

    return await in_thread(save)


async def grade_deal(solver: Solver, secret: str, moves: str) -> tuple[Journal, list[Lesson]]:
    """Its grades, added up, and its mistakes."""
    journal = Journal(DAILY.name, datetime.now(UTC), [0], 0)
    faced = ((decision_in(game), move) for game, move in replayed(secret, moves))
    choices = [Choice(journal.id, decision, move) for decision, move in faced if decision]
    record = TableRecord(DAILY.name, journal=journal, choices=choices)
    positions = [choice.decision.position for choice in record.choices]
    advice = await asyncio.gather(*(solver.advice(each, urgent=True) for each in positions))
    return journal, take_in(record, Answers(dict(zip(positions, advice, strict=True)), {}))


async def _given_by_basic_play(solver: Solver, secret: str) -> int:
    game, moves = new_deal(shuffle := DailyShuffle(secret)), ""
    while not game.ending:
        decision = decision_in(game)
        move = await solver.basic_move(decision.position) if decision else Move.BET
        list(play(game, move, shuffle, BET))
        moves += LETTERS[move]
    journal, _ = await grade_deal(solver, secret, moves)
    return journal.skill.given_cents


def _void(visit: Visit, attempt: Attempt) -> None:
    with visit.edit() as (file, _):
        if attempt in (record := file.at_table(DAILY.name)).attempts:
            void(record, attempt)
            file.put_table(record)
    visit.refresh()


def _unmark(visit: Visit) -> None:
    with visit.edit() as (file, account):
        waiting = [each for each in file.at_table(DAILY.name).attempts if each.is_unscored]
        if not any(read_day(visit.house.folder, each.day) for each in waiting):
            visit.house.folder.remove(unranked_marker_name(account.handle))
